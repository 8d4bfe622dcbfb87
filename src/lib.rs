//! Fixed-function OpenGL as plain data, for teaching and for tests.

pub mod fixed;
#[cfg(feature = "programs")]
pub mod source;
