//! The fixed-function state machine.

#[macro_use]
mod enums;
mod mesh;

/// OpenGL's enums by their C names without `GL_`, from the Khronos registry.
#[allow(non_upper_case_globals)]
pub mod registry {
    include!(concat!(env!("OUT_DIR"), "/registry.rs"));
}

pub use enums::*;
pub use mesh::{Attributes, Mesh, Part, Vertex};
