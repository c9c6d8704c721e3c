//! The rules of a job search, which use no disk, network or clock.

pub(crate) mod insight;
pub(crate) mod sheet;
