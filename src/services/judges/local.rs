//! The default judge: rules and a small fitted model, offline and the same each time.

use async_trait::async_trait;
use jobfit_base::{error::Result, text::fence};
use jobfit_engine::{
    fit::{Layer, Level, Side, Standing, red_flags},
    posting::{Posting, Seniority},
};

use super::{Case, Judge, Opinion};

/// Steps of level.
const WELL_ABOVE: f32 = 1.9;
const WELL_BELOW: f32 = 2.5;

const SAME_LEVEL: f32 = 1.0;

const SEASONED_YEARS: f32 = 6.0;
const VETERAN_YEARS: u32 = 3;

pub(crate) struct LocalJudge;

#[async_trait]
impl Judge for LocalJudge {
    fn name(&self) -> String {
        "local".to_owned()
    }

    fn check(&self) -> Result<String> {
        Ok("local; nothing leaves this machine".to_owned())
    }

    async fn judge(&self, case: &Case<'_>) -> Result<Opinion> {
        let (posting, standing) = (case.posting, case.standing);
        Ok(Opinion {
            domain: domain(posting, standing),
            scope: scope(posting, standing, Side::Seeking),
            red_flags: red_flags::find(posting),
        })
    }
}

pub(super) fn domain(posting: &Posting, standing: &Standing) -> Layer<Level> {
    let level = standing.domain();
    let job = match (standing.job_family, &posting.title) {
        (Some(family), _) => family.name().to_owned(),
        (None, Some(title)) => fence::quote(title),
        (None, None) => "the work described".to_owned(),
    };
    let nearest = standing.nearest.as_ref().map(|role| &role.title);
    let rationale = match (nearest, level) {
        (Some(role), Level::High) => {
            format!("The same line of work: {job}, as in the role {role}.")
        }
        (Some(role), Level::Medium) => {
            format!("Related work: the job is {job}, and the nearest role is {role}.")
        }
        (Some(role), Level::Low) => {
            format!("Another line of work: the job is {job}, and the nearest role is {role}.")
        }
        (None, _) => {
            format!("The job is {job}. The resume names no role, so its other lines were compared.")
        }
    };
    Layer::new(level, rationale)
}

pub(super) fn scope(posting: &Posting, standing: &Standing, side: Side) -> Layer<Level> {
    let levels = &standing.level;
    if levels.person.is_none() {
        let rationale = "The resume has no dated role to tell a level from.";
        return Layer::new(Level::Medium, rationale);
    }
    let listed = |parts: [_; 2]| parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let job = listed([
        posting.seniority.map(|level| level.label().to_owned()),
        posting.min_years.map(|years| format!("{years}+ years")),
    ]);
    let top_title = levels.top_title.as_ref();
    let career = |years| format!("about {years:.0} years of work");
    let person = listed([
        top_title.map(|(title, _)| title.clone()),
        standing.career_years.map(career),
    ]);
    let against = match job.as_str() {
        "" => format!("the job (no level stated) against the resume ({person})"),
        _ => format!("the job ({job}) against the resume ({person})"),
    };

    // A level in other work says little about this one, and a plain title says little about a
    // job's.
    let is_seasoned = standing.related_years >= SEASONED_YEARS;
    let has_been = |rank| top_title.is_some_and(|(_, level)| *level >= rank);
    let runs_a_function = has_been(Seniority::Director);
    let well_below = match posting.seniority {
        Some(Seniority::Intern) => is_seasoned,
        Some(Seniority::Entry) => is_seasoned && has_been(Seniority::Senior),
        _ => {
            is_seasoned && runs_a_function && !levels.titled_manager && levels.gap() <= -WELL_BELOW
        }
    };
    let wants_a_veteran =
        posting.seniority >= Some(Seniority::Senior) || posting.min_years >= Some(VETERAN_YEARS);
    let is_newcomer = standing.related_years == 0.0 && standing.domain() == Level::Low;
    let (level, finding) = match levels.gap() {
        _ if levels.job_manages && !levels.person_leads => (
            Level::Low,
            "A manager's job, and the resume shows no leading of people",
        ),
        gap if gap >= WELL_ABOVE => (Level::Low, "Well above the person's level"),
        _ if wants_a_veteran && is_newcomer => (
            Level::Low,
            "An experienced person's job, in work that the person has not done",
        ),
        gap if side == Side::Hiring && (well_below || gap < -SAME_LEVEL) => {
            (Level::High, "The job's level or higher")
        }
        _ if well_below => (Level::Low, "Well below the person's level"),
        gap if gap.abs() <= SAME_LEVEL => (Level::High, "The same level"),
        gap if gap > 0.0 => (Level::Medium, "A step up"),
        _ => (Level::Medium, "A step down"),
    };
    Layer::new(level, format!("{finding}: {against}."))
}
