//! Whole resumes, read from start to end.

mod education;
mod layouts;
mod properties;
mod sections;

use jobfit_document::{Document, Line};

use super::Resume;

/// A document whose lines are exactly those of `text`. `# ` marks a heading, `** ` bold and `- ` a
/// bullet.
fn document(text: &str) -> Document {
    let (mut lines, mut gap_before) = (Vec::new(), false);
    for raw in text.lines().map(str::trim) {
        let (mark, text) = raw
            .split_once(' ')
            .filter(|(mark, _)| ["#", "**", "-"].contains(mark))
            .unwrap_or(("", raw));
        if !text.is_empty() {
            let (bullet, heading, bold) = (mark == "-", mark == "#", mark == "**");
            lines.push(Line {
                text: text.to_owned(),
                bullet,
                heading,
                bold,
                gap_before,
            });
        }
        gap_before = raw.is_empty();
    }
    Document {
        lines,
        ..Document::from_text("")
    }
}

fn parse(text: &str) -> Resume {
    Resume::parse(&document(text)).unwrap()
}

fn show(value: Option<impl ToString>) -> String {
    value.map_or("?".to_owned(), |value| value.to_string())
}

/// Each role as "title @ employer, start end, number of bullets".
fn roles(text: &str) -> Vec<String> {
    let describe = |role: super::Role| {
        let (title, employer) = (show(role.title), show(role.employer));
        let (start, end, bullets) = (show(role.start), show(role.end), role.bullets.len());
        format!("{title} @ {employer}, {start} {end}, {bullets}")
    };
    parse(text).roles.into_iter().map(describe).collect()
}
