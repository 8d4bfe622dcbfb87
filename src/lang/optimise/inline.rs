//! Puts the bodies of small functions in place of their calls.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::body::{Body, Step};
use super::liveness::Liveness;
use super::simplify::simplify;
use crate::lang::code::{Code, Op};
use crate::lang::library::native_named;
use crate::lang::{Function, Value};

/// In steps: a function that is worth copying, and one that is worth working on.
const SMALL: usize = 80;
const LARGE: usize = 4_000;
const MAX_DEPTH: usize = 16;
/// The `n` of a return that only marks where the program has stopped.
const UNREACHED: u32 = u32::MAX;

#[derive(Clone)]
enum Callee {
    Inlined(Rc<Body>),
    /// It always stops the program.
    Fails,
    Called,
}

pub(super) struct Inliner<'c> {
    code: &'c Code,
    callees: FxHashMap<Function, Callee>,
    depth: usize,
}

impl<'c> Inliner<'c> {
    pub fn new(code: &'c Code) -> Self {
        Self { code, callees: FxHashMap::default(), depth: 0 }
    }

    /// `function` with its small callees in it.
    pub fn expanded(&mut self, function: Function) -> Option<Body> {
        let mut body = Body::read(self.code, &self.code.routines[function.0 as usize], LARGE)?;
        let mut size = body.steps().count();
        body.rewrite(|body, step| match (step.op == Op::Call).then(|| self.callee(Function(step.n))) {
            Some(Callee::Inlined(callee)) if size < LARGE => {
                size += callee.steps().count();
                splice(self.code, body, &step, &callee);
            }
            Some(Callee::Fails) => {
                let end = step.with(Op::Return, None, &[body.constant(Value::VOID)], UNREACHED);
                [step, end].into_iter().for_each(|step| body.push(step));
            }
            _ => body.push(step),
        });
        simplify(&mut body);
        Some(body)
    }

    fn callee(&mut self, function: Function) -> Callee {
        let routine = &self.code.routines[function.0 as usize];
        let instructions = &self.code.instructions[routine.start..routine.end];
        if self.depth == MAX_DEPTH
            || instructions.len() > 4 * SMALL
            || instructions.iter().any(|it| belongs_to_call(it.op))
        {
            return Callee::Called;
        }
        // While it is being worked on, a recursive call stays a call.
        if let Some(known) = self.callees.insert(function, Callee::Called) {
            self.callees.insert(function, known.clone());
            return known;
        }
        self.depth += 1;
        let callee = self.expanded(function).map_or(Callee::Called, judge);
        self.depth -= 1;
        self.callees.insert(function, callee.clone());
        callee
    }
}

/// The host is told which of the program's calls led to it, and destructors belong to a call.
fn belongs_to_call(op: Op) -> bool {
    matches!(op, Op::CallIndirect | Op::CallHost | Op::Defer | Op::Guard | Op::Unwind)
}

fn judge(body: Body) -> Callee {
    let fail = native_named("__fail").map(|index| (Op::CallNative, index as u32));
    let goes_on = |step: &&Step| step.target().is_none() && !step.ends_block();
    if body.steps().take_while(goes_on).any(|step| Some((step.op, step.n)) == fail) {
        return Callee::Fails;
    }
    let needs_call = |step: &Step| step.site.is_some() || step.op == Op::Reserve;
    let finished = super::finished(body.clone());
    let is_small = finished.steps().count() <= SMALL && !finished.steps().any(needs_call);
    if is_small { Callee::Inlined(Rc::new(body)) } else { Callee::Called }
}

/// Adds to `body` what `call` does.
fn splice(code: &Code, body: &mut Body, call: &Step, callee: &Body) {
    let registers: Vec<_> = callee
        .values
        .iter()
        .map(|value| match *value {
            Some(value) => body.constant(value),
            None => body.new_register(),
        })
        .collect();
    let (first_label, end, zero) = (body.labels, body.labels + callee.labels, body.constant(Value::VOID));
    body.labels = end + 1;
    // Its objects and its other variables start as zero each time.
    let objects: FxHashMap<_, _> =
        callee.steps().filter(|step| step.op == Op::Reserve).map(|step| (step.operands[0], step.n)).collect();
    for register in Liveness::of(callee).at_entry(callee).ones() {
        let own = registers[register];
        if let Some(&size) = objects.get(&register) {
            body.push(call.with(Op::Reserve, Some(own), &[own], size));
            body.push(call.with(Op::Clear, None, &[own], size));
        } else {
            let argument = call.operands.get(register).filter(|_| register < callee.parameters);
            body.push(call.with(Op::Move, Some(own), &[*argument.unwrap_or(&zero)], 0));
        }
    }
    for block in &callee.blocks {
        body.start_block(first_label + block.label);
        for step in &block.steps {
            let operands: Vec<_> = step.operands.iter().map(|&operand| registers[operand]).collect();
            // An error in the library is shown at the program's call.
            let place = if code.is_library(step.span) { call } else { step };
            match step.op {
                Op::Reserve => {}
                Op::Return if step.n != UNREACHED => {
                    body.push(place.with(Op::Move, call.result, &operands, 0));
                    body.push(place.with(Op::Jump, None, &[], end));
                }
                op => {
                    let n = step.target().map_or(step.n, |label| first_label + label);
                    body.push(place.with(op, step.result.map(|result| registers[result]), &operands, n));
                }
            }
        }
    }
    body.start_block(end);
}
