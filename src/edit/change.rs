//! Replacements of text, and how spans follow them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::source::{FileId, Sources, Span};

/// Replaces the text of a span. Edits that are applied together all refer to the text before any
/// of them, and do not overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// What is replaced.
    pub span: Span,
    /// What takes its place.
    pub text: String,
}

impl Edit {
    /// Replaces `span`, for example one enum's name with another.
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    /// Inserts `text` at the byte `offset`.
    pub fn insert(file: FileId, offset: usize, text: impl Into<String>) -> Self {
        Self::replace(Span::new(file, offset..offset), text)
    }

    /// Applies `edits` to sources that have no history, to try them out.
    pub fn apply_all(edits: Vec<Edit>, sources: &mut Sources) {
        Change::new(edits, sources).apply(sources);
    }
}

/// An edit that remembers what it removed.
#[derive(Clone, Debug)]
struct Splice {
    file: FileId,
    at: usize,
    removed: String,
    inserted: String,
}

impl Splice {
    fn old_span(&self) -> Span {
        Span::new(self.file, self.at..self.at + self.removed.len())
    }

    fn new_span(&self) -> Span {
        Span::new(self.file, self.at..self.at + self.inserted.len())
    }

    /// Where `span` is afterwards, or `None` if one of its ends was removed.
    fn map(&self, span: Span) -> Option<Span> {
        let (old, new) = (self.old_span(), self.new_span());
        let shift = |offset: u32| offset - old.end + new.end;
        if span.file != self.file {
            Some(span)
        } else if span.start >= old.end {
            Some(Span { start: shift(span.start), end: shift(span.end), ..span })
        } else if span.end <= old.start {
            Some(span)
        } else {
            let deleted = span == old && self.inserted.is_empty();
            (span.contains(old) && !deleted).then(|| Span { end: shift(span.end), ..span })
        }
    }

    /// Where this splice puts `span`, if it inserts the text from which `cut` removed that span.
    fn pasted(&self, cut: &Splice, span: Span) -> Option<Span> {
        let moved = cut.removed.trim();
        let from = cut.at + cut.removed.find(moved)?;
        let to = self.at + self.inserted.find(moved)?;
        Span::new(cut.file, from..from + moved.len())
            .contains(span)
            .then(|| Span::new(self.file, span.range().start - from + to..span.range().end - from + to))
    }
}

/// Splices to be made one after another.
#[derive(Clone, Debug, Default)]
pub(super) struct Change(Vec<Splice>);

impl Change {
    /// The change that `edits` make. It is empty if one of them does not fit the text.
    pub fn new(mut edits: Vec<Edit>, sources: &Sources) -> Self {
        edits.sort_by_key(|edit| edit.span);
        let overlap = |a: Span, b: Span| a.file == b.file && a.end > b.start;
        if edits.windows(2).any(|pair| overlap(pair[0].span, pair[1].span)) {
            return Self::default();
        }
        // Working from the end keeps the earlier offsets true.
        let splices = edits.into_iter().rev().map(|Edit { span, text }| {
            let (_, file) = sources.files().nth(span.file.0 as usize)?;
            let removed = file.text().get(span.range())?.to_owned();
            Some(Splice { file: span.file, at: span.start as usize, removed, inserted: text })
        });
        let mut splices: Vec<Splice> = splices.collect::<Option<_>>().unwrap_or_default();
        splices.retain(|splice| splice.removed != splice.inserted);
        Self(splices)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn files(&self) -> BTreeSet<FileId> {
        self.0.iter().map(|splice| splice.file).collect()
    }

    /// Each span of `file` that is replaced, with its old and its new text, in turn.
    pub fn replacements(&self, file: FileId) -> impl Iterator<Item = (Span, &str, &str)> {
        let own = self.0.iter().filter(move |splice| splice.file == file);
        own.map(|splice| (splice.old_span(), splice.removed.as_str(), splice.inserted.as_str()))
    }

    /// The text that was written last.
    pub fn last_span(&self) -> Option<Span> {
        self.0.last().map(Splice::new_span)
    }

    pub fn apply(&self, sources: &mut Sources) {
        let mut texts: BTreeMap<FileId, String> = BTreeMap::new();
        for splice in &self.0 {
            let text = texts.entry(splice.file).or_insert_with(|| sources[splice.file].text().to_owned());
            text.replace_range(splice.old_span().range(), &splice.inserted);
        }
        for (file, text) in texts {
            sources[file].set_text(&text);
        }
    }

    pub fn inverse(self) -> Self {
        let invert = |old: Splice| Splice { removed: old.inserted, inserted: old.removed, ..old };
        Self(self.0.into_iter().rev().map(invert).collect())
    }

    /// Where `span` is afterwards. It follows text that was moved.
    pub fn map(&self, mut span: Span) -> Option<Span> {
        for (index, splice) in self.0.iter().enumerate() {
            let Some(mapped) = splice.map(span) else { return self.follow_move(index, span) };
            span = mapped;
        }
        Some(span)
    }

    fn follow_move(&self, cut: usize, span: Span) -> Option<Span> {
        let mut neighbours = [cut + 1, cut.wrapping_sub(1)].into_iter();
        neighbours.find_map(|index| {
            let pasted = self.0.get(index)?.pasted(&self.0[cut], span)?;
            self.0[index + 1..].iter().try_fold(pasted, |span, splice| splice.map(span))
        })
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|splice| size_of::<Splice>() + splice.removed.len() + splice.inserted.len()).sum()
    }
}

/// A stack of changes that forgets the oldest rather than outgrow [`Journal::MAX_BYTES`].
#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    changes: VecDeque<Change>,
    bytes: usize,
}

impl Journal {
    const MAX_BYTES: usize = 1 << 20;
    /// So many changes are kept however large they are.
    const MIN_CHANGES: usize = 8;

    pub fn push(&mut self, change: Change) {
        self.bytes += change.bytes();
        self.changes.push_back(change);
        while self.bytes > Self::MAX_BYTES && self.changes.len() > Self::MIN_CHANGES {
            self.bytes -= self.changes.pop_front().map_or(0, |oldest| oldest.bytes());
        }
    }

    /// Makes `change` a part of the latest one.
    pub fn extend(&mut self, change: Change) {
        let mut latest = self.pop().unwrap_or_default();
        for splice in change.0 {
            match latest.0.last_mut() {
                // A drag rewrites one number again and again; only the outcome matters.
                Some(last) if last.new_span() == splice.old_span() => last.inserted = splice.inserted,
                _ => latest.0.push(splice),
            }
        }
        self.push(latest);
    }

    pub fn pop(&mut self) -> Option<Change> {
        self.changes.pop_back().inspect(|change| self.bytes -= change.bytes())
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The latest `count` changes, oldest first, if they are still known.
    pub fn latest(&self, count: usize) -> Option<impl Iterator<Item = &Change>> {
        Some(self.changes.range(self.changes.len().checked_sub(count)?..))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_journal_stays_bounded() {
        let sources = Sources::from_text("a.c", "");
        let mut journal = Journal::default();
        for _ in 0..10_000 {
            journal.push(Change::new(vec![Edit::insert(FileId(0), 0, "x".repeat(500))], &sources));
        }
        assert!(journal.bytes <= Journal::MAX_BYTES);
        assert!(journal.latest(1000).is_some() && journal.latest(10_000).is_none());
    }

    #[test]
    fn edits_that_do_not_fit_change_nothing() {
        let edit = |range| Edit::replace(Span::new(FileId(0), range), "x");
        let other_file = Edit::insert(FileId(7), 0, "x");
        for edits in
            [vec![edit(0..1), edit(9..12)], vec![edit(0..1), edit(0..3)], vec![edit(2..3)], vec![other_file]]
        {
            let mut sources = Sources::from_text("a.c", "aéb");
            Edit::apply_all(edits, &mut sources);
            assert_eq!(sources[FileId(0)].text(), "aéb");
        }
    }
}
