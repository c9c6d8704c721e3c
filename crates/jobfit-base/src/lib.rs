//! What every part of jobfit needs and that knows nothing of jobs: the error type, text handling,
//! enums with fixed labels, small trained networks, and reading YAML.
//!
//! This crate is internal to `jobfit`, which re-exports the names that other programs may rely on.

pub mod error;
pub mod labels;
pub mod network;
#[cfg(feature = "sqlite")]
pub mod sqlite;
#[cfg(feature = "testing")]
pub mod testing;
pub mod text;
pub mod yaml;
