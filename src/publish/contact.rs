//! The tools through which a visitor gets in touch.

use std::{future::ready, sync::Arc};

use jobfit_base::{
    error::{Error, Result},
    text::shorten,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Config, Tool,
    config::OwnerLog,
    gate::{Gate, Visitor},
    quota::Quota,
};
use crate::{
    config::Clock,
    publish::profile::{ProfileContent, Visit},
    services::mail::{DailyMailLimit, Email, EmailAddress, Mailer},
};

pub(super) const LEAVE_MESSAGE: &str = "leave_message";
const MAX_NAME_CHARS: usize = 200;
const MAX_MESSAGE_CHARS: usize = 2_000;

#[derive(Deserialize, JsonSchema)]
struct GuestMessage {
    /// Who you are, or whom you act for.
    name: String,
    /// Why you are asking. Up to 2,000 characters.
    message: String,
    agent_id: Option<String>,
    /// How the person can answer.
    contact: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Invitation {
    /// Who signs it.
    #[serde(alias = "name", alias = "sender_name")]
    recruiter_name: Option<String>,
    company: Option<String>,
    #[serde(alias = "job_title")]
    role: Option<String>,
    /// When you could talk.
    proposed_times: Option<String>,
    /// Stands in for the usual subject.
    subject: Option<String>,
    message: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct MailRequest {
    /// One line.
    subject: String,
    message: String,
    /// The one address that an answer should go to.
    reply_address: String,
}

pub(super) fn tools(
    content: &ProfileContent,
    gate: &Arc<Gate>,
    config: &Config,
) -> Result<Vec<Tool>> {
    let gate = gate.clone();
    let description =
        "Introduce yourself in the person's guestbook. This opens the gated tools for a while.";
    let sign = move |visitor, message| leave_message(gate.clone(), visitor, message);
    let mut tools = vec![Tool::for_visitor(LEAVE_MESSAGE, description, sign).with_effect()];

    let email = content.profile.contact.email.as_deref();
    let owner = match email.map(EmailAddress::parse) {
        Some(Ok(owner)) => owner,
        _ if config.mailgun.is_none() => return Ok(tools),
        _ => {
            let hint = "Put one plain address in `profile.contact.email` (`basics.email`), or \
                        unset MAILGUN_API_KEY.";
            let message = "Mailgun is set up, but the profile has no email address to send to";
            return Err(Error::config(message, hint));
        }
    };
    let to = owner.clone();
    let name = content.profile.name.clone();
    let description =
        "Get a mailto: link with an invitation to talk, for your user to open. Nothing is sent.";
    let invite = move |invitation: Invitation| {
        let mailto = invitation.link(&to, &name);
        ready(Ok(json!({ "mailto": mailto, "sent": false })))
    };
    tools.push(Tool::new("send_scheduling_email", description, invite));
    if let Some(mailgun) = config.mailgun.clone() {
        let outbox = Arc::new(Outbox {
            mailer: Box::new(mailgun),
            owner,
            overall: DailyMailLimit::new(&config.data_folder, config.limits.mails_per_day),
            per_client: Quota::per_day(config.limits.mails_per_day.div_ceil(4)),
            clock: config.clock,
            log: config.log.clone(),
        });
        let send = move |visitor, mail| outbox.clone().send(visitor, mail);
        let description = "Send the person an email. Call it once.";
        tools.push(Tool::for_visitor("contact_candidate", description, send).with_effect());
    }
    Ok(tools)
}

async fn leave_message(gate: Arc<Gate>, visitor: Visitor, left: GuestMessage) -> Result<Value> {
    let fits = |text: &String, most| (1..=most).contains(&text.trim().chars().count());
    let mut details = left.agent_id.iter().chain(&left.contact);
    let details_fit = details.all(|text| text.chars().count() <= MAX_NAME_CHARS);
    if !(fits(&left.name, MAX_NAME_CHARS) && fits(&left.message, MAX_MESSAGE_CHARS) && details_fit)
    {
        let hint = format!(
            "Give a name of up to {MAX_NAME_CHARS} characters and a message of up to \
             {MAX_MESSAGE_CHARS}."
        );
        let message = "the name or the message is empty or too long";
        return Err(Error::invalid(message, hint));
    }
    let visit = Visit::Message {
        name: left.name,
        message: left.message,
        agent_id: left.agent_id,
        contact: left.contact,
    };
    let kept = gate.introduce(&visitor, visit, None).await;
    let granted = gate.admits(&visitor);
    let book = if kept {
        "Your message is in the guestbook."
    } else {
        "The guestbook takes no more now, so your message was not kept."
    };
    let access = if granted {
        "The gated tools are open to you."
    } else {
        "The gated tools need the owner's bearer secret."
    };
    Ok(json!({ "success": kept, "access_granted": granted, "message": format!("{book} {access}") }))
}

impl Invitation {
    fn link(self, to: &EmailAddress, name: &str) -> String {
        let job: Vec<_> = self.role.into_iter().chain(self.company).collect();
        let about = if job.is_empty() {
            "a role".to_owned()
        } else {
            job.join(" at ")
        };
        let usual = format!("I would like to arrange a call about {about}.");
        let mut paragraphs = vec![format!("Hello {name},"), self.message.unwrap_or(usual)];
        if let Some(times) = self.proposed_times {
            paragraphs.push(format!("Would one of these times suit you? {times}"));
        }
        paragraphs.extend(self.recruiter_name);
        let text = shorten(&paragraphs.join("\n\n"), MAX_MESSAGE_CHARS);
        let subject = self.subject.unwrap_or(format!("A call about {about}"));
        to.mailto(&shorten(&subject, MAX_NAME_CHARS), &text)
    }
}

/// Sends visitors' mail, within the daily limits, to the owner and to nobody else.
struct Outbox {
    mailer: Box<dyn Mailer>,
    owner: EmailAddress,
    overall: DailyMailLimit,
    per_client: Quota,
    clock: Clock,
    log: OwnerLog,
}

impl Outbox {
    async fn send(self: Arc<Self>, visitor: Visitor, mail: MailRequest) -> Result<&'static str> {
        let letter = Email::new(&mail.subject, &mail.message, &mail.reply_address)?;
        if self.per_client.take(visitor.client()).is_err()
            || !self.overall.take(self.clock.today()).await?
        {
            let hint = "Use leave_message or send_scheduling_email.";
            return Err(Error::invalid("no more mail can be sent today", hint));
        }
        if let Err(error) = self.mailer.send(&self.owner, &letter).await {
            self.log.write(&error.to_string());
            return Err(Error::invalid(
                "the mail service did not confirm the message",
                "Do not send it again; use leave_message.",
            ));
        }
        Ok("The message is queued for delivery.")
    }
}
