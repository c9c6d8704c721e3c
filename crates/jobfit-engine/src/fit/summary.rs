//! The part of a verdict that the tracker needs, whoever wrote it.

use jobfit_base::error::{Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{
    Bucket, Layer, Level, PayCheck, Penalty, Status,
    rubric::{Findings, RequiredRows},
};
use crate::posting::Need;

/// A verdict from `evaluate_fit`, or one that an assistant wrote by the rubric.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct VerdictSummary {
    /// Required items that the resume lacks.
    pub gate_failures: Option<Vec<String>>,
    /// Whether the line of work is the person's.
    pub domain_match: Option<Layer<Level>>,
    /// Whether the level is the person's.
    pub scope_match: Option<Layer<Level>>,
    /// Workplace and place against the person's preferences.
    pub preference_severity: Option<Layer<Penalty>>,
    /// Warning signs in the posting.
    pub red_flags: Option<Vec<String>>,
    /// Pay against the person's floor.
    pub comp_floor_check: Option<PayCheck>,
    /// What rules the job out, whatever else holds.
    pub blockers: Option<Vec<String>>,
    /// A short summary.
    pub rationale: Option<String>,
    /// The caller's count; it is recomputed.
    pub demotion_count: Option<u32>,
    /// The caller's bucket; it is recomputed.
    pub bucket: Option<Bucket>,
    /// Whatever else came with it, such as the score and the requirements, to be kept with the application.
    #[serde(flatten)]
    #[schemars(skip)]
    #[doc(hidden)]
    pub rest: Map<String, Value>,
}

impl VerdictSummary {
    /// The bucket that the layers lead to, and a warning for each way in which the caller's account
    /// differs.
    #[doc(hidden)]
    pub fn recompute(&self) -> Result<(Bucket, Vec<String>)> {
        let layers = [
            ("gate_failures", self.gate_failures.is_some()),
            ("domain_match", self.domain_match.is_some()),
            ("scope_match", self.scope_match.is_some()),
            ("preference_severity", self.preference_severity.is_some()),
            ("red_flags", self.red_flags.is_some()),
        ];
        let absent = layers.iter().filter(|(_, present)| !present);
        let absent: Vec<_> = absent.map(|(name, _)| *name).collect();
        if absent.len() == layers.len() {
            return Err(Error::invalid(
                "the verdict has none of the rubric's layers",
                format!(
                    "Pass the result of evaluate_fit (`jobfit evaluate --json`), or an object \
                     with {}.",
                    absent.join(", ")
                ),
            ));
        }
        let findings = self.findings();
        let (bucket, demotions) = (findings.bucket(), findings.demotions());
        let mut warnings = Vec::new();
        if !absent.is_empty() {
            warnings.push(format!(
                "the verdict has no {}; the bucket rests on the other layers",
                absent.join(" or ")
            ));
        }
        if let Some(claimed) = self.bucket.filter(|&claimed| claimed != bucket) {
            warnings.push(format!(
                "the verdict's bucket is {claimed}, but its layers make it {bucket}, which is used"
            ));
        } else if let Some(claimed) = self
            .demotion_count
            .filter(|&claimed| claimed as usize != demotions)
        {
            warnings.push(format!(
                "the verdict's demotion_count is {claimed}, but its layers make it {demotions}"
            ));
        }
        Ok((bucket, warnings))
    }

    fn findings(&self) -> Findings {
        let level = |layer: &Option<Layer<Level>>| {
            layer.as_ref().map_or(Level::Medium, |layer| layer.category)
        };
        let (preferences, pay) = (&self.preference_severity, &self.comp_floor_check);
        Findings {
            gates: items(&self.gate_failures).count(),
            domain: level(&self.domain_match),
            scope: level(&self.scope_match),
            preferences: preferences.as_ref().map_or(Penalty::None, |it| it.category),
            red_flags: items(&self.red_flags).count(),
            pay: pay.as_ref().map_or(Penalty::None, |it| it.category),
            blocked: items(&self.blockers).next().is_some(),
            rows: self.required_rows(),
        }
    }

    /// None unless the verdict has rows as `evaluate_fit` writes them.
    fn required_rows(&self) -> Option<RequiredRows> {
        #[derive(Deserialize)]
        struct Row {
            need: Need,
            status: Status,
        }
        let rows = Vec::<Row>::deserialize(self.rest.get("requirements")?).ok()?;
        Some(RequiredRows::count(
            rows.into_iter().map(|row| (row.need, row.status)),
        ))
    }

    /// The rationale, the findings and each layer's reason, one to a line.
    #[doc(hidden)]
    pub fn key_notes(&self) -> String {
        let mut lines: Vec<String> = self.rationale.iter().cloned().collect();
        for (label, list) in [
            ("Blocker", &self.blockers),
            ("Gate failure", &self.gate_failures),
            ("Red flag", &self.red_flags),
        ] {
            lines.extend(items(list).map(|item| format!("{label}: {item}")));
        }
        let mut note = |name, category, why| lines.push(format!("{name} ({category}): {why}"));
        for (name, layer) in [("Domain", &self.domain_match), ("Scope", &self.scope_match)] {
            if let Some(layer) = layer {
                note(name, layer.category.label(), &layer.rationale);
            }
        }
        if let Some(layer) = &self.preference_severity {
            note("Preferences", layer.category.label(), &layer.rationale);
        }
        if let Some(check) = &self.comp_floor_check {
            note("Pay", check.category.label(), &check.rationale);
        }
        lines.join("\n").trim().to_owned()
    }
}

fn items(list: &Option<Vec<String>>) -> impl Iterator<Item = &String> {
    list.iter().flatten().filter(|item| !item.trim().is_empty())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn summary(value: serde_json::Value) -> VerdictSummary {
        serde_json::from_value(value).unwrap()
    }

    #[test]
    fn the_layers_beat_the_callers_bucket() {
        let verdict = summary(json!({
            "gate_failures": ["No licence"], "red_flags": [], "bucket": "strong fit", "rationale": "Close.",
            "domain_match": {"category": "High", "rationale": "Same trade."},
            "scope_match": {"category": "high", "rationale": "Same level."},
            "preference_severity": {"category": "no penalty", "rationale": "Remote."},
            "comp_floor_check": {"category": "moderate-to-large penalty", "rationale": "Far under."},
        }));
        let (bucket, warnings) = verdict.recompute().unwrap();
        assert_eq!(bucket, Bucket::WeakFit);
        assert_eq!(
            warnings,
            [
                "the verdict's bucket is Strong Fit, but its layers make it Weak Fit, which is \
                 used"
            ]
        );
        assert_eq!(
            verdict.key_notes(),
            "Close.\nGate failure: No licence\nDomain (high): Same trade.\nScope (high): Same \
             level.\nPreferences (no penalty): Remote.\nPay (moderate-to-large penalty): Far \
             under."
        );
    }

    #[test]
    fn a_bucket_alone_is_no_verdict() {
        let error = summary(json!({"bucket": "Strong Fit"}))
            .recompute()
            .unwrap_err();
        assert!(error.to_string().contains("gate_failures"), "{error}");
    }
}
