//! Runs the instructions that stay within one frame. This is where a program spends its time.

use super::BYTES_PER_FUEL;
use crate::lang::code::{Code, Instruction, Op};
use crate::lang::limits::MAX_REGISTERS;
use crate::lang::{Activation, Fault, Host, HostCall, HostFn, Memory, Reply, Scalar, SiteId, Value};

/// Why the inner loop was left.
pub(super) enum Pause {
    /// This instruction is the machine's to run.
    At(Instruction),
    Suspended,
    OutOfFuel,
}

/// The parts of the machine that one frame works with.
pub(super) struct Processor<'a> {
    pub code: &'a Code,
    pub registers: &'a mut [Value; MAX_REGISTERS],
    pub memory: &'a mut Memory,
    pub trigonometry: &'a mut Trigonometry,
    pub arguments: &'a mut Vec<Value>,
    pub stack: &'a [Activation],
    pub host: &'a mut dyn Host,
}

impl Processor<'_> {
    /// Runs from the instruction `resume_at`, which is left just past the last one begun.
    #[inline(always)]
    pub fn run(&mut self, resume_at: &mut usize, fuel: &mut i64) -> Result<Pause, Fault> {
        if *fuel < 0 {
            return Ok(Pause::OutOfFuel);
        }
        let instructions = self.code.instructions.as_slice();
        let mut next = *resume_at;
        let outcome = loop {
            let instruction = &instructions[next];
            next += 1;
            // Operands are read where they are used, so that each arm loads only its own.
            macro_rules! register {
                ($operand:ident) => {
                    self.registers[usize::from(instruction.$operand)]
                };
            }
            macro_rules! or_fail {
                ($option:expr, $fault:expr) => {
                    match $option {
                        Some(value) => value,
                        None => break Err($fault),
                    }
                };
            }
            // Gives each operation an arm of its own, in which its definition is inlined.
            macro_rules! dispatch {
                (
                    compute: $($compute:ident)*; jump: $($jump:ident)*;
                    load: $($load:ident $loaded:ident)*; store: $($store:ident $stored:ident)*;
                    $($other:tt)*
                ) => {
                    match instruction.op {
                        $(Op::$compute => {
                            let result = Op::$compute.evaluate(register!(b), register!(c), instruction.n);
                            register!(a) = or_fail!(result, division_by_zero());
                        })*
                        $(Op::$jump => if Op::$jump.holds(register!(b), register!(c)) {
                            let is_loop = (instruction.n as usize) < next;
                            next = instruction.n as usize;
                            if is_loop {
                                *fuel -= 1;
                                if *fuel < 0 {
                                    break Ok(Pause::OutOfFuel);
                                }
                            }
                        })*
                        $(Op::$load => {
                            let at = register!(b).as_pointer().offset(instruction.n as isize);
                            let value = self.memory.load(at, Scalar::$loaded);
                            register!(a) = or_fail!(value, self.memory.fault(at, Scalar::$loaded.size()));
                        })*
                        $(Op::$store => {
                            let at = register!(b).as_pointer().offset(instruction.n as isize);
                            let stored = self.memory.store(at, Scalar::$stored, register!(a));
                            or_fail!(stored, self.memory.fault(at, Scalar::$stored.size()));
                        })*
                        $($other)*
                    }
                };
            }
            dispatch! {
                compute: Move Index Add Subtract Multiply Divide Remainder DivideUnsigned RemainderUnsigned
                    AddI32 SubtractI32 MultiplyI32 DivideI32 RemainderI32
                    And Or Xor ShiftLeft ShiftRight ShiftRightUnsigned
                    AddF32 SubtractF32 MultiplyF32 DivideF32 AddF64 SubtractF64 MultiplyF64 DivideF64
                    WrapI8 WrapU8 WrapI16 WrapU16 WrapI32 WrapU32 IntToF32 IntToF64 UnsignedToF32 UnsignedToF64
                    RoundToF32 FloatToI32 FloatToI64 FloatToU64 Sqrt Maths;
                jump: Jump IfEqual IfNotEqual IfLess IfLessOrEqual IfBelow IfBelowOrEqual IfFloatEqual
                    IfFloatNotEqual IfFloatLess IfFloatNotLess IfFloatLessOrEqual IfFloatNotLessOrEqual;
                load: LoadI8 I8 LoadU8 U8 LoadI16 I16 LoadU16 U16 LoadI32 I32 LoadU32 U32 LoadF32 F32 Load64 U64;
                store: Store8 U8 Store16 U16 Store32 U32 StoreF32 F32 Store64 U64;
                Op::Sin => register!(a) = self.trigonometry.sines.get(register!(b), f64::sin),
                Op::Cos => register!(a) = self.trigonometry.cosines.get(register!(b), f64::cos),
                Op::Constant => register!(a) = self.code.constants[instruction.n as usize],
                Op::Copy | Op::Clear => {
                    *fuel -= (instruction.n as usize / BYTES_PER_FUEL) as i64;
                    match self.fill(*instruction) {
                        Ok(()) if *fuel < 0 => break Ok(Pause::OutOfFuel),
                        Ok(()) => {}
                        Err(fault) => break Err(fault),
                    }
                }
                Op::CallHost => {
                    *fuel -= 1;
                    match self.call_host(instruction.n) {
                        Ok(Reply::Return(value)) => register!(a) = value,
                        Ok(Reply::Suspend) => break Ok(Pause::Suspended),
                        Err(fault) => break Err(fault),
                    }
                }
                Op::Call | Op::CallIndirect | Op::CallNative | Op::Return | Op::Reserve | Op::Defer | Op::Unwind => {
                    break Ok(Pause::At(*instruction));
                }
            }
        };
        *resume_at = next;
        outcome
    }

    fn fill(&mut self, Instruction { op, b, c, n, .. }: Instruction) -> Result<(), Fault> {
        let to = self.registers[usize::from(b)].as_pointer();
        match op {
            Op::Copy => self.memory.copy(to, self.registers[usize::from(c)].as_pointer(), n as usize),
            _ => self.memory.bytes_mut(to, n as usize).map(|bytes| bytes.fill(0)),
        }
    }

    #[inline(always)]
    fn call_host(&mut self, call: u32) -> Result<Reply, Fault> {
        let call = &self.code.calls[call as usize];
        self.arguments.clear();
        self.arguments.extend(call.arguments.iter().map(|&register| self.registers[usize::from(register)]));
        self.host.call(HostCall {
            function: HostFn(call.target),
            site: call.site.unwrap_or(SiteId(0)),
            arguments: self.arguments,
            memory: self.memory,
            stack: self.stack,
        })
    }
}

#[cold]
fn division_by_zero() -> Fault {
    Fault::new("integer division by zero")
}

/// Recent sines and cosines. Drawing code asks for the same few angles again and again, and a
/// C compiler would at least have merged the repeats within one function.
#[derive(Clone, Debug)]
pub(super) struct Trigonometry {
    sines: Memo,
    cosines: Memo,
}

impl Default for Trigonometry {
    fn default() -> Self {
        Self { sines: Memo::new(f64::sin), cosines: Memo::new(f64::cos) }
    }
}

/// Arguments and results of one function, each in the slot that its argument hashes to.
#[derive(Clone, Debug)]
struct Memo(Box<[(Value, Value); 1 << Memo::BITS]>);

impl Memo {
    const BITS: u32 = 10;

    fn new(function: fn(f64) -> f64) -> Self {
        Self(Box::new([(Value::float(0.0), Value::float(function(0.0))); 1 << Self::BITS]))
    }

    #[inline(always)]
    fn get(&mut self, argument: Value, function: fn(f64) -> f64) -> Value {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let slot = &mut self.0[(argument.0.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - Self::BITS)) as usize];
        if slot.0 != argument {
            *slot = (argument, Value::float(function(argument.as_float())));
        }
        slot.1
    }
}
