//! Settings for the public server.

use jobfit_base::error::{Error, Result};

use super::{Secret, layers::Layers, services::base_url};

#[derive(Clone, Debug)]
pub(crate) struct PublishSettings {
    /// With one, only it opens the gate.
    pub secret: Option<Secret>,
    pub mailgun: MailgunSettings,
}

#[derive(Clone, Debug)]
pub(crate) struct MailgunSettings {
    pub api_key: Option<Secret>,
    pub domain: Option<String>,
    pub in_eu: bool,
    /// Stands in for the region's host, without `/v3`.
    pub base_url: Option<String>,
}

pub(super) fn read(layers: &Layers) -> Result<PublishSettings> {
    let mailgun = MailgunSettings {
        api_key: layers.secret("MAILGUN_API_KEY"),
        domain: layers.text("MAILGUN_DOMAIN"),
        in_eu: layers
            .choice("MAILGUN_REGION", &[("us", false), ("eu", true)])?
            .unwrap_or(false),
        base_url: base_url(layers, "MAILGUN_BASE_URL", "/v3"),
    };
    Ok(PublishSettings {
        secret: layers.secret("JOBFIT_PUBLISH_SECRET"),
        mailgun,
    })
}

impl MailgunSettings {
    /// An error if only half of an account is given.
    pub fn check(&self) -> Result<()> {
        if self.api_key.is_some() == self.domain.is_some() {
            return Ok(());
        }
        Err(Error::config(
            "only one of MAILGUN_API_KEY and MAILGUN_DOMAIN is set, so no mail is sent",
            "Set both.",
        ))
    }
}
