//! The text as it is now, which may be ahead of the text that was recorded.

use std::rc::Rc;

use crate::edit::{Document, Outline, Revision, Statement};
use crate::source::Span;

/// A document, and the revision of it that a record's spans refer to.
#[derive(Clone, Copy)]
pub struct Draft<'a> {
    /// The text.
    pub document: &'a Document,
    /// The revision that was recorded.
    pub recorded: Revision,
}

impl Draft<'_> {
    /// Whether the record is of the present text.
    pub fn is_recorded(&self) -> bool {
        self.document.revision() == self.recorded
    }

    /// Where a span of the record is now.
    pub fn now(&self, recorded: Span) -> Option<Span> {
        if self.is_recorded() { Some(recorded) } else { self.document.map_span(recorded, self.recorded) }
    }

    /// The statement that now holds a span of the record, and the outline of its file.
    pub(super) fn statement(&self, recorded: Span) -> Option<(Rc<Outline>, Statement)> {
        let outline = self.document.outline(recorded.file);
        let statement = *outline.statement_at(self.now(recorded)?)?;
        Some((outline, statement))
    }
}
