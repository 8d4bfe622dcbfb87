//! The integration tests, in one binary so that they link once.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

#[cfg(feature = "app")]
mod driver;
#[cfg(feature = "programs")]
mod lessons;
#[cfg(feature = "app")]
pub mod reference;
#[cfg(feature = "app")]
mod scenes;
mod state;
#[cfg(feature = "app")]
mod window;
