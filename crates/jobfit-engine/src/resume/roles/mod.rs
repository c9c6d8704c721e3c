//! Roles: who employed the person, as what, when, and what they did.

mod header;
mod parsed_row;
mod split;

use header::RoleHeader;
use parsed_row::{Certainty, ParsedRow};

use super::{ChunkKind, Passage, Role, SectionKind, education, outline::OutlineRow, person_name};
use crate::{
    language::{Tokens, word_list},
    resume::{
        slices::offset,
        titles::{TitleLikeness, is_school},
    },
};

/// How many rows that describe an employer may stand between its name and the first title there.
const MAX_BLURB_ROWS: usize = 3;

/// The roles of a section and its passages, whose `role` counts from the first of these roles.
#[derive(Debug, Default)]
pub(super) struct Roles {
    pub roles: Vec<Role>,
    pub passages: Vec<Passage>,
}

/// An employer named once above one or more titles.
struct SharedEmployer<'a> {
    employer: &'a str,
    /// The header, if its dates are those of the whole time there.
    header: Option<RoleHeader<'a>>,
}

impl SharedEmployer<'_> {
    /// Whether the role under `header` began before the time with this employer did, and so was
    /// elsewhere.
    fn began_after(&self, header: &RoleHeader<'_>) -> bool {
        let year = |header: &RoleHeader<'_>| header.period.as_ref()?.1.start?.year();
        let years = self.header.as_ref().and_then(year).zip(year(header));
        years.is_some_and(|(own, other)| other < own) && header.employer.is_some()
    }
}

/// The row where a work history begins inside a section of another kind. This happens when it has
/// no heading or an unknown one, or when a sidebar cut it in two.
pub(super) fn unheaded_history_start(
    rows: &[OutlineRow<'_>],
    section: SectionKind,
) -> Option<usize> {
    let own_rows = match section {
        SectionKind::Header => usize::from(
            rows.first()
                .is_some_and(|row| person_name::read(row.text).is_some()),
        ),
        SectionKind::Education => rows
            .iter()
            .rposition(|row| education::names_a_degree(row.text))
            .map_or(0, |at| at + 1),
        _ => 0,
    };
    let rows = &rows[own_rows..];
    let parsed_rows = ParsedRow::all(rows);
    let is_work = |header: &RoleHeader<'_>| {
        let rows = &rows[header.rows.clone()];
        let is_described = parsed_rows
            .get(header.rows.end)
            .is_some_and(|next| next.prose.is_some() || next.row.bullet);
        let is_expected = match section {
            SectionKind::Header
            | SectionKind::Summary
            | SectionKind::Skills
            | SectionKind::Other => true,
            SectionKind::Education => is_described && !rows.iter().any(|row| is_school(row.text)),
            _ => is_described && header.employer.is_some(),
        };
        let is_membership = header
            .title
            .is_some_and(|(_, title)| Tokens::new(title).has(["member", "scholar", "fellow"]))
            && !is_described;
        let is_study = rows
            .iter()
            .any(|row| education::names_a_qualification(row.text));
        let is_named = header.likeness == TitleLikeness::Strong
            || header.title.is_some() && is_described && section == SectionKind::Header;
        header.has_range() && is_named && is_expected && !is_study && !is_membership
    };
    let header = header::find(&parsed_rows).into_iter().find(is_work)?;
    // The header's first row may really be the last item of the section above. It is left there if
    // the title's own row names an employer.
    let names_both = |&(row, _): &(usize, &str)| {
        row > header.rows.start && parsed_rows[row].names.iter().any(|name| name.beside_title)
    };
    let first = &parsed_rows[header.rows.start];
    let is_item =
        first.period.is_none() && !first.row.bold && header.certainty() <= Some(Certainty::Plain);
    let leaves_first = is_item && header.title.as_ref().is_some_and(names_both);
    Some(own_rows + header.rows.start + usize::from(leaves_first))
}

pub(super) fn read(rows: &[OutlineRow<'_>], section: SectionKind) -> Roles {
    let parsed_rows = ParsedRow::all(rows);
    let mut headers = header::find(&parsed_rows);
    if section == SectionKind::Projects {
        headers.retain(|header| header.period.is_some());
    }
    let mut found = Roles::default();
    let (mut shared, mut role, mut done) = (None, None, 0);
    for (at, header) in headers.iter().enumerate() {
        let mut body = &parsed_rows[done..header.rows.start];
        if lacks_employer(header)
            && let Some((row, employer)) = employer_above(body)
        {
            found.add_body(&body[..row], role);
            (body, role) = (&body[row..], None);
            shared = Some(SharedEmployer {
                employer,
                header: None,
            });
        }
        found.add_body(body, role);
        done = header.rows.end;

        let next = headers.get(at + 1);
        let is_unsure = header.likeness < TitleLikeness::Strong;
        let has_titles_below =
            is_unsure && next.is_some_and(|next| lacks_employer(next) && next.title.is_some());
        let mut texts = rows[header.rows.clone()].iter().map(|row| row.text);
        let is_study = is_unsure && texts.any(education::names_a_degree);
        let is_project = is_unsure && section == SectionKind::Projects;
        role = None;
        match header.employer {
            _ if is_study || is_project => found.add_body(&parsed_rows[header.rows.clone()], None),
            Some((_, name)) if has_titles_below && header.title.is_none() => {
                found.add_body(&parsed_rows[header.rows.clone()], None);
                shared = Some(SharedEmployer {
                    employer: name.text,
                    header: Some(header.clone()),
                });
            }
            _ => {
                role = Some(found.roles.len());
                let read = new_role(header, &parsed_rows, &mut shared, section);
                found.roles.push(read);
                found.add_header(header, &parsed_rows);
            }
        }
    }
    found.add_body(&parsed_rows[done..], role);
    found
}

fn lacks_employer(header: &RoleHeader<'_>) -> bool {
    header.certainty() <= Some(Certainty::Attached)
}

/// The row near the end of `body` that names only an employer, and that name. A few rows that
/// describe the employer may follow it.
fn employer_above<'a>(body: &[ParsedRow<'a>]) -> Option<(usize, &'a str)> {
    let tail = body.iter().enumerate().rev().take(MAX_BLURB_ROWS + 1);
    let tail = tail.take_while(|(_, parsed)| !parsed.row.bullet);
    tail.filter(|(_, parsed)| parsed.prose.is_none() && parsed.title.is_none())
        .find_map(|(at, parsed)| {
            let name = parsed.names.iter().max_by_key(|name| name.certainty)?;
            let stands_out = parsed.has_place
                || parsed.row.bold
                || parsed.row.heading
                || at == 0 && parsed.row.gap_before;
            (name.certainty > Certainty::Plain || name.certainty == Certainty::Plain && stands_out)
                .then_some((at, name.text))
        })
}

fn new_role<'a>(
    header: &RoleHeader<'a>,
    parsed_rows: &[ParsedRow<'a>],
    shared: &mut Option<SharedEmployer<'a>>,
    section: SectionKind,
) -> Role {
    let mut title = header.title.map(|(_, title)| title);
    let mut employer = header.employer.map(|(_, name)| name.text);
    let mut period = header.period.as_ref();
    let is_independent =
        title.is_some_and(|title| word_list!("resume_roles.independent").occurs_in(title));
    shared.take_if(|above| above.began_after(header));
    let is_only_name = title.is_none()
        && header.certainty() == Some(Certainty::Plain)
        && shared.is_some()
        && !parsed_rows[header.rows.start].has_place;
    if let Some(above) = shared.as_ref()
        && (lacks_employer(header) || is_only_name)
        && !is_independent
    {
        let own = header.title.and_then(|(row, _)| parsed_rows[row].title);
        let whole_cell = own.map(|title| title.cell);
        title = whole_cell.or(title).or(employer.filter(|_| is_only_name));
        employer = Some(above.employer);
        period = period.or_else(|| above.header.as_ref()?.period.as_ref());
    }
    let role = Role {
        employer: employer.map(str::to_owned),
        title: title.map(str::to_owned),
        start: period.and_then(|(_, period)| period.start),
        end: period.and_then(|(_, period)| period.end),
        bullets: Vec::new(),
        section,
    };
    if !lacks_employer(header) && !is_only_name {
        let is_above_title =
            |(row, _): &(usize, _)| header.title.is_some_and(|(title_row, _)| *row < title_row);
        *shared = header.employer.filter(is_above_title).map(|(row, name)| {
            let dates_the_employer = matches!(header.period, Some((dates, _)) if dates == row);
            SharedEmployer {
                employer: name.text,
                header: dates_the_employer.then(|| header.clone()),
            }
        });
    }
    role
}

impl Roles {
    /// Adds the rows of the last role's header, its title's row first.
    fn add_header(&mut self, header: &RoleHeader<'_>, parsed_rows: &[ParsedRow<'_>]) {
        let role = Some(self.roles.len() - 1);
        let mut rows: Vec<usize> = header.rows.clone().collect();
        rows.sort_by_key(|&at| header.title.is_none_or(|(title, _)| title != at));
        for at in rows {
            let parsed = &parsed_rows[at];
            let text = parsed.row.text;
            let lead = parsed
                .prose
                .map_or(text, |prose| text[..offset(text, prose)].trim_end());
            let cell = parsed.title.map(|title| title.cell);
            let lead = cell.filter(|cell| !lead.contains(cell)).unwrap_or(lead);
            let is_named = header.title.is_some_and(|(row, _)| row == at)
                || header.employer.is_some_and(|(row, _)| row == at);
            if is_named {
                self.passages
                    .push(Passage::new(lead, ChunkKind::RoleHeader, role));
            } else if parsed.prose.is_none() && !parsed.is_only_when_or_where() {
                self.passages
                    .push(Passage::new(text, ChunkKind::Statement, role));
            }
        }
        let own_rows = &parsed_rows[header.rows.clone()];
        for prose in own_rows.iter().filter_map(|parsed| parsed.prose) {
            self.add_statement(prose, role);
        }
    }

    fn add_body(&mut self, body: &[ParsedRow<'_>], role: Option<usize>) {
        for parsed in body {
            if parsed.row.bullet || !parsed.is_only_when_or_where() {
                self.add_statement(parsed.row.text, role);
            }
        }
    }

    fn add_statement(&mut self, text: &str, role: Option<usize>) {
        if !super::lists::is_content(text) {
            return;
        }
        if let Some(role) = role {
            self.roles[role].bullets.push(text.to_owned());
        }
        self.passages
            .push(Passage::new(text, super::lists::kind_in_role(text), role));
    }
}
