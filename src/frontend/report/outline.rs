//! What a report says, whatever its format.

use jobfit_base::text::{collapse_spaces, count};
use jobfit_engine::{
    fit::{Assessment, Bucket, Evidence, Status},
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
    /// The quotes that the reason rests on, each with the role that it is from.
    pub quotes: Vec<(String, Option<String>)>,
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
            let has_it = |one: &&RankedCandidate| one.requirements[position].status == status;
            ranking.candidates.iter().filter(has_it).count()
        };
        let (mut judged, mut for_everyone) = (Vec::new(), Vec::new());
        for (position, requirement) in ranking.requirements.iter().enumerate() {
            match with(position, Status::Unknown) < ranking.candidates.len().max(1) {
                true => judged.push((position, requirement)),
                false => for_everyone.push(requirement),
            }
        }
        let mut columns = Vec::new();
        for (letter, need) in [('R', Need::Required), ('P', Need::Preferred)] {
            let of_need = judged.iter().filter(|(_, item)| item.need == need);
            for (&(position, requirement), number) in of_need.zip(1..) {
                columns.push(RequirementColumn {
                    code: format!("{letter}{number}"),
                    requirement,
                    position,
                    met: with(position, Status::Met),
                });
            }
        }
        Self {
            ranking,
            columns,
            for_everyone,
        }
    }

    pub fn title(&self) -> String {
        let job = self.ranking.title.as_deref().unwrap_or("the job");
        format!("Candidates for {job}")
    }

    pub fn byline(&self) -> String {
        let Ranking { date, judge, .. } = self.ranking;
        let version = env!("CARGO_PKG_VERSION");
        format!("{date} · jobfit {version} · {judge} judge")
    }

    /// How many people are in each bucket, the best bucket first.
    pub fn buckets(&self) -> Vec<(Bucket, usize)> {
        let candidates = &self.ranking.candidates;
        let groups = candidates.chunk_by(|a, b| a.bucket == b.bucket);
        groups.map(|group| (group[0].bucket, group.len())).collect()
    }

    /// The summary's sentences.
    pub fn summary(&self) -> Vec<String> {
        let (candidates, mut sentences) = (&self.ranking.candidates, vec![overview(self.ranking)]);
        let is_required = |column: &&RequirementColumn| column.requirement.need == Need::Required;
        let required = || self.columns.iter().filter(is_required);
        let listed = candidates.len();
        if let Some(rarest) = required().min_by_key(|column| column.met)
            && listed > 0
        {
            let meet_all = candidates.iter().filter(|candidate| {
                required().all(|column| column.of(candidate).status == Status::Met)
            });
            let share = format!("{} of the {listed}", meet_all.count());
            sentences.push(format!("Every required item is met by {share} listed."));
            let RequirementColumn { met, code, .. } = rarest;
            if *met < listed {
                let text = rarest.requirement.text.trim_end_matches('.');
                sentences.push(format!("The rarest, met by {met}, is {code}: {text}."));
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
        let mut gaps: Vec<_> = self.findings(candidate).collect();
        gaps.retain(|finding| matches!(finding.row.status, Status::Partial | Status::Missing));
        gaps.sort_by_key(|finding| !finding.row.gate);
        gaps
    }

    fn findings(&self, candidate: &'a RankedCandidate) -> impl Iterator<Item = Finding<'_>> {
        self.columns.iter().map(move |column| {
            let row = column.of(candidate);
            let quote = |evidence: &Evidence| {
                let role = evidence.role.as_ref().map(ToString::to_string);
                (collapse_spaces(&evidence.quote), role)
            };
            Finding {
                code: &column.code,
                row,
                quotes: row.evidence.iter().map(quote).collect(),
            }
        })
    }
}

/// How many were ranked, flagged and set aside.
pub(crate) fn overview(ranking: &Ranking) -> String {
    let (judged, resumes) = (ranking.judged, count(ranking.total, "resume"));
    let mut parts = vec![match judged < ranking.total {
        true => format!("The {judged} most promising of {resumes} were judged in full"),
        false => format!("{resumes} judged"),
    }];
    let listed = ranking.candidates.len();
    parts.extend((listed < judged).then(|| format!("the best {listed} listed")));
    let candidates = ranking.candidates.iter();
    let flagged = candidates.filter(|one| !one.flags.is_empty()).count();
    parts.extend((flagged > 0).then(|| format!("{flagged} flagged")));
    let unread = ranking.unreadable.len();
    parts.extend((unread > 0).then(|| format!("{unread} set aside for a person to read")));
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
    let flags = candidate.flags.iter();
    let names = flags.filter_map(|flag| flag.split([':', '(']).next());
    names.map(str::trim).collect()
}

pub(super) fn sign(status: Status) -> &'static str {
    match status {
        Status::Met => "✓",
        Status::Partial => "~",
        Status::Missing => "✗",
        Status::Unknown => "?",
    }
}
