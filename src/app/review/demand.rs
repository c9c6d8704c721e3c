//! `skill_demand`: what the saved postings ask for.

use jobfit_base::{
    error::{Error, Result},
    text::{collapse_spaces, fold},
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::saved::{NO_POSTINGS, Sample, SavedJob, left_out};
#[cfg(doc)]
use crate::app::App;
use crate::{
    app::Review,
    domain::insight::{Market, SkillDemand},
    system::disk,
};

const DEFAULT_LIMIT: usize = 10;
const MAX_SKILL_CHARS: usize = 100;

/// The arguments of [`App::skill_demand`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GetSkillDemand {
    /// One skill, under any of its names. Default: those asked for most.
    pub skill: Option<String>,
    /// Only postings whose job title holds this text.
    pub title: Option<String>,
    /// Leave out the openings that were only scanned.
    pub tracked_only: Option<bool>,
    /// How many skills to list when none is named; 10 by default.
    pub limit: Option<usize>,
}

impl Review {
    pub async fn skill_demand(&self, request: GetSkillDemand) -> Result<SkillDemand> {
        let skill = request.skill.as_deref().map(collapse_spaces);
        let skill = skill.filter(|skill| !fold(skill).is_empty());
        if skill.as_deref().unwrap_or_default().chars().count() > MAX_SKILL_CHARS {
            let hint = format!("Name one skill, in {MAX_SKILL_CHARS} characters at most.");
            return Err(Error::invalid("the skill's name is too long", hint));
        }
        let sample = Sample::from_tracked_only(request.tracked_only.unwrap_or(false));
        let tracked = self.tracker.tracked(&self.tracker.schema()?).await?;
        let (jobs, unreadable) = self.saved_jobs(&tracked, sample).await?;
        let vocabulary = self.inputs.vocabulary()?;
        let title = fold(&request.title.unwrap_or_default());
        disk::blocking(move || {
            let has_title =
                |job: &&SavedJob| fold(job.role.as_deref().unwrap_or_default()).contains(&title);
            let postings = jobs.iter().filter(has_title).map(|job| &job.posting);
            let market = Market::new(postings, &vocabulary);
            let mut demand = match skill {
                Some(skill) => market.of(&skill),
                None => market.top(request.limit.unwrap_or(DEFAULT_LIMIT).max(1)),
            };
            if demand.sample_size == 0 {
                let why = if jobs.is_empty() {
                    NO_POSTINGS
                } else {
                    "no saved posting has such a title"
                };
                demand.warnings.push(why.to_owned());
            }
            demand.warnings.extend(left_out(unreadable));
            Ok(demand)
        })
        .await
    }
}
