//! The lessons that come with glstep.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::Lesson;

static LESSONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/lessons");

/// The course, in order. Each lesson's `name` is its file's, such as `04-order-matters.md`.
pub fn course() -> &'static [Lesson] {
    static COURSE: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        let texts = LESSONS.files().filter_map(|file| Some((file.path().to_str()?, file.contents_utf8()?)));
        let read = |(name, markdown)| Lesson::parse(name, markdown).expect("the tests read the course");
        let mut lessons: Vec<Lesson> = texts.filter(|(name, _)| name.ends_with(".md")).map(read).collect();
        lessons.sort_by(|a, b| a.name.cmp(&b.name));
        lessons
    });
    &COURSE
}
