//! Comparing and merging versions of a text, line by line.

use std::ops::Range;

use diffy::DiffOptions;

use super::Edit;
use crate::source::{FileId, Span};

/// The ranges of lines that differ, as indices from 0: each in `old`, and in `new`.
fn hunks(old: &str, new: &str) -> Vec<(Range<usize>, Range<usize>)> {
    // A patch counts lines from 1, but names an empty range by the line before it.
    let lines = |range: diffy::HunkRange| {
        let start = range.start() - usize::from(!range.is_empty());
        start..start + range.len()
    };
    let patch = DiffOptions::new().set_context_len(0).create_patch(old, new);
    patch.hunks().iter().map(|hunk| (lines(hunk.old_range()), lines(hunk.new_range()))).collect()
}

/// The lines of `new`, as indices from 0, that `old` lacks. An empty range is a place from which
/// lines were removed.
pub fn changed_lines(old: &str, new: &str) -> Vec<Range<usize>> {
    hunks(old, new).into_iter().map(|(_, lines)| lines).collect()
}

/// The edits that turn `old`, the text of `file`, into `new`.
pub(super) fn edits_between(file: FileId, old: &str, new: &str) -> Vec<Edit> {
    let starts = |text: &str| -> Vec<usize> {
        let after_ends = text.match_indices('\n').map(|(at, _)| at + 1);
        [0].into_iter().chain(after_ends).chain([text.len()]).collect()
    };
    let (old_starts, new_starts) = (starts(old), starts(new));
    let edit = |(from, to): (Range<usize>, Range<usize>)| {
        let span = Span::new(file, old_starts[from.start]..old_starts[from.end]);
        Edit::replace(span, &new[new_starts[to.start]..new_starts[to.end]])
    };
    hunks(old, new).into_iter().map(edit).collect()
}

/// Combines two versions of `base`, unless they change the same lines.
pub fn merge(base: &str, ours: &str, theirs: &str) -> Option<String> {
    diffy::merge(base, ours, theirs).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Sources;

    #[test]
    fn changed_lines_are_counted_in_the_new_text() {
        assert_eq!(changed_lines("a\nb\nc\nd\n", "a\nx\ny\nb\nd\n"), [1..3, 4..4]);
    }

    #[test]
    fn the_edits_between_two_texts_turn_one_into_the_other() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut text = || -> String {
            (0..random.usize(..12)).map(|_| ["a", "é", "\n", "\r\n"][random.usize(..4)]).collect()
        };
        for _ in 0..2000 {
            let (old, new) = (text(), text());
            let mut sources = Sources::from_text("a.c", &old);
            Edit::apply_all(edits_between(FileId(0), &old, &new), &mut sources);
            assert_eq!(sources[FileId(0)].text(), new, "from {old:?}");
        }
    }
}
