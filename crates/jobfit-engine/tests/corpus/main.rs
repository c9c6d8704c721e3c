//! Sentences with what they mean, and their near misses.
//!
//! In each file, a line `= meaning` is followed by the sentences that have that meaning. `\n` in a
//! sentence is a line break, and a line that starts with `#` is a comment. To add an example, add
//! a line; `cargo test -p jobfit-engine --test corpus` reports every line that is read otherwise.

use jobfit_engine::{
    fit::{Claims, red_flags},
    language::Tokens,
    posting::Posting,
    resume::ChunkKind,
    skills::Vocabulary,
};

/// The meaning of a sentence that a rule must leave alone.
const NOTHING: &str = "nothing";

fn check(file: &str, meaning_of: impl Fn(&str) -> Option<String>) {
    let path = format!("{}/tests/corpus/{file}", env!("CARGO_MANIFEST_DIR"));
    let corpus = std::fs::read_to_string(path).expect("the file is readable");
    let (mut wanted, mut failures) = (None, Vec::new());
    for (number, line) in (1..).zip(corpus.lines()) {
        if let Some(meaning) = line.strip_prefix("= ") {
            wanted = Some(meaning);
        } else if !line.is_empty() && !line.starts_with('#') {
            let wanted = wanted.expect("a meaning comes before its sentences");
            let found = meaning_of(&line.replace("\\n", "\n")).unwrap_or(NOTHING.into());
            if found != wanted {
                failures.push(format!(
                    "{file}:{number}: {line}\n    wanted {wanted}, found {found}"
                ));
            }
        }
    }
    assert!(wanted.is_some(), "{file} is empty");
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

/// A small posting that ends in `sentence`.
fn posting(sentence: &str) -> Posting {
    let text =
        format!("Baker\n\nRequirements\n- Two years of baking\n\nMore details\n\n{sentence}\n");
    Posting::parse(&text).expect("a posting")
}

#[test]
fn negation() {
    check("negation.txt", |sentence| {
        let words = Tokens::new(sentence);
        let at = words
            .position("parking")
            .expect("each sentence names parking");
        match (words.is_negated(at), words.is_denied_in_clause(at)) {
            (true, _) => Some("negated".into()),
            (false, true) => Some("denied in its clause".into()),
            (false, false) => None,
        }
    });
}

#[test]
fn sponsorship() {
    check("sponsorship.txt", |sentence| {
        Some(posting(sentence).sponsorship?.label().into())
    });
}

#[test]
fn workplace() {
    check("workplace.txt", |sentence| {
        let posting = posting(sentence);
        let days = posting
            .office_days
            .map(|days| format!(", {days} office days"));
        Some(format!(
            "{}{}",
            posting.workplace?.label(),
            days.unwrap_or_default()
        ))
    });
}

#[test]
fn clearance() {
    check("clearance.txt", |sentence| {
        let posting = posting(sentence);
        let meaning = match (posting.clearance?, posting.clearance_held) {
            (_, true) => "held",
            (true, false) => "obtainable",
            (false, false) => "not needed",
        };
        Some(meaning.into())
    });
}

#[test]
fn employment() {
    check("employment.txt", |sentence| {
        Some(posting(sentence).employment_type?.label().into())
    });
}

#[test]
fn pay() {
    check("pay.txt", |sentence| {
        let pay = posting(sentence).pay?;
        let [min, max] =
            [pay.min, pay.max].map(|bound| bound.map(|sum| sum.to_string()).unwrap_or_default());
        let period = pay.period.map(|period| format!(" per {}", period.label()));
        Some(format!(
            "{min}..{max} {}{}",
            pay.currency.unwrap_or_default(),
            period.unwrap_or_default()
        ))
    });
}

#[test]
fn red_flags() {
    check("red_flags.txt", |sentence| {
        let flags = red_flags::find(&posting(sentence));
        let kinds: Vec<_> = flags
            .iter()
            .map(|flag| format!("{:?}", flag.kind))
            .collect();
        (!kinds.is_empty()).then(|| kinds.join(", "))
    });
}

#[test]
fn claims() {
    check("claims.txt", |marked| {
        let (line, vocabulary) = (marked.replace('*', ""), Vocabulary::builtin());
        let start = marked.find('*').expect("each line marks a skill");
        let mut mentions = vocabulary.find(&line).into_iter();
        let mention = mentions.find(|mention| mention.span.contains(&start))?;
        let claims = Claims::read(&line, ChunkKind::Statement, vocabulary);
        let meaning = match (claims.skills.contains(&mention.skill), claims.is_partial) {
            (false, _) => "not claimed",
            (true, true) => "claimed, though the line disclaims something else",
            (true, false) => "claimed",
        };
        Some(meaning.into())
    });
}
