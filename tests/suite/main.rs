//! The integration tests, in one binary so that they link once.

#[cfg(feature = "programs")]
mod lessons;
#[cfg(feature = "app")]
pub mod reference;
