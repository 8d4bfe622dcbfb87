//! Fixed-function OpenGL as plain data, for teaching and for tests.

#[cfg(feature = "programs")]
pub mod edit;
pub mod fixed;
#[cfg(feature = "programs")]
pub mod source;
