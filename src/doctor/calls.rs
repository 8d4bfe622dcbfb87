//! What rules ask about a recorded call: where it is, and what kind it is.

use crate::fixed::{Buffers, Call, Transform};
use crate::inspect::line_at;
use crate::program::CallRef;
use crate::source::{Origin, Role, Span};

impl<'a> CallRef<'a> {
    /// The name of its function.
    pub(super) fn name(&self) -> &'a str {
        &self.site().name
    }

    /// The call, and then each call that leads to it. Those in glstep's own headers are left out,
    /// so that the first is in the user's code.
    pub(super) fn path(&self) -> Vec<Span> {
        let sources = self.record.program.sources();
        let is_ours = |span: &Span| {
            let file = &sources[span.file];
            file.origin == Origin::BuiltIn && file.role == Role::Header
        };
        self.sites().map(|site| site.span).skip_while(is_ours).collect()
    }

    /// Where the user sees it.
    pub(super) fn span(&self) -> Span {
        self.path().first().copied().unwrap_or(self.site().span)
    }

    /// The call in the callback itself that leads to it.
    pub(super) fn outermost(&self) -> Span {
        self.callers().last().unwrap_or(self.site()).span
    }

    /// "line 12"
    pub(super) fn line(&self) -> String {
        line_at(self.record.program.sources(), self.span())
    }

    /// The text of an argument.
    pub(super) fn argument_text(&self, index: usize) -> &'a str {
        let argument = self.site().arguments.get(index);
        argument.map_or("", |argument| self.record.program.sources().text(argument.span))
    }

    /// What it did, unless it was ignored.
    pub(super) fn effect(&self) -> Option<&'a Call> {
        self.entry.effect()
    }

    /// Its transform, if it is one that took effect.
    pub(super) fn transform(&self) -> Option<&'a Transform> {
        let Call::Transform(transform) = self.effect()? else { return None };
        Some(transform)
    }

    /// Whether it clears all of `buffers`.
    pub(super) fn clears(&self, buffers: Buffers) -> bool {
        matches!(self.effect(), Some(Call::Clear(cleared)) if cleared.contains(buffers))
    }

    /// Whether it starts a primitive, or draws something whole.
    pub(super) fn draws(&self) -> bool {
        let draws =
            |call: &Call| matches!(call, Call::Begin(_) | Call::Rect(_) | Call::Mesh(_) | Call::Bitmap(_));
        self.effect().is_some_and(|call| call.parts().iter().any(draws))
    }

    /// Whether it hands what has been drawn to the screen.
    pub(super) fn presents(&self) -> bool {
        self.entry.call.is_none() && matches!(self.name(), "glFlush" | "glFinish" | "glutSwapBuffers")
    }

    /// Whether it is a `gluLookAt` that took effect.
    pub(super) fn is_camera(&self) -> bool {
        matches!(self.transform(), Some(Transform::LookAt(_)))
    }

    /// The calls before it, latest first.
    pub(super) fn earlier(&self) -> impl Iterator<Item = CallRef<'a>> + use<'a> {
        self.record.calls_between(0, self.index).rev()
    }

    /// The calls after it.
    pub(super) fn later(&self) -> impl Iterator<Item = CallRef<'a>> + use<'a> {
        self.record.calls_between(self.index + 1, self.record.len())
    }

    /// Whether `other` was made by the same run of a callback.
    pub(super) fn runs_with(&self, other: &CallRef<'_>) -> bool {
        self.segment.id == other.segment.id
    }
}
