//! Numbers as the doctor's messages give them.

use crate::fixed::Short;

/// A measured number, to three significant digits.
pub(super) fn about(number: f32) -> Short {
    Short(format!("{number:.2e}").parse().unwrap_or(number))
}

/// `part` of `whole`, in percent.
pub(super) fn percent(part: usize, whole: usize) -> String {
    format!("{}%", (100 * part).div_ceil(whole.max(1)).min(100))
}

/// "1 vertex" or "36 vertices".
pub(super) fn vertices(count: usize) -> String {
    format!("{count} {}", if count == 1 { "vertex" } else { "vertices" })
}
