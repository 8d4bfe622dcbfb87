//! Reads the variables of a program that has stopped.

use super::{Machine, Stop};
use crate::lang::symbols::{Layout, LayoutId, Location, Name};
use crate::lang::types::Bits;
use crate::lang::{Memory, Pointer, Scalar, Value};
use crate::source::Span;

/// How many letters of a string and how many parts of a structure its one line of text has.
const MAX_LETTERS: usize = 60;
const MAX_PARTS: usize = 4;

#[derive(Clone, Copy)]
enum Place {
    Register(Value),
    Memory(Pointer),
}

/// A variable, or a part of one.
#[derive(Clone)]
pub struct Variable<'a> {
    pub name: String,
    machine: &'a Machine,
    layout: LayoutId,
    place: Place,
}

/// A call of one of the program's functions that has not returned.
pub struct StackFrame<'a> {
    /// Empty at the top of a sketch.
    pub function: &'a str,
    /// The statement that it has got to.
    pub statement: Span,
    pub locals: Vec<Variable<'a>>,
}

impl Machine {
    /// The calls since the host last started one, innermost first. The library's are left out.
    pub fn frames(&self) -> Vec<StackFrame<'_>> {
        let code = &self.executable.code;
        let frame = |(instruction, registers): (usize, &[Value])| {
            let instruction = self.code.untraced(instruction);
            let routine = code.routines.iter().find(|it| (it.start..it.end).contains(&instruction))?;
            let statement =
                code.statements[..code.statements.partition_point(|it| it.0 <= instruction)].last();
            let statement = statement.filter(|it| it.0 >= routine.start).map_or(routine.span, |it| it.1);
            let start = Span { end: statement.start, ..statement };
            let locals = routine.names.iter().filter(|name| name.scope.contains(start));
            let locals = locals.filter_map(|name| self.variable(name, registers)).collect();
            (!code.is_library(code.spans[instruction])).then_some(StackFrame {
                function: &routine.name,
                statement,
                locals,
            })
        };
        let newest = match self.stop {
            Some(Stop::Finished | Stop::Suspended | Stop::Exited(_)) => return Vec::new(),
            Some(Stop::Statement(_) | Stop::NeedsInput(_)) => self.next,
            _ => self.next.saturating_sub(1),
        };
        // While the globals are initialised, the call below that has not begun.
        let calls = self.stack.frames.iter().rev().position(|it| it.function == self.executable.startup);
        self.stack.calls(newest).take(calls.unwrap_or(usize::MAX)).filter_map(frame).collect()
    }

    pub fn globals(&self) -> Vec<Variable<'_>> {
        self.executable.symbols.globals.iter().filter_map(|name| self.variable(name, &[])).collect()
    }

    /// What `name` means in the innermost call.
    pub(super) fn lookup(&self, name: &str) -> Option<Variable<'_>> {
        let is_it = |variable: &Variable<'_>| variable.name == name;
        let locals = self.frames().into_iter().next().map(|frame| frame.locals).unwrap_or_default();
        let member = || locals.iter().find(|local| local.name == "this")?.member(name);
        locals
            .iter()
            .rfind(|it| is_it(it))
            .cloned()
            .or_else(member)
            .or_else(|| self.globals().into_iter().find(is_it))
    }

    fn variable(&self, name: &Name, registers: &[Value]) -> Option<Variable<'_>> {
        let place = match name.location {
            Location::Static(index) => Place::Memory(Memory::static_object(index)),
            Location::Register(register) => Place::Register(*registers.get(usize::from(register))?),
            Location::Behind(register) => Place::Memory(registers.get(usize::from(register))?.as_pointer()),
        };
        Some(Variable { name: name.name.clone(), machine: self, layout: name.layout, place }.unreferenced())
    }
}

impl<'a> Variable<'a> {
    fn layout(&self) -> &'a Layout {
        &self.machine.executable.symbols.layouts[self.layout].0
    }

    fn read(&self, scalar: Scalar) -> Option<Value> {
        match self.place {
            Place::Register(value) => Some(value),
            Place::Memory(pointer) => self.machine.memory.load(pointer, scalar),
        }
    }

    fn pointer(&self) -> Pointer {
        self.read(Scalar::U64).unwrap_or_default().as_pointer()
    }

    fn address(&self) -> Pointer {
        if let Place::Memory(pointer) = self.place { pointer } else { Pointer::default() }
    }

    fn part(&self, name: String, layout: LayoutId, at: Pointer) -> Self {
        Self { name, machine: self.machine, layout, place: Place::Memory(at) }.unreferenced()
    }

    fn unreferenced(self) -> Self {
        match *self.layout() {
            Layout::Reference(layout) => Self { layout, place: Place::Memory(self.pointer()), ..self },
            _ => self,
        }
    }

    /// Its value, if it is a number or a pointer.
    pub fn number(&self) -> Option<f64> {
        match *self.layout() {
            Layout::Bool => Some(self.read(Scalar::U8)?.as_int() as f64),
            Layout::Number(scalar) if scalar.is_float() => Some(self.read(scalar)?.as_float()),
            Layout::Number(scalar) => Some(self.read(scalar)?.as_int() as f64),
            Layout::Pointer(_) => Some(f64::from(!self.pointer().is_null())),
            _ => None,
        }
    }

    pub(super) fn is_whole(&self) -> bool {
        !matches!(self.layout(), Layout::Number(scalar) if scalar.is_float())
    }

    fn members(&self) -> Vec<Self> {
        let Layout::Class(members) = self.layout() else { return Vec::new() };
        let member = |(name, offset, layout, bits): &(String, usize, LayoutId, Option<Bits>)| {
            let part = self.part(name.clone(), *layout, self.address().offset(*offset as isize));
            let word =
                part.read(if let Layout::Number(scalar) = *part.layout() { scalar } else { Scalar::U8 });
            let value = bits.zip(word).map(|(bits, word)| Value(bits.extract(word.0)));
            Self { place: value.map_or(part.place, Place::Register), ..part }
        };
        members.iter().map(member).collect()
    }

    /// A member of the structure that it is, or that it points to. Those of a base count too.
    pub fn member(&self, name: &str) -> Option<Self> {
        let members =
            if let Layout::Pointer(_) = self.layout() { self.child(0)?.members() } else { self.members() };
        let inherited =
            || members.first().filter(|base| matches!(base.layout(), Layout::Class(_)))?.member(name);
        members.iter().find(|member| member.name == name).cloned().or_else(inherited)
    }

    /// The layout, start and number of its elements, if it is an array, a pointer, a vector or a string.
    fn elements(&self) -> Option<(LayoutId, Pointer, usize)> {
        let (layout, start, most) = match *self.layout() {
            Layout::Array(element, length) => (element, self.address(), length),
            Layout::Pointer(target) => (target, self.pointer(), usize::MAX),
            _ => {
                let members = self.members();
                let [items, size, ..] = &members[..] else {
                    // A `vector<bool>` keeps its elements in its base.
                    let is_base = |it: &&Self| it.name == "vector" && matches!(it.layout(), Layout::Class(_));
                    return members.first().filter(is_base)?.elements();
                };
                let (layout, start, _) =
                    items.elements().filter(|_| ["__items", "__text"].contains(&&*items.name))?;
                (layout, start, size.number()? as usize)
            }
        };
        let (bytes, size) = (
            self.machine.memory.rest(start).map_or(0, <[u8]>::len),
            self.machine.executable.symbols.layouts[layout].1,
        );
        Some((layout, start, most.min(bytes.checked_div(size).unwrap_or(0))))
    }

    /// Element number `index`.
    pub fn child(&self, index: usize) -> Option<Self> {
        let (layout, start, _) = self.elements().filter(|elements| index < elements.2)?;
        let size = self.machine.executable.symbols.layouts[layout].1;
        Some(self.part(format!("[{index}]"), layout, start.offset((index * size) as isize)))
    }

    /// How many parts it unfolds to, and the first `most` of them. A pointer to one structure has its members.
    pub fn parts(&self, most: usize) -> (usize, Vec<Self>) {
        let mut members = match (self.elements(), self.layout()) {
            (Some((.., 1)), Layout::Pointer(_)) => {
                self.child(0).map(|only| only.members()).unwrap_or_default()
            }
            (Some(_), _) => Vec::new(),
            (None, _) => self.members(),
        };
        let count =
            self.elements().filter(|_| members.is_empty()).map_or(members.len(), |elements| elements.2);
        members.extend(
            (0..if members.is_empty() { count.min(most) } else { 0 }).filter_map(|index| self.child(index)),
        );
        members.truncate(most);
        (count, members)
    }

    /// Its value on one line.
    pub fn text(&self) -> String {
        self.text_within(2)
    }

    fn text_within(&self, depth: usize) -> String {
        let memory = &self.machine.memory;
        let is_char = |layout: LayoutId| {
            matches!(self.machine.executable.symbols.layouts[layout].0, Layout::Number(Scalar::I8))
        };
        match (self.layout(), self.number(), self.elements()) {
            (Layout::Bool, Some(truth), _) => (truth != 0.0).to_string(),
            (Layout::Number(Scalar::F32), Some(number), _) => (number as f32).to_string(),
            (Layout::Number(Scalar::I8 | Scalar::U8), Some(code @ 32.0..127.0), _) => {
                format!("{code} '{}'", code as u8 as char)
            }
            (Layout::Number(_), Some(number), _) => number.to_string(),
            (Layout::Pointer(_), ..) if self.pointer().is_null() => "NULL".into(),
            (Layout::Pointer(_), ..) if self.read(Scalar::U64).and_then(Value::as_function).is_some() => {
                let function = self.read(Scalar::U64).and_then(Value::as_function);
                self.machine.code.routine(function).map_or("?".into(), |(_, routine)| routine.name.clone())
            }
            (Layout::Pointer(_), ..) if self.pointer().address().is_some() => "a handle".into(),
            (Layout::Pointer(_), ..) if memory.rest(self.pointer()).is_err() => "dangling".into(),
            (.., Some((layout, start, count))) if is_char(layout) => {
                let bytes = memory.c_string(start).unwrap_or_default();
                let more = if bytes.len().min(count) > MAX_LETTERS { "…" } else { "" };
                format!(
                    "{:?}{more}",
                    String::from_utf8_lossy(&bytes[..bytes.len().min(count).min(MAX_LETTERS)])
                )
            }
            (Layout::Bool | Layout::Number(_) | Layout::Opaque | Layout::Reference(_), ..) => "?".into(),
            _ if depth == 0 => "{…}".into(),
            (layout, ..) => {
                let (count, parts) = self.parts(MAX_PARTS);
                let texts = parts
                    .iter()
                    .map(|part| part.text_within(depth - 1))
                    .chain((count > MAX_PARTS).then(|| "…".into()));
                format!(
                    "{}{{{}}}",
                    if let Layout::Pointer(_) = layout { "→ " } else { "" },
                    texts.collect::<Vec<_>>().join(", ")
                )
            }
        }
    }
}
