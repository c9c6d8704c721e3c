//! Judges one applicant after another for one job.

use jobfit_base::{
    error::Result,
    text::{self, collapse_spaces, shorten},
};
use jobfit_document::Document;
use jobfit_engine::{
    embedding::KnownVectors,
    fit::{self, Assessment, Job},
    resume::{
        SectionKind,
        neutral::{Neutral, conceal, without_years},
    },
};
use sha2::{Digest, Sha256};

use super::{RankedCandidate, applicant::Applicant, duplicates::Fingerprint};
use crate::{
    app::inputs::file_name,
    services::{
        judges::Screener,
        pipeline::{Decision, Pipeline, Seeker},
    },
};

const HIDDEN_TEXT_CHARS: usize = 80;
const SURPLUS: &str = "Has more experience than is asked for. This does not lower the score.";

/// Everything that stays the same from one applicant to the next.
pub(super) struct JobScreening {
    pub job: Job,
    pub pipeline: Pipeline,
    pub screener: Screener,
    pub blind: bool,
}

/// A candidate who has no rank yet.
pub(super) struct Assessed {
    pub candidate: RankedCandidate,
    pub fingerprint: Fingerprint,
}

impl JobScreening {
    /// Judges one applicant's document. Vectors that are `known` are not computed again.
    pub async fn assess(
        &self,
        source: &str,
        document: Document,
        known: &KnownVectors,
    ) -> Result<Assessed> {
        let applicant = Applicant::prepare(document, known, &self.pipeline).await?;
        let (document, neutral) = (applicant.document, applicant.neutral);
        let judge = self.screener.for_applicant(&neutral.name);
        let Decision {
            verdict, standing, ..
        } = self
            .pipeline
            .decide(&self.job, &applicant.candidate, &judge, &Seeker::default())
            .await?;

        let hidden = document.hidden_text.first().map(|first| {
            let passages = text::count(document.hidden_text.len(), "passage");
            let flag = format!("Hidden text: {passages}, not counted");
            let sample = shorten(&collapse_spaces(first), HIDDEN_TEXT_CHARS);
            if self.blind {
                format!("{flag}.")
            } else {
                format!("{flag}, beginning \"{sample}\".")
            }
        });

        let surplus = fit::has_surplus(&self.job.posting, &standing).then(|| SURPLUS.to_owned());
        // What follows a warning's first sentence is advice for the resume's author.
        let mut findings = document.warnings.clone();
        for warning in &neutral.resume.warnings {
            findings.push(match warning.rsplit_once(". ") {
                Some((finding, _)) => format!("{finding}."),
                None => warning.clone(),
            });
        }
        let mut ranked = RankedCandidate {
            source: source.to_owned(),
            rank: 0,
            score: verdict.score,
            bucket: verdict.bucket,
            label: format!("Candidate {}", code(source, &document.text())),
            name: neutral.name.written().map(str::to_owned),
            deciding_reason: verdict.deciding_reason,
            questions: fit::questions(&verdict.requirements),
            requirements: verdict.requirements,
            doubtful: verdict.doubtful,
            domain_match: verdict.domain_match,
            scope_match: verdict.scope_match,
            flags: hidden.into_iter().collect(),
            notes: surplus.into_iter().chain(findings).collect(),
        };
        if self.blind {
            hide_identity(&mut ranked, &neutral);
        } else {
            quotes(&mut ranked.requirements)
                .for_each(|(text, _)| *text = neutral.own_words(text).to_owned());
        }
        Ok(Assessed {
            candidate: ranked,
            fingerprint: Fingerprint::of(&neutral),
        })
    }
}

/// A short code for a file that reveals nothing about it. It is the same in every ranking, from
/// whichever folder that is run.
pub(super) fn code(source: &str, content: &str) -> String {
    let name = file_name(source.as_ref());
    text::hex(&Sha256::digest(format!("{name}\n{content}"))[..4]).to_uppercase()
}

/// Prepares a candidate for a blind ranking. The caller must still replace `source`, which it needs
/// for the key until the ranking is complete.
fn hide_identity(candidate: &mut RankedCandidate, neutral: &Neutral) {
    candidate.name = None;
    for (text, section) in quotes(&mut candidate.requirements) {
        *text = conceal(text, &neutral.name);
        if section == SectionKind::Education {
            *text = without_years(text);
        }
    }
    // These sentences name the person's roles. The posting's words are left alone: hiding a word of
    // the posting that is also the applicant's name would give the name away.
    for layer in [&mut candidate.domain_match, &mut candidate.scope_match] {
        let concealed = conceal(&layer.rationale, &neutral.name);
        if candidate.deciding_reason == layer.rationale {
            candidate.deciding_reason.clone_from(&concealed);
        }
        layer.rationale = concealed;
    }
    for note in &mut candidate.notes {
        *note = conceal(note, &neutral.name);
    }
}

/// Each piece of the resume in `rows`, with the section that it is from.
fn quotes(rows: &mut [Assessment]) -> impl Iterator<Item = (&mut String, SectionKind)> {
    let evidence = rows.iter_mut().flat_map(|row| &mut row.evidence);
    evidence.flat_map(|evidence| {
        let section = evidence.section;
        let role = evidence.role.iter_mut();
        let names = role.flat_map(|role| role.title.iter_mut().chain(&mut role.employer));
        let texts = names.chain([&mut evidence.quote]);
        texts.map(move |text| (text, section))
    })
}
