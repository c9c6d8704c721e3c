//! Mailgun's HTTP API.

use std::time::Duration;

use async_trait::async_trait;
use jobfit_base::error::{Error, ErrorKind, Result};

use super::{Email, EmailAddress, Mailer};
use crate::{
    config::{MailgunSettings, Secret},
    services::http,
};

const US: &str = "https://api.mailgun.net";
const EU: &str = "https://api.eu.mailgun.net";
const CALL: http::CallPolicy = http::CallPolicy {
    service: "Mailgun",
    timeout: Duration::from_secs(20),
    max_bytes: 1 << 20,
    retries: 0,
    should_retry: |_| false,
};

/// A Mailgun account to send the owner's mail through.
#[derive(Clone, Debug)]
pub struct Mailgun {
    api_key: Secret,
    domain: String,
    base_url: String,
}

impl Mailgun {
    /// For a sending domain that was made in the US region.
    pub fn us(api_key: &str, domain: &str) -> Self {
        Self {
            api_key: Secret::new(api_key),
            domain: domain.to_owned(),
            base_url: US.to_owned(),
        }
    }

    /// For one that was made in the EU region.
    pub fn eu(api_key: &str, domain: &str) -> Self {
        Self {
            base_url: EU.to_owned(),
            ..Self::us(api_key, domain)
        }
    }

    /// None unless the settings name both a key and a domain.
    pub(crate) fn from_settings(settings: &MailgunSettings) -> Option<Self> {
        let region = if settings.in_eu { EU } else { US };
        Some(Self {
            api_key: settings.api_key.clone()?,
            domain: settings.domain.clone()?,
            base_url: settings.base_url.as_deref().unwrap_or(region).to_owned(),
        })
    }
}

#[async_trait]
impl Mailer for Mailgun {
    async fn send(&self, to: &EmailAddress, letter: &Email) -> Result<()> {
        let hint = "Write it as mg.example.com.";
        let from = EmailAddress::parse(&format!("ai-assistant@{}", self.domain))
            .map_err(|_| Error::config("MAILGUN_DOMAIN is not a domain", hint))?;
        let fields = [
            ("from", from.0.as_str()),
            ("to", &to.0),
            ("subject", &letter.subject),
            ("text", &letter.text),
            ("h:Reply-To", &letter.reply_to.0),
            ("o:tracking", "no"),
        ];
        let url = format!("{}/v3/{}/messages", self.base_url, self.domain);
        let key = Some(self.api_key.expose());
        let request = http::client()?.post(url).basic_auth("api", key);
        let reply = CALL.send(request.form(&fields)).await?;
        let hint = match reply.status.as_u16() {
            200..300 => return Ok(()),
            401 => {
                "Check MAILGUN_API_KEY, and MAILGUN_REGION: the wrong region looks like a wrong \
                 key."
            }
            400 | 403 => {
                "A sandbox domain reaches only authorised recipients; add the owner's address in \
                 Mailgun."
            }
            _ => "Check MAILGUN_DOMAIN and Mailgun's status.",
        };
        let said = http::excerpt(&String::from_utf8_lossy(&reply.body), [&self.api_key], 200);
        let message = format!("Mailgun answered {}: {said}", reply.status);
        Err(Error::new(ErrorKind::Service, message).with_hint(hint))
    }
}
