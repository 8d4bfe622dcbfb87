//! Where each kind of step through a record lands. A position `n` lies after the first `n` calls.

use crate::fixed::Content;
use crate::program::{CallRef, Record};
use crate::source::Span;

/// How far a step goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    /// One call.
    Call,
    /// One call, or all of a function or display list that the step would enter.
    Over,
    /// To just after a call that finishes drawing something.
    Draw,
}

/// Which way a step goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Towards the end.
    Forward,
    /// Towards the start.
    Back,
}

/// The position one step from `position`.
pub fn step(record: &Record, position: usize, stride: Stride, direction: Direction) -> usize {
    let position = position.min(record.len());
    let (ahead, behind) =
        (record.calls_between(position, record.len()), record.calls_between(0, position).rev());
    let draws = record.draws().filter(|(_, _, draw)| !matches!(draw.content, Content::Clear(_)));
    let mut draw_ends = draws.map(|(first, _, draw)| first + draw.calls.end as usize);
    match (stride, direction) {
        (Stride::Call, Direction::Forward) => record.len().min(position + 1),
        (Stride::Call, Direction::Back) => position.saturating_sub(1),
        (Stride::Over, Direction::Forward) => position + calls_stepped_over(behind, ahead),
        (Stride::Over, Direction::Back) => position - calls_stepped_over(ahead, behind),
        (Stride::Draw, Direction::Forward) => draw_ends.find(|&end| end > position).unwrap_or(record.len()),
        (Stride::Draw, Direction::Back) => draw_ends.rfind(|&end| end < position).unwrap_or(0),
    }
}

/// How many of the calls `towards` one step passes, given the calls that it moves `away` from.
fn calls_stepped_over<'a>(
    mut away: impl Iterator<Item = CallRef<'a>>,
    towards: impl Iterator<Item = CallRef<'a>>,
) -> usize {
    let mut towards = towards.peekable();
    let Some(&next) = towards.peek() else { return 0 };
    let inside: Vec<u32> = away
        .next()
        .filter(|here| here.segment.id == next.segment.id)
        .into_iter()
        .flat_map(CallRef::scopes)
        .collect();
    let is_callback = |scope: u32| next.segment.scopes[scope as usize].caller.is_none();
    let entered = next.scopes().take_while(|&scope| !inside.contains(&scope) && !is_callback(scope)).last();
    entered.map_or(1, |entered| {
        towards
            .take_while(|&call| {
                call.segment.id == next.segment.id && call.scopes().any(|scope| scope == entered)
            })
            .count()
    })
}

/// The position after the code in `line` next runs, starting again from the top if it must. If it
/// calls a function, that is after the function's last GL call.
pub fn run_to(record: &Record, position: usize, line: Span) -> Option<usize> {
    let starts_in_line = |span: Span| line.contains(Span { end: span.start, ..span });
    let caller_in_line = |call: CallRef<'_>| {
        let mut callers =
            call.scopes().filter_map(|scope| Some((scope, call.segment.scopes[scope as usize].caller?.0)));
        callers
            .find(|&(_, site)| starts_in_line(record.program.site(site).span))
            .map(|(scope, _)| (call.segment.id, scope))
    };
    let mut calls = record.calls_between(position, record.len()).chain(record.calls_between(0, position));
    let first = calls.find(|&call| starts_in_line(call.site().span) || caller_in_line(call).is_some())?;
    let run = caller_in_line(first);
    let rest = record
        .calls_between(first.index + 1, record.len())
        .take_while(|&call| run.is_some() && caller_in_line(call) == run);
    Some(first.index + 1 + rest.count())
}
