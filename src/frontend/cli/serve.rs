//! `jobfit serve`.

use std::path::PathBuf;

use jobfit_base::error::Result;

use crate::{
    app::App,
    frontend::mcp::{self, Toolset},
};

#[derive(Debug, clap::Args)]
pub(super) struct Serve {
    /// The sets of tools to offer
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "fit,tracker",
        value_name = "A,B"
    )]
    pub toolsets: Vec<Toolset>,
    /// Leave out every tool that writes
    #[arg(long)]
    pub read_only: bool,
    /// The folder that every path in a tool call starts from and cannot leave; the files toolset
    /// needs it
    #[arg(long, value_name = "DIR", required_if_eq("toolsets", "files"))]
    pub root: Option<PathBuf>,
}

pub(super) async fn run(args: Serve, app: &App) -> Result<()> {
    let app = match &args.root {
        Some(root) => app.clone().confined_to(root)?,
        None => app.clone(),
    };
    mcp::serve(app, &args.toolsets, args.read_only).await
}
