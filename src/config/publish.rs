//! Settings for the public server.

use jobfit_base::error::{Error, Result};

use super::{Secret, services::base_url, sources::Sources};

#[derive(Clone, Debug)]
pub(crate) struct PublishSettings {
    /// If this is set, a visitor must send it as a bearer token to use the gated tools.
    pub secret: Option<Secret>,
    pub mailgun: MailgunSettings,
}

#[derive(Clone, Debug)]
pub(crate) struct MailgunSettings {
    pub api_key: Option<Secret>,
    pub domain: Option<String>,
    pub in_eu: bool,
    /// Replaces the region's scheme and host, for tests. It has no `/v3`.
    pub base_url: Option<String>,
}

pub(super) fn read(sources: &Sources) -> Result<PublishSettings> {
    let in_eu = sources.choice("MAILGUN_REGION", &[("us", false), ("eu", true)])?;
    let mailgun = MailgunSettings {
        api_key: sources.secret("MAILGUN_API_KEY"),
        domain: sources.text("MAILGUN_DOMAIN"),
        in_eu: in_eu.unwrap_or(false),
        base_url: base_url(sources, "MAILGUN_BASE_URL", "/v3"),
    };
    Ok(PublishSettings {
        secret: sources.secret("JOBFIT_PUBLISH_SECRET"),
        mailgun,
    })
}

impl MailgunSettings {
    /// Fails if only one of the key and the domain is set.
    pub fn check(&self) -> Result<()> {
        if self.api_key.is_some() == self.domain.is_some() {
            return Ok(());
        }
        let message = "only one of MAILGUN_API_KEY and MAILGUN_DOMAIN is set, so no mail is sent";
        Err(Error::config(message, "Set both."))
    }
}
