//! `jobfit dashboard`.

use jobfit_base::error::{Error, Result};

use super::output::note;
use crate::{
    app::App,
    frontend::dashboard,
    system::{progress::Task, web},
};

#[derive(Debug, clap::Args)]
pub(super) struct Dashboard {
    /// A loopback address, or a port
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7337")]
    listen: String,
}

pub(super) async fn run(args: Dashboard, app: &App) -> Result<()> {
    let address = web::resolve(&args.listen).await?;
    if !address.ip().is_loopback() {
        return Err(Error::invalid(
            format!("{address} is not a loopback address, and the dashboard has no login"),
            "Use 127.0.0.1. To reach it from another machine, forward the port with `ssh -L`.",
        ));
    }
    let (listener, address) = web::listen(address).await?;
    let advice = format!("open http://{address}/ in your browser; Ctrl-C stops it");
    note("listening", &advice);
    let app = app.clone().without_progress_of(Task::Embedding);
    web::serve(listener, dashboard::router(app)).await
}
