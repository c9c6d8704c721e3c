//! Puts the answers, the judge's opinion and the profile together into a verdict.

use jobfit_base::text::fence;

use super::{
    Assessment, Comparison, Correction, Evidence, Opinion, Profile, RedFlagKind, Status, Verdict,
    assess::{Answer, quoted},
    blockers,
    candidate::ResumeLine,
    doubt, explain,
    gates::Gates,
    pay, preferences,
    rubric::{Findings, RequiredRows},
    score,
};
use crate::resume::RoleSummary;

const NOTHING_TO_SHOW: &str = "The posting asks for nothing that a resume can show, so the verdict \
                               rests on its title and duties.";

impl Comparison<'_> {
    /// The verdict. Its `judge`, `resume_id` and `source_url` are for the caller to fill in.
    pub fn decide(
        &self,
        mut opinion: Opinion,
        profile: &Profile,
        corrections: &[Correction],
    ) -> Verdict {
        let (job, candidate, vocabulary) = (self.job, self.candidate, self.vocabulary);
        let (posting, mut answers) = (&job.posting, self.answers.clone());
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

        let grade = score::grade(&score::signals(job, &answers, self.standing));
        let gates = Gates { job, vocabulary }.find(&answers);
        let needs = posting.requirements.iter().map(|row| row.need);
        let statuses = answers.iter().map(|answer| answer.status);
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
            rows: Some(RequiredRows::count(needs.zip(statuses))),
        };
        let row = |(position, answer): (usize, &Answer)| Assessment {
            text: posting.requirements[position].text.clone(),
            need: posting.requirements[position].need,
            status: answer.status,
            confidence: doubt::rounded(answer.confidence()),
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
            doubtful: doubt::positions(&requirements),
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
        let roles = &self.candidate.resume.roles;
        let evidence = |ResumeLine { chunk, .. }: &ResumeLine| Evidence {
            quote: chunk.text.clone(),
            section: chunk.section,
            role: chunk.role.and_then(|at| roles.get(at)).map(RoleSummary::of),
        };
        quoted(lines).into_iter().map(evidence).collect()
    }
}
