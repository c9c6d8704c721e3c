//! The ways in. Each parses a request, calls one use case and renders the result.

pub(crate) mod cli;
pub(crate) mod dashboard;
pub(crate) mod mcp;
pub(crate) mod report;
