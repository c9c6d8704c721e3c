//! From the lines of a resume and a posting to a verdict.
//!
//! The engine uses no disk, network, clock or database. It lists the phrases whose vectors it
//! needs, and its caller embeds them, so its tests run without a model.
//!
//! This crate is internal to `jobfit`, which re-exports the names that other programs may rely on.

pub mod degree;
pub mod embedding;
pub mod fit;
pub mod language;
pub mod posting;

pub mod resume;
pub mod skills;
pub mod version;

#[cfg(test)]
mod damaged_input;
