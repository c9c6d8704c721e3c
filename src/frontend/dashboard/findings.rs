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
    document::DocumentView,
    marks::{self, PostingPart},
    parts::Badge,
};
use crate::{app::App, frontend::doubt};

/// A saved verdict. One that an assistant wrote has only some of these.
#[derive(Default, Deserialize)]
#[serde(default)]
struct ShownVerdict {
    bucket: Option<String>,
    score: Option<f64>,
    deciding_reason: Option<String>,
    rationale: String,
    resume_id: Option<String>,
    requirements: Vec<ShownRequirement>,
    doubtful: Vec<usize>,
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
struct ShownRequirement {
    text: String,
    need: Need,
    status: Status,
    confidence: Option<f64>,
    #[serde(default)]
    reason: String,
    #[serde(default)]
    evidence: Vec<ShownQuote>,
}

#[derive(Deserialize)]
struct ShownQuote {
    quote: String,
}

/// One layer's finding. `mark` gives it the sign and colour of a status.
struct ReasonLine<'a> {
    mark: Status,
    name: &'static str,
    text: &'a str,
}

#[derive(Template)]
#[template(path = "dashboard/findings.html")]
pub(super) struct VerdictView {
    verdict: ShownVerdict,
    posting: String,
    /// The resume that was judged, or `None` if it has been deleted since.
    resume: Option<Resume>,
}

impl VerdictView {
    pub async fn new(app: &App, verdict: Value, posting: String) -> Self {
        let verdict = ShownVerdict::deserialize(verdict).unwrap_or_default();
        let resume = match verdict.resume_id.as_deref() {
            Some(id) => app.resumes().stored(Some(id)).await.ok(),
            None => None,
        };
        Self {
            verdict,
            posting,
            resume: resume.map(|open| open.indexed.record.resume),
        }
    }

    fn badge(&self) -> Badge {
        Badge {
            label: self.verdict.bucket.clone(),
            score: self.verdict.score,
        }
    }

    fn headline(&self) -> &str {
        let reason = self.verdict.deciding_reason.as_ref();
        reason.unwrap_or(&self.verdict.rationale)
    }

    fn reasons(&self) -> Vec<ReasonLine<'_>> {
        let verdict = &self.verdict;
        let mut reasons = Vec::new();
        let mut add = |mark, name, text| reasons.push(ReasonLine { mark, name, text });
        for (name, texts) in [
            ("Blocker", &verdict.blockers),
            ("Gap", &verdict.gate_failures),
            ("Red flag", &verdict.red_flags),
        ] {
            for text in texts {
                add(Status::Missing, name, text.as_str());
            }
        }
        for (name, layer) in [
            ("Line of work", &verdict.domain_match),
            ("Level", &verdict.scope_match),
        ] {
            let Some(layer) = layer else { continue };
            let mark = match layer.category {
                Level::High => Status::Met,
                Level::Medium => Status::Partial,
                Level::Low => Status::Missing,
            };
            add(mark, name, layer.rationale.as_str());
        }
        for (name, layer) in [
            ("Place", &verdict.preference_severity),
            ("Pay", &verdict.comp_floor_check),
        ] {
            let Some(layer) = layer else { continue };
            let mark = match layer.category {
                Penalty::None => Status::Unknown,
                Penalty::Small => Status::Partial,
                Penalty::ModerateToLarge | Penalty::GateLike => Status::Missing,
            };
            add(mark, name, layer.rationale.as_str());
        }
        reasons
    }

    fn tally(&self) -> String {
        let rows = &self.verdict.requirements;
        let met = rows.iter().filter(|row| row.status == Status::Met).count();
        let all = count(rows.len(), "requirement");
        let doubt = match self.verdict.doubtful.len() {
            0 => String::new(),
            some => format!(", with {some} {}", doubt::IN_DOUBT),
        };
        format!("{met} of {all} met{doubt}. Choose one to see its evidence.")
    }

    /// How sure jobfit is of a row that is in doubt.
    fn doubt_of(&self, number: &usize) -> Option<String> {
        let confidence = self.row(number).confidence?;
        self.verdict
            .doubtful
            .contains(number)
            .then(|| doubt::how_sure(confidence))
    }

    fn pieces(&self) -> Vec<PostingPart<'_>> {
        let rows = &self.verdict.requirements;
        let texts: Vec<_> = rows.iter().map(|row| row.text.as_str()).collect();
        marks::around_requirements(&self.posting, &texts)
    }

    fn row(&self, number: &usize) -> &ShownRequirement {
        &self.verdict.requirements[*number]
    }

    /// Each quote from the resume, with the number of the requirement that it is evidence for.
    fn quotes(&self) -> Vec<(usize, &str)> {
        let mut quotes = Vec::new();
        for (number, row) in self.verdict.requirements.iter().enumerate() {
            quotes.extend(row.evidence.iter().map(|shown| (number, &*shown.quote)));
        }
        quotes
    }

    fn marked_resume(&self) -> Option<DocumentView<'_>> {
        Some(DocumentView::resume(self.resume.as_ref()?, &self.quotes()))
    }

    fn resume_has_changed(&self) -> bool {
        let lacks = |text: &str| self.quotes().iter().any(|(_, quote)| !text.contains(quote));
        self.resume
            .as_ref()
            .is_some_and(|resume| lacks(&resume.text))
    }
}

impl ReasonLine<'_> {
    /// What the sign means, for a screen reader.
    fn spoken(&self) -> &'static str {
        match self.mark {
            Status::Met => "For it",
            Status::Partial => "In doubt",
            Status::Missing => "Against it",
            Status::Unknown => "No penalty",
        }
    }
}
