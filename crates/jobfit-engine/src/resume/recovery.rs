//! Reads again a resume that version 0.1 stored as a parse alone.
//!
//! The parse has all of the text, but not which lines were bold or had a gap above them, and the
//! reader leans on both. So a few layouts are tried, and the one that best explains the old parse
//! is kept. Each is read by today's reader, so a fix to the reader shows whichever one wins.

use std::cmp::Reverse;

use jobfit_document::{Document, Format, Line};

use super::{ChunkKind, Resume, warnings};

const LAYOUT_LOST: &str = "An earlier jobfit stored this resume without its layout, so its roles \
                           may be misread. Ingest it again.";

/// How a line was set apart from the text around it.
#[derive(Clone, Copy, PartialEq)]
enum Emphasis {
    None,
    Gap,
    /// A gap, and larger or bold type.
    Type,
}

/// Today's parse of the old one's text. It has a warning if the roles have changed, since the cause
/// may be the lost layout rather than a fix. If most of them are gone, the old parse is kept.
pub(super) fn read_again(mut old: Resume) -> Resume {
    let emphases = [Emphasis::Gap, Emphasis::Type, Emphasis::None];
    let layouts = emphases
        .iter()
        .flat_map(|&headings| emphases.map(|roles| (headings, roles)));
    let mut parses = Vec::new();
    for (headings, roles) in layouts {
        match Resume::parse(&laid_out(&old, headings, roles)) {
            Ok(new) if new == old => return new,
            parse => parses.extend(parse),
        }
    }
    let best = parses
        .into_iter()
        .min_by_key(|new| Reverse(agreement(&old, new)));
    match best {
        Some(new) if new.roles == old.roles => return new,
        Some(new) if new.roles.len() * 2 >= old.roles.len() => old = new,
        _ => {}
    }
    old.warnings.retain(|warning| warning != LAYOUT_LOST);
    old.warnings.push(LAYOUT_LOST.to_owned());
    old
}

/// The old text, with the lines that were taken for headings or for the start of a role set apart.
fn laid_out(old: &Resume, headings: Emphasis, roles: Emphasis) -> Document {
    let is_heading = |text: &str| {
        let text = Some(text.trim_end_matches(':'));
        let mut sections = old.sections.iter();
        old.name.as_deref() == text || sections.any(|section| section.heading.as_deref() == text)
    };
    let is_role_header = |text: &str| {
        old.passages()
            .any(|passage| passage.kind == ChunkKind::RoleHeader && text.contains(&passage.text))
    };
    let mut in_role_header = false;
    let line = |text: &str| {
        let item = text.strip_prefix("- ");
        let (text, bullet) = (item.unwrap_or(text), item.is_some());
        let was_in_role_header =
            std::mem::replace(&mut in_role_header, !bullet && is_role_header(text));
        let heading = is_heading(text);
        let emphasis = match heading {
            true => headings,
            false if in_role_header && !was_in_role_header => roles,
            false => Emphasis::None,
        };
        Line {
            text: text.to_owned(),
            bullet,
            heading: heading && emphasis == Emphasis::Type,
            bold: !heading && emphasis == Emphasis::Type,
            gap_before: emphasis != Emphasis::None,
        }
    };
    // The warnings about the parse are worked out anew; those about the file cannot be.
    let about_the_parse = warnings::about(old);
    let mut about_the_file = old.warnings.clone();
    about_the_file.retain(|each| !about_the_parse.contains(each));
    Document {
        format: Format::Text,
        lines: old.text.lines().map(line).collect(),
        hidden_text: old.hidden_text.clone(),
        warnings: about_the_file,
    }
}

/// How much of `old` is in `new` too, the weightiest part first.
fn agreement(old: &Resume, new: &Resume) -> [usize; 4] {
    fn shared<T: PartialEq>(old: &[T], new: &[T]) -> usize {
        old.iter().filter(|each| new.contains(each)).count()
    }
    [
        shared(&old.roles, &new.roles),
        shared(&old.education, &new.education),
        shared(&old.sections, &new.sections),
        usize::from(old.name == new.name),
    ]
}
