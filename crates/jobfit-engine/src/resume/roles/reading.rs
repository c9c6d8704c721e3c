//! What one row offers towards a role's header.

use crate::resume::{
    ResumeDate, contact,
    outline::Row,
    period::{self, Period, Shape},
    place,
    words::{self, TitleLikeness, has, offset, tidy},
};

const TITLE_LABELS: &str = "title job_title position position_held role designation occupation";
const EMPLOYER_LABELS: &str = "company company_name employer organisation organization";
const NEUTRAL_LABELS: &str = "date dates duration period tenure location";
/// Labels of facts that stand within a header but name neither title nor employer.
const ASIDE_LABELS: &str = "industry sector business_or_sector advisor instructor instructors \
                            supervisor client department team salary hours hours_per_week \
                            reports_to reporting_to employment_type project";
/// The words of "4 years 2 months" and "Full-time".
const TERMS: &str = "year years yr yrs month months mo mos less than a full part time fulltime \
                     contract temporary permanent seasonal per week hours";
const CELL_SEPARATORS: [char; 7] = ['\t', '|', '•', '·', '●', '▪', '⋅'];
/// Dates further into a row than this belong to a sentence.
const MAX_HEADER_LENGTH: usize = 300;
const MAX_LOWER_CASE_WORDS: usize = 12;

/// How sure it is that a text names an employer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Certainty {
    /// Probably a town.
    Doubtful,
    /// It shares a cell with the title, and may be part of it.
    Attached,
    Plain,
    /// It has a word such as "Ltd" or "Hospital".
    Marked,
    /// It follows "at" or a label.
    Stated,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Name<'a> {
    pub text: &'a str,
    pub certainty: Certainty,
    /// Cut from the cell of the row's title.
    pub beside_title: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Title<'a> {
    /// The whole cell, which is the title if the employer is named elsewhere.
    pub cell: &'a str,
    pub text: &'a str,
    pub likeness: TitleLikeness,
}

#[derive(Clone, Debug)]
pub(super) struct Reading<'a> {
    pub row: Row<'a>,
    pub period: Option<Period>,
    pub title: Option<Title<'a>>,
    pub names: Vec<Name<'a>>,
    pub has_place: bool,
    /// The sentence that the row is, or ends in.
    pub prose: Option<&'a str>,
}

impl<'a> Reading<'a> {
    /// Reads every row, joining a range that a narrow rail broke over two of them.
    pub(super) fn all(rows: &[Row<'a>]) -> Vec<Self> {
        let mut readings: Vec<Self> = Vec::with_capacity(rows.len());
        for row in rows {
            let mut row = *row;
            if let Some(previous) = readings.last_mut()
                && let Some(period) = &mut previous.period
                && period.shape != Shape::Range
                && let Some((end, length)) = period::leading_end(row.text)
                && is_unfinished(period, previous.row.text, end)
            {
                (period.end, period.shape) = (end, Shape::Range);
                row.text = row.text[length..].trim_start();
            }
            readings.push(Self::new(row));
        }
        readings
    }

    fn new(row: Row<'a>) -> Self {
        let mut reading = Self {
            row,
            period: None,
            title: None,
            names: Vec::new(),
            has_place: false,
            prose: None,
        };
        let text = row.text;
        if reading.is_aside() && !text.contains(':') {
            return reading;
        }
        let period = own_period(text);
        reading.period.clone_from(&period);
        let (before, after) = period
            .as_ref()
            .map_or((text, ""), |p| (&text[..p.span.start], &text[p.span.end..]));
        let cells = before
            .split(CELL_SEPARATORS)
            .chain(after.split(CELL_SEPARATORS));
        for cell in cells
            .flat_map(sentence_apart)
            .map(tidy)
            .filter(|cell| cell.contains(char::is_alphanumeric))
        {
            let at = offset(text, cell);
            if at.max(cell.len()) > MAX_HEADER_LENGTH || !reading.take(cell) {
                let dates_follow = period.as_ref().filter(|period| period.span.start > at);
                let in_own_cell = dates_follow
                    .is_some_and(|p| before.ends_with('\t') && p.span.end == text.len());
                if dates_follow.is_some() && !in_own_cell
                    || period.is_none()
                        && (row.bullet && reading.title.is_none() || reading.offers_nothing())
                {
                    return Self {
                        period: None,
                        title: None,
                        names: Vec::new(),
                        prose: Some(text),
                        ..reading
                    };
                }
                reading.prose = Some(if in_own_cell {
                    before[at..].trim_end()
                } else {
                    &text[at..]
                });
                break;
            }
        }
        if reading.title.is_none()
            && period
                .as_ref()
                .is_some_and(|period| period.shape != Shape::Single)
        {
            reading.take_opening_title();
        }
        reading
    }

    /// "2019 - 2021: Night Porter at a small hotel, where I..."
    fn take_opening_title(&mut self) {
        let Some(prose) = self.prose else { return };
        let mut words = prose
            .split(' ')
            .skip_while(|word| word.starts_with(char::is_uppercase));
        let end = words.next().map_or(prose.len(), |word| offset(prose, word));
        let text = tidy(&prose[..end]).trim_end_matches('.');
        if words::title_likeness(text) == TitleLikeness::Strong && !words::is_prose(text) {
            self.title = Some(Title {
                cell: text,
                text,
                likeness: TitleLikeness::Strong,
            });
        }
    }

    fn offers_nothing(&self) -> bool {
        self.title.is_none() && self.names.is_empty()
    }

    /// A sentence and nothing else.
    pub(super) fn is_statement(&self) -> bool {
        self.prose.is_some() && self.period.is_none() && self.offers_nothing()
    }

    /// Dates, a place or a duration, and nothing else.
    pub(super) fn is_bare_fact(&self) -> bool {
        self.prose.is_none()
            && self.title.is_none()
            && self
                .names
                .iter()
                .all(|name| name.certainty == Certainty::Doubtful)
            && !self.is_aside()
    }

    /// "Industry: Retail", but not "Supervisor" with its dates.
    pub(super) fn is_aside(&self) -> bool {
        self.row
            .text
            .split_once([':', '\t'])
            .is_some_and(|(label, _)| {
                let key = words::keys(label).join("_");
                has(ASIDE_LABELS, &key)
                    && (self.row.text[label.len()..].starts_with(':')
                        || !words::is_title_noun(&key))
            })
    }

    /// Without capitals, only its dates and its brevity tell a header from a sentence.
    fn is_typed_in_lower_case(&self) -> bool {
        let text = self.row.text;
        let is_dated = self
            .period
            .as_ref()
            .is_some_and(|period| period.shape == Shape::Range);
        is_dated
            && !text.contains(char::is_uppercase)
            && text.split_whitespace().nth(MAX_LOWER_CASE_WORDS).is_none()
    }

    /// Files one cell, unless it is a sentence.
    fn take(&mut self, cell: &'a str) -> bool {
        let (label, value) = cell
            .split_once(':')
            .map_or((cell, ""), |(label, value)| (label, tidy(value)));
        let label = words::keys(label).join("_");
        let is_label =
            |table| has(table, &label) && (!value.is_empty() || self.row.text.contains(':'));
        if is_label(NEUTRAL_LABELS)
            || is_label(ASIDE_LABELS) && !words::is_prose(value)
            || is_terms(cell)
        {
            return true;
        }
        if is_label(TITLE_LABELS) && !words::is_prose(value) {
            self.title = Some(Title {
                cell: value,
                text: value,
                likeness: TitleLikeness::Strong,
            })
            .filter(|_| !value.is_empty());
            return true;
        }
        if is_label(EMPLOYER_LABELS) && !words::is_prose(value) {
            self.add_name(place::strip(value).rest, Certainty::Stated, false);
            return true;
        }
        if contact::is_reachable(cell)
            && self
                .row
                .text
                .split_whitespace()
                .nth(1)
                .is_none_or(|_| !self.offers_nothing())
        {
            return true;
        }
        if contact::is_street(cell) {
            self.has_place = true;
            return true;
        }
        let introduces = self.row.text.ends_with(':')
            && words::title_likeness(cell) != TitleLikeness::Strong
            && !words::is_organisation(cell);
        let lists = cell.contains(": ")
            && value.matches(',').count() > 1
            && words::title_likeness(cell) != TitleLikeness::Strong;
        if introduces && cell.len() + 1 == self.row.text.len()
            || lists
            || words::is_prose(cell) && !self.is_typed_in_lower_case()
        {
            return false;
        }
        let placeless = place::strip(without_terms(cell));
        self.has_place |= placeless.had_place;
        self.add_name(
            placeless.doubtful_town.unwrap_or_default(),
            Certainty::Doubtful,
            false,
        );
        self.take_named(without_terms(placeless.rest), placeless.had_place);
        true
    }

    fn take_named(&mut self, cell: &'a str, has_place: bool) {
        let (title, employer) = super::split::title_and_employer(cell);
        let is_stated = employer.is_some_and(|(_, certainty)| certainty == Certainty::Stated);
        let likeness = words::title_likeness(title).max(if is_stated {
            TitleLikeness::Weak
        } else {
            TitleLikeness::None
        });
        let is_better = self.title.is_none_or(|title| likeness > title.likeness);
        if likeness == TitleLikeness::None
            || !is_better
            || likeness == TitleLikeness::Weak && has_place && !is_stated
        {
            // A lone word at the far right of a full row is a town.
            let is_town = self.names.iter().any(|name| name.beside_title) && !cell.contains(' ');
            let certainty = if words::is_organisation(cell) {
                Certainty::Marked
            } else if is_town {
                Certainty::Doubtful
            } else {
                Certainty::Plain
            };
            let stated = cell.strip_prefix("at ");
            return self.add_name(
                stated.unwrap_or(cell),
                stated.map_or(certainty, |_| Certainty::Stated),
                false,
            );
        }
        if let Some(weaker) = self.title.replace(Title {
            cell,
            text: title,
            likeness,
        }) {
            self.add_name(weaker.cell, Certainty::Plain, false);
        }
        if let Some((employer, certainty)) = employer {
            // A place follows the employer, so what stands before one is no part of the title.
            let certainty = if has_place {
                certainty.max(Certainty::Plain)
            } else {
                certainty
            };
            self.add_name(employer, certainty, true);
        }
    }

    fn add_name(&mut self, text: &'a str, certainty: Certainty, beside_title: bool) {
        if text.contains(char::is_alphanumeric) {
            self.names.push(Name {
                text,
                certainty,
                beside_title,
            });
        }
    }
}

/// The dates that date the row: its first range, else its last single date.
fn own_period(text: &str) -> Option<Period> {
    let mut periods = period::find(&text[..text.floor_char_boundary(MAX_HEADER_LENGTH)]);
    match periods
        .iter()
        .position(|period| period.shape != Shape::Single)
    {
        Some(at) => Some(periods.swap_remove(at)),
        None => periods.pop(),
    }
}

/// Whether `period`, the dates of the row `text`, waits for the `end` that opens the next row.
fn is_unfinished(period: &Period, text: &str, end: Option<ResumeDate>) -> bool {
    let is_stacked = end == Some(ResumeDate::Present)
        || period.span.len() == text.len()
            && end.and_then(ResumeDate::year) >= period.start.and_then(ResumeDate::year);
    let dash_follows = text[period.span.end..]
        .trim_start()
        .starts_with(['-', '–', '—']);
    period.shape == Shape::Open
        || period.shape == Shape::Single && period.span.start == 0 && (dash_follows || is_stacked)
}

/// Parts "Welder, Larkfield: joined pipe all day" where the sentence begins.
fn sentence_apart(cell: &str) -> impl Iterator<Item = &str> {
    let cut = [": ", ". ", " - ", " – ", " — "]
        .iter()
        .filter_map(|mark| cell.split_once(mark))
        .find(|(name, rest)| {
            name.len() <= MAX_HEADER_LENGTH
                && name.contains(' ')
                && words::title_likeness(name) == TitleLikeness::Strong
                && !words::is_prose(name)
                && words::keys(name)
                    .last()
                    .is_some_and(|key| !has("st mt dr sr jr", key))
                && words::is_prose(rest)
                && words::keys(rest)
                    .iter()
                    .take(3)
                    .all(|key| !words::is_title_noun(key))
        });
    let (name, sentence) = cut.map_or((cell, None), |(name, rest)| (name, Some(rest)));
    std::iter::once(name).chain(sentence)
}

fn is_terms(text: &str) -> bool {
    words::keys(text)
        .iter()
        .all(|key| has(TERMS, key) || key.parse::<u8>().is_ok())
}

/// `text` without a trailing ", Full-time".
fn without_terms(text: &str) -> &str {
    text.rsplit_once(',')
        .filter(|(_, last)| is_terms(last))
        .map_or(text, |(rest, _)| rest)
}
