//! Any text compiles, or gives an error that can be shown, as C and as C++.
#![no_main]

use glstep::program::Program;
use glstep::source::Sources;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut sources = Sources::from_text(if text.len() % 4 == 0 { "fuzz.c" } else { "fuzz.cpp" }, text);
    match Program::compile(&mut sources) {
        Ok(program) => program.sites().iter().for_each(|site| drop(sources.place(site.span))),
        Err(error) => drop(error.render(&sources, false)),
    }
});
