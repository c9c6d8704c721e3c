//! Cuts a resume's lines into sections.

use std::collections::HashMap;

use jobfit_document::Line;

use super::{
    SectionKind::{self, *},
    contact,
    heading::{self, Heading},
    period::{self, Shape},
    words::{self, TitleLikeness},
};

const MAX_UNKNOWN_HEADING_WORDS: usize = 4;

/// A line, or what is left of one after its heading.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row<'a> {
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
    pub rows: Vec<Row<'a>>,
}

/// How a heading is set.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Style {
    marked: bool,
    bold: bool,
    capitals: bool,
    colon: bool,
}

impl Style {
    fn of(row: &Row<'_>, label: &str) -> Self {
        let colon = row.text[label.len()..].starts_with(':') || label.ends_with(':');
        Self {
            marked: row.heading,
            bold: row.bold,
            capitals: words::is_upper_case(label),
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
struct Candidate<'a> {
    heading: Heading,
    label: &'a str,
    /// What follows on the same row.
    rest: &'a str,
    style: Style,
}

impl<'a> Candidate<'a> {
    fn read(row: &Row<'a>) -> Option<Self> {
        let (label, rest) = match row.text.split_once([':', '\t']) {
            Some((label, rest)) if heading::read(rest).is_some_and(|other| other.certain) => {
                (label, "")
            }
            Some((label, rest)) => (label, rest.trim_start_matches(['*', ' ', '\t', '-', '•'])),
            None => (row.text, ""),
        };
        let heading = heading::read(label)?;
        let style = Style::of(row, label);
        let plausible = if row.bullet {
            rest.is_empty() && (style.bold || style.capitals)
        } else {
            true
        };
        (plausible && (rest.is_empty() || heading.certain)).then_some(Self {
            heading,
            label,
            rest,
            style,
        })
    }
}

/// What a row does to the outline.
enum Effect {
    Opens(SectionKind),
    /// "Languages: Welsh, French" is a section of one row, after which the interrupted one goes on.
    Interrupts(SectionKind),
    Continues,
}

pub(super) fn blocks(lines: &[Line]) -> Vec<Block<'_>> {
    let rows = rows(lines);
    let candidates: Vec<_> = rows.iter().map(Candidate::read).collect();
    let house = house_style(&candidates);
    let mut uses: HashMap<String, usize> = HashMap::new();
    for candidate in candidates.iter().flatten() {
        *uses.entry(candidate.label.to_lowercase()).or_default() += 1;
    }
    let late_name = contact::name_after_sidebar(&rows);
    let mut blocks = Vec::new();
    let mut current = Block {
        kind: Header,
        heading: None,
        rows: Vec::new(),
    };
    for (at, (row, candidate)) in rows.iter().zip(&candidates).enumerate() {
        let effect = match candidate {
            Some(candidate) => effect(
                candidate,
                row,
                &current,
                house,
                uses[&candidate.label.to_lowercase()] > 1,
            ),
            None if current.kind != Header && is_unknown_heading(&rows, at, house, &current) => {
                Effect::Opens(Other)
            }
            None => Effect::Continues,
        };
        let (label, rest) = candidate.as_ref().map_or((row.text, ""), |candidate| {
            (candidate.label, candidate.rest)
        });
        let rest = Vec::from_iter((!rest.is_empty()).then_some(Row {
            text: rest,
            heading: false,
            bold: false,
            ..*row
        }));
        let next = match effect {
            _ if late_name == Some(at) => Block {
                kind: Header,
                heading: None,
                rows: vec![*row],
            },
            Effect::Opens(kind) => Block {
                kind,
                heading: Some(words::tidy(label)),
                rows: rest,
            },
            Effect::Interrupts(kind) => {
                let resumed = Block {
                    kind: current.kind,
                    heading: None,
                    rows: Vec::new(),
                };
                blocks.push(std::mem::replace(
                    &mut current,
                    Block {
                        kind,
                        heading: None,
                        rows: vec![*row],
                    },
                ));
                resumed
            }
            Effect::Continues => {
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

/// The lines that hold words. A rule or a page number only leaves a gap.
fn rows(lines: &[Line]) -> Vec<Row<'_>> {
    let (mut rows, mut after_rule) = (Vec::new(), false);
    for line in lines {
        let text = line.text.trim();
        let has_words = text.contains(char::is_alphanumeric) && !is_page_number(text);
        if has_words {
            let gap_before = line.gap_before || after_rule;
            let row = |text| Row {
                text,
                bullet: line.bullet,
                heading: line.heading,
                bold: line.bold,
                gap_before,
            };
            // "Clerk, Larkfield (2001–2005); Porter, Fenwick (1999–2001)" is two entries.
            let has_range = |part: &str| {
                period::find(part)
                    .iter()
                    .any(|period| period.shape == Shape::Range)
            };
            if text.contains(';')
                && text.split(';').all(|part| {
                    has_range(part) && words::title_likeness(part) == TitleLikeness::Strong
                })
            {
                rows.extend(text.split(';').map(str::trim).map(row));
            } else {
                rows.push(row(text));
            }
        }
        after_rule = !has_words;
    }
    rows
}

fn is_page_number(text: &str) -> bool {
    let rest = text.strip_prefix("Page ").unwrap_or_default();
    !rest.is_empty()
        && rest
            .split(' ')
            .all(|word| word == "of" || word.parse::<u8>().is_ok())
}

/// The style of the headings that are surest to be headings.
fn house_style(candidates: &[Option<Candidate<'_>>]) -> Style {
    let certain = || {
        candidates
            .iter()
            .flatten()
            .filter(|candidate| candidate.heading.certain)
    };
    let alone = |kind| {
        certain().find(|candidate| candidate.heading.kind == kind && candidate.rest.is_empty())
    };
    let model = alone(Experience)
        .or_else(|| alone(Education))
        .or_else(|| certain().find(|c| c.heading.kind == Experience));
    model
        .or_else(|| certain().next())
        .map(|candidate| candidate.style)
        .unwrap_or_default()
}

fn effect(
    candidate: &Candidate<'_>,
    row: &Row<'_>,
    current: &Block<'_>,
    house: Style,
    repeated: bool,
) -> Effect {
    let Candidate {
        heading: Heading { kind, certain },
        style,
        ..
    } = *candidate;
    let weaker = style.is_weaker_than(house);
    let in_entries = matches!(
        current.kind,
        Experience | Projects | Volunteering | Education
    );
    let is_main =
        matches!(kind, Experience | Education) && !words::mentions(candidate.label, "coursework");
    let is_ambiguous = !words::keys(candidate.label).iter().any(|key| {
        !words::has(
            "work career software leadership training other additional details military personal \
             education",
            key,
        )
    });
    if !candidate.rest.is_empty() {
        let on_a_rail =
            !weaker && (style.capitals || style.marked || !style.colon) && !is_ambiguous
                || style == house && is_main;
        let under_skills =
            current.kind == Skills && matches!(kind, Skills | Languages) && !style.marked;
        return match kind {
            _ if under_skills || repeated && in_entries => Effect::Continues,
            _ if on_a_rail && (style == house || style.stands_out()) => Effect::Opens(kind),
            Experience | Education if current.kind != Skills && is_main && !is_ambiguous => {
                Effect::Opens(kind)
            }
            Education if is_main => Effect::Interrupts(kind),
            Certifications | Interests | References if !is_ambiguous => Effect::Interrupts(kind),
            Skills | Languages if !in_entries || row.gap_before || current.kind == Education => {
                Effect::Interrupts(kind)
            }
            Summary if !in_entries => Effect::Interrupts(kind),
            _ => Effect::Continues,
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
            && (style == house || style.marked)
            && !(in_entries && kind == Skills && !words::mentions(candidate.label, "skills"))
    } else if in_entries && !is_main {
        // "Key achievements:" under a role.
        let could_be_label = matches!(
            kind,
            Awards | Skills | Projects | Summary | Certifications | Other
        ) || is_ambiguous;
        !(could_be_label
            && (repeated && (weaker || !style.marked)
                || weaker && (style.colon || !row.gap_before && !style.stands_out())))
    } else if current.kind == Skills {
        // "Leadership" or "Languages" within a list of skills.
        let could_be_item =
            is_ambiguous || matches!(kind, Languages | Projects | Publications | Volunteering);
        !(could_be_item
            && (weaker && !style.marked
                || is_ambiguous && !style.stands_out() && !row.gap_before && !is_main))
    } else {
        true
    };
    if opens {
        Effect::Opens(kind)
    } else {
        Effect::Continues
    }
}

/// A few words set exactly as the known headings are, and not part of an entry.
fn is_unknown_heading(rows: &[Row<'_>], at: usize, house: Style, current: &Block<'_>) -> bool {
    let row = &rows[at];
    let distinctive =
        house.marked || house.capitals && row.gap_before && row.text.len() > "AUTOCAD".len();
    let dated = |row: &Row<'_>| !row.bullet && !period::find(row.text).is_empty();
    let in_entries = matches!(
        current.kind,
        Experience | Projects | Volunteering | Education
    );
    distinctive
        && !row.bullet
        && !current.rows.is_empty()
        && Style::of(row, row.text) == house
        && row.text.split_whitespace().count() <= MAX_UNKNOWN_HEADING_WORDS
        && !row
            .text
            .contains(|c: char| c.is_ascii_digit() || ",|\t[".contains(c))
        && words::title_likeness(row.text) != TitleLikeness::Strong
        && !words::is_organisation(row.text)
        && (house.marked || !matches!(current.kind, Skills | Certifications | Projects))
        && !(in_entries && rows[at - 1..rows.len().min(at + 4)].iter().any(dated))
}
