//! The guestbook, and the snippets for another site.

use super::{Page, Tone};
use crate::publish::{
    Snippets,
    profile::{Entry, Visit},
};

pub(in crate::frontend::cli) fn guestbook(page: &mut Page, newest: &[Entry], total: usize) {
    for Entry { at, visit } in newest {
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
        page.labelled(
            Tone::Faint,
            &at.strftime("%F %H:%M UTC  ").to_string(),
            Tone::Strong,
            &who,
        );
        page.labelled(Tone::Plain, "  ", Tone::Plain, words);
        page.blank();
    }
    let summary = match total {
        0 => "Nobody has signed the guestbook yet.".to_owned(),
        _ => format!(
            "{} of {total} shown. Names and addresses are the visitors' own claims.",
            newest.len()
        ),
    };
    page.line(Tone::Faint, &summary);
}

pub(in crate::frontend::cli) fn snippets(page: &mut Page, snippets: &Snippets) {
    page.line(Tone::Strong, "For robots.txt");
    page.verbatim(&snippets.robots_txt);
    page.heading("For your portfolio's HTML");
    page.verbatim(&snippets.html);
}
