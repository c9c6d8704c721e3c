//! The guestbook, and the snippets for another site.

use super::{Printout, Tone, joined};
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
                let names = [name].into_iter().chain(agent_id).chain(contact);
                (joined(names, " · "), message.as_str())
            }
            Visit::Token { intent_id, goal } => (
                format!("Agent-Token {intent_id}"),
                goal.as_deref().unwrap_or("No goal stated."),
            ),
        };
        let when = at.strftime("%F %H:%M UTC  ").to_string();
        out.labelled(Tone::Faint, &when, Tone::Strong, &who);
        out.indented("  ", Tone::Plain, words);
        out.blank();
    }
    let shown = newest.len();
    out.faint(&match total {
        0 => "Nobody has signed the guestbook yet.".to_owned(),
        _ => format!("{shown} of {total} shown. Names and addresses are the visitors' own claims."),
    });
}

pub(crate) fn snippets(out: &mut Printout, snippets: &Snippets) {
    out.strong("For robots.txt");
    out.verbatim(&snippets.robots_txt);
    out.heading("For your portfolio's HTML");
    out.verbatim(&snippets.html);
}
