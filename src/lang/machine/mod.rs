//! Runs compiled code, and can stop and resume at any call or loop.

mod globals;
mod inner_loop;

use std::sync::Arc;

pub use globals::Globals;
use inner_loop::{Pause, Processor, Trigonometry};
use rustc_hash::FxHashSet;

use super::code::{Call, Code, Instruction, LIBRARY_FILE, Op, Register};
use super::library::{self, Context, Interrupt, NATIVES};
use super::limits::{MAX_CALL_DEPTH, MAX_OBJECTS, MAX_REGISTERS, MAX_STACK_REGISTERS};
use super::memory::{Lifetime, out_of_memory};
use super::{Activation, Executable, Fault, Function, Host, Memory, Pointer, Value};
use crate::source::{Diagnostic, Span};

/// Bulk work costs one unit of fuel for this many bytes.
pub(super) const BYTES_PER_FUEL: usize = 64;

/// Why [`Machine::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The function that was last started has returned.
    Finished,
    /// The host answered a call with [`Reply::Suspend`](super::Reply).
    Suspended,
    /// The fuel ran out here.
    OutOfFuel(Span),
    /// The call here waits for [`Machine::give_input`] or [`Machine::end_input`].
    NeedsInput(Span),
    /// The program sleeps for this many milliseconds.
    Sleeping(u64),
    /// The program called `exit` with this status, and cannot be resumed.
    Exited(i32),
}

/// A call that has not yet returned.
#[derive(Clone, Copy, Debug)]
struct Frame {
    /// Its registers are `base..top`.
    base: usize,
    top: usize,
    /// The instruction to go on with when it returns.
    return_to: usize,
    caller: Caller,
    /// How many objects and activations there were before it.
    objects: usize,
    activations: usize,
}

/// Who waits for a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Caller {
    Host,
    /// The frame below, which wants the result in this register.
    Code(Register),
    /// The frame below, which wants no result.
    Machine,
}

/// A destructor that is due when a scope ends.
#[derive(Clone, Copy, Debug)]
struct Deferred {
    depth: usize,
    level: u32,
    object: Value,
    function: Value,
}

/// A running program.
#[derive(Clone, Debug)]
pub struct Machine {
    executable: Arc<Executable>,
    memory: Memory,
    /// Always [`MAX_REGISTERS`] longer than the newest frame's base, so no index needs checking.
    registers: Vec<Value>,
    frames: Vec<Frame>,
    /// The index of the next instruction.
    next: usize,
    fuel: i64,
    /// The variables in memory of all frames.
    objects: Vec<Pointer>,
    deferred: Vec<Deferred>,
    activations: Vec<Activation>,
    /// For each function that the host started and that has not returned, its activation's index.
    starts: Vec<usize>,
    serial: u64,
    arguments: Vec<Value>,
    trigonometry: Trigonometry,
    library: library::State,
    warned: FxHashSet<Span>,
    initialised: bool,
    exit_status: Option<i32>,
}

impl Machine {
    /// A machine that has run nothing. [`start`](Self::start) the executable's entry next.
    pub fn new(executable: Arc<Executable>) -> Self {
        Self {
            memory: Memory::new(&executable.statics),
            executable,
            registers: Vec::new(),
            frames: Vec::new(),
            next: 0,
            fuel: 0,
            objects: Vec::new(),
            deferred: Vec::new(),
            activations: Vec::new(),
            starts: Vec::new(),
            serial: 0,
            arguments: Vec::new(),
            trigonometry: Trigonometry::default(),
            library: library::State::default(),
            warned: FxHashSet::default(),
            initialised: false,
            exit_status: None,
        }
    }

    /// The program's memory.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// Calls `function` on top of whatever is suspended. It may declare fewer or more parameters
    /// than there are `arguments`. `main` gets its own.
    pub fn start(&mut self, function: Function, arguments: &[Value]) -> Result<(), Diagnostic> {
        let executable = self.executable.clone();
        self.arguments.clear();
        self.arguments.extend_from_slice(arguments);
        let supplied = if function == executable.entry { self.supply_command_line() } else { Ok(()) };
        supplied
            .and_then(|()| self.enter(&executable.code, function, Caller::Host))
            .map_err(|fault| self.diagnose(fault))?;
        self.starts.push(self.activations.len());
        self.activate(None);
        Ok(())
    }

    /// Runs for about `fuel` calls and turns of loops. The first run initialises the globals. An
    /// error abandons the function that was last started.
    pub fn run(&mut self, host: &mut impl Host, fuel: u64) -> Result<Stop, Diagnostic> {
        self.fuel = i64::try_from(fuel).unwrap_or(i64::MAX);
        self.resume(host).map_err(|fault| {
            let diagnostic = self.diagnose(fault);
            self.abandon();
            diagnostic
        })
    }

    /// How much of the last run's fuel was not used.
    pub fn fuel_left(&self) -> u64 {
        self.fuel.max(0) as u64
    }

    /// Gives up the function that was last started, as if it had returned.
    pub fn abandon(&mut self) {
        while self.leave().is_some_and(|caller| caller != Caller::Host) {}
        self.deferred.retain(|deferred| deferred.depth <= self.frames.len());
    }

    /// Adds `text` to standard input.
    pub fn give_input(&mut self, text: &str) {
        self.library.files.give_input(text.as_bytes());
    }

    /// Says that standard input will get no more text.
    pub fn end_input(&mut self) {
        self.library.files.end_input();
    }

    fn supply_command_line(&mut self) -> Result<(), Fault> {
        if self.executable.kind == super::Kind::Program {
            let name = Value::pointer(self.memory.intern("program")?);
            let argv = self.memory.allocate(2 * size_of::<Pointer>(), Lifetime::Static)?;
            self.memory.write(argv, super::Scalar::U64, name)?;
            self.arguments = vec![Value::int(1), Value::pointer(argv)];
        }
        Ok(())
    }

    fn resume(&mut self, host: &mut dyn Host) -> Result<Stop, Fault> {
        let executable = self.executable.clone();
        let code = &executable.code;
        if let Some(status) = self.exit_status {
            return Ok(Stop::Exited(status));
        }
        if !std::mem::replace(&mut self.initialised, true) {
            self.enter(code, executable.startup, Caller::Machine)?;
        }
        while let Some(&Frame { base, .. }) = self.frames.last() {
            let Some(registers) = self.registers[base..].first_chunk_mut() else { break };
            let stack = &self.activations[self.starts.last().copied().unwrap_or(0)..];
            let mut processor = Processor {
                code,
                registers,
                memory: &mut self.memory,
                trigonometry: &mut self.trigonometry,
                arguments: &mut self.arguments,
                stack,
                host,
            };
            let stop = match processor.run(&mut self.next, &mut self.fuel)? {
                Pause::At(instruction) => self.step(code, instruction, base, host)?,
                Pause::Suspended => Some(Stop::Suspended),
                Pause::OutOfFuel => Some(Stop::OutOfFuel(self.place(self.next))),
            };
            if let Some(stop) = stop {
                return Ok(stop);
            }
        }
        Ok(Stop::Finished)
    }

    /// Runs one of the instructions that need more than the current frame.
    #[inline(always)]
    fn step(
        &mut self,
        code: &Code,
        Instruction { op, a, b, c, n }: Instruction,
        base: usize,
        host: &mut dyn Host,
    ) -> Result<Option<Stop>, Fault> {
        let at = |register: Register| base + usize::from(register);
        match op {
            Op::Call | Op::CallIndirect => {
                let call = &code.calls[n as usize];
                let function = match op {
                    Op::Call => Function(call.target),
                    _ => self.registers[at(b)].as_function().ok_or_else(not_a_function)?,
                };
                self.gather(call, base);
                self.enter(code, function, Caller::Code(a))?;
                if call.site.is_some() {
                    self.activate(call.site);
                }
            }
            Op::CallNative => {
                let call = &code.calls[n as usize];
                self.gather(call, base);
                return self.call_native(call, at(a), host);
            }
            Op::Return => {
                let result = self.registers[at(b)];
                match (self.leave(), self.frames.last()) {
                    (Some(Caller::Host), _) => return Ok(Some(Stop::Finished)),
                    (Some(Caller::Code(to)), Some(frame)) => {
                        self.registers[frame.base + usize::from(to)] = result
                    }
                    _ => {}
                }
            }
            Op::Reserve if self.registers[at(a)] == Value::VOID => {
                let object = self.memory.allocate(n as usize, Lifetime::Call)?;
                self.objects.push(object);
                self.registers[at(a)] = Value::pointer(object);
                self.fuel -= (n as usize / BYTES_PER_FUEL) as i64;
            }
            Op::Defer if self.deferred.len() == MAX_OBJECTS => return Err(out_of_memory()),
            Op::Defer => {
                let (object, function) = (self.registers[at(b)], self.registers[at(c)]);
                self.deferred.push(Deferred { depth: self.frames.len(), level: n, object, function });
            }
            Op::Unwind => self.unwind(code, n)?,
            _ => {}
        }
        Ok(None)
    }

    #[inline(always)]
    fn gather(&mut self, call: &Call, base: usize) {
        self.arguments.clear();
        self.arguments
            .extend(call.arguments.iter().map(|&register| self.registers[base + usize::from(register)]));
    }

    /// Begins a call of `function` with `self.arguments`.
    #[inline(always)]
    fn enter(&mut self, code: &Code, function: Function, caller: Caller) -> Result<(), Fault> {
        let routine = code.routines.get(function.0 as usize).ok_or_else(not_a_function)?;
        let base = self.frames.last().map_or(0, |frame| frame.top);
        if self.frames.len() >= MAX_CALL_DEPTH || base > MAX_STACK_REGISTERS {
            return Err(too_deep(self.frames.len()));
        }
        if self.registers.len() < base + MAX_REGISTERS {
            self.registers.reserve(base + MAX_REGISTERS + MAX_REGISTERS / 8 - self.registers.len());
            self.registers.resize(base + MAX_REGISTERS, Value::VOID);
        }
        let top = base + routine.frame.len();
        let registers = &mut self.registers[base..top];
        registers.copy_from_slice(&routine.frame);
        for (parameter, &argument) in registers[..routine.parameters].iter_mut().zip(&self.arguments) {
            *parameter = argument;
        }
        let (objects, activations) = (self.objects.len(), self.activations.len());
        self.frames.push(Frame { base, top, return_to: self.next, caller, objects, activations });
        self.next = routine.start;
        self.fuel -= 1 + (routine.frame.len() / BYTES_PER_FUEL) as i64;
        Ok(())
    }

    fn activate(&mut self, site: Option<super::SiteId>) {
        self.serial += 1;
        self.activations.push(Activation { site, serial: self.serial });
    }

    /// Ends the newest call.
    #[inline(always)]
    fn leave(&mut self) -> Option<Caller> {
        let frame = self.frames.pop()?;
        while self.objects.len() > frame.objects {
            // Only this can release an object with the lifetime of a call, so it is still alive.
            self.memory.release(self.objects.pop()?, Lifetime::Call).ok();
        }
        self.activations.truncate(frame.activations);
        if frame.caller == Caller::Host {
            self.starts.pop();
        }
        self.next = frame.return_to;
        Some(frame.caller)
    }

    /// Calls one destructor that is due, and comes back to the same instruction for the next.
    fn unwind(&mut self, code: &Code, level: u32) -> Result<(), Fault> {
        let depth = self.frames.len();
        if let Some(due) = self.deferred.pop_if(|deferred| deferred.depth == depth && deferred.level >= level)
        {
            self.arguments.clear();
            self.arguments.push(due.object);
            self.next -= 1;
            self.enter(code, due.function.as_function().ok_or_else(not_a_function)?, Caller::Machine)?;
        }
        Ok(())
    }

    fn call_native(
        &mut self,
        call: &Call,
        result: usize,
        host: &mut dyn Host,
    ) -> Result<Option<Stop>, Fault> {
        let mut context = Context {
            arguments: &self.arguments,
            memory: &mut self.memory,
            state: &mut self.library,
            sources: &self.executable.sources,
            host,
            work: 0,
            warning: None,
        };
        let outcome = (NATIVES[call.target as usize].run)(&mut context);
        self.fuel -= 1 + (context.work / BYTES_PER_FUEL) as i64;
        if let Some(message) = context.warning {
            let span = self.place(self.next - 1);
            if self.warned.insert(span) {
                host.warn(Diagnostic::warning(span, message));
            }
        }
        if !matches!(outcome, Err(Interrupt::NeedsInput)) {
            self.registers[result] = *outcome.as_ref().unwrap_or(&Value::VOID);
        }
        Ok(match outcome {
            Ok(_) => None,
            Err(Interrupt::Fault(fault)) => return Err(fault),
            Err(Interrupt::Sleep(milliseconds)) => Some(Stop::Sleeping(milliseconds)),
            Err(Interrupt::Exit(status)) => Some(Stop::Exited(*self.exit_status.insert(status))),
            Err(Interrupt::NeedsInput) => {
                self.next -= 1;
                Some(Stop::NeedsInput(self.place(self.next)))
            }
        })
    }

    /// The source of an instruction or, inside the library, of the program's call that led there.
    fn place(&self, instruction: usize) -> Span {
        let code = &self.executable.code;
        let callers = self.frames.iter().rev().map(|frame| frame.return_to.saturating_sub(1));
        let mut spans = std::iter::once(instruction).chain(callers).filter_map(|index| code.spans.get(index));
        spans.find(|span| span.file != LIBRARY_FILE).copied().unwrap_or_default()
    }

    fn diagnose(&self, fault: Fault) -> Diagnostic {
        Diagnostic {
            hint: fault.hint,
            ..Diagnostic::error(self.place(self.next.saturating_sub(1)), fault.message)
        }
    }
}

#[cold]
fn not_a_function() -> Fault {
    Fault::new("this calls a pointer that does not point to a function")
}

#[cold]
fn too_deep(depth: usize) -> Fault {
    Fault::new(format!("the recursion is too deep: {depth} calls have not returned"))
        .with_hint("check that the function has a case in which it stops calling itself")
}
