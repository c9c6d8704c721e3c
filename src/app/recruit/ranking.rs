//! What a ranking holds.

use std::path::Path;

use jobfit_engine::{
    fit::{Assessment, Bucket, Layer, Level, Status},
    posting::Need,
};
use schemars::JsonSchema;
use serde::Serialize;

use super::JobRequirement;

/// People in order of how well their resumes show what one job asks for.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Ranking {
    /// What a ranking is for, and what it is not.
    pub notice: &'static str,
    /// The job's title.
    pub title: Option<String>,
    /// The day that years of experience are counted to.
    pub date: String,
    /// Who judged line of work and level.
    pub judge: String,
    /// Whether identities are left out.
    pub blind: bool,
    /// How many resumes could be read.
    pub total: usize,
    /// How many of them were judged in full: all of a folder, or a pool's shortlist.
    pub judged: usize,
    /// A language model's account of the ranking, if one judged.
    pub summary: Option<String>,
    /// Each candidate's `requirements` are in this order.
    pub requirements: Vec<JobRequirement>,
    /// Best first.
    pub candidates: Vec<RankedCandidate>,
    /// Set aside for a person to read. They have no score.
    pub unreadable: Vec<UnreadableResume>,
    /// What bears on the whole ranking.
    pub warnings: Vec<String>,
}

/// One person's resume against the job.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RankedCandidate {
    /// The file, or the label in a blind ranking.
    pub source: String,
    /// From 1. Equal scores are in an order that has nothing to do with names.
    pub rank: usize,
    /// From 0 to 100.
    pub score: f64,
    /// The band that the score lies in.
    pub bucket: Bucket,
    /// Stands for the person in a blind ranking, and is the same in an open one.
    pub label: String,
    /// As the resume gives it; never in a blind ranking.
    pub name: Option<String>,
    /// The finding that matters most.
    pub deciding_reason: String,
    /// Each requirement, with the resume's words for it.
    pub requirements: Vec<Assessment>,
    /// Positions in `requirements`, from 0, that a person should check; the most useful first.
    pub doubtful: Vec<usize>,
    /// Whether the job is the person's line of work.
    pub domain_match: Layer<Level>,
    /// Whether the person has reached the job's level.
    pub scope_match: Layer<Level>,
    /// What to ask them.
    pub questions: Vec<String>,
    /// Hidden text and duplicates. They do not change the score.
    pub flags: Vec<String>,
    /// Experience beyond what is asked, and what could not be read.
    pub notes: Vec<String>,
}

/// A resume that has no score.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct UnreadableResume {
    /// The file, or a label in a blind ranking.
    pub source: String,
    /// Why, and what to do.
    pub error: String,
}

impl Ranking {
    pub(crate) const NOTICE: &str = "This ranking supports a person's decision and does not make \
                                     it. It measures what each resume shows, not what each person \
                                     can do, and it can misread. Read the resumes before you turn \
                                     anyone down.";
}

impl RankedCandidate {
    /// What to call the person.
    pub(crate) fn heading(&self) -> &str {
        self.name.as_deref().unwrap_or_else(|| self.file_name())
    }

    pub(crate) fn file_name(&self) -> &str {
        let name = Path::new(&self.source).file_name();
        name.and_then(|name| name.to_str()).unwrap_or(&self.source)
    }

    /// "3 of 5": how many are met of the items with this need that a resume can show.
    pub(crate) fn met(&self, need: Need) -> (usize, usize) {
        let is_judged = |row: &&Assessment| row.need == need && row.status != Status::Unknown;
        let judged = self.requirements.iter().filter(is_judged);
        let met = judged.clone().filter(|row| row.status == Status::Met);
        (met.count(), judged.count())
    }
}
