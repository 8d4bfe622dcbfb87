//! Takes work out of glstep: a program as one C file, or a lesson as one web page.

mod handout;
mod html;

mod java;
mod listing;
mod pieces;
mod sketch;
mod standalone;
mod variables;

pub use handout::{Audience, handout};
pub use standalone::{Standalone, standalone};
