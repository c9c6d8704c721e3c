//! What jobfit asks of others: web pages, job boards, Drive, judges, mail and the embedding model.

pub(crate) mod boards;
pub(crate) mod http;
pub(crate) mod judges;
pub(crate) mod mail;
pub(crate) mod mcp;
pub(crate) mod models;
pub(crate) mod pipeline;
pub(crate) mod sources;
