//! Mail to a profile's owner.

mod daily_limit;
mod mailgun;

use std::fmt;

use async_trait::async_trait;
use jobfit_base::{
    error::{Error, Result},
    text::regex,
};

pub(crate) use self::daily_limit::DailyMailLimit;
pub use self::mailgun::Mailgun;

const MAX_ADDRESS_BYTES: usize = 254;
const MAX_SUBJECT_CHARS: usize = 200;
const MAX_TEXT_CHARS: usize = 10_000;

/// Exactly one address, with no name, list or line break that could add a recipient or a header.
#[derive(Clone, Debug)]
pub(crate) struct EmailAddress(String);

impl EmailAddress {
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim_matches(' ');
        if text.len() <= MAX_ADDRESS_BYTES
            && regex!(r"^[A-Za-z0-9._+'-]+@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+$").is_match(text)
        {
            return Ok(Self(text.to_owned()));
        }
        let hint = "Write it as name@example.com, with nothing else.";
        Err(Error::invalid("that is not one email address", hint))
    }

    /// A link that opens the reader's own mail program.
    pub fn mailto(&self, subject: &str, text: &str) -> String {
        let encode = |text: &str| {
            url::form_urlencoded::byte_serialize(text.as_bytes())
                .collect::<String>()
                .replace('+', "%20")
        };
        let subject = encode(&subject.replace(char::is_control, " "));
        let body = encode(&text.lines().collect::<Vec<_>>().join("\r\n"));
        format!("mailto:{self}?subject={subject}&body={body}")
    }
}

impl fmt::Display for EmailAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A visitor's message to the owner, checked for length and for line breaks that could add a
/// header.
pub(crate) struct Email {
    subject: String,
    text: String,
    reply_to: EmailAddress,
}

impl Email {
    pub fn new(subject: &str, text: &str, reply_address: &str) -> Result<Self> {
        let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        let has = |text: &str, most| (1..=most).contains(&text.trim().chars().count());
        if subject.contains(breaks_line)
            || !has(subject, MAX_SUBJECT_CHARS)
            || !has(text, MAX_TEXT_CHARS)
        {
            return Err(Error::invalid(
                "the subject or the message is empty, too long or badly formed",
                format!(
                    "Give a subject of one line, up to {MAX_SUBJECT_CHARS} characters, and up to \
                     {MAX_TEXT_CHARS} of message."
                ),
            ));
        }
        let reply_to =
            EmailAddress::parse(reply_address).map_err(|error| error.about("reply_address"))?;
        let text = format!(
            "{text}\n\n-- \nSent through your jobfit profile by {reply_to}. That address has not \
             been verified."
        );
        Ok(Self {
            subject: subject.trim().to_owned(),
            text,
            reply_to,
        })
    }
}

#[async_trait]
pub(crate) trait Mailer: Send + Sync {
    /// Queues `letter` as plain text. Do not retry a failure: after a timeout the mail may be on
    /// its way.
    async fn send(&self, to: &EmailAddress, letter: &Email) -> Result<()>;
}
