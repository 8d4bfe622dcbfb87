//! What a call changed, and which call set each value.

use rustc_hash::FxHashMap;

use crate::fixed::{Call, Face, GlEnum, MaterialParameter, Query, State, Value, Variable};
use crate::program::{CallRef, Record};

/// One piece of state that a call changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The piece of state.
    pub variable: Variable,
    /// Its name.
    pub name: String,
    /// What it was.
    pub before: Value,
    /// What it became.
    pub after: Value,
}

/// Makes `call` on `state`, which must be the state just before it, and says what changed.
pub fn changes(call: CallRef<'_>, state: &mut State) -> Vec<Change> {
    let Some(effect) = call.entry.effect() else { return Vec::new() };
    let mut variables = Vec::new();
    match effect {
        Call::PopAttrib => variables.extend(Variable::all()),
        _ => effect.for_each_variable(call.entry.matrix_mode, &mut |variable| variables.push(variable)),
    }
    if matches!(effect, Call::Color(_)) {
        variables.extend(tracked(state));
    }
    variables.sort();
    variables.dedup();
    let before: Vec<Value> = variables.iter().map(|&variable| state.get(variable)).collect();
    // It took effect from this same state when it was recorded, so it cannot fail now.
    _ = state.execute(effect, &mut ());
    let changes = variables.into_iter().zip(before).map(|(variable, before)| Change {
        variable,
        name: state.name_of(variable),
        before,
        after: state.get(variable),
    });
    changes.filter(|change| change.before != change.after).collect()
}

/// The parts of the materials that follow the current colour.
fn tracked(state: &State) -> impl Iterator<Item = Variable> {
    Face::all().flat_map(move |face| {
        let tracked = state.settings().tracked_color(face);
        let parts = MaterialParameter::all().filter(|&part| part != MaterialParameter::AmbientAndDiffuse);
        parts
            .filter(move |&part| tracked.is_some_and(|tracked| tracked.covers(part)))
            .map(move |part| Variable::Material(face, part))
    })
}

/// For each piece of state, the last call that set it.
#[derive(Clone, Debug, Default)]
pub struct Origins(FxHashMap<Variable, usize>);

impl Origins {
    /// The origins after the first `position` calls of `record`.
    pub fn new(record: &Record, position: usize) -> Self {
        let mut origins = FxHashMap::default();
        // What each open glPushAttrib has seen set since, with the origin that it had before.
        let mut pushed: Vec<FxHashMap<Variable, Option<usize>>> = Vec::new();
        for call in record.calls_between(0, position) {
            let Some(effect) = call.entry.effect() else { continue };
            match effect {
                Call::PushAttrib(_) => pushed.push(FxHashMap::default()),
                Call::PopAttrib => undo(call, pushed.pop().unwrap_or_default(), &mut origins),
                _ => {}
            }
            effect.for_each_variable(call.entry.matrix_mode, &mut |variable| {
                let before = origins.insert(variable, call.index);
                pushed.iter_mut().for_each(|since| _ = since.entry(variable).or_insert(before));
            });
        }
        let color = origins.get(&Query::CurrentColor.into()).copied();
        tracked(&record.state_at(position)).for_each(|variable| set(&mut origins, variable, color));
        Self(origins)
    }

    /// The index of the call that set `variable`. There is none if it still has its default value,
    /// or was set by a callback that the record no longer holds.
    pub fn get(&self, variable: impl Into<Variable>) -> Option<usize> {
        self.0.get(&variable.into()).copied()
    }
}

/// Gives what a `glPopAttrib` restores the origins that it had at the push.
fn undo(
    pop: CallRef<'_>,
    since: FxHashMap<Variable, Option<usize>>,
    origins: &mut FxHashMap<Variable, usize>,
) {
    let (before, after) = (pop.state_before(), pop.segment.state_after(pop.offset + 1));
    let restored = since.into_iter().filter(|&(variable, _)| before.get(variable) != after.get(variable));
    restored.for_each(|(variable, origin)| set(origins, variable, origin));
}

fn set(origins: &mut FxHashMap<Variable, usize>, variable: Variable, origin: Option<usize>) {
    match origin {
        Some(origin) => origins.insert(variable, origin),
        None => origins.remove(&variable),
    };
}
