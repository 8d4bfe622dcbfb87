//! Numbers as people like to read them.

use std::fmt;

/// Shows a number with three decimals, or two significant digits if it is small, and no
/// trailing zeros: 0.707, 0.0035, 45. What is only rounding noise shows as 0.
#[derive(Clone, Copy, Debug)]
pub struct Short(pub f32);

impl fmt::Display for Short {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.0.abs();
        if size < 1e-6 {
            return out.pad("0");
        }
        if !(..1e9).contains(&size) {
            return out.pad(&format!("{:.1e}", self.0));
        }
        if size == size as u32 as f32 && size < 1e7 {
            return out.pad(&(self.0 as i32).to_string());
        }
        let decimals = (1.0 - size.log10().floor()).max(3.0) as usize;
        out.pad(format!("{:.decimals$}", self.0).trim_end_matches('0').trim_end_matches('.'))
    }
}

/// Shows several numbers as `(1, 0.5, 0)`, and a single one bare.
#[derive(Clone, Copy, Debug)]
pub struct Tuple<'a>(pub &'a [f32]);

impl fmt::Display for Tuple<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = self.0.iter().map(|&number| Short(number).to_string()).collect::<Vec<_>>().join(", ");
        out.pad(&if self.0.len() == 1 { list } else { format!("({list})") })
    }
}
