//! What rules ask about a recorded call: where it is, and what kind it is.

use cgmath::Matrix4;

use crate::fixed::{Buffers, Call, Short, Transform};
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
        let spans = std::iter::once(self.site()).chain(self.callers()).map(|site| site.span);
        spans.skip_while(is_ours).collect()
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

    /// The projection that it asks for, even if it was refused.
    pub(super) fn lens(&self) -> Option<Lens<'a>> {
        let Some(Call::Transform(transform)) = &self.entry.call else { return None };
        let (near, far) = match transform {
            Transform::Ortho(volume) | Transform::Frustum(volume) => (volume.near, volume.far),
            Transform::Perspective(perspective) => (perspective.near, perspective.far),
            _ => return None,
        };
        Some(Lens { call: *self, transform, near, far })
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

/// A call to `gluPerspective`, `glFrustum`, `glOrtho` or `gluOrtho2D`.
#[derive(Clone, Copy)]
pub(super) struct Lens<'a> {
    pub call: CallRef<'a>,
    pub transform: &'a Transform,
    pub near: f32,
    pub far: f32,
}

impl Lens<'_> {
    pub fn is_perspective(&self) -> bool {
        !matches!(self.transform, Transform::Ortho(_))
    }

    pub fn matrix(&self) -> Option<Matrix4<f32>> {
        self.transform.matrix().ok()
    }

    /// The position of `near` among the arguments. `far` is next. `gluOrtho2D` has neither.
    pub fn near_argument(&self) -> Option<usize> {
        let index = if matches!(self.transform, Transform::Perspective(_)) { 2 } else { 4 };
        (index < self.call.site().arguments.len()).then_some(index)
    }
}

/// A measured number, to three significant digits.
pub(super) fn about(number: f32) -> Short {
    Short(format!("{number:.2e}").parse().unwrap_or(number))
}

/// `part` of `whole`, in percent.
pub(super) fn percent(part: usize, whole: usize) -> String {
    format!("{}%", (100 * part).div_ceil(whole.max(1)).min(100))
}

/// "1 vertex" or "36 vertices".
pub(super) fn vertices(count: usize) -> String {
    format!("{count} {}", if count == 1 { "vertex" } else { "vertices" })
}
