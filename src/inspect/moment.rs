//! One point of a frame, with what the panels ask about it. Each answer is worked out once.

use std::cell::OnceCell;

use cgmath::{Matrix4, SquareMatrix};

use super::chain::is_move;
use super::{Chain, Object, Objects, Origins, world};
use crate::fixed::{Draw, MatrixMode, State, Variable};
use crate::program::{CallRef, Record};

/// The state as an object is drawn, or just after a call that has been stepped to.
#[derive(Clone)]
pub struct Moment {
    /// The frame.
    pub record: Record,
    /// How many of its calls have been made.
    pub position: usize,
    /// The state then.
    pub state: State,
    /// The state before the last of those calls, if that was stepped to.
    pub before: Option<State>,
    /// The object that is being drawn, or is drawn next.
    pub object: Option<Object>,
    /// The index of the call before which new code takes effect. It is never inside a `glBegin`.
    pub(super) call: usize,
    origins: OnceCell<Origins>,
    chains: [OnceCell<Chain>; 3],
}

impl Moment {
    fn new(record: &Record, position: usize, call: usize, object: Option<&Object>) -> Self {
        let (origins, chains) = Default::default();
        let (state, object) = (record.state_at(position), object.cloned());
        Self { record: record.clone(), position, state, before: None, object, call, origins, chains }
    }

    /// The moment of the first vertex of the draw that the call at `index` starts.
    pub fn of_draw(record: &Record, objects: &Objects, index: usize) -> Self {
        let first_vertex = record.call(index).and_then(|call| {
            let geometry = call.segment.scene.geometry(last_draw(call)?);
            Some(index + (geometry.vertex_call(0) - geometry.draw.calls.start) as usize)
        });
        Self::new(record, first_vertex.unwrap_or(index), index, objects.at(index))
    }

    /// The moment just after the call at `index`.
    pub fn of_step(record: &Record, objects: &Objects, index: usize) -> Self {
        let start = record.call(index).and_then(|call| {
            let open = last_draw(call).filter(|draw| call.offset < draw.calls.end as usize)?;
            Some(index - call.offset + open.calls.start as usize)
        });
        let moment = Self::new(record, index + 1, start.unwrap_or(index), objects.at(index));
        Self { before: Some(record.state_at(index)), ..moment }
    }

    /// The end of a frame that draws nothing.
    pub fn of_end(record: &Record) -> Self {
        Self::new(record, record.len(), record.len().saturating_sub(1), None)
    }

    /// The call that was stepped to.
    pub fn stepped(&self) -> Option<CallRef<'_>> {
        self.before.as_ref().and(self.record.call(self.position.checked_sub(1)?))
    }

    /// The draw that it is of or, while stepping, the latest one.
    pub fn draw(&self) -> Option<&Draw> {
        last_draw(self.record.call(self.call)?)
    }

    /// Whether the call that was stepped to changed `variable`.
    pub fn changed(&self, variable: Variable) -> bool {
        self.before.as_ref().is_some_and(|before| before.get(variable) != self.state.get(variable))
    }

    /// The call that set `variable`.
    pub fn origin(&self, variable: Variable) -> Option<CallRef<'_>> {
        self.record
            .call(self.origins.get_or_init(|| Origins::new(&self.record, self.position)).get(variable)?)
    }

    /// The transforms behind the top of a stack.
    pub fn chain(&self, mode: MatrixMode) -> &Chain {
        self.chains[mode as usize].get_or_init(|| Chain::new(&self.record, self.position, mode))
    }

    /// The stack that places the object. Many flat drawings never leave `GL_PROJECTION`, so that
    /// their transforms land there.
    pub fn placing(&self) -> MatrixMode {
        let ends_in_a_move =
            |mode: MatrixMode| self.chain(mode).factors.last().is_some_and(|last| is_move(&last.transform));
        let is_projection = self.state.matrix_mode() == MatrixMode::Projection
            && !ends_in_a_move(MatrixMode::Modelview)
            && (self.before.is_none() || ends_in_a_move(MatrixMode::Projection));
        if is_projection { MatrixMode::Projection } else { MatrixMode::Modelview }
    }

    /// The chain of that stack.
    pub fn placing_chain(&self) -> &Chain {
        self.chain(self.placing())
    }

    /// How many factors at the start of that chain set up the camera.
    pub fn camera_factors(&self) -> usize {
        world::camera_factors(&self.record, self.placing_chain(), self.call)
    }

    /// The product of the others.
    pub fn model_matrix(&self) -> Matrix4<f32> {
        let (chain, camera) = (self.placing_chain(), self.camera_factors());
        let start = if camera == 0 { chain.product(0) } else { Matrix4::identity() };
        chain.factors[camera..].iter().fold(start, |product, factor| product * factor.matrix)
    }
}

/// The last draw of its segment that `call` or an earlier call has begun.
fn last_draw(call: CallRef<'_>) -> Option<&Draw> {
    call.segment.scene.draws_until(call.offset as u32 + 1).last()
}
