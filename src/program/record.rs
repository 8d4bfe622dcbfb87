//! A frame as data: the calls that led to the present picture, numbered in one sequence.

use std::fmt;
use std::sync::Arc;

use super::api::{self, Function};
use super::{Cause, DisplayMode, Entry, Program, Segment};
use crate::fixed::{Draw, Framebuffer, GlError, State};
use crate::lang::Site;
use crate::source::Place;

/// The calls behind one picture: those of `main` and the last reshape, of the last few input
/// callbacks, of earlier frames whose drawing was never cleared, and of the frame itself.
///
/// Calls are indexed from 0. A position `n` lies after the first `n` calls, so it is also the
/// number that people see for the last call made. Cloning is cheap.
#[derive(Clone)]
pub struct Record {
    /// The program that made it.
    pub program: Program,
    /// What it draws into.
    pub framebuffer: Framebuffer,
    /// What the program asked of its window.
    pub display_mode: DisplayMode,
    /// Its frame number, from 0.
    pub frame: u32,
    /// Records with the same number draw on the same framebuffer, each going on from the last.
    pub surface: u64,
    /// The segments in order, each with the index of its first call.
    segments: Vec<(usize, Arc<Segment>)>,
    len: usize,
}

impl Record {
    pub(super) fn new(
        program: Program,
        (framebuffer, display_mode): (Framebuffer, DisplayMode),
        frame: u32,
        surface: u64,
        segments: impl Iterator<Item = Arc<Segment>>,
    ) -> Self {
        let mut len = 0;
        let mut place = |segment: Arc<Segment>| {
            len += segment.entries.len();
            (len - segment.entries.len(), segment)
        };
        let segments = segments.map(&mut place).collect();
        Self { program, framebuffer, display_mode, frame, surface, segments, len }
    }

    /// How many calls there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The depth that the framebuffer holds before anything is drawn. A sketch starts cleared. A
    /// program's starts at 0, as on Mesa, so it shows nothing if it tests depth and never clears it.
    pub fn initial_depth(&self) -> f32 {
        if self.program.is_sketch() { 1.0 } else { 0.0 }
    }

    /// The segments in order, each with the index of its first call.
    pub fn segments(&self) -> impl DoubleEndedIterator<Item = (usize, &Segment)> {
        self.segments.iter().map(|(first, segment)| (*first, &**segment))
    }

    /// The index of the first call of the last run of the display callback, or 0 if it never ran.
    pub fn display_start(&self) -> usize {
        self.segments().rfind(|(_, segment)| segment.cause == Cause::Display).map_or(0, |(first, _)| first)
    }

    /// The segment that holds the call at `index`, or the last one.
    fn segment_of(&self, index: usize) -> Option<&(usize, Arc<Segment>)> {
        self.segments.get(self.segments.partition_point(|(first, _)| *first <= index).checked_sub(1)?)
    }

    /// The call at `index`.
    pub fn call(&self, index: usize) -> Option<CallRef<'_>> {
        let (first, segment) = self.segment_of(index)?;
        Some(CallRef {
            record: self,
            segment,
            index,
            offset: index - first,
            entry: segment.entries.get(index - first)?,
        })
    }

    /// Every call.
    pub fn calls(&self) -> impl DoubleEndedIterator<Item = CallRef<'_>> {
        self.calls_between(0, self.len)
    }

    /// The calls from position `from` to position `until`.
    pub fn calls_between(&self, from: usize, until: usize) -> impl DoubleEndedIterator<Item = CallRef<'_>> {
        self.segments().flat_map(move |(first, segment)| {
            let offsets = from.saturating_sub(first)..until.saturating_sub(first).min(segment.entries.len());
            offsets.map(move |offset| CallRef {
                record: self,
                segment,
                index: first + offset,
                offset,
                entry: &segment.entries[offset],
            })
        })
    }

    /// Every draw, with its segment and the index of that segment's first call.
    pub fn draws(&self) -> impl DoubleEndedIterator<Item = (usize, &Segment, &Draw)> {
        self.segments()
            .flat_map(|(first, segment)| segment.scene.draws().iter().map(move |draw| (first, segment, draw)))
    }

    /// The state after the first `position` calls.
    pub fn state_at(&self, position: usize) -> State {
        match self.segment_of(position.saturating_sub(1)) {
            Some((first, segment)) => segment.state_after(position - first),
            None => State::new(self.framebuffer),
        }
    }
}

/// One call of a [`Record`]. It displays as it was made, such as `glRotatef(45, 0, 1, 0)`.
#[derive(Clone, Copy)]
pub struct CallRef<'a> {
    /// The record.
    pub record: &'a Record,
    /// The segment that holds it.
    pub segment: &'a Segment,
    /// Its index in the record.
    pub index: usize,
    /// Its index in the segment.
    pub offset: usize,
    /// The call.
    pub entry: &'a Entry,
}

impl<'a> CallRef<'a> {
    /// Where it is in the source, and where its arguments come from.
    pub fn site(&self) -> &'a Site {
        self.record.program.site(self.entry.site)
    }

    /// Its file, line and column.
    pub fn place(&self) -> Place {
        self.record.program.sources().place(self.site().span)
    }

    /// The function that it calls.
    pub fn function(&self) -> Option<&'static Function> {
        self.site().host.map(|id| api::table().by_id(id))
    }

    /// The values that its arguments really had. An array gives all of its elements.
    pub fn numbers(&self) -> &'a [f64] {
        self.segment.numbers(self.offset)
    }

    /// Its arguments as text, with enums by name and arrays in braces.
    pub fn arguments(&self) -> Vec<String> {
        self.function().map(|function| function.describe(self.numbers())).unwrap_or_default()
    }

    /// The GL error that it raised.
    pub fn error(&self) -> Option<&'a GlError> {
        let errors = &self.segment.errors;
        errors.binary_search_by_key(&self.offset, |error| error.0 as usize).ok().map(|found| &errors[found].1)
    }

    /// How many calls of the program's own functions and display lists lead to it.
    pub fn depth(&self) -> u32 {
        self.segment.scopes[self.entry.scope as usize].depth
    }

    /// Those calls, innermost first.
    pub fn callers(&self) -> impl Iterator<Item = &'a Site> + use<'a> {
        let (scopes, program) = (&self.segment.scopes, &self.record.program);
        let caller = |scope: u32| scopes[scope as usize].caller;
        std::iter::successors(caller(self.entry.scope), move |&(_, scope)| caller(scope))
            .map(|(site, _)| program.site(site))
    }

    /// The state just before it.
    pub fn state_before(&self) -> State {
        self.segment.state_after(self.offset)
    }
}

impl fmt::Display for CallRef<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}({})", self.site().name, self.arguments().join(", "))
    }
}
