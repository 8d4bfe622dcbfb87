//! Questions about a recorded frame: what was true at a call, which line made it so, and why a
//! pixel has its colour. All of it is computed from the record, with no GPU.

mod chain;
mod changes;
mod contour;
mod controls;
mod draft;
mod explanation;
mod field;
mod insertion;
mod journey;
mod links;
mod moment;
mod motion;
mod objects;
mod operations;
#[cfg(test)]
mod panel_tests;
mod pixel;
mod raster;
mod stepping;
mod world;

pub use chain::{Chain, Factor};
pub use changes::{Change, Origins, changes};
pub use contour::Edge;
pub use controls::Control;
pub use draft::Draft;
pub(crate) use explanation::line_at;
pub use explanation::{Note, explain, line_of};
pub use field::Field;
pub use journey::{Journey, Lighting};
pub use links::{Link, Obstacle};
pub use moment::Moment;
pub use motion::{Pose, Reading};
pub use objects::{Bookmark, Interest, Object, Objects};
pub(crate) use operations::{shade, stored_depth};
pub use pixel::{Fate, Fragment, PixelHistory, Stored, Texturing};
pub(crate) use raster::{area, interpolate};
pub use stepping::{Direction, Stride, run_to, step};
pub use world::{Extent, World};
