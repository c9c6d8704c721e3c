//! What a report says, whatever its format.

use jobfit_base::text::{collapse_spaces, count};
use jobfit_engine::{
    fit::{Assessment, Bucket, Status},
    posting::Need,
};

use crate::app::{JobRequirement, RankedCandidate, Ranking};

pub(super) const BLIND_NOTE: &str = "This report is blind. Labels stand for names and files, and the quotes are reworded where \
     they gave a name, contact details, an age or a gender. Employers and schools are still named.";
pub(super) const SET_ASIDE_NOTE: &str =
    "These could not be judged. They have no score, and a person should read them.";
pub(super) const FOR_EVERYONE_NOTE: &str = "A resume cannot show these, so they are in no score.";

/// A requirement that a resume can show, and so a column of the grid.
pub(super) struct RequirementColumn<'a> {
    /// R1, R2 for required items and P1, P2 for preferred ones.
    pub code: String,
    pub requirement: &'a JobRequirement,
    /// Its index in each candidate's `requirements`.
    position: usize,
    /// How many candidates meet it.
    pub met: usize,
}

impl RequirementColumn<'_> {
    pub fn of<'a>(&self, candidate: &'a RankedCandidate) -> &'a Assessment {
        &candidate.requirements[self.position]
    }
}

/// One of a person's strengths or gaps.
pub(super) struct Finding<'a> {
    pub code: &'a str,
    pub row: &'a Assessment,
    /// The best quote, with the role that it is from.
    pub quote: Option<(String, Option<String>)>,
}

pub(super) struct ReportOutline<'a> {
    pub ranking: &'a Ranking,
    pub columns: Vec<RequirementColumn<'a>>,
    /// The requirements that only an interview can settle.
    pub for_everyone: Vec<&'a JobRequirement>,
}

impl<'a> ReportOutline<'a> {
    pub fn of(ranking: &'a Ranking) -> Self {
        let with = |position: usize, status| {
            ranking
                .candidates
                .iter()
                .filter(|candidate| candidate.requirements[position].status == status)
                .count()
        };
        let (judged, others): (Vec<_>, Vec<_>) = (ranking.requirements.iter().enumerate())
            .partition(|&(position, _)| {
                with(position, Status::Unknown) < ranking.candidates.len().max(1)
            });
        let mut columns = Vec::new();
        for (letter, need) in [('R', Need::Required), ('P', Need::Preferred)] {
            let of_need = judged
                .iter()
                .filter(|(_, requirement)| requirement.need == need)
                .zip(1..);
            columns.extend(
                of_need.map(|(&(position, requirement), number)| RequirementColumn {
                    code: format!("{letter}{number}"),
                    requirement,
                    position,
                    met: with(position, Status::Met),
                }),
            );
        }
        Self {
            ranking,
            columns,
            for_everyone: others
                .into_iter()
                .map(|(_, requirement)| requirement)
                .collect(),
        }
    }

    pub fn title(&self) -> String {
        format!(
            "Candidates for {}",
            self.ranking.title.as_deref().unwrap_or("the job")
        )
    }

    pub fn byline(&self) -> String {
        format!(
            "{} · jobfit {} · {} judge",
            self.ranking.date,
            env!("CARGO_PKG_VERSION"),
            self.ranking.judge
        )
    }

    /// How many people are in each bucket, the best bucket first.
    pub fn buckets(&self) -> Vec<(Bucket, usize)> {
        let buckets = self
            .ranking
            .candidates
            .chunk_by(|a, b| a.bucket == b.bucket);
        buckets
            .map(|people| (people[0].bucket, people.len()))
            .collect()
    }

    /// The summary's sentences.
    pub fn summary(&self) -> Vec<String> {
        let (candidates, mut sentences) = (&self.ranking.candidates, vec![overview(self.ranking)]);
        let required = || {
            self.columns
                .iter()
                .filter(|column| column.requirement.need == Need::Required)
        };
        if let Some(rarest) = required()
            .min_by_key(|column| column.met)
            .filter(|_| !candidates.is_empty())
        {
            let meet_all = candidates.iter().filter(|candidate| {
                required().all(|column| column.of(candidate).status == Status::Met)
            });
            sentences.push(format!(
                "Every required item is met by {} of the {} listed.",
                meet_all.count(),
                candidates.len()
            ));
            if rarest.met < candidates.len() {
                let text = rarest.requirement.text.trim_end_matches('.');
                sentences.push(format!(
                    "The rarest, met by {}, is {}: {text}.",
                    rarest.met, rarest.code
                ));
            }
        }
        sentences
    }

    pub fn strengths(&self, candidate: &'a RankedCandidate) -> Vec<Finding<'_>> {
        self.findings(candidate)
            .filter(|finding| finding.row.status == Status::Met)
            .collect()
    }

    /// The requirements that `candidate` does not fully meet. Those that cost a bucket come first.
    pub fn gaps(&self, candidate: &'a RankedCandidate) -> Vec<Finding<'_>> {
        let mut gaps: Vec<_> = self
            .findings(candidate)
            .filter(|finding| finding.row.status != Status::Met)
            .collect();
        gaps.sort_by_key(|finding| !finding.row.gate);
        gaps
    }

    fn findings(&self, candidate: &'a RankedCandidate) -> impl Iterator<Item = Finding<'_>> {
        self.columns.iter().map(move |column| {
            let row = column.of(candidate);
            let quote = row.evidence.first().map(|best| {
                (
                    collapse_spaces(&best.quote),
                    best.role.as_ref().map(ToString::to_string),
                )
            });
            Finding {
                code: &column.code,
                row,
                quote,
            }
        })
    }
}

/// How many were ranked, flagged and set aside.
pub(crate) fn overview(ranking: &Ranking) -> String {
    let Ranking {
        total,
        judged,
        candidates,
        unreadable,
        ..
    } = ranking;
    let mut parts = vec![match judged < total {
        true => format!(
            "The {judged} most promising of {} were judged in full",
            count(*total, "resume")
        ),
        false => format!("{} judged", count(*total, "resume")),
    }];
    parts.extend(
        (candidates.len() < *judged).then(|| format!("the best {} listed", candidates.len())),
    );
    let flagged = candidates
        .iter()
        .filter(|candidate| !candidate.flags.is_empty())
        .count();
    parts.extend((flagged > 0).then(|| format!("{flagged} flagged")));
    parts.extend(
        (!unreadable.is_empty())
            .then(|| format!("{} set aside for a person to read", unreadable.len())),
    );
    parts.join("; ") + "."
}

/// How many requirements of this `need` are met, as in "3 of 5". A dash if the job has none.
pub(crate) fn tally(candidate: &RankedCandidate, need: Need) -> String {
    match candidate.met(need) {
        (_, 0) => "–".to_owned(),
        (met, all) => format!("{met} of {all}"),
    }
}

/// What each flag is about: the words before its first detail.
pub(crate) fn flag_names(candidate: &RankedCandidate) -> Vec<&str> {
    candidate
        .flags
        .iter()
        .filter_map(|flag| flag.split([':', '(']).next())
        .map(str::trim)
        .collect()
}

pub(super) fn sign(status: Status) -> &'static str {
    match status {
        Status::Met => "✓",
        Status::Partial => "~",
        Status::Missing => "✗",
        Status::Unknown => "?",
    }
}
