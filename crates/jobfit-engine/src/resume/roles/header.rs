//! Finds the runs of rows that head a role.
//!
//! Every run of a few rows is scored as a header, and the best set of runs that do not overlap
//! wins. That settles whether a lone "Larkfield" belongs to the dates above it or to those below,
//! without a rule for each layout.

use std::{cmp::Ordering, ops::Range};

use super::parsed_row::{Certainty, EmployerName, ParsedRow};
use crate::resume::{
    period::{PeriodShape, WrittenPeriod},
    titles::TitleLikeness,
};

/// The most rows that one header takes, as in LinkedIn's export.
const MAX_ROWS: usize = 6;

// What each feature adds to the score of a header. A run of rows must score above 0 to count.
const DATE_RANGE: i32 = 80;
const SINGLE_DATE: i32 = 10;
const UNDATED: i32 = -45;
const SURE_TITLE: i32 = 40;
const LIKELY_TITLE: i32 = 22;
const GUESSED_TITLE: i32 = 16;
const SURE_EMPLOYER: i32 = 30;
const LIKELY_EMPLOYER: i32 = 20;
const GUESSED_EMPLOYER: i32 = 14;
/// A later row that gives only a place, a duration or a labelled detail.
const FACT_ROW: i32 = 5;
const UNUSED_ROW: i32 = -10;
const GAP_WITHIN: i32 = -12;
const BULLET_WITHIN: i32 = -10;
/// The first row is bold, or follows a blank line.
const SET_APART: i32 = 7;
/// The first row directly follows the text above, and a blank line separates it from the second.
const CLINGS_TO_PREVIOUS: i32 = -45;
/// It has no dates, but bullets follow it.
const HEADS_A_LIST: i32 = 7;
const SAME_LAYOUT: i32 = 15;

/// How a header is arranged.
#[derive(Clone, Copy, PartialEq)]
struct HeaderLayout {
    /// Whether the title's row comes before the row of the dates, is that row, or comes after it.
    title: Ordering,
    /// The same for the employer's row.
    employer: Ordering,
    employer_first: bool,
    shares_row: bool,
}

/// The rows that head one role. Each part comes with the index of its row.
#[derive(Clone, Debug)]
pub(super) struct RoleHeader<'a> {
    pub rows: Range<usize>,
    pub period: Option<(usize, WrittenPeriod)>,
    pub title: Option<(usize, &'a str)>,
    pub likeness: TitleLikeness,
    pub employer: Option<(usize, EmployerName<'a>)>,
}

/// The headers among `parsed_rows`, in order.
pub(super) fn find<'a>(parsed_rows: &[ParsedRow<'a>]) -> Vec<RoleHeader<'a>> {
    let first_try = best_set(parsed_rows, None);
    // People keep to one layout, and it is clearest at the top, where no earlier role competes for
    // rows.
    let is_clear = |header: &&RoleHeader<'a>| {
        header.likeness == TitleLikeness::Strong
            && header.employer.is_some_and(|(_, name)| {
                name.certainty >= Certainty::Plain
                    || name.beside_title && name.certainty == Certainty::Attached
            })
    };
    let mut clear = first_try.iter().filter(is_clear);
    match clear.find_map(RoleHeader::layout) {
        Some(layout) => best_set(parsed_rows, Some(layout)),
        None => first_try,
    }
}

/// The headers with the highest total score that do not overlap, by dynamic programming.
fn best_set<'a>(
    parsed_rows: &[ParsedRow<'a>],
    layout: Option<HeaderLayout>,
) -> Vec<RoleHeader<'a>> {
    // best[n] is the best score for the first n rows, with the header that ends there, if one does.
    let mut best: Vec<(i32, Option<RoleHeader<'a>>)> = vec![(0, None)];
    for end in 1..=parsed_rows.len() {
        let mut choice = (best[end - 1].0, None);
        let starts = (end.saturating_sub(MAX_ROWS)..end).rev();
        for start in starts.take_while(|&start| !parsed_rows[start].is_statement()) {
            let Some(header) = RoleHeader::assemble(parsed_rows, start..end, layout) else {
                continue;
            };
            let own = header.score(parsed_rows, layout);
            let score = best[start].0.saturating_add(own);
            if score > choice.0 {
                choice = (score, Some(header));
            }
        }
        best.push(choice);
    }
    let (mut headers, mut end) = (Vec::new(), parsed_rows.len());
    while end > 0 {
        let header = best[end].1.take();
        end = header.as_ref().map_or(end - 1, |header| header.rows.start);
        headers.extend(header);
    }
    headers.reverse();
    headers
}

impl<'a> RoleHeader<'a> {
    /// Reads `rows` as one header, if they can be one. `layout` is the one that the resume seems to
    /// use.
    fn assemble(
        parsed_rows: &[ParsedRow<'a>],
        rows: Range<usize>,
        layout: Option<HeaderLayout>,
    ) -> Option<Self> {
        let each = || rows.clone().map(|at| (at, &parsed_rows[at]));
        let mut periods = each().filter_map(|(at, parsed)| Some((at, parsed.period.clone()?)));
        let period = periods.next();
        if periods.next().is_some() {
            return None;
        }
        let employer_first = layout.is_some_and(|layout| layout.employer_first);
        let titles = || each().filter_map(|(at, parsed)| Some((at, parsed.title?)));
        let title = titles().max_by_key(|&(at, title)| {
            let place = if employer_first { at } else { rows.end - at };
            (title.likeness, place)
        });
        let title_row = title.map(|(at, _)| at);

        let mut names: Vec<(usize, EmployerName<'a>)> = Vec::new();
        for (at, parsed) in each() {
            // A bullet below a header describes the work, and does not name the employer.
            let is_item = parsed.row.bullet && at > rows.start && parsed.period.is_none();
            let usable = |name: &&EmployerName<'a>| {
                (!name.beside_title || title_row == Some(at))
                    && (!is_item || name.certainty == Certainty::Stated)
            };
            // Where employers stand above the dates, a bare name below them is a town.
            let is_below = layout.is_some_and(|layout| layout.employer == Ordering::Less)
                && period.as_ref().is_some_and(|(dates, _)| at > *dates);
            let is_town = is_below && title_row < Some(at) && employer_first;
            let usable = parsed.names.iter().filter(usable);
            let usable = usable.filter(|name| !(is_town && name.certainty <= Certainty::Plain));
            names.extend(usable.map(|name| (at, *name)));
            if let Some(other) = parsed.title.filter(|other| {
                title_row != Some(at)
                    && !is_item
                    && (period.is_some() || other.likeness < TitleLikeness::Strong)
            }) {
                let certainty = match other.likeness {
                    TitleLikeness::Strong => Certainty::Attached,
                    _ => Certainty::Plain,
                };
                let name = EmployerName {
                    text: other.cell,
                    certainty,
                    beside_title: false,
                };
                names.push((at, name));
            }
        }
        let shares_row = layout.is_some_and(|layout| layout.shares_row);
        let rank = |(_, name): &(usize, EmployerName<'a>)| match name.certainty {
            Certainty::Attached if shares_row && name.beside_title => (Certainty::Plain, true),
            certainty => (certainty, !name.beside_title),
        };
        let mut chosen = (0..names.len()).rev().max_by_key(|&at| rank(&names[at]));
        let mut guessed_title = None;
        if title.is_none()
            && let Some(best) = chosen
        {
            // No word marks a title, so the name that looks less like an employer is taken for it.
            let other = (0..names.len())
                .find(|&at| at != best && names[at].1.certainty >= Certainty::Plain);
            guessed_title = other;
            if let Some(other) = other.filter(|&other| {
                rank(&names[other]) == rank(&names[best])
                    && !employer_first
                    && !parsed_rows[names[best].0].has_place
            }) {
                (guessed_title, chosen) = (Some(best), Some(other));
            }
        }
        let employer = chosen.map(|at| names[at]);
        let is_cut = employer.is_some_and(|(_, name)| name.beside_title);
        let (title, likeness) = match title {
            Some((at, title)) => {
                let is_whole =
                    !is_cut && parsed_rows[at].names.iter().any(|name| name.beside_title);
                let text = if is_whole { title.cell } else { title.text };
                (Some((at, text)), title.likeness)
            }
            None => (
                guessed_title.map(|at| (names[at].0, names[at].1.text)),
                TitleLikeness::None,
            ),
        };
        let header = Self {
            rows,
            period,
            title,
            likeness,
            employer,
        };
        header.is_plausible(parsed_rows).then_some(header)
    }

    pub(super) fn has_range(&self) -> bool {
        let period = self.period.as_ref();
        period.is_some_and(|(_, period)| period.shape != PeriodShape::Single)
    }

    pub(super) fn certainty(&self) -> Option<Certainty> {
        self.employer.map(|(_, name)| name.certainty)
    }

    fn is_plausible(&self, parsed_rows: &[ParsedRow<'a>]) -> bool {
        let first = &parsed_rows[self.rows.start];
        let sure_title = self.likeness == TitleLikeness::Strong;
        let has_employer = self.certainty() > Some(Certainty::Doubtful);
        let has_stated_employer = self.certainty() == Some(Certainty::Stated);
        let dated_by_bullet = matches!(self.period, Some((at, _)) if parsed_rows[at].row.bullet);
        let continues_list = self.rows.start > 0
            && parsed_rows[self.rows.start - 1].row.bullet
            && !first.row.gap_before
            && !first.row.bold;
        let mut certainties = first.names.iter().map(|name| name.certainty);
        let is_named = first.title.map(|title| title.likeness) == Some(TitleLikeness::Strong)
            || certainties.any(|certainty| certainty >= Certainty::Marked);
        let is_labelled = first.row.text.contains(':') && is_named;
        if first.row.bullet
            && first.period.is_none()
            && !is_labelled
            && (continues_list || !is_named)
        {
            return false;
        }
        if first.row.bullet || dated_by_bullet {
            let is_sure = sure_title || self.certainty() >= Some(Certainty::Marked);
            return is_sure
                && (self.has_range()
                    || sure_title
                        && has_employer
                        && (first.row.bold || self.period.is_some() && self.rows.len() > 1));
        }
        match self.period {
            Some(_) if self.has_range() => self.title.is_some() || self.employer.is_some(),
            Some(_) => sure_title || has_employer && (self.title.is_some() || first.row.bold),
            None => {
                let is_listing =
                    |parsed: &ParsedRow<'a>| parsed.row.text.contains(": ") && !has_stated_employer;
                sure_title
                    && first.prose.is_none()
                    && !parsed_rows[self.rows.clone()].iter().any(is_listing)
            }
        }
    }

    fn layout(&self) -> Option<HeaderLayout> {
        let (dates, _) = self.period.as_ref()?;
        let ((title_row, title), (employer_row, employer)) = (self.title?, self.employer?);
        // Both are slices of the document's lines, so within a row the addresses give the order.
        Some(HeaderLayout {
            title: title_row.cmp(dates),
            employer: employer_row.cmp(dates),
            employer_first: (title_row, title.as_ptr()) > (employer_row, employer.text.as_ptr()),
            shares_row: title_row == employer_row,
        })
    }

    fn score(&self, parsed_rows: &[ParsedRow<'a>], layout: Option<HeaderLayout>) -> i32 {
        let mut score = match self.period {
            Some(_) if self.has_range() => DATE_RANGE,
            Some(_) => SINGLE_DATE,
            None => UNDATED,
        };
        score += match self.likeness {
            TitleLikeness::Strong => SURE_TITLE,
            TitleLikeness::Weak => LIKELY_TITLE,
            TitleLikeness::None => self.title.map_or(0, |_| GUESSED_TITLE),
        };
        score += match self.certainty() {
            Some(Certainty::Stated | Certainty::Marked) => SURE_EMPLOYER,
            Some(Certainty::Plain) => LIKELY_EMPLOYER,
            Some(Certainty::Attached) => GUESSED_EMPLOYER,
            Some(Certainty::Doubtful) | None => 0,
        };
        if layout.is_some()
            && self.layout() == layout
            && self.certainty() > Some(Certainty::Doubtful)
        {
            score += SAME_LAYOUT;
        }
        let top = &parsed_rows[self.rows.start];
        let (first, second) = (top.row, parsed_rows[self.rows.clone()].get(1));
        let next = parsed_rows.get(self.rows.end);
        if self.period.is_none() && next.is_some_and(|next| next.row.bullet) {
            score += HEADS_A_LIST;
        }
        let is_bare_name = top.title.is_none() && top.period.is_none() && !top.has_place;
        let is_set_apart = first.gap_before || first.bold || first.heading || self.rows.start == 0;
        if is_set_apart {
            score += SET_APART;
        } else if is_bare_name && second.is_some_and(|second| second.row.gap_before) {
            score += CLINGS_TO_PREVIOUS;
        }
        for at in self.rows.clone() {
            let (parsed, opens) = (&parsed_rows[at], at == self.rows.start);
            let row = parsed.row;
            let is_used = parsed.period.is_some()
                || self.title.is_some_and(|(title, _)| title == at)
                || self.employer.is_some_and(|(employer, name)| {
                    employer == at && name.certainty > Certainty::Doubtful
                });
            if !is_used {
                let is_fact =
                    !opens && (parsed.is_only_when_or_where() || parsed.is_labelled_detail());
                score += if is_fact { FACT_ROW } else { UNUSED_ROW };
            }
            if !opens {
                score +=
                    i32::from(row.gap_before) * GAP_WITHIN + i32::from(row.bullet) * BULLET_WITHIN;
            }
        }
        score
    }
}
