//! Why one pixel has its colour: the end of OpenGL's pipeline, followed in Rust for that pixel alone.
//!
//! `raster` finds the fragments and `operations` tests and blends them. `history` keeps what became
//! of each, `journey` goes back to its vertices, and `explanation` puts it all in words.

mod explanation;
mod history;
mod journey;
pub(crate) mod operations;
pub(crate) mod raster;

pub use explanation::{Note, explain};
pub use history::{Fragment, PixelHistory};
pub use journey::{Journey, Lighting};
pub use operations::{Fate, Stored, Texturing};
