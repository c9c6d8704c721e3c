//! Finds the dates, job title and employer names in one row, for `header` to combine.

use crate::{
    language::{Tokens, word_list},
    resume::{
        ResumeDate, contact,
        outline::OutlineRow,
        period::{self, PeriodShape, WrittenPeriod},
        place,
        prose::is_prose,
        slices::{offset, tidy},
        titles::{TitleLikeness, is_organisation, is_title, title_likeness},
    },
};

const CELL_SEPARATORS: [char; 7] = ['\t', '|', '•', '·', '●', '▪', '⋅'];
/// Dates further into a row than this belong to a sentence.
const MAX_HEADER_LENGTH: usize = 300;
const MAX_LOWER_CASE_WORDS: usize = 12;
/// A title within this many words after a dash is a second title, not the start of a sentence.
const SECOND_TITLE_WORDS: usize = 3;

/// How sure it is that a text names an employer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Certainty {
    /// Probably a town.
    Doubtful,
    /// It shares a cell with the title, and may be part of it.
    Attached,
    /// It is a name with nothing for or against it.
    Plain,
    /// It has a word such as "Ltd" or "Hospital".
    Marked,
    /// It follows "at" or a label.
    Stated,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct EmployerName<'a> {
    pub text: &'a str,
    pub certainty: Certainty,
    /// It was split from the same cell as the row's title.
    pub beside_title: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct JobTitle<'a> {
    /// The whole cell, which is the title if the employer is named elsewhere.
    pub cell: &'a str,
    pub text: &'a str,
    pub likeness: TitleLikeness,
}

impl<'a> JobTitle<'a> {
    fn sure(text: &'a str) -> Self {
        Self {
            cell: text,
            text,
            likeness: TitleLikeness::Strong,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct ParsedRow<'a> {
    pub row: OutlineRow<'a>,
    pub period: Option<WrittenPeriod>,
    pub title: Option<JobTitle<'a>>,
    pub names: Vec<EmployerName<'a>>,
    pub has_place: bool,
    /// The sentence that the row is, or ends in.
    pub prose: Option<&'a str>,
}

impl<'a> ParsedRow<'a> {
    /// Parses every row, and joins a date range that a narrow column broke over two of them.
    pub(super) fn all(rows: &[OutlineRow<'a>]) -> Vec<Self> {
        let mut parsed_rows: Vec<Self> = Vec::with_capacity(rows.len());
        for row in rows {
            let mut row = *row;
            if let Some(previous) = parsed_rows.last_mut()
                && let Some(period) = &mut previous.period
                && period.shape != PeriodShape::Range
                && let Some((end, length)) = period::leading_end_date(row.text)
                && awaits_end_date(period, previous.row.text, end)
            {
                (period.end, period.shape) = (end, PeriodShape::Range);
                row.text = row.text[length..].trim_start();
            }
            parsed_rows.push(Self::new(row));
        }
        parsed_rows
    }

    fn new(row: OutlineRow<'a>) -> Self {
        let mut parsed = Self {
            row,
            period: None,
            title: None,
            names: Vec::new(),
            has_place: false,
            prose: None,
        };
        let text = row.text;
        if parsed.is_labelled_detail() && !text.contains(':') {
            return parsed;
        }
        let period = own_period(text);
        parsed.period.clone_from(&period);
        let (before, after) = period
            .as_ref()
            .map_or((text, ""), |p| (&text[..p.span.start], &text[p.span.end..]));
        let cells = [before, after].map(|side| side.split(CELL_SEPARATORS));
        let cells = cells.into_iter().flatten().flat_map(split_off_sentence);
        for cell in cells
            .map(tidy)
            .filter(|cell| cell.contains(char::is_alphanumeric))
        {
            let at = offset(text, cell);
            if at.max(cell.len()) > MAX_HEADER_LENGTH || !parsed.record_cell(cell) {
                let dates_follow = period.as_ref().filter(|period| period.span.start > at);
                let in_own_cell = dates_follow
                    .is_some_and(|p| before.ends_with('\t') && p.span.end == text.len());
                if dates_follow.is_some() && !in_own_cell
                    || period.is_none()
                        && (row.bullet && parsed.title.is_none() || parsed.offers_nothing())
                {
                    return Self {
                        period: None,
                        title: None,
                        names: Vec::new(),
                        prose: Some(text),
                        ..parsed
                    };
                }
                parsed.prose = Some(if in_own_cell {
                    before[at..].trim_end()
                } else {
                    &text[at..]
                });
                break;
            }
        }
        if parsed.title.is_none() && period.is_some_and(|it| it.shape != PeriodShape::Single) {
            parsed.take_opening_title();
        }
        parsed
    }

    /// Takes the title from the start of a sentence: "2019 - 2021: Night Porter at a small hotel".
    fn take_opening_title(&mut self) {
        let Some(prose) = self.prose else { return };
        let mut words = prose
            .split(' ')
            .skip_while(|word| word.starts_with(char::is_uppercase));
        let end = words.next().map_or(prose.len(), |word| offset(prose, word));
        let text = tidy(&prose[..end]).trim_end_matches('.');
        if is_title(text) && !is_prose(text) {
            self.title = Some(JobTitle::sure(text));
        }
    }

    fn offers_nothing(&self) -> bool {
        self.title.is_none() && self.names.is_empty()
    }

    /// Whether the row is a sentence and nothing else.
    pub(super) fn is_statement(&self) -> bool {
        self.prose.is_some() && self.period.is_none() && self.offers_nothing()
    }

    /// Whether the row gives dates, a place or a duration, and nothing else.
    pub(super) fn is_only_when_or_where(&self) -> bool {
        let is_town = |name: &EmployerName| name.certainty == Certainty::Doubtful;
        self.prose.is_none()
            && self.title.is_none()
            && self.names.iter().all(is_town)
            && !self.is_labelled_detail()
    }

    /// Whether the row is like "Industry: Retail". "Supervisor" before a tab and dates is a title.
    pub(super) fn is_labelled_detail(&self) -> bool {
        let text = self.row.text;
        text.split_once([':', '\t']).is_some_and(|(label, _)| {
            let words = Tokens::new(label);
            words.is(word_list!("resume_roles.detail_label"))
                && (text[label.len()..].starts_with(':') || !words.is(word_list!("titles.noun")))
        })
    }

    /// Without capitals, only its dates and its brevity tell a header from a sentence.
    fn is_typed_in_lower_case(&self) -> bool {
        let text = self.row.text;
        self.period.as_ref().map(|period| period.shape) == Some(PeriodShape::Range)
            && !text.contains(char::is_uppercase)
            && text.split_whitespace().nth(MAX_LOWER_CASE_WORDS).is_none()
    }

    /// Records what one cell names. Returns false if the cell is a sentence.
    fn record_cell(&mut self, cell: &'a str) -> bool {
        let (label, value) = cell
            .split_once(':')
            .map_or((cell, ""), |(label, value)| (label, tidy(value)));
        let label = Tokens::new(label);
        let is_label =
            |labels| label.is(labels) && (!value.is_empty() || self.row.text.contains(':'));
        if is_label(word_list!("resume_roles.date_or_place_label"))
            || is_label(word_list!("resume_roles.detail_label")) && !is_prose(value)
            || is_employment_terms(cell)
        {
            return true;
        }
        if is_label(word_list!("resume_roles.title_label")) && !is_prose(value) {
            self.title = (!value.is_empty()).then(|| JobTitle::sure(value));
            return true;
        }
        if is_label(word_list!("resume_roles.employer_label")) && !is_prose(value) {
            self.add_name(place::strip(value).rest, Certainty::Stated, false);
            return true;
        }
        let is_one_word = self.row.text.split_whitespace().nth(1).is_none();
        if contact::has_contact_detail(cell) && (is_one_word || !self.offers_nothing()) {
            return true;
        }
        if contact::is_street(cell) {
            self.has_place = true;
            return true;
        }
        let introduces = self.row.text.ends_with(':') && !is_title(cell) && !is_organisation(cell);
        let lists = cell.contains(": ") && value.matches(',').count() > 1 && !is_title(cell);
        if introduces && cell.len() + 1 == self.row.text.len()
            || lists
            || is_prose(cell) && !self.is_typed_in_lower_case()
        {
            return false;
        }
        let placeless = place::strip(without_terms(cell));
        self.has_place |= placeless.had_place;
        let town = placeless.doubtful_town.unwrap_or_default();
        self.add_name(town, Certainty::Doubtful, false);
        self.take_named(without_terms(placeless.rest), placeless.had_place);
        true
    }

    fn take_named(&mut self, cell: &'a str, has_place: bool) {
        let (title, employer) = super::split::title_and_employer(cell);
        let is_stated = employer.is_some_and(|(_, certainty)| certainty == Certainty::Stated);
        let likeness = match title_likeness(title) {
            TitleLikeness::None if is_stated => TitleLikeness::Weak,
            likeness => likeness,
        };
        let is_better = self.title.is_none_or(|title| likeness > title.likeness);
        if likeness == TitleLikeness::None
            || !is_better
            || likeness == TitleLikeness::Weak && has_place && !is_stated
        {
            // A lone word at the far right of a full row is a town.
            let is_town = self.names.iter().any(|name| name.beside_title) && !cell.contains(' ');
            let certainty = if is_organisation(cell) {
                Certainty::Marked
            } else if is_town {
                Certainty::Doubtful
            } else {
                Certainty::Plain
            };
            return match cell.strip_prefix("at ") {
                Some(stated) => self.add_name(stated, Certainty::Stated, false),
                None => self.add_name(cell, certainty, false),
            };
        }
        if let Some(weaker) = self.title.replace(JobTitle {
            cell,
            text: title,
            likeness,
        }) {
            self.add_name(weaker.cell, Certainty::Plain, false);
        }
        if let Some((employer, mut certainty)) = employer {
            // A place follows the employer, so what stands before one is no part of the title.
            if has_place {
                certainty = certainty.max(Certainty::Plain);
            }
            self.add_name(employer, certainty, true);
        }
    }

    fn add_name(&mut self, text: &'a str, certainty: Certainty, beside_title: bool) {
        if text.contains(char::is_alphanumeric) {
            self.names.push(EmployerName {
                text,
                certainty,
                beside_title,
            });
        }
    }
}

/// The dates of the role that the row heads: its first range, or else its last single date.
fn own_period(text: &str) -> Option<WrittenPeriod> {
    let mut periods = period::find(&text[..text.floor_char_boundary(MAX_HEADER_LENGTH)]);
    let is_range = |period: &WrittenPeriod| period.shape != PeriodShape::Single;
    match periods.iter().position(is_range) {
        Some(at) => Some(periods.swap_remove(at)),
        None => periods.pop(),
    }
}

/// Whether `period`, the dates of the row `text`, waits for the `end` that opens the next row.
fn awaits_end_date(period: &WrittenPeriod, text: &str, end: Option<ResumeDate>) -> bool {
    let is_stacked = end == Some(ResumeDate::Present)
        || period.span.len() == text.len()
            && end.and_then(ResumeDate::year) >= period.start.and_then(ResumeDate::year);
    let after = text[period.span.end..].trim_start();
    let dash_follows = after.starts_with(['-', '–', '—']);
    period.shape == PeriodShape::Open
        || period.shape == PeriodShape::Single
            && period.span.start == 0
            && (dash_follows || is_stacked)
}

/// Splits "Welder, Larkfield: joined pipe all day" where the sentence begins.
fn split_off_sentence(cell: &str) -> impl Iterator<Item = &str> {
    let cut = [": ", ". ", " - ", " – ", " — "]
        .iter()
        .filter_map(|mark| cell.split_once(mark))
        .find(|(name, rest)| {
            name.len() <= MAX_HEADER_LENGTH
                && name.contains(' ')
                && is_title(name)
                && !is_prose(name)
                && !Tokens::new(name)
                    .last()
                    .is_some_and(|last| last.is(word_list!("resume_roles.honorific")))
                && is_prose(rest)
                && !Tokens::new(rest).has_in(0..SECOND_TITLE_WORDS, word_list!("titles.noun"))
        });
    let (name, sentence) = cut.map_or((cell, None), |(name, rest)| (name, Some(rest)));
    std::iter::once(name).chain(sentence)
}

fn is_employment_terms(text: &str) -> bool {
    Tokens::new(text).iter().all(|word| {
        word.is(word_list!("resume_roles.employment_term"))
            || word.pieces().all(|piece| piece.parse::<u8>().is_ok())
    })
}

/// `text` without a trailing ", Full-time".
fn without_terms(text: &str) -> &str {
    text.rsplit_once(',')
        .filter(|(_, last)| is_employment_terms(last))
        .map_or(text, |(rest, _)| rest)
}
