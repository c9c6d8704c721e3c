//! Which missing skills cost the most jobs that are otherwise within reach.

use std::{cmp::Reverse, collections::BTreeMap};

use jobfit_engine::{
    fit::{Bucket, Level, Verdict},
    posting::Need,
};
use schemars::JsonSchema;
use serde::Serialize;

const MAX_JOBS_SHOWN: usize = 5;

/// The skills that saved postings require and the resume does not show.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SkillGaps {
    /// The resume that was judged. Null if there was no posting to judge.
    pub resume_id: Option<String>,
    /// How many saved postings were judged.
    pub postings: usize,
    /// How many of them are left out, because they are blocked or in another line of work.
    pub out_of_reach: usize,
    /// How many skills are missing in all.
    pub total: usize,
    /// The one that would make the most Good Fits first.
    pub skills: Vec<SkillGap>,
    /// What could not be judged.
    pub warnings: Vec<String>,
}

/// What one missing skill costs.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SkillGap {
    /// Its usual name.
    pub skill: String,
    /// How many verdicts would be in a better bucket if the resume showed this skill and nothing else changed.
    pub would_raise: usize,
    /// How many of those would become a Good or Strong Fit.
    pub would_make_good: usize,
    /// How many postings require it.
    pub required_by: usize,
    /// How many more only prefer it.
    pub preferred_by: usize,
    /// The best of the jobs that it would raise.
    pub jobs: Vec<RaisedJob>,
}

/// A verdict that one more skill would raise.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RaisedJob {
    /// Null for an opening that was scanned and is not tracked.
    pub job_id: Option<String>,
    /// The employer.
    pub company: Option<String>,
    /// The job title.
    pub role: Option<String>,
    /// Its bucket today.
    pub from: Bucket,
    /// Its bucket with the skill.
    pub to: Bucket,
}

/// Adds up what each missing skill does to each verdict.
#[derive(Default)]
pub(crate) struct GapTally {
    postings: usize,
    out_of_reach: usize,
    skills: BTreeMap<String, SkillGap>,
}

impl GapTally {
    /// Counts a posting, and returns whether its gaps should be added. They should not be if it has
    /// a blocker or is in another line of work, since no single skill changes that.
    pub fn admit(&mut self, verdict: &Verdict) -> bool {
        let within_reach =
            verdict.blockers.is_empty() && verdict.domain_match.category != Level::Low;
        self.postings += 1;
        self.out_of_reach += usize::from(!within_reach);
        within_reach
    }

    /// Counts one posting that asks for the missing `skill`. `job` gives the posting's bucket
    /// without the skill and with it.
    pub fn add(&mut self, skill: &str, need: Need, job: RaisedJob) {
        let gap = self.skills.entry(skill.to_owned()).or_default();
        match need {
            Need::Required => gap.required_by += 1,
            Need::Preferred => gap.preferred_by += 1,
        }
        if job.to > job.from {
            gap.would_raise += 1;
            gap.would_make_good +=
                usize::from(job.from < Bucket::GoodFit && job.to >= Bucket::GoodFit);
            let at = gap.jobs.partition_point(|earlier| earlier.to >= job.to);
            gap.jobs.insert(at, job);
            gap.jobs.truncate(MAX_JOBS_SHOWN);
        }
    }

    pub fn finish(self, limit: usize) -> SkillGaps {
        let named = |(skill, gap)| SkillGap { skill, ..gap };
        let mut skills: Vec<_> = self.skills.into_iter().map(named).collect();
        skills.retain(|gap| gap.required_by > 0);
        skills.sort_by_key(|gap| {
            let demand = (gap.required_by, gap.preferred_by);
            Reverse((gap.would_make_good, gap.would_raise, demand))
        });
        let total = skills.len();
        skills.truncate(limit);
        SkillGaps {
            postings: self.postings,
            out_of_reach: self.out_of_reach,
            total,
            skills,
            ..SkillGaps::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Bucket::*, *};

    #[test]
    fn one_good_job_outweighs_several_that_stay_poor() {
        let mut tally = GapTally::default();
        for (skill, need, from, to) in [
            ("Ada", Need::Required, NotAFit, WeakFit),
            ("Ada", Need::Required, WeakFit, PossibleFit),
            ("Ada", Need::Required, NotAFit, NotAFit),
            ("Rust", Need::Required, PossibleFit, StrongFit),
            ("Zig", Need::Preferred, GoodFit, GoodFit),
        ] {
            let job = RaisedJob {
                job_id: None,
                company: None,
                role: None,
                from,
                to,
            };
            tally.add(skill, need, job);
        }
        let skills = tally.finish(10).skills;
        let counts: Vec<_> = skills
            .iter()
            .map(|gap| (&*gap.skill, gap.would_raise, gap.required_by))
            .collect();
        assert_eq!(counts, [("Rust", 1, 1), ("Ada", 2, 3)]);
        assert_eq!(skills[1].jobs[0].to, PossibleFit);
    }
}
