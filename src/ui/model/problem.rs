//! What the Problems list and the marks in the code show.

use crate::doctor::{Fix, Topic};
use crate::source::{Diagnostic, Severity, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub severity: Severity,
    /// Its place in the present text, unless that has been deleted.
    pub span: Option<Span>,
    pub message: String,
    pub hint: Option<String>,
    /// Other places that have a part in it, each with that part.
    pub related: Vec<(Span, &'static str)>,
    /// The step of the course that teaches the point.
    pub lesson: Option<Topic>,
    /// Edits to the present text that cure it.
    pub fix: Option<Fix>,
}

impl Problem {
    /// `diagnostic`, whose text is now at `span`.
    pub(super) fn new(diagnostic: &Diagnostic, span: Option<Span>) -> Self {
        let (message, hint) = (diagnostic.message.clone(), diagnostic.hint.clone());
        Self {
            severity: diagnostic.severity,
            span,
            message,
            hint,
            related: Vec::new(),
            lesson: None,
            fix: None,
        }
    }

    /// Whether this finding already accounts for a `warning` of the running program.
    pub(super) fn explains(&self, warning: &Problem) -> bool {
        let mut places = self.span.into_iter().chain(self.related.iter().map(|related| related.0));
        let overlaps = |a: Span, b: Span| a.contains(b) || b.contains(a);
        warning.severity == Severity::Warning
            && self.severity >= warning.severity
            && places.any(|place| warning.span.is_some_and(|span| overlaps(place, span)))
    }
}
