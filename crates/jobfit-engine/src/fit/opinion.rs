//! A judge's opinion, and the one that jobfit's own models give.

use jobfit_base::text::fence;

use super::{Layer, Level, RedFlag, Side, Standing, red_flags};
use crate::posting::{Posting, Seniority};

/// The scope is low from this chance that the job is well above the person.
const WELL_ABOVE_FROM: f32 = 0.4;
/// A job well below the person is one that they could still do, so it takes a higher chance.
const WELL_BELOW_FROM: f32 = 0.75;
/// The scope is high while the job is expected to lie within this many steps of the person, on the
/// scale from -2 for well below to 2 for well above.
const SAME_WITHIN: f32 = 1.0;
/// From this chance that the work is another, the person's level in their own says nothing.
const NEWCOMER_FROM: f32 = 0.8;
/// A job that asks for this many years is for someone who has done the work.
const VETERAN_YEARS: u32 = 3;

/// What a judge finds: layers 2, 3 and 5 of the rubric. The bucket is never a judge's to set.
#[derive(Clone, Debug, PartialEq)]
pub struct Opinion {
    /// Whether the line of work is the person's.
    pub domain: Layer<Level>,
    /// Whether the level is the person's.
    pub scope: Layer<Level>,
    /// At most one of each kind.
    pub red_flags: Vec<RedFlag>,
}

impl Opinion {
    /// The local judge's opinion, which needs no network and is the same each time.
    pub fn local(posting: &Posting, standing: &Standing) -> Self {
        Self {
            domain: standing.domain_match(posting),
            scope: standing.scope_match(posting),
            red_flags: red_flags::find(posting),
        }
    }
}

impl Standing {
    pub fn domain_match(&self, posting: &Posting) -> Layer<Level> {
        let level = self.domain();
        let job = match (self.job_family, &posting.title) {
            (Some(family), _) => family.name().to_owned(),
            (None, Some(title)) => fence::quote(title),
            (None, None) => "the work described".to_owned(),
        };
        let rationale = match (&self.nearest, level) {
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
                format!(
                    "The job is {job}. The resume names no role, so its other lines were compared."
                )
            }
        };
        Layer::new(level, rationale)
    }

    pub fn scope_match(&self, posting: &Posting) -> Layer<Level> {
        let levels = &self.level;
        if !levels.is_known {
            let rationale = "The resume has no dated role to tell a level from.";
            return Layer::new(Level::Medium, rationale);
        }
        let chances = levels.chances();
        let steps = 2.0 * (chances.well_above - chances.well_below) + chances.above - chances.below;
        let (level, finding) = match () {
            () if levels.job_manages && !levels.person_leads => (
                Level::Low,
                "A manager's job, and the resume shows no leading of people",
            ),
            () if chances.well_above >= WELL_ABOVE_FROM => {
                (Level::Low, "Well above the person's level")
            }
            () if self.is_out_of_depth(posting) => (
                Level::Low,
                "No beginner's job, in work that the person has not done",
            ),
            () if chances.well_below >= WELL_BELOW_FROM => {
                (Level::Low, "Well below the person's level")
            }
            () if steps > SAME_WITHIN => (Level::Medium, "A step up"),
            () if steps < -SAME_WITHIN => (Level::Medium, "A step down"),
            () if levels.side == Side::Hiring => (Level::High, "The job's level or higher"),
            () => (Level::High, "The same level"),
        };
        Layer::new(
            level,
            format!("{finding}: {}.", self.levels_compared(posting)),
        )
    }

    /// Whether the job needs a level that the person has reached only in other work.
    fn is_out_of_depth(&self, posting: &Posting) -> bool {
        let wants_a_veteran = posting.seniority >= Some(Seniority::Senior)
            || posting.min_years >= Some(VETERAN_YEARS);
        let takes_beginners = posting
            .seniority
            .is_some_and(|level| level <= Seniority::Entry);
        let is_far_off = self.work().other >= NEWCOMER_FROM && !takes_beginners;
        self.related_years == 0.0 && self.domain() == Level::Low && (wants_a_veteran || is_far_off)
    }

    fn levels_compared(&self, posting: &Posting) -> String {
        let listed = |parts: [_; 2]| parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let job = listed([
            posting.seniority.map(|level| level.label().to_owned()),
            posting.min_years.map(|years| format!("{years}+ years")),
        ]);
        let career = |years| format!("about {years:.0} years of work");
        let person = listed([
            self.level
                .top_title
                .as_ref()
                .map(|(title, _)| title.clone()),
            self.career_years.map(career),
        ]);
        match job.as_str() {
            "" => format!("the job (no level stated) against the resume ({person})"),
            _ => format!("the job ({job}) against the resume ({person})"),
        }
    }
}
