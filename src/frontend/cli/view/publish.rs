//! The guestbook, and the snippets for another site.

use super::{Printout, Tone};
use crate::publish::{
    Snippets,
    profile::{GuestbookEntry, Visit},
};

pub(crate) fn guestbook(out: &mut Printout, newest: &[GuestbookEntry], total: usize) {
    for GuestbookEntry { at, visit } in newest {
        let (who, words) = match visit {
            Visit::Message {
                name,
                message,
                agent_id,
                contact,
            } => {
                let names = [name]
                    .into_iter()
                    .chain(agent_id)
                    .chain(contact)
                    .map(String::as_str);
                (names.collect::<Vec<_>>().join(" · "), message.as_str())
            }
            Visit::Token { intent_id, goal } => (
                format!("Agent-Token {intent_id}"),
                goal.as_deref().unwrap_or("No goal stated."),
            ),
        };
        out.labelled(
            Tone::Faint,
            &at.strftime("%F %H:%M UTC  ").to_string(),
            Tone::Strong,
            &who,
        );
        out.indented("  ", Tone::Plain, words);
        out.blank();
    }
    let summary = match total {
        0 => "Nobody has signed the guestbook yet.".to_owned(),
        _ => format!(
            "{} of {total} shown. Names and addresses are the visitors' own claims.",
            newest.len()
        ),
    };
    out.faint(&summary);
}

pub(crate) fn snippets(out: &mut Printout, snippets: &Snippets) {
    out.strong("For robots.txt");
    out.verbatim(&snippets.robots_txt);
    out.heading("For your portfolio's HTML");
    out.verbatim(&snippets.html);
}
