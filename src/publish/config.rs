//! What the owner decides.

use std::{path::PathBuf, sync::Arc, time::Duration};

use jobfit_base::{
    error::{Error, ErrorKind, Result},
    text::{fence::escape_tags, shorten},
};

use super::{Mailgun, PrivateDetail, Profile, Prompt, Resource, Tool, contact::LEAVE_MESSAGE};
use crate::config::{Clock, ModelSettings, Secret, Settings};

/// Everything that a [`Server`](super::Server) is built from.
#[non_exhaustive]
pub struct Config {
    /// Which tools need an introduction over HTTP. A resource follows the tool with the same value.
    pub gated: Gated,
    /// The private details that the owner opts to show. Default: none.
    pub shown: Vec<PrivateDetail>,
    /// The address that strangers use, with any path that the server is mounted at. Its host is the
    /// only name, besides `localhost`, that a request may carry in `Host`.
    pub public_url: Option<String>,
    /// Other web origins whose pages may call the server, such as `https://portfolio.example`.
    pub allowed_origins: Vec<String>,
    /// Take the client's address from the end of `X-Forwarded-For`. Only for a server that nothing
    /// but a proxy can reach.
    pub trust_proxy: bool,
    /// With this and an email address in the profile, `contact_candidate` is offered.
    pub mailgun: Option<Mailgun>,
    /// Where the guestbook and the count of mails are kept.
    pub data_folder: PathBuf,
    /// What strangers may use up.
    pub limits: Limits,
    /// Offered after the built-in ones.
    pub tools: Vec<Tool>,
    /// Offered after the built-in ones.
    pub resources: Vec<Resource>,
    /// There are no built-in ones.
    pub prompts: Vec<Prompt>,
    pub(super) profile: Profile,
    pub(super) secret: Option<Secret>,
    pub(super) model: ModelSettings,
    pub(super) clock: Clock,
    pub(super) log: OwnerLog,
}

impl Config {
    /// The defaults. Of `settings` it keeps only the model, the data folder, the date, Mailgun and
    /// the bearer secret.
    pub fn new(profile: Profile, settings: &Settings) -> Self {
        Self {
            gated: Gated::Default,
            shown: Vec::new(),
            public_url: None,
            allowed_origins: Vec::new(),
            trust_proxy: false,
            mailgun: Mailgun::from_settings(&settings.publish.mailgun),
            data_folder: settings.home.clone(),
            limits: Limits::default(),
            tools: Vec::new(),
            resources: Vec::new(),
            prompts: Vec::new(),
            profile,
            secret: settings.publish.secret.clone(),
            model: settings.model.clone(),
            clock: settings.clock,
            log: OwnerLog(Arc::new(|_| {})),
        }
    }

    /// Opens the gate only to `Authorization: Bearer SECRET`, and no longer to an introduction.
    pub fn require_bearer(&mut self, secret: &str) {
        self.secret = Some(Secret::new(secret));
    }

    /// Gets a line for each introduction, and for each fault whose details are kept from the
    /// caller.
    pub fn log_with(&mut self, log: impl Fn(&str) + Send + Sync + 'static) {
        self.log = OwnerLog(Arc::new(log));
    }
}

/// The choice of gated tools. `leave_message` is always free.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gated {
    /// Experience, skills, the resume's text, the searches, the fit, and any tool marked with
    /// [`Tool::gated`].
    Default,
    /// Every tool.
    All,
    /// Those with these names, and no others.
    Only(Vec<String>),
}

impl Gated {
    pub(super) fn apply(&self, tools: &mut [Tool]) -> Result<()> {
        let mut offered: Vec<_> = tools.iter().map(Tool::name).collect();
        offered.retain(|name| *name != LEAVE_MESSAGE);
        if let Self::Only(names) = self
            && let Some(unknown) = names.iter().find(|name| !offered.contains(&name.as_str()))
        {
            return Err(Error::config(
                format!("`{unknown}` cannot be gated"),
                format!("Choose from: {}.", offered.join(", ")),
            ));
        }
        for tool in tools {
            tool.gated = match self {
                Self::Default => tool.gated,
                Self::All => tool.name() != LEAVE_MESSAGE,
                Self::Only(names) => names.iter().any(|name| name == tool.name()),
            };
        }
        Ok(())
    }
}

/// Bounds on what strangers may use up. A client is an IPv4 address or an IPv6 /64.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Of one request. Default: 256 KiB.
    pub body_bytes: usize,
    /// For each client; 0 for no limit. Default: 600.
    pub requests_per_minute: u32,
    /// Guestbook entries for each client. Default: 20.
    pub entries_per_day: u32,
    /// The size at which the guestbook takes no more. Default: 10 MiB.
    pub guestbook_bytes: u64,
    /// Calls that run the model at one time. Default: 2.
    pub concurrent_inference: usize,
    /// From all clients together; each may send a quarter of them. Default: 20.
    pub mails_per_day: u32,
    /// How long an introduction keeps the gate open. Default: an hour.
    pub gate_open_for: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            body_bytes: 256 << 10,
            requests_per_minute: 600,
            entries_per_day: 20,
            guestbook_bytes: 10 << 20,
            concurrent_inference: 2,
            mails_per_day: 20,
            gate_open_for: Duration::from_secs(3600),
        }
    }
}

/// Where lines for the owner go. Visitors never see them.
#[derive(Clone)]
pub(super) struct OwnerLog(Arc<dyn Fn(&str) + Send + Sync>);

impl OwnerLog {
    pub fn write(&self, line: &str) {
        (self.0)(line);
    }

    /// What a visitor may be told of `error`. Unless their input caused it, it may name a path or
    /// a setting, so it is logged and they get a general message.
    pub fn public_message(&self, error: &Error) -> String {
        if let ErrorKind::InvalidInput | ErrorKind::Unreadable = error.kind() {
            return escape_tags(&shorten(&error.to_string(), 1_000));
        }
        self.write(&error.to_string());
        "The server could not do this, and its owner can see why. Try again later.".to_owned()
    }
}
