//! Puts the answers, the judge's opinion and the profile together into a verdict.

use jobfit_base::text::fence;

use super::{
    Assessment, Correction, Evidence, Layer, Level, Profile, RedFlag, RedFlagKind, Side, Status,
    Verdict,
    assess::{Answer, answers},
    blockers,
    candidate::{Candidate, ResumeLine},
    explain,
    gates::Gates,
    job::Job,
    model::mean,
    pay, preferences,
    rubric::Findings,
    score,
    standing::Standing,
};
use crate::{resume::RoleSummary, skills::Vocabulary};

const MAX_QUOTES: usize = 3;
const NOTHING_TO_SHOW: &str = "The posting asks for nothing that a resume can show, so the verdict \
                               rests on its title and duties.";

/// One posting against one resume.
pub struct Comparison<'a> {
    pub job: &'a Job,
    pub candidate: &'a Candidate,
    pub standing: Standing,
    pub(super) vocabulary: &'a Vocabulary,
    pub(super) side: Side,
}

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

impl<'a> Comparison<'a> {
    pub fn new(
        job: &'a Job,
        candidate: &'a Candidate,
        vocabulary: &'a Vocabulary,
        side: Side,
    ) -> Self {
        Self {
            standing: Standing::new(job, candidate, vocabulary),
            job,
            candidate,
            vocabulary,
            side,
        }
    }

    /// The verdict. Its `judge`, `resume_id` and `source_url` are for the caller to fill in.
    pub fn decide(
        &self,
        mut opinion: Opinion,
        profile: &Profile,
        corrections: &[Correction],
    ) -> Verdict {
        let (job, candidate, vocabulary) = (self.job, self.candidate, self.vocabulary);
        let (standing, side) = (&self.standing, self.side);
        let posting = &job.posting;
        let mut answers = answers(job, candidate, standing, vocabulary);
        let gates = Gates { job, vocabulary };
        // Before any correction, so that correcting one row changes no other.
        let signals = side.weigh(score::signals(job, candidate, &answers, standing));
        let grade = score::grade(&signals, standing);
        gates.confirm_loose_gaps(&mut answers, grade, standing.domain());
        let shown_before = mean(answers.iter().map(|answer| answer.strength));
        let mut warnings = posting.warnings.clone();
        for warning in &candidate.resume.warnings {
            warnings.push(format!("Resume: {warning}"));
        }
        let mut corrected = Vec::new();
        for correction in corrections {
            match correction.check(job, candidate) {
                Ok((position, answer)) => {
                    answers[position] = answer;
                    corrected.push(position);
                }
                Err(refusal) => warnings.push(refusal),
            }
        }

        let grade = grade + mean(answers.iter().map(|answer| answer.strength)) - shown_before;
        let gates = gates.find(&answers);
        let preferences = preferences::check(posting, profile);
        let pay = pay::check(posting, profile);
        let blockers = blockers::find(posting, profile);
        if pay.category.demotes() && pay.meets_floor.is_none() {
            opinion
                .red_flags
                .retain(|flag| flag.kind != RedFlagKind::EvasivePay);
        }
        let findings = Findings {
            gates: gates.len(),
            domain: opinion.domain.category,
            scope: opinion.scope.category,
            preferences: preferences.category,
            red_flags: opinion.red_flags.len(),
            pay: pay.category,
            blocked: !blockers.is_empty(),
        };
        let row = |(position, answer): (usize, &Answer)| Assessment {
            text: posting.requirements[position].text.clone(),
            need: posting.requirements[position].need,
            status: answer.status,
            reason: answer.reason.clone(),
            evidence: self.evidence(&answer.evidence),
            gate: gates.contains(&position),
            corrected_by_caller: corrected.contains(&position),
        };
        let requirements: Vec<_> = answers.iter().enumerate().map(row).collect();
        let gate_failures = requirements
            .iter()
            .filter(|row| row.gate)
            .map(|row| format!("{}: {}", fence::quote(&row.text), row.reason));
        if requirements.iter().all(|row| row.status == Status::Unknown) {
            warnings.push(NOTHING_TO_SHOW.to_owned());
        }
        let mut verdict = Verdict {
            notice: fence::NOTICE,
            title: posting.title.clone(),
            company: posting.company.clone(),
            source_url: None,
            resume_id: String::new(),
            bucket: findings.bucket(),
            score: score::score(grade, &findings),
            deciding_reason: String::new(),
            rationale: String::new(),
            gate_failures: gate_failures.collect(),
            requirements,
            blockers,
            red_flags: opinion.red_flags.iter().map(ToString::to_string).collect(),
            domain_match: opinion.domain,
            scope_match: opinion.scope,
            preference_severity: preferences,
            comp_floor_check: pay,
            demotion_count: findings.demotions() as u32,
            judge: String::new(),
            other_resumes: Vec::new(),
            warnings,
        };
        verdict.deciding_reason = explain::deciding_reason(&verdict);
        verdict.rationale = explain::rationale(&verdict);
        verdict
    }

    fn evidence(&self, lines: &[&ResumeLine]) -> Vec<Evidence> {
        let mut quotes: Vec<Evidence> = Vec::new();
        for ResumeLine { chunk, .. } in lines {
            let roles = &self.candidate.resume.roles;
            let role = chunk.role.and_then(|at| roles.get(at)).map(RoleSummary::of);
            let repeated = quotes
                .iter()
                .any(|earlier| earlier.role == role && earlier.quote.contains(&chunk.text));
            if quotes.len() < MAX_QUOTES && !repeated {
                quotes.push(Evidence {
                    quote: chunk.text.clone(),
                    section: chunk.section,
                    role,
                });
            }
        }
        quotes
    }
}
