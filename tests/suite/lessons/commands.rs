//! `glstep check` and `glstep export`, as an author runs them.

use super::documented_example;
use crate::cli::{Desk, Ran};

#[test]
fn the_documented_commands_work_on_the_documented_example() {
    let desk = Desk::holding(&[("turns.md", documented_example())]);
    let lines =
        include_str!("../../../docs/lessons.md").lines().filter_map(|line| line.strip_prefix("glstep "));
    // The first opens the window.
    let printed: Vec<String> =
        lines.skip(1).map(|line| desk.succeed(line.split('#').next().unwrap())).collect();
    assert_eq!(printed, ["turns.md: 3 steps, 1 exercise: ok\n", "", ""]);
    assert_eq!(desk.text("turns.html").matches("data:image/png").count(), 4);
    assert!(!desk.text("turns.html").contains("Solution"));
    assert!(desk.text("turn.c").contains("0.4);\n    glRotatef(90, 0, 1, 0);\n    drawMallet();"));

    desk.succeed("export turns.md --solutions -o turns.html");
    desk.succeed("export turns.md --solutions --step 3 -o turn.c");
    assert!(desk.text("turns.html").contains("Solution"));
    assert!(desk.text("turn.c").contains("0.4);\n    drawMallet();"));
}

#[test]
fn a_lesson_saved_on_windows_gives_the_same_results() {
    let name = "第 3 周 turns.md";
    let saved = format!("\u{feff}{}", documented_example().replace("```c", "```C").replace('\n', "\r\n"));
    let desk = Desk::holding(&[("turns.md", documented_example()), (name, &saved)]);
    assert_eq!(
        Ran::of(desk.command("check").arg(name), "").out,
        format!("{name}: 3 steps, 1 exercise: ok\n")
    );
    for (lesson, handout) in [("turns.md", "a.html"), (name, "讲义 b.html")] {
        Ran::of(desk.command("export").args([lesson, "-o", handout]), "");
    }
    assert!(desk.text("a.html") == desk.text("讲义 b.html"));
}

#[test]
fn check_fails_at_the_line_in_the_markdown() {
    let shader =
        "```glsl v\nvoid main() {\n  oops;\n}\n```\n```c\n#include \"shaders.h\"\nuseShaders(v, v);\n```\n";
    for (step, place, words) in [
        ("```c\nglFlush();\nglRotat(1);\n```\n", "a.md:6:1", "glRotat"),
        ("```c setup\nint a = b;\n```\n", "a.md:5:9", "`b`"),
        ("```c frame=2\nint n = 2 - glutGet(GLUT_ELAPSED_TIME) / 16;\nn = 1 / n;\n```\n", "a.md:6:", "zero"),
        (
            "```c\nglRectf(0, 0, 1, 1);\n```\n```c solution\nglRectf(0, 0, 2, 2);\n```\n",
            "a.md:3:1",
            "starts solved",
        ),
        ("```c\n```\n```c solution\n\nglRect(;\n```\n", "a.md:8:", "error"),
        ("```c view=top\n```\n", "a.md:4:1", "no view `top`"),
        (shader, "a.md:6:", "oops"),
    ] {
        let ran = Desk::holding(&[("a.md", &format!("## Fine\n\n## Faulty\n{step}"))]).run("check a.md");
        assert!(ran.status == Some(1) && ran.errors.contains(place), "{step}: {ran:?}");
        assert!(ran.errors.contains(words) && !ran.out.contains("ok"), "{step}: {ran:?}");
    }
}

#[test]
fn check_says_each_thing_once_and_goes_on_to_the_next_lesson() {
    let desk = Desk::holding(&[("bad.md", "```c setup\noops();\n```\n## A\n## B\n"), ("good.md", "## A\n")]);
    let ran = desk.run("check missing.md bad.md good.md");
    assert_eq!((ran.status, ran.errors.matches("bad.md:2:1").count()), (Some(2), 1));
    assert!(ran.errors.contains("cannot read missing.md"));
    assert_eq!(
        ran.out,
        "bad.md: 2 steps, 0 exercises: FAILED in step 1 (line 4), step 2 (line 5)\ngood.md: 1 step, 0 exercises: ok\n"
    );
}

#[test]
fn check_warns_only_of_mistakes_that_are_not_on_purpose() {
    let (far, near) = ("glTranslatef(0, 0, 5); glRectf(0, 0, 1, 1);\n```\n", "glRectf(0, 0, 1, 1);\n```\n");
    let other = "glRectf(0, 0, -1, 1);\n```\n";
    for (step, warning) in [
        (format!("```c\n{far}"), Some("a.md:3:")),
        ("```c\nglPopMatrix();\n```\n".into(), Some("a.md:3:1")),
        (format!("```c broken\n{far}```c solution\n{near}"), None),
        (format!("```c\n{near}```c solution\n{far}"), Some("a.md:6:")),
        (format!("```c broken\n{near}```c solution\n{other}"), Some("the doctor finds nothing")),
    ] {
        let Ran { status, errors, .. } =
            Desk::holding(&[("a.md", &format!("## A\n{step}"))]).run("check a.md");
        assert!(
            status == Some(0) && warning.map_or(errors.is_empty(), |words| errors.contains(words)),
            "{step}{errors}"
        );
    }
}

#[test]
fn an_export_that_fails_leaves_every_file_as_it_was() {
    let files = [("a.md", "## A\n```c\noops();\n```\n"), ("a.c", "glFlush();\n"), ("a.html", "mine")];
    let desk = Desk::holding(&files);
    for (arguments, words) in [
        ("a.md -o a.html", "a.md:3:1"),
        ("a.md -o a.c", "a.md:3:1"),
        ("a.md -o a.c --step 2", "no step 2"),
        ("a.md -o a.c --solutions", "no exercise at step 1"),
        ("a.md -o a.html --step 1", "leave out --step"),
        ("a.md -o a.pdf", "name a .c, .cpp or .html file"),
        ("a.c -o a.html", "needs a lesson"),
        ("a.c -o ./a.c", "choose another name"),
    ] {
        let ran = desk.run(&format!("export {arguments}"));
        assert!(ran.status == Some(2) && ran.errors.contains(words), "{arguments}: {ran:?}");
        assert!(files.iter().all(|(name, text)| desk.text(name) == *text), "{arguments}");
    }
}
