//! Cuts a resume's lines into sections.

use std::collections::HashMap;

use jobfit_document::Line;

use super::{
    SectionKind::{self, *},
    heading::{self, Heading},
    period::{self, PeriodShape},
    person_name,
    slices::tidy,
    titles::{is_organisation, is_title},
};
use crate::language::{Tokens, word_list};

const MAX_UNKNOWN_HEADING_WORDS: usize = 4;
/// A shorter line in capitals is more often a product than a heading: "AUTOCAD".
const MIN_CAPITAL_HEADING_BYTES: usize = 8;
/// A line this many rows above a date, or fewer, heads a job or a degree rather than a section.
const ROWS_TO_DATES: usize = 3;

/// A line of the document, or the part of one that follows a heading on the same line.
#[derive(Clone, Copy, Debug)]
pub(super) struct OutlineRow<'a> {
    pub text: &'a str,
    pub bullet: bool,
    pub heading: bool,
    pub bold: bool,
    pub gap_before: bool,
}

/// The rows of one section.
#[derive(Debug)]
pub(super) struct Block<'a> {
    pub kind: SectionKind,
    pub heading: Option<&'a str>,
    pub rows: Vec<OutlineRow<'a>>,
}

impl<'a> Block<'a> {
    fn unheaded(kind: SectionKind, rows: Vec<OutlineRow<'a>>) -> Self {
        Self {
            kind,
            heading: None,
            rows,
        }
    }

    fn has_dated_entries(&self) -> bool {
        matches!(self.kind, Experience | Projects | Volunteering | Education)
    }
}

/// How a heading is formatted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct HeadingStyle {
    /// The document format itself marks it as a heading.
    marked: bool,
    bold: bool,
    capitals: bool,
    colon: bool,
}

impl HeadingStyle {
    fn of(row: &OutlineRow<'_>, label: &str) -> Self {
        let colon = row.text[label.len()..].starts_with(':') || label.ends_with(':');
        Self {
            marked: row.heading,
            bold: row.bold,
            capitals: is_upper_case(label),
            colon,
        }
    }

    fn stands_out(self) -> bool {
        self.marked || self.capitals || self.bold || self.colon
    }

    fn is_weaker_than(self, other: Self) -> bool {
        other.marked && !self.marked
            || other.capitals && !self.capitals
            || other.bold && !self.bold && !self.marked
            || self.colon && !other.colon
    }
}

/// A row that begins with words that could be a heading.
struct PossibleHeading<'a> {
    heading: Heading,
    label: &'a str,
    /// What follows on the same row.
    rest: &'a str,
    style: HeadingStyle,
}

impl<'a> PossibleHeading<'a> {
    fn read(row: &OutlineRow<'a>) -> Option<Self> {
        let (label, rest) = match row.text.split_once([':', '\t']) {
            Some((label, rest)) if heading::read(rest).is_some_and(|other| other.certain) => {
                (label, "")
            }
            Some((label, rest)) => (label, rest.trim_start_matches(['*', ' ', '\t', '-', '•'])),
            None => (row.text, ""),
        };
        let heading = heading::read(label)?;
        let style = HeadingStyle::of(row, label);
        let plausible = !row.bullet || rest.is_empty() && (style.bold || style.capitals);
        (plausible && (rest.is_empty() || heading.certain)).then_some(Self {
            heading,
            label,
            rest,
            style,
        })
    }
}

/// What a row does to the outline.
enum OutlineEffect {
    Opens(SectionKind),
    /// "Languages: Welsh, French" is a section of one row, after which the interrupted one goes on.
    Interrupts(SectionKind),
    Continues,
}

pub(super) fn blocks(lines: &[Line]) -> Vec<Block<'_>> {
    let rows = rows(lines);
    let possible_headings: Vec<_> = rows.iter().map(PossibleHeading::read).collect();
    let usual = usual_style(&possible_headings);
    let mut uses: HashMap<String, usize> = HashMap::new();
    for possible in possible_headings.iter().flatten() {
        *uses.entry(possible.label.to_lowercase()).or_default() += 1;
    }
    let late_name = person_name::row_after_sidebar(&rows);
    let mut blocks = Vec::new();
    let mut current = Block::unheaded(Header, Vec::new());
    for (at, (row, possible)) in rows.iter().zip(&possible_headings).enumerate() {
        let effect = match possible {
            Some(possible) => {
                let repeated = uses[&possible.label.to_lowercase()] > 1;
                effect(possible, row, &current, usual, repeated)
            }
            None if current.kind != Header && is_unknown_heading(&rows, at, usual, &current) => {
                OutlineEffect::Opens(Other)
            }
            None => OutlineEffect::Continues,
        };
        let (label, rest) = possible
            .as_ref()
            .map_or((row.text, ""), |possible| (possible.label, possible.rest));
        let rest = Vec::from_iter((!rest.is_empty()).then_some(OutlineRow {
            text: rest,
            heading: false,
            bold: false,
            ..*row
        }));
        let next = match effect {
            _ if late_name == Some(at) => Block::unheaded(Header, vec![*row]),
            OutlineEffect::Opens(kind) => Block {
                kind,
                heading: Some(tidy(label)),
                rows: rest,
            },
            OutlineEffect::Interrupts(kind) => {
                let resumed = Block::unheaded(current.kind, Vec::new());
                let aside = Block::unheaded(kind, vec![*row]);
                blocks.push(std::mem::replace(&mut current, aside));
                resumed
            }
            OutlineEffect::Continues => {
                current.rows.push(*row);
                continue;
            }
        };
        blocks.push(std::mem::replace(&mut current, next));
    }
    blocks.push(current);
    blocks.retain(|block| block.heading.is_some() || !block.rows.is_empty());
    blocks
}

/// The lines that hold words. A horizontal rule or a page number counts as a blank line.
fn rows(lines: &[Line]) -> Vec<OutlineRow<'_>> {
    let (mut rows, mut after_rule) = (Vec::new(), false);
    for line in lines {
        let text = line.text.trim();
        let has_words = text.contains(char::is_alphanumeric) && !is_page_number(text);
        if has_words {
            let gap_before = line.gap_before || after_rule;
            let row = |text| OutlineRow {
                text,
                bullet: line.bullet,
                heading: line.heading,
                bold: line.bold,
                gap_before,
            };
            // "Clerk, Larkfield (2001–2005); Porter, Fenwick (1999–2001)" is two entries.
            let is_entry = |part: &str| {
                let mut shapes = period::find(part).into_iter().map(|period| period.shape);
                shapes.any(|shape| shape == PeriodShape::Range) && is_title(part)
            };
            if text.contains(';') && text.split(';').all(is_entry) {
                rows.extend(text.split(';').map(str::trim).map(row));
            } else {
                rows.push(row(text));
            }
        } else {
            tracing::debug!(line = ?text, "a resume line is skipped: it is a rule or a page number");
        }
        after_rule = !has_words;
    }
    rows
}

fn is_upper_case(text: &str) -> bool {
    text.chars().any(char::is_uppercase)
        && text.split_whitespace().all(|word| {
            matches!(word, "and" | "or" | "of") || !word.chars().any(char::is_lowercase)
        })
}

fn is_page_number(text: &str) -> bool {
    let rest = text.strip_prefix("Page ").unwrap_or_default();
    let is_number = |word: &str| word == "of" || word.parse::<u8>().is_ok();
    !rest.is_empty() && rest.split(' ').all(is_number)
}

/// The style that this resume gives its headings, taken from the most certain of them.
fn usual_style(possible_headings: &[Option<PossibleHeading<'_>>]) -> HeadingStyle {
    let possible = || possible_headings.iter().flatten();
    let certain = || possible().filter(|possible| possible.heading.certain);
    let alone =
        |kind| certain().find(|possible| possible.heading.kind == kind && possible.rest.is_empty());
    alone(Experience)
        .or_else(|| alone(Education))
        .or_else(|| certain().find(|c| c.heading.kind == Experience))
        .or_else(|| certain().next())
        .map(|possible| possible.style)
        .unwrap_or_default()
}

/// Decides whether a possible heading really starts a section, from its style against the `usual`
/// one and from the section that it stands in. `repeated` says that the resume has the same label
/// elsewhere, as with "Achievements:" under each job.
fn effect(
    possible: &PossibleHeading<'_>,
    row: &OutlineRow<'_>,
    current: &Block<'_>,
    usual: HeadingStyle,
    repeated: bool,
) -> OutlineEffect {
    let (Heading { kind, certain }, style) = (possible.heading, possible.style);
    let weaker = style.is_weaker_than(usual);
    let in_entries = current.has_dated_entries();
    let is_main =
        matches!(kind, Experience | Education) && !Tokens::new(possible.label).has("coursework");
    let is_ambiguous = word_list!("resume_sections.ambiguous").covers(possible.label);
    if !possible.rest.is_empty() {
        let in_side_column =
            !weaker && (style.capitals || style.marked || !style.colon) && !is_ambiguous
                || style == usual && is_main;
        let under_skills =
            current.kind == Skills && matches!(kind, Skills | Languages) && !style.marked;
        return match kind {
            _ if under_skills || repeated && in_entries => OutlineEffect::Continues,
            _ if in_side_column && (style == usual || style.stands_out()) => {
                OutlineEffect::Opens(kind)
            }
            Experience | Education if current.kind != Skills && is_main && !is_ambiguous => {
                OutlineEffect::Opens(kind)
            }
            Education if is_main => OutlineEffect::Interrupts(kind),
            Certifications | Interests | References if !is_ambiguous => {
                OutlineEffect::Interrupts(kind)
            }
            Skills | Languages if !in_entries || row.gap_before || current.kind == Education => {
                OutlineEffect::Interrupts(kind)
            }
            Summary if !in_entries => OutlineEffect::Interrupts(kind),
            _ => OutlineEffect::Continues,
        };
    }
    let opens = if !certain {
        // "Hospitality Experience" is a heading; "Customer Experience" in a list of skills is not.
        let set_apart = style.marked
            || style.capitals
            || row.gap_before && (style.stands_out() || kind == Experience);
        let follows_heading = current.rows.is_empty() && current.heading.is_some();
        set_apart
            && !weaker
            && !follows_heading
            && (style == usual || style.marked)
            && !(in_entries && kind == Skills && !Tokens::new(possible.label).has("skills"))
    } else if in_entries && !is_main {
        // "Key achievements:" under a role is a label, not a new section.
        let could_be_label = matches!(
            kind,
            Awards | Skills | Projects | Summary | Certifications | Other
        ) || is_ambiguous;
        !(could_be_label
            && (repeated && (weaker || !style.marked)
                || weaker && (style.colon || !row.gap_before && !style.stands_out())))
    } else if current.kind == Skills {
        // "Leadership" or "Languages" may be one more item in a list of skills.
        let could_be_item =
            is_ambiguous || matches!(kind, Languages | Projects | Publications | Volunteering);
        !(could_be_item
            && (weaker && !style.marked
                || is_ambiguous && !style.stands_out() && !row.gap_before && !is_main))
    } else {
        true
    };
    if opens {
        OutlineEffect::Opens(kind)
    } else {
        OutlineEffect::Continues
    }
}

/// Whether row `at` is a heading in words that no list has: it is short, formatted exactly like the
/// known headings, and not part of a dated entry.
fn is_unknown_heading(
    rows: &[OutlineRow<'_>],
    at: usize,
    usual: HeadingStyle,
    current: &Block<'_>,
) -> bool {
    let row = &rows[at];
    let distinctive = usual.marked
        || usual.capitals && row.gap_before && row.text.len() >= MIN_CAPITAL_HEADING_BYTES;
    let dated = |row: &OutlineRow<'_>| !row.bullet && !period::find(row.text).is_empty();
    let in_entries = current.has_dated_entries();
    distinctive
        && !row.bullet
        && !current.rows.is_empty()
        && HeadingStyle::of(row, row.text) == usual
        && row.text.split_whitespace().count() <= MAX_UNKNOWN_HEADING_WORDS
        && !row
            .text
            .contains(|c: char| c.is_ascii_digit() || ",|\t[".contains(c))
        && !is_title(row.text)
        && !is_organisation(row.text)
        && (usual.marked || !matches!(current.kind, Skills | Certifications | Projects))
        && !(in_entries
            && rows[at - 1..rows.len().min(at + 1 + ROWS_TO_DATES)]
                .iter()
                .any(dated))
}
