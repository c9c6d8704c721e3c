//! What the private and the public MCP server share: the transport, schemas, and the way in which
//! arguments are read and results are rendered.

pub(crate) mod arguments;
pub(crate) mod result;
pub(crate) mod schema;
mod verdict;

use futures_util::future::BoxFuture;
use jobfit_base::error::{Error, ErrorKind, Result};
use rmcp::{ServerHandler, ServiceExt, service::ServerInitializeError};

/// A running tool call, which ends in its rendered result.
pub(crate) type ToolFuture = BoxFuture<'static, Result<serde_json::Value>>;

/// Serves until the client closes standard input. Nothing else may write to standard output.
pub(crate) async fn serve_stdio(server: impl ServerHandler) -> Result<()> {
    match server.serve(rmcp::transport::stdio()).await {
        Ok(running) => running.waiting().await.map(drop).map_err(Error::internal),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(cause) => {
            let message = format!("the MCP handshake failed: {cause}");
            let hint = "This is for an MCP client to start; `jobfit init` registers \
                        `jobfit serve` with Claude Code.";
            Err(Error::new(ErrorKind::Service, message).with_hint(hint))
        }
    }
}
