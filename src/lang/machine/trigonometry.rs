//! Remembers recent sines and cosines.

use crate::lang::Value;

/// Drawing code asks for the same few angles again and again, and a C compiler would at least have
/// merged the repeats within one function.
#[derive(Clone, Debug)]
pub(super) struct Trigonometry {
    pub sines: Memo,
    pub cosines: Memo,
}

impl Default for Trigonometry {
    fn default() -> Self {
        Self { sines: Memo::new(f64::sin), cosines: Memo::new(f64::cos) }
    }
}

/// Arguments and results of one function, each in the slot that its argument hashes to.
#[derive(Clone, Debug)]
pub(super) struct Memo(Box<[(Value, Value); 1 << Memo::BITS]>);

impl Memo {
    const BITS: u32 = 10;

    fn new(function: fn(f64) -> f64) -> Self {
        Self(Box::new([(Value::float(0.0), Value::float(function(0.0))); 1 << Self::BITS]))
    }

    #[inline(always)]
    pub fn get(&mut self, argument: Value, function: fn(f64) -> f64) -> Value {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let slot = &mut self.0[(argument.0.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - Self::BITS)) as usize];
        if slot.0 != argument {
            *slot = (argument, Value::float(function(argument.as_float())));
        }
        slot.1
    }
}
