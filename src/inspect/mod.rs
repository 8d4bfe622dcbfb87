//! Questions about a recorded frame: what was true at a call, which line made it so, and why a
//! pixel has its colour. All of it is computed from the record, with no GPU.

mod chain;
mod changes;
mod explanation;
mod journey;
mod operations;
mod pixel;
mod raster;
mod stepping;

pub use chain::{Chain, Factor};
pub use changes::{Change, Origins, changes};
pub(crate) use explanation::line_at;
pub use explanation::{Note, explain, line_of};
pub use journey::{Journey, Lighting};
pub(crate) use operations::{shade, stored_depth};
pub use pixel::{Fate, Fragment, PixelHistory, Stored, Texturing};
pub(crate) use raster::{area, interpolate};
pub use stepping::{Direction, Stride, run_to, step};
