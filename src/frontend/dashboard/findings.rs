//! A verdict on screen: its reasons, then the posting and the resume side by side.

use askama::Template;
use jobfit_base::text::count;
use jobfit_engine::{
    fit::{Layer, Level, Penalty, Status},
    posting::Need,
    resume::Resume,
};
use serde::Deserialize;
use serde_json::Value;

use super::{
    document::Document,
    marks::{self, Piece},
    parts::Badge,
};
use crate::app::App;

/// A saved verdict. One that an assistant wrote has only some of these.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Saved {
    bucket: Option<String>,
    score: Option<f64>,
    deciding_reason: Option<String>,
    rationale: String,
    resume_id: Option<String>,
    requirements: Vec<Row>,
    gate_failures: Vec<String>,
    blockers: Vec<String>,
    red_flags: Vec<String>,
    domain_match: Option<Layer<Level>>,
    scope_match: Option<Layer<Level>>,
    preference_severity: Option<Layer<Penalty>>,
    comp_floor_check: Option<Layer<Penalty>>,
    warnings: Vec<String>,
}

#[derive(Deserialize)]
struct Row {
    text: String,
    need: Need,
    status: Status,
    #[serde(default)]
    reason: String,
    #[serde(default)]
    evidence: Vec<Quote>,
}

#[derive(Deserialize)]
struct Quote {
    quote: String,
}

/// One layer's finding. `mark` gives it the sign and colour of a status.
struct Reason<'a> {
    mark: Status,
    name: &'static str,
    text: &'a str,
}

#[derive(Template)]
#[template(path = "dashboard/findings.html")]
pub(super) struct Findings {
    verdict: Saved,
    posting: String,
    /// None if it has been deleted since.
    resume: Option<Resume>,
}

impl Findings {
    pub async fn new(app: &App, verdict: Value, posting: String) -> Self {
        let verdict = Saved::deserialize(verdict).unwrap_or_default();
        let resume = match verdict.resume_id.as_deref() {
            Some(id) => app
                .resumes()
                .stored(Some(id))
                .await
                .ok()
                .map(|open| open.indexed.record.resume),
            None => None,
        };
        Self {
            verdict,
            posting,
            resume,
        }
    }

    fn badge(&self) -> Badge {
        Badge {
            label: self.verdict.bucket.clone(),
            score: self.verdict.score,
        }
    }

    fn headline(&self) -> &str {
        self.verdict
            .deciding_reason
            .as_deref()
            .unwrap_or(&self.verdict.rationale)
    }

    fn reasons(&self) -> Vec<Reason<'_>> {
        let saved = &self.verdict;
        let faults = [
            ("Blocker", &saved.blockers),
            ("Gap", &saved.gate_failures),
            ("Red flag", &saved.red_flags),
        ];
        let faults = faults.into_iter().flat_map(|(name, texts)| {
            texts.iter().map(move |text| Reason {
                mark: Status::Missing,
                name,
                text,
            })
        });
        let levels = [
            ("Line of work", &saved.domain_match),
            ("Level", &saved.scope_match),
        ]
        .map(|(name, layer)| {
            let Layer {
                category,
                rationale,
                ..
            } = layer.as_ref()?;
            let mark = match category {
                Level::High => Status::Met,
                Level::Medium => Status::Partial,
                Level::Low => Status::Missing,
            };
            Some(Reason {
                mark,
                name,
                text: rationale,
            })
        });
        let penalties = [
            ("Place", &saved.preference_severity),
            ("Pay", &saved.comp_floor_check),
        ]
        .map(|(name, layer)| {
            let Layer {
                category,
                rationale,
                ..
            } = layer.as_ref()?;
            let mark = match category {
                Penalty::None => Status::Unknown,
                Penalty::Small => Status::Partial,
                Penalty::ModerateToLarge | Penalty::GateLike => Status::Missing,
            };
            Some(Reason {
                mark,
                name,
                text: rationale,
            })
        });
        faults
            .chain(levels.into_iter().chain(penalties).flatten())
            .collect()
    }

    fn tally(&self) -> String {
        let rows = &self.verdict.requirements;
        let met = rows.iter().filter(|row| row.status == Status::Met).count();
        format!(
            "{met} of {} met. Choose one to see its evidence.",
            count(rows.len(), "requirement")
        )
    }

    fn pieces(&self) -> Vec<Piece<'_>> {
        let texts: Vec<_> = self
            .verdict
            .requirements
            .iter()
            .map(|row| row.text.as_str())
            .collect();
        marks::around_requirements(&self.posting, &texts)
    }

    fn row(&self, number: &usize) -> &Row {
        &self.verdict.requirements[*number]
    }

    fn quotes(&self) -> Vec<(usize, &str)> {
        let rows = self.verdict.requirements.iter().enumerate();
        rows.flat_map(|(number, row)| {
            row.evidence
                .iter()
                .map(move |evidence| (number, evidence.quote.as_str()))
        })
        .collect()
    }

    fn marked_resume(&self) -> Option<Document<'_>> {
        self.resume
            .as_ref()
            .map(|resume| Document::resume(resume, &self.quotes()))
    }

    fn resume_has_changed(&self) -> bool {
        self.resume.as_ref().is_some_and(|resume| {
            self.quotes()
                .iter()
                .any(|(_, quote)| !resume.text.contains(quote))
        })
    }
}

impl Reason<'_> {
    /// What the sign means here, for those who cannot see it.
    fn spoken(&self) -> &'static str {
        match self.mark {
            Status::Met => "For it",
            Status::Partial => "In doubt",
            Status::Missing => "Against it",
            Status::Unknown => "No penalty",
        }
    }
}
