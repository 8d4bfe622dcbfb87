//! What the Problems list and the marks in the code show.

use crate::edit::Edit;
use crate::source::{Diagnostic, Severity, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub severity: Severity,
    /// Its place in the present text, unless that has been deleted.
    pub span: Option<Span>,
    pub message: String,
    pub hint: Option<String>,
    /// The lesson of the course that teaches the point.
    pub lesson: Option<usize>,
    /// Edits to the present text that cure it.
    pub fix: Vec<Edit>,
}

impl Problem {
    /// `diagnostic`, whose text is now at `span`.
    pub(super) fn new(diagnostic: &Diagnostic, span: Option<Span>) -> Self {
        let (message, hint) = (diagnostic.message.clone(), diagnostic.hint.clone());
        Self { severity: diagnostic.severity, span, message, hint, lesson: None, fix: Vec::new() }
    }
}
