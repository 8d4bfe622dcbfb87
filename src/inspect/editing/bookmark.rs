//! Keeping hold of a chosen object while the program runs on and its text changes.

use super::Draft;
use crate::edit::{Document, Revision};
use crate::inspect::Objects;
use crate::program::{CallRef, Record};
use crate::source::Span;

/// Finds a draw again in a later frame, and after edits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bookmark {
    /// The text of its call and of those that led to it.
    path: Vec<Span>,
    revision: Revision,
    /// How many draws with that path come before it.
    earlier: usize,
}

impl Bookmark {
    /// A bookmark for the draw that the call at `index` starts, in a record of `revision`.
    pub fn new(record: &Record, objects: &Objects, index: usize, revision: Revision) -> Option<Self> {
        let own = record.call(index)?;
        let is_twin =
            |call: &CallRef<'_>| call.sites().map(|site| site.span).eq(own.sites().map(|site| site.span));
        let earlier =
            draw_calls(record, objects).take_while(|call| call.index < index).filter(is_twin).count();
        Some(Self { path: own.sites().map(|site| site.span).collect(), revision, earlier })
    }

    /// Brings it up to the present text, if its calls are still there.
    pub fn follow(&mut self, document: &Document) {
        if let Some(path) = self.path.iter().map(|&span| document.map_span(span, self.revision)).collect() {
            (self.path, self.revision) = (path, document.revision());
        }
    }

    /// The index of the call that starts its draw in `record`. If a loop has got shorter, that is
    /// the loop's last draw.
    pub fn find(&self, record: &Record, objects: &Objects, draft: Draft<'_>) -> Option<usize> {
        let now = |&span: &Span| draft.document.map_span(span, self.revision);
        let wanted: Vec<Span> = self.path.iter().map(now).collect::<Option<_>>()?;
        let fits = |call: &CallRef<'_>| {
            call.sites().map(|site| draft.now(site.span)).eq(wanted.iter().copied().map(Some))
        };
        draw_calls(record, objects).filter(fits).take(self.earlier + 1).last().map(|call| call.index)
    }
}

/// The call that starts each draw of `objects`.
fn draw_calls<'a>(record: &'a Record, objects: &Objects) -> impl Iterator<Item = CallRef<'a>> {
    let start = objects.all().first().map_or(usize::MAX, |object| object.calls.start);
    let indices = record.draws().map(|(first, _, draw)| first + draw.calls.start as usize);
    indices.filter(move |&index| index >= start).filter_map(|index| record.call(index))
}
