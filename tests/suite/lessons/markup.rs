//! What the markup means, and what is said about bad markup.

use glstep::lesson::{Hint, Lesson, Panel, View, course};
use glstep::source::Role;

use super::{documented_example, main_text, parse};

#[test]
fn the_documented_example_means_what_the_page_says() {
    let lesson = parse(documented_example());
    let [plain, predict, exercise] = &lesson.steps[..] else { panic!("{:?}", lesson.steps) };
    assert_eq!((&*lesson.title, &*plain.title), ("Turning a mallet", "Move it"));
    assert_eq!(plain.text, "`glTranslatef` moves what comes after it. **Drag the numbers.**");
    assert_eq!((plain.panel, plain.view, plain.solution()), (Some(Panel::Transforms), View::Camera, None));

    assert_eq!((predict.panel, predict.view), (Some(Panel::Transforms), View::Both));
    assert_eq!(predict.predict.as_deref(), Some("Does the mallet move?"));
    assert_eq!(predict.answer.as_deref(), Some("No, it turns on the spot."));
    assert_eq!(predict.notes.as_deref(), Some("Take a vote first."));
    assert_eq!(lesson.changed_lines(1, &predict.sources()[predict.sources().main()]), [1]);

    assert_eq!(exercise.sources(), predict.sources());
    assert_eq!(exercise.hints, [Hint::Text("The last call acts first.".into())]);
    assert!(main_text(&exercise.solution().unwrap()).starts_with("glRotatef"));
}

#[test]
fn blocks_are_compiled_in_order_and_know_their_lines() {
    let lesson =
        parse("## A\n```c\nc\n```\n\n```c setup\nb\n```\n```glsl v\na\n```\n## B\n```c setup\n```\n");
    let files = |step: usize| -> Vec<(Role, usize)> {
        lesson.steps[step].sources().files().map(|(_, file)| (file.role.clone(), file.first_line)).collect()
    };
    let shader = (Role::Shader { variable: "v".into() }, 10);
    assert_eq!(files(0), [shader.clone(), (Role::Setup, 7), (Role::Main, 3)]);
    assert_eq!(files(1), [shader, (Role::Main, 3)]);
}

#[test]
fn a_lesson_reads_the_same_however_it_was_saved() {
    let clean = documented_example().replace("Move it", "移动球槌").replace("Take a vote", "先让大家投票");
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = tempfile::tempdir().unwrap();
    let open = |bytes: &[u8]| {
        let path = folder.path().join("第 1 课 turns.md");
        std::fs::write(&path, bytes).unwrap();
        let lesson = Lesson::open(&path).unwrap();
        (lesson.title, lesson.steps)
    };
    let expected = open(clean.as_bytes());
    assert_eq!(expected.1[0].title, "移动球槌");
    for variant in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
        clean.replace(' ', "\u{a0}"),
        clean.trim_end().to_owned(),
        clean.replace("```c", "```C"),
        clean.replace("```c", "``` cpp"),
        clean.replace("```", "~~~"),
        clean.replace("**Hint:** ", "hint：").replace("**Answer:**", "__Answer__:"),
    ] {
        assert_eq!(open(variant.as_bytes()), expected, "{variant:?}");
    }
    assert_eq!(open(&utf16), expected);
}

#[test]
fn only_markup_leaves_the_text() {
    let step = &parse(
        "---\ntitle: x\n---\n## A\nOne\n```c broken\nf();\n```\nTwo\n\n<!-- a remark -->\n\n> Note: three\n\n\
         ```text\nfour\n```\n> Hint: a\n> Hint: b\n> c\n\n```c solution\ng();\n```\n",
    )
    .steps[0];
    let paragraphs: Vec<&str> =
        step.text.split("\n\n").map(str::trim).filter(|text| !text.is_empty()).collect();
    assert_eq!(paragraphs, ["One", "Two", "> Note: three", "```text\nfour\n```"]);
    assert_eq!(step.hints, [Hint::Text("a".into()), Hint::Text("b\nc".into()), Hint::Doctor]);
}

#[test]
fn bad_markup_is_reported_at_its_line() {
    for (markdown, expected) in [
        ("# T\n\nWords.\n", "a.md:1:1: this lesson has no steps"),
        ("# T\n## A\n# U\n", "a.md:3:1: the lesson has a title already"),
        ("## A\n\n##第二步\n", "a.md:3:1: this is not a heading"),
        ("# T\n```c\nf();\n```\n## A\n", "a.md:2:1: this code belongs to no step"),
        ("# T\n> Hint: x\n\n## A\n", "a.md:2:1: this belongs to a step"),
        ("## A\n\n```\nf();\n```\n", "a.md:3:1: this block names no language"),
        ("## A\n```c\n```\n```c\n```\n", "a.md:4:1: this block has the same job as the one at line 2"),
        ("## A\n```c\nf();\n## B\n```c\n```\n", "a.md:2:1: this block is not closed"),
        ("## A\n```c soluton\n```\n", "a.md:2:1: `soluton` means nothing here"),
        ("## A\n```c panel=light\n```\n", "a.md:2:1: there is no panel `light`: choose from transforms,"),
        ("## A\n```c frame=-1\n```\n", "a.md:2:1: `-1` is not a frame"),
        ("## A\n```glsl a;b\n```\n", "a.md:2:1: `a;b` cannot name a shader"),
        ("## A\n\n```glsl v solution\nx\n```\n", "a.md:3:1: the step has no block for this solution"),
    ] {
        let message = Lesson::parse("a.md", markdown).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{markdown:?} gave {message}");
    }
}

#[test]
fn any_mixture_of_markup_is_read_or_refused_at_a_line_of_its_own() {
    let pieces = [
        "# ",
        "## ",
        "```",
        "c",
        " setup",
        " solution",
        "glsl v",
        "> ",
        "**",
        "Hint",
        ":",
        "：",
        "\n",
        "\n",
        "\n",
        "\r",
        " ",
        "\t",
        "- ",
        "---",
        "<!--",
        "-->",
        "光",
    ];
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..5000 {
        let markdown: String =
            (0..random.usize(..40)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let lines = 1..=1 + markdown.matches(['\n', '\r']).count();
        let line = match Lesson::parse("a.md", &markdown) {
            Ok(lesson) => lesson.steps[0].line,
            Err(error) => error.to_string().split(':').nth(1).unwrap().parse().unwrap(),
        };
        assert!(lines.contains(&line), "{markdown:?}");
    }
}

#[test]
fn the_course_is_long_enough_and_every_lesson_has_an_exercise_with_a_hint() {
    assert!(course().len() >= 15 && course().iter().map(|lesson| lesson.steps.len()).sum::<usize>() >= 75);
    for lesson in course() {
        let exercises: Vec<_> = lesson.steps.iter().filter(|step| step.is_exercise()).collect();
        assert!(
            !exercises.is_empty() && exercises.iter().all(|step| !step.hints.is_empty()),
            "{}",
            lesson.name
        );
    }
}

#[test]
fn a_step_is_about_the_file_that_it_or_its_solution_changes() {
    let lesson = glstep::lesson::course().iter().find(|lesson| lesson.name.contains("fountain")).unwrap();
    let is_shader = |step: usize| {
        let file = lesson.subject(step).unwrap();
        matches!(lesson.steps[step].sources()[file].role, glstep::source::Role::Shader { .. })
    };
    assert!(is_shader(2) && is_shader(5));
}
