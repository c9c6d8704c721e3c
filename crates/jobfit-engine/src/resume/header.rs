//! Reads the top of a resume: the name, the abbreviations after it, and the headline.

use super::{
    ChunkKind, Passage, Resume, SectionKind, contact, lists,
    outline::OutlineRow,
    person_name, place,
    prose::is_prose,
    slices::{offset, tidy, up_to},
    titles::{TitleLikeness, is_title, title_likeness},
};
use crate::{degree, language::word_list};

/// A longer line under the name is a summary, not a headline.
const MAX_HEADLINE_WORDS: usize = 20;
const MAX_HEADLINE_BYTES: usize = 500;
/// A headline stands this close to the top of the header.
const HEADLINE_ROWS: usize = 8;
/// The longest abbreviation after a name: "PMHNP-BC".
const MAX_POST_NOMINAL_BYTES: usize = 8;

impl Resume {
    pub(super) fn read_header(&mut self, rows: &[OutlineRow<'_>]) -> Vec<Passage> {
        let mut passages = Vec::new();
        // Some templates print the name in large type, with each word on a line of its own.
        let is_name_word = |row: &&OutlineRow<'_>| {
            row.heading
                && row.text.chars().all(char::is_alphabetic)
                && !person_name::is_document_title(row.text)
        };
        let top = rows.iter().take(if self.name.is_none() { 2 } else { 0 });
        let name_words: Vec<_> = top.take_while(is_name_word).map(|row| row.text).collect();
        if !name_words.is_empty() {
            self.name = Some(name_words.join(" "));
        }
        for (at, row) in rows.iter().enumerate().skip(name_words.len()) {
            let mut text = row.text;
            let name = person_name::read(text);
            if let Some((name, rest)) = name.filter(|(name, _)| {
                self.name.as_deref().is_none_or(|known| known == *name) && at < HEADLINE_ROWS
            }) {
                self.name = Some(name.to_owned());
                text = self.read_post_nominals(rest, &mut passages);
            }
            let is_private = |cell: &str| {
                contact::is_contact(cell)
                    || contact::is_personal(cell)
                    || place::is_place(cell)
                    || person_name::is_document_title(cell)
            };
            let is_mixed = contact::cells(text).any(is_private);
            let is_evidence = |cell: &&str| {
                contact::is_about_eligibility(cell)
                    || !is_private(cell) && (is_prose(cell) || is_title(cell))
            };
            let mut kept = vec![text];
            if is_mixed {
                kept = contact::cells(text).filter(is_evidence).collect();
                tracing::debug!(line = ?text, ?kept, "contact details in the header are not evidence");
            }
            kept.retain(|text| !text.is_empty() && lists::is_content(text));
            let may_be_headline = at < HEADLINE_ROWS && !row.bullet;
            for text in kept {
                if self.headline.is_none() && may_be_headline && is_headline(text) {
                    self.headline = Some(text.to_owned());
                    passages.push(Passage::new(text, ChunkKind::Headline, None));
                } else {
                    passages.push(self.read_other(text, SectionKind::Header));
                }
            }
        }
        passages
    }

    /// Records the abbreviations after a name ("RN, BSN") as credentials, and returns the rest of
    /// `text`.
    fn read_post_nominals<'a>(&mut self, text: &'a str, passages: &mut Vec<Passage>) -> &'a str {
        let cell = contact::cells(text).next().unwrap_or_default();
        let is_post_nominal = |item: &&str| {
            item.len() <= MAX_POST_NOMINAL_BYTES
                && item.chars().filter(char::is_ascii_uppercase).count() > 1
                && !item.contains(['[', ' '])
        };
        let items = lists::items(cell);
        if items.is_empty() || !items.iter().all(is_post_nominal) {
            return text;
        }
        let certificates = items.iter().filter(|item| {
            degree::find(item).is_empty() && !word_list!("contact.not_a_certificate").contains(item)
        });
        self.certifications
            .extend(certificates.map(|item| (*item).to_owned()));
        passages.push(Passage::new(cell, ChunkKind::Credential, None));
        tidy(&text[offset(text, cell) + cell.len()..])
    }
}

fn is_headline(text: &str) -> bool {
    let opening = text.split([',', '|', '\t']).next().unwrap_or(text);
    let opening = up_to(opening, " at ");
    text.len() <= MAX_HEADLINE_BYTES
        && text.split_whitespace().nth(MAX_HEADLINE_WORDS).is_none()
        && !text.ends_with('.')
        && !text.contains(':')
        && title_likeness(opening) > TitleLikeness::None
}
