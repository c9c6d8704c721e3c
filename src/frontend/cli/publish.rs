//! `jobfit publish`: the public server, and what its owner does around it.

use clap::{ArgGroup, Args, Subcommand};
use jobfit_base::error::Result;
use serde_json::json;

use super::{
    output::{Output, note, warn},
    view::publish as view,
};
use crate::{
    app::App,
    publish::{
        self, Config, Gated, Limits, PrivateDetail, Profile, Server,
        profile::{self, Guestbook},
    },
    system::web,
};

#[derive(Debug, Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(group = ArgGroup::new("transport").required(true))]
pub(super) struct Publish {
    #[command(subcommand)]
    action: Option<Action>,
    /// A JSON Resume (file or URL), or a profile in JSON or YAML
    #[arg(required = true)]
    profile: Option<String>,
    /// Serve HTTP at this address, such as 127.0.0.1:8080
    #[arg(long, value_name = "ADDR", group = "transport")]
    listen: Option<String>,
    /// Serve standard input and output, where nothing is gated
    #[arg(long, group = "transport")]
    stdio: bool,
    /// The address that strangers use; requests for any other name are refused
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
    /// Let pages of this origin call the server
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
    /// Take the client's address from X-Forwarded-For; only if nothing but your proxy can reach the
    /// server
    #[arg(long)]
    trust_proxy: bool,
    /// The tools to gate, or all, or none [default: experience, skills, resume text, searches and
    /// fit]
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    gate: Vec<String>,
    /// Private details to publish: phone, address, birth-date
    #[arg(long, value_delimiter = ',', value_name = "A,B", value_parser = PrivateDetail::from_label)]
    show: Vec<PrivateDetail>,
    /// Requests a minute from each client; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = Limits::default().requests_per_minute)]
    rate_limit: u32,
    /// Mails a day from all clients together
    #[arg(long, value_name = "N", default_value_t = Limits::default().mails_per_day)]
    mails_per_day: u32,
}

#[derive(Debug, Subcommand)]
enum Action {
    /// Print a first profile made from a resume, for you to review
    Draft {
        /// Any resume that jobfit reads
        resume: String,
    },
    /// Show who has left a message or sent a token, newest first
    Guestbook {
        /// At most this many
        #[arg(long, value_name = "N", default_value_t = 50)]
        limit: usize,
    },
    /// Print lines for your robots.txt and your portfolio's HTML
    Snippets {
        /// Where the server is reached
        #[arg(value_name = "PUBLIC_URL")]
        url: String,
    },
}

pub(super) async fn run(args: Publish, app: &App, output: &mut Output) -> Result<()> {
    match &args.action {
        None => return serve(args, app).await,
        Some(Action::Draft { resume }) => {
            let read = app.inputs().read_resume(resume).await;
            let (_, record) = read.map_err(|error| error.about(resume))?;
            warn(&record.resume.warnings);
            let draft = profile::draft(&record.resume)?;
            let yaml = draft.to_yaml()?;
            output.result(&draft, |page, _| page.verbatim(&yaml));
        }
        Some(Action::Guestbook { limit }) => {
            let entries = Guestbook::in_folder(&app.settings().home).entries()?;
            let newest = &entries[..entries.len().min(*limit)];
            let total = entries.len();
            let json = json!({ "entries": newest, "total": total });
            output.result(&json, |page, _| view::guestbook(page, newest, total));
        }
        Some(Action::Snippets { url }) => output.result(&publish::snippets(url)?, view::snippets),
    }
    Ok(())
}

async fn serve(args: Publish, app: &App) -> Result<()> {
    let profile = Profile::load(&args.profile.unwrap_or_default()).await?;
    warn(profile.warnings());
    if let Err(half_an_account) = app.settings().publish.mailgun.check() {
        note("warning", &half_an_account.to_string());
    }
    let mut config = Config::new(profile, app.settings());
    config.gated = match args.gate.as_slice() {
        [] => Gated::Default,
        [word] if word == "all" => Gated::All,
        [word] if word == "none" => Gated::Only(Vec::new()),
        names => Gated::Only(names.to_vec()),
    };
    config.shown = args.show;
    config.public_url = args.public_url;
    config.allowed_origins = args.allow_origin;
    config.trust_proxy = args.trust_proxy;
    config.limits.requests_per_minute = args.rate_limit;
    config.limits.mails_per_day = args.mails_per_day;
    config.log_with(|line| note(&jiff::Timestamp::now().strftime("%FT%TZ").to_string(), line));
    let server = Server::new(config)?;

    let Some(address) = args.listen else {
        return server.serve_stdio().await;
    };
    let (listener, bound) = web::listen(web::resolve(&address).await?).await?;
    note("listening", &format!("http://{bound}/mcp"));
    web::serve(listener, server.router()).await
}
