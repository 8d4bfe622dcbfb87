//! The commands and examples of the README and the manual really work.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::cli::Desk;
use crate::reference::ROOT;

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .chain([Path::new(ROOT).join("README.md")]);
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The text of every fenced block of `language`.
fn blocks(language: &str) -> Vec<String> {
    let mut blocks = Vec::new();
    for (_, page) in pages() {
        for pair in Parser::new(&page).collect::<Vec<_>>().windows(2) {
            if let [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), Event::Text(text)] = pair
                && **info == *language
            {
                blocks.push(text.to_string());
            }
        }
    }
    assert!(!blocks.is_empty());
    blocks
}

#[test]
fn the_commands_succeed() {
    let desk = Desk::with("");
    fs::create_dir(desk.0.path().join("docs")).unwrap();
    desk.write("docs/reorder.c", fs::read(Path::new(ROOT).join("docs/reorder.c")).unwrap());
    for command in blocks("console").concat().lines().filter_map(|line| line.strip_prefix("$ glstep ")) {
        let ran = desk.run(command);
        assert_eq!(ran.status, Some(0), "{command}: {}", ran.errors);
    }
}

#[test]
fn the_sketches_run_without_a_warning() {
    for sketch in blocks("c") {
        let ran = Desk::with(&sketch).run("render a.c -o a.png");
        assert_eq!((ran.status, &*ran.errors), (Some(0), ""), "{sketch}");
    }
}

#[test]
fn the_links_lead_somewhere() {
    for (path, page) in pages() {
        for event in Parser::new(&page) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.starts_with("https:")
            {
                let file = path.with_file_name(dest_url.split('#').next().unwrap());
                assert!(file.exists(), "{} links to {dest_url}", path.display());
            }
        }
    }
}
