//! `glstep check` and `glstep export`, as an author runs them.

use std::fs;
use std::process::Command;

use image::RgbImage;
use tempfile::TempDir;

use super::documented_example;

/// A folder to run glstep in.
pub struct Desk(pub TempDir);

/// How a run of glstep ended.
#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| fs::write(desk.0.path().join(name), text).unwrap());
        desk
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_glstep"));
        command.args(arguments).current_dir(&self.0).env_remove("DISPLAY");
        let output = command.env("MESA_GLES_VERSION_OVERRIDE", "2.0").output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Runs a command that must succeed with nothing to complain of, and gives its result.
    #[track_caller]
    pub fn succeed(&self, arguments: &[&str]) -> String {
        let outcome = self.run(arguments);
        assert_eq!((outcome.status, &*outcome.stderr), (0, ""), "{arguments:?}");
        outcome.stdout
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// What `glstep render` draws.
    pub fn picture(&self, arguments: &[&str]) -> RgbImage {
        let outcome = self.run(&[&["render", "-o", "out.png"], arguments].concat());
        assert_eq!(outcome.status, 0, "{arguments:?}: {}", outcome.stderr);
        image::open(self.0.path().join("out.png")).unwrap().into_rgb8()
    }
}

#[test]
fn the_documented_commands_work_on_the_documented_example() {
    let desk = Desk::with(&[("turns.md", documented_example())]);
    let lines =
        include_str!("../../../docs/lessons.md").lines().filter_map(|line| line.strip_prefix("glstep "));
    // The first opens the window.
    let printed: Vec<String> = lines
        .skip(1)
        .map(|line| {
            desk.succeed(&line.split_whitespace().take_while(|word| *word != "#").collect::<Vec<_>>())
        })
        .collect();
    assert_eq!(printed, ["turns.md: 3 steps, 1 exercise: ok\n", "", ""]);
    assert_eq!(desk.read("turns.html").matches("data:image/png").count(), 4);
    assert!(!desk.read("turns.html").contains("Solution"));
    assert!(desk.read("turn.c").contains("0.4);\n    glRotatef(90, 0, 1, 0);\n    drawMallet();"));

    desk.succeed(&["export", "turns.md", "--solutions", "-o", "turns.html"]);
    desk.succeed(&["export", "turns.md", "--solutions", "--step", "3", "-o", "turn.c"]);
    assert!(desk.read("turns.html").contains("Solution"));
    assert!(desk.read("turn.c").contains("0.4);\n    drawMallet();"));
}

#[test]
fn a_lesson_saved_on_windows_gives_the_same_results() {
    let name = "第 3 周 turns.md";
    let saved = format!("\u{feff}{}", documented_example().replace("```c", "```C").replace('\n', "\r\n"));
    let desk = Desk::with(&[("turns.md", documented_example()), (name, &saved)]);
    assert_eq!(desk.succeed(&["check", name]), format!("{name}: 3 steps, 1 exercise: ok\n"));
    for (lesson, handout) in [("turns.md", "a.html"), (name, "讲义 b.html")] {
        desk.succeed(&["export", lesson, "-o", handout]);
    }
    assert!(desk.read("a.html") == desk.read("讲义 b.html"));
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
        let outcome =
            Desk::with(&[("a.md", &format!("## Fine\n\n## Faulty\n{step}"))]).run(&["check", "a.md"]);
        assert!(outcome.status == 1 && outcome.stderr.contains(place), "{step}: {outcome:?}");
        assert!(outcome.stderr.contains(words) && !outcome.stdout.contains("ok"), "{step}: {outcome:?}");
    }
}

#[test]
fn check_says_each_thing_once_and_goes_on_to_the_next_lesson() {
    let desk = Desk::with(&[("bad.md", "```c setup\noops();\n```\n## A\n## B\n"), ("good.md", "## A\n")]);
    let outcome = desk.run(&["check", "missing.md", "bad.md", "good.md"]);
    assert_eq!((outcome.status, outcome.stderr.matches("bad.md:2:1").count()), (2, 1));
    assert!(outcome.stderr.contains("cannot read missing.md"));
    assert_eq!(
        outcome.stdout,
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
        let Outcome { status, stderr, .. } =
            Desk::with(&[("a.md", &format!("## A\n{step}"))]).run(&["check", "a.md"]);
        assert!(
            status == 0 && warning.map_or(stderr.is_empty(), |words| stderr.contains(words)),
            "{step}{stderr}"
        );
    }
}

#[test]
fn an_export_that_fails_leaves_every_file_as_it_was() {
    let files = [("a.md", "## A\n```c\noops();\n```\n"), ("a.c", "glFlush();\n"), ("a.html", "mine")];
    let desk = Desk::with(&files);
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
        let outcome = desk.run(&["export"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>());
        assert!(outcome.status == 2 && outcome.stderr.contains(words), "{arguments}: {outcome:?}");
        assert!(files.iter().all(|(name, text)| desk.read(name) == *text), "{arguments}");
    }
}
