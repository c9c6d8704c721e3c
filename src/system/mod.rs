//! What jobfit needs from the machine that it runs on.

pub(crate) mod disk;
pub(crate) mod progress;
pub(crate) mod retry;
pub(crate) mod sandbox;
pub(crate) mod web;
