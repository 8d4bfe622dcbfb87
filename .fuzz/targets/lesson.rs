//! Any Markdown is read as a lesson, or gives an error that can be shown.
#![no_main]

use glstep::lesson::{Lesson, LessonError, standalone};

libfuzzer_sys::fuzz_target!(|markdown: &str| {
    match Lesson::parse("fuzz.md", markdown) {
        Ok(lesson) => {
            for (index, step) in lesson.steps.iter().enumerate() {
                let (markdown, heading) = lesson.heading(step);
                markdown.place(heading);
                let sources = step.solution().unwrap_or_else(|| step.sources());
                lesson.changed_lines(index, &sources[sources.main()]);
                standalone(&sources);
            }
        }
        Err(LessonError::Markup { diagnostic, sources }) => drop(diagnostic.render(&sources, false)),
        Err(LessonError::Unreadable { .. }) => unreachable!("no file is read"),
    }
});
