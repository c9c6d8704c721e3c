//! The person's name: where it heads the resume, and where the text mentions it.

use std::ops::Range;

use jobfit_base::text::{fold, regex};
use jobfit_document::Document;

use super::{
    contact_details,
    edit::{Edit, opens_sentence},
};
use crate::{
    language::{Tokens, word_list},
    resume::{
        Resume, contact, heading, period, person_name, place,
        prose::is_prose,
        slices::offset,
        titles::{is_department, is_organisation, is_title},
    },
    skills::Vocabulary,
};

const PLACEHOLDER: &str = "[name]";
/// The name stands this close to the top, unless a sidebar comes first.
const OPENING_LINES: usize = 5;
const MAX_NAME_WORDS: usize = 7;
/// How much text on each side of a word is read to tell whether it names the person.
const CONTEXT_BYTES: usize = 200;
/// "van", "de" and "bin" are part of a name even in lower case.
const PARTICLE_LETTERS: usize = 3;
/// A shorter word is found in an email address by chance.
const MIN_MAILBOX_LETTERS: usize = 3;

/// The name of a resume's owner, as far as it could be told.
#[derive(Clone, Debug, Default)]
pub struct Name {
    written: Option<String>,
    /// The index of the line that gives the name, and its bytes there. A name in large type may
    /// take two lines.
    heads: Vec<(usize, Range<usize>)>,
    /// Its words and initials, folded.
    parts: Vec<String>,
    /// The words of the name that the parser found, which may be on another line.
    rival_parts: Vec<String>,
}

impl Name {
    pub fn written_as(name: &str) -> Self {
        Self {
            written: Some(name.to_owned()),
            parts: parts(name),
            ..Self::default()
        }
    }

    /// Finds the name more eagerly than the parser, which takes only what is surely one. Otherwise
    /// a name of one word, or of six, or one that ends in Carpenter would stay in the judged text.
    pub(super) fn find(document: &Document, parsed: &Resume) -> Self {
        let parsed_name = parsed.name.as_deref();
        if parsed_name.is_some_and(|name| name.eq_ignore_ascii_case(PLACEHOLDER)) {
            return Self::default();
        }
        let locate = |part: &str| {
            let mut lines = document.lines.iter().enumerate();
            lines.find_map(|(position, line)| {
                let at = line.text.find(part)?;
                Some((position, at..at + part.len()))
            })
        };
        let opening = opening(document).filter(|(position, span)| {
            let line = &document.lines[*position].text;
            is_name(&line[span.clone()], line, parsed)
        });
        let heads: Vec<_> = match (opening, parsed_name) {
            (_, Some(name)) if locate(name).is_none() => {
                name.split(' ').filter_map(locate).collect()
            }
            (Some(opening), _) => vec![opening],
            (None, name) => name.and_then(locate).into_iter().collect(),
        };
        let written: Vec<_> = heads
            .iter()
            .map(|(line, span)| &document.lines[*line].text[span.clone()])
            .collect();
        let written = (!written.is_empty()).then(|| written.join(" "));
        Self {
            heads,
            parts: written.as_deref().map(parts).unwrap_or_default(),
            written,
            rival_parts: parsed_name.map(parts).unwrap_or_default(),
        }
    }

    pub fn written(&self) -> Option<&str> {
        let written = self.written.as_deref()?;
        let title = regex!(r"(?i) (r[eé]sum[eé]|cv)$").find(written);
        Some(title.map_or(written, |title| &written[..title.start()]))
    }

    /// Leaves a word alone that is only spelled like the name: Ruby the language, Baker the job,
    /// May the month.
    pub(super) fn edits(&self, position: usize, line: &str) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (nth, (head, span)) in self.heads.iter().enumerate() {
            let with = if nth == 0 { PLACEHOLDER } else { "" };
            edits.extend((*head == position).then(|| Edit::replace(span.clone(), with)));
        }
        for run in self.runs(line) {
            if run.words > 1 || names_a_person(line, &run.span) {
                edits.push(Edit::replace(run.span, PLACEHOLDER));
            }
        }
        edits
    }

    /// Replaces each part of the name wherever it stands as a capitalised word, whatever it means
    /// there.
    pub(super) fn conceal(&self, text: &str) -> String {
        let either = Self {
            parts: [&self.parts[..], &self.rival_parts].concat(),
            ..Self::default()
        };
        let mut concealed = text.to_owned();
        for run in either.runs(text).into_iter().rev() {
            concealed.replace_range(run.span, PLACEHOLDER);
        }
        concealed
    }

    /// Each stretch of the name's words and initials: "Dr. Ada Okafor", "Okafor, A.", "Ada".
    fn runs(&self, text: &str) -> Vec<NameRun> {
        let mut runs: Vec<NameRun> = Vec::new();
        for word in name_words(text) {
            let start = offset(text, word);
            let after = &text[start + word.len()..];
            let (key, is_capitalised) = (fold(word), !word.starts_with(char::is_lowercase));
            let is_letter = word.chars().count() == 1 && word.starts_with(char::is_uppercase);
            let is_initial = is_letter && after.starts_with(['.', '\'', '’']);
            let is_part = !is_letter && self.parts.contains(&key);
            let is_title =
                is_capitalised && word_list!("identity.honorific").contains(&key) && word != "MS";
            if !(is_part
                || is_title
                || is_initial && self.parts.iter().any(|part| part.starts_with(&key)))
            {
                continue;
            }
            let end = start + word.len() + usize::from(is_initial && after.starts_with('.'));
            let joins = |run: &&mut NameRun| match &text[run.span.end..start] {
                ", " => is_initial,
                gap => ["", " ", ". ", "-", "'", "’"].contains(&gap),
            };
            match runs.last_mut().filter(joins) {
                Some(run) if is_capitalised || word.len() <= PARTICLE_LETTERS => {
                    run.span.end = end;
                    run.words += 1;
                    run.named |= is_part;
                }
                _ if is_capitalised => runs.push(NameRun {
                    span: start..end,
                    words: 1,
                    named: is_part,
                }),
                _ => {}
            }
        }
        runs.retain(|run| run.named);
        runs
    }
}

struct NameRun {
    span: Range<usize>,
    words: usize,
    /// It holds more than titles and initials.
    named: bool,
}

/// The words of `text` as names are compared. "O'Neil" and "Neil2020" both hold "Neil".
fn name_words(text: &str) -> Vec<&str> {
    Tokens::new(text)
        .iter()
        .flat_map(|token| token.pieces())
        .flat_map(|piece| piece.split_terminator(char::is_numeric))
        .filter(|word| !word.is_empty())
        .collect()
}

fn parts(name: &str) -> Vec<String> {
    let words = name_words(name).into_iter().map(fold);
    words
        .filter(|word| !word_list!("identity.not_a_name").contains(word))
        .collect()
}

/// The first words of the resume, past any "Curriculum Vitae" and contact details, if they are
/// shaped like a name.
fn opening(document: &Document) -> Option<(usize, Range<usize>)> {
    let shape = regex!(
        r#"(?x) ^ (?i: (full\ )?name\s*[:\t]\s* | (r[eé]sum[eé]|cv|curriculum\ vitae)(\ of\ |\s*[:–—-]\s*) )?
           ( [\p{Alphabetic}][\p{Alphabetic}\p{M}.'’-]* (,\ \p{Lu}\p{Ll}+$ | (\ ["“(]?\p{Alphabetic}[\p{Alphabetic}\p{M}.'’-]*["”)]?)*) )
           (\s*[,\t|•·–—(]|\ -\ |$)"#
    );
    // "Page" is a surname too, so a name is passed over only if it has no other word.
    let is_label = |text: &str| {
        let heads_header =
            heading::read(text).is_some_and(|heading| super::is_header(heading.kind));
        heads_header || contact::is_contact(text) || parts(text).is_empty()
    };
    for (position, line) in document.lines.iter().enumerate().take(OPENING_LINES) {
        let name = shape
            .captures(&line.text)
            .and_then(|found| found.get(4))
            .filter(|name| !is_label(name.as_str()));
        match name {
            Some(name) if !line.bullet => return Some((position, name.range())),
            _ if is_label(&line.text) || person_name::is_document_title(&line.text) => {}
            _ => break,
        }
    }
    None
}

/// Whether the `opening` words of `line` are a name, rather than a heading, a job title or a place.
fn is_name(opening: &str, line: &str, parsed: &Resume) -> bool {
    let parts = parts(opening);
    let mailbox = contact_details::email(&parsed.text)
        .and_then(|email| Some(email.split_once('@')?.0.to_owned()));
    let in_mailbox = |part: &String| {
        let mailbox = mailbox.as_deref().unwrap_or_default();
        part.len() >= MIN_MAILBOX_LETTERS && mailbox.contains(part)
    };
    let is_work = is_title(opening) || is_department(opening);
    // A job title is repeated in a role, or its first word occurs elsewhere in lower case.
    let titles = parsed.roles.iter().filter_map(|role| role.title.as_deref());
    let mut words = parsed.text.split_whitespace();
    let recurs = titles.flat_map(self::parts).any(|key| parts.contains(&key))
        || words.any(|word| parts.first().is_some_and(|first| first == word));
    let parsed_name = parsed.name.as_deref();
    match () {
        () if parts.is_empty() || parts.len() > MAX_NAME_WORDS => false,
        () if parsed_name.is_some_and(|name| opening.contains(name)) => true,
        () if heading::read(opening).is_some_and(|heading| heading.certain) => false,
        () if parts.first().is_some_and(in_mailbox) => true,
        () if is_work => parsed.name.is_none() && !recurs,
        () if place::is_place(line) || is_organisation(opening) => parsed.name.is_none(),
        () => !(is_prose(opening) || contact::is_about_eligibility(opening)),
    }
}

/// Whether the one word at `span`, which is a part of the name, stands for the person there.
fn names_a_person(line: &str, span: &Range<usize>) -> bool {
    // Reading all of a very long line for each word would take quadratic time.
    let from = line.floor_char_boundary(span.start.saturating_sub(CONTEXT_BYTES));
    let line = &line[from..line.ceil_char_boundary(span.end + CONTEXT_BYTES)];
    let span = span.start - from..span.end - from;
    let (before, word, after) = (&line[..span.start], &line[span.clone()], &line[span.end..]);
    let next = after
        .strip_prefix(' ')
        .and_then(|rest| rest.split([' ', ',', '.', '\t']).next())
        .unwrap_or_default();
    let previous = before.split_whitespace().next_back().unwrap_or_default();
    let is_work =
        word_list!("titles.noun").contains(word) || Vocabulary::builtin().named(word).is_some();
    let is_date = period::find(line)
        .iter()
        .any(|period| period.span.contains(&span.start));
    let acts = next.starts_with(char::is_lowercase)
        && (word_list!("identity.verb").contains(next) || next.ends_with("ed"));
    let owns = after.starts_with("'s") || after.starts_with("’s");
    match () {
        () if is_work || is_date => opens_sentence(line, span.start) && (acts || owns),
        () if word_list!("identity.own_firm").contains(next) || after.starts_with(" & ") => true,
        // A sentence may open with a word that is spelled like the name: "Mark exam papers".
        () if opens_sentence(line, span.start) => {
            acts || owns || next.starts_with(char::is_lowercase) && next.ends_with('s')
        }
        // It is part of another name or is a place: "Morgan Stanley", "based in Austin".
        () if matches!(previous, "of" | "in" | "at")
            || previous.chars().all(char::is_alphabetic)
                && previous.starts_with(char::is_uppercase) =>
        {
            owns
        }
        () => !next.starts_with(char::is_uppercase) && is_prose(line),
    }
}
