//! The integration tests, in one binary so that they link once.

#[cfg(feature = "app")]
pub mod reference;
