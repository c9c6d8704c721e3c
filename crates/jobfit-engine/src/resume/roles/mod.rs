//! Roles: who employed the person, as what, when, and what they did.

mod header;
mod reading;
mod split;

use header::Header;
use reading::{Certainty, Reading};

use super::{
    ChunkKind, Passage, Role, SectionKind, contact, education,
    outline::Row,
    words::{self, TitleLikeness},
};

/// How many rows of blurb may stand between an employer's name and the first title there.
const MAX_BLURB_ROWS: usize = 3;

/// The roles of a section and its passages, whose `role` counts from the first of these roles.
#[derive(Debug, Default)]
pub(super) struct Roles {
    pub roles: Vec<Role>,
    pub passages: Vec<Passage>,
}

/// An employer named once above one or more titles.
struct Umbrella<'a> {
    employer: &'a str,
    /// The header, if its dates are those of the whole time there.
    header: Option<Header<'a>>,
}

impl Umbrella<'_> {
    /// Whether the role under `header` began before the time with this employer did, and so was
    /// elsewhere.
    fn began_after(&self, header: &Header<'_>) -> bool {
        let year = |header: &Header<'_>| header.period.as_ref()?.1.start?.year();
        self.header
            .as_ref()
            .and_then(year)
            .zip(year(header))
            .is_some_and(|(own, other)| other < own)
            && header.employer.is_some()
    }
}

/// The row where work history begins in a section of another kind: one under no heading or an
/// unknown one, or one that a sidebar cut in two.
pub(super) fn stray_start(rows: &[Row<'_>], section: SectionKind) -> Option<usize> {
    let own_rows = match section {
        SectionKind::Header => usize::from(
            rows.first()
                .is_some_and(|row| contact::name(row.text).is_some()),
        ),
        SectionKind::Education => rows
            .iter()
            .rposition(|row| education::names_a_degree(row.text))
            .map_or(0, |at| at + 1),
        _ => 0,
    };
    let rows = &rows[own_rows..];
    let readings = Reading::all(rows);
    let is_work = |header: &Header<'_>| {
        let rows = &rows[header.rows.clone()];
        let is_described = readings
            .get(header.rows.end)
            .is_some_and(|next| next.prose.is_some() || next.row.bullet);
        let is_expected = match section {
            SectionKind::Header
            | SectionKind::Summary
            | SectionKind::Skills
            | SectionKind::Other => true,
            SectionKind::Education => {
                is_described && !rows.iter().any(|row| words::is_school(row.text))
            }
            _ => is_described && header.employer.is_some(),
        };
        let is_membership = header
            .title
            .is_some_and(|(_, title)| words::mentions(title, "member scholar fellow"))
            && !is_described;
        let is_study = rows
            .iter()
            .any(|row| education::names_a_qualification(row.text));
        let is_named = header.likeness == TitleLikeness::Strong
            || header.title.is_some() && is_described && section == SectionKind::Header;
        header.has_range() && is_named && is_expected && !is_study && !is_membership
    };
    let header = header::find(&readings).into_iter().find(is_work)?;
    // The interrupted section's last item is no employer if the title has one beside it.
    let names_both = |&(row, _): &(usize, &str)| {
        row > header.rows.start && readings[row].names.iter().any(|name| name.beside_title)
    };
    let first = &readings[header.rows.start];
    let is_item =
        first.period.is_none() && !first.row.bold && header.certainty() <= Some(Certainty::Plain);
    Some(
        own_rows
            + header.rows.start
            + usize::from(is_item && header.title.as_ref().is_some_and(names_both)),
    )
}

pub(super) fn read(rows: &[Row<'_>], section: SectionKind) -> Roles {
    let readings = Reading::all(rows);
    let mut headers = header::find(&readings);
    if section == SectionKind::Projects {
        headers.retain(|header| header.period.is_some());
    }
    let mut found = Roles::default();
    let (mut umbrella, mut role, mut done) = (None, None, 0);
    for (at, header) in headers.iter().enumerate() {
        let mut body = &readings[done..header.rows.start];
        if lacks_employer(header)
            && let Some((row, employer)) = employer_above(body)
        {
            found.add_body(&body[..row], role);
            (body, role, umbrella) = (
                &body[row..],
                None,
                Some(Umbrella {
                    employer,
                    header: None,
                }),
            );
        }
        found.add_body(body, role);
        done = header.rows.end;

        let next = headers.get(at + 1);
        let has_titles_below = header.likeness < TitleLikeness::Strong
            && next.is_some_and(|next| lacks_employer(next) && next.title.is_some());
        let is_study = header.likeness < TitleLikeness::Strong
            && rows[header.rows.clone()]
                .iter()
                .any(|row| education::names_a_degree(row.text));
        let is_project =
            section == SectionKind::Projects && header.likeness < TitleLikeness::Strong;
        role = None;
        match header.employer {
            _ if is_study || is_project => found.add_body(&readings[header.rows.clone()], None),
            Some((_, name)) if has_titles_below && header.title.is_none() => {
                found.add_body(&readings[header.rows.clone()], None);
                umbrella = Some(Umbrella {
                    employer: name.text,
                    header: Some(header.clone()),
                });
            }
            _ => {
                role = Some(found.roles.len());
                found
                    .roles
                    .push(new_role(header, &readings, &mut umbrella, section));
                found.add_header(header, &readings);
            }
        }
    }
    found.add_body(&readings[done..], role);
    found
}

fn lacks_employer(header: &Header<'_>) -> bool {
    header.certainty() <= Some(Certainty::Attached)
}

/// The employer's own row at the end of `body`, above a line or two about it.
fn employer_above<'a>(body: &[Reading<'a>]) -> Option<(usize, &'a str)> {
    let tail = body
        .iter()
        .enumerate()
        .rev()
        .take(MAX_BLURB_ROWS + 1)
        .take_while(|(_, reading)| !reading.row.bullet);
    tail.filter(|(_, reading)| reading.prose.is_none() && reading.title.is_none())
        .find_map(|(at, reading)| {
            let name = reading.names.iter().max_by_key(|name| name.certainty)?;
            let stands_out = reading.has_place
                || reading.row.bold
                || reading.row.heading
                || at == 0 && reading.row.gap_before;
            (name.certainty > Certainty::Plain || name.certainty == Certainty::Plain && stands_out)
                .then_some((at, name.text))
        })
}

fn new_role<'a>(
    header: &Header<'a>,
    readings: &[Reading<'a>],
    umbrella: &mut Option<Umbrella<'a>>,
    section: SectionKind,
) -> Role {
    let mut title = header.title.map(|(_, title)| title);
    let mut employer = header.employer.map(|(_, name)| name.text);
    let mut period = header.period.as_ref();
    let is_independent =
        title.is_some_and(|title| words::mentions(title, "freelance freelancer self independent"));
    if umbrella
        .as_ref()
        .is_some_and(|above| above.began_after(header))
    {
        *umbrella = None;
    }
    let is_only_name = title.is_none()
        && header.certainty() == Some(Certainty::Plain)
        && umbrella.is_some()
        && !readings[header.rows.start].has_place;
    if let Some(above) = umbrella
        .as_ref()
        .filter(|_| (lacks_employer(header) || is_only_name) && !is_independent)
    {
        let whole_cell = header
            .title
            .and_then(|(row, _)| readings[row].title)
            .map(|title| title.cell);
        title = whole_cell.or(title).or(employer.filter(|_| is_only_name));
        employer = Some(above.employer);
        period = period.or(above
            .header
            .as_ref()
            .and_then(|header| header.period.as_ref()));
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
        *umbrella = header.employer.filter(is_above_title).map(|(row, name)| {
            let dates_the_employer = header
                .period
                .as_ref()
                .is_some_and(|(dates, _)| *dates == row);
            Umbrella {
                employer: name.text,
                header: dates_the_employer.then(|| header.clone()),
            }
        });
    }
    role
}

impl Roles {
    /// Adds the rows of the last role's header, its title's row first.
    fn add_header(&mut self, header: &Header<'_>, readings: &[Reading<'_>]) {
        let role = Some(self.roles.len() - 1);
        let mut rows: Vec<usize> = header.rows.clone().collect();
        rows.sort_by_key(|&at| header.title.is_none_or(|(title, _)| title != at));
        for at in rows {
            let reading = &readings[at];
            let text = reading.row.text;
            let lead = reading
                .prose
                .map_or(text, |prose| text[..words::offset(text, prose)].trim_end());
            let lead = reading
                .title
                .map(|title| title.cell)
                .filter(|title| !lead.contains(title))
                .unwrap_or(lead);
            let is_named = header.title.is_some_and(|(row, _)| row == at)
                || header.employer.is_some_and(|(row, _)| row == at);
            if is_named {
                self.passages
                    .push(Passage::new(lead, ChunkKind::RoleHeader, role));
            } else if reading.prose.is_none() && !reading.is_bare_fact() {
                self.passages
                    .push(Passage::new(text, ChunkKind::Statement, role));
            }
        }
        for prose in readings[header.rows.clone()]
            .iter()
            .filter_map(|reading| reading.prose)
        {
            self.add_statement(prose, role);
        }
    }

    fn add_body(&mut self, body: &[Reading<'_>], role: Option<usize>) {
        for reading in body
            .iter()
            .filter(|reading| reading.row.bullet || !reading.is_bare_fact())
        {
            self.add_statement(reading.row.text, role);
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
