//! Why a new verdict differs from the one that was saved.

use jobfit_base::text::{count, fence};
use jobfit_engine::fit::{Correction, Layer, PayCheck, Status, Verdict, VerdictSummary};
use serde::Deserialize;
use serde_json::Value;

/// A saved verdict. Any part may be missing: one that an assistant wrote has no requirements.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct EarlierVerdict {
    #[serde(flatten)]
    layers: VerdictSummary,
    requirements: Vec<EarlierRow>,
    judge: Option<String>,
}

#[derive(Debug, Deserialize)]
struct EarlierRow {
    text: String,
    status: Status,
    #[serde(default)]
    gate: bool,
    #[serde(default)]
    corrected_by_caller: bool,
    #[serde(default)]
    evidence: Vec<EarlierEvidence>,
}

#[derive(Debug, Deserialize)]
struct EarlierEvidence {
    quote: String,
}

impl EarlierVerdict {
    /// Never fails. Parts that cannot be read are left out of [`Self::differences`].
    pub fn read(saved: &Value) -> Self {
        let layers_only = |_| Self {
            layers: VerdictSummary::deserialize(saved).unwrap_or_default(),
            ..Self::default()
        };
        Self::deserialize(saved).unwrap_or_else(layers_only)
    }

    /// The corrections that a caller made to this verdict, to apply again when the posting is
    /// rescored.
    pub fn corrections(&self) -> Vec<Correction> {
        let corrected = self
            .requirements
            .iter()
            .filter(|row| row.corrected_by_caller);
        corrected
            .filter_map(|row| {
                Some(Correction::new(
                    &row.text,
                    row.status,
                    &row.evidence.first()?.quote,
                ))
            })
            .collect()
    }

    /// One sentence for each finding that differs, those that can move the bucket first.
    pub fn differences(&self, now: &Verdict) -> Vec<String> {
        let before = &self.layers;
        let mut reasons = list_changes("Blocker", &before.blockers, &now.blockers);
        let (gates, other_rows) = self.rows(now);
        reasons.extend(gates);
        reasons.extend(list_changes("Red flag", &before.red_flags, &now.red_flags));
        reasons.extend(layer_change(
            "Domain",
            before.domain_match.as_ref(),
            &now.domain_match,
        ));
        reasons.extend(layer_change(
            "Scope",
            before.scope_match.as_ref(),
            &now.scope_match,
        ));
        reasons.extend(layer_change(
            "Preferences",
            before.preference_severity.as_ref(),
            &now.preference_severity,
        ));
        let as_layer = |pay: &PayCheck| Layer::new(pay.category, &pay.rationale);
        let pay_before = before.comp_floor_check.as_ref().map(as_layer);
        let pay_now = as_layer(&now.comp_floor_check);
        reasons.extend(layer_change("Pay", pay_before.as_ref(), &pay_now));
        reasons.extend(other_rows);
        if let Some(judge) = self.judge.as_ref().filter(|judge| **judge != now.judge) {
            reasons.push(format!("The judge was {judge} and is now {}.", now.judge));
        }
        reasons
    }

    /// Sentences about the requirements that began or ceased to cost a bucket, and about the others
    /// whose status changed.
    fn rows(&self, now: &Verdict) -> (Vec<String>, Vec<String>) {
        let (mut gates, mut others) = (Vec::new(), Vec::new());
        for row in &now.requirements {
            let Some(before) = self
                .requirements
                .iter()
                .find(|before| before.text == row.text)
            else {
                continue;
            };
            let (text, status, reason) = (fence::quote(&row.text), row.status, &row.reason);
            let change = match before.status == status {
                true => format!("is still {status}"),
                false => format!("went from {} to {status}", before.status),
            };
            match (before.gate, row.gate) {
                (true, false) => gates.push(format!(
                    "{text} {change} and no longer costs a bucket. {reason}"
                )),
                (false, true) => {
                    gates.push(format!("{text} {change} and now costs a bucket. {reason}"))
                }
                _ if before.status != status => others.push(format!("{text} {change}. {reason}")),
                _ => {}
            }
        }
        // If no requirement explains a change in the number of gate failures, report the numbers.
        let before = self.layers.gate_failures.as_ref().map(Vec::len);
        if let Some(before) =
            before.filter(|&before| gates.is_empty() && before != now.gate_failures.len())
        {
            gates.push(format!(
                "It had {} and now has {}.",
                count(before, "gate failure"),
                now.gate_failures.len()
            ));
            gates.extend(
                now.gate_failures
                    .iter()
                    .map(|failure| format!("Gate failure: {failure}")),
            );
        }
        (gates, others)
    }
}

fn list_changes(name: &str, before: &Option<Vec<String>>, now: &[String]) -> Vec<String> {
    let before = before.as_deref().unwrap_or_default();
    let added = now
        .iter()
        .filter(|item| !before.contains(item))
        .map(|item| format!("{name} added: {item}"));
    let gone = before
        .iter()
        .filter(|item| !now.contains(item))
        .map(|item| format!("{name} gone: {item}"));
    added.chain(gone).collect()
}

fn layer_change<Category: PartialEq + std::fmt::Display>(
    name: &str,
    before: Option<&Layer<Category>>,
    now: &Layer<Category>,
) -> Option<String> {
    let before = &before
        .filter(|before| before.category != now.category)?
        .category;
    Some(format!(
        "{name} went from {before} to {}. {}",
        now.category, now.rationale
    ))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_corrected_rows_are_carried_over() {
        let row = |text, corrected| json!({"text": text, "status": "met", "corrected_by_caller": corrected, "evidence": [{"quote": "Baked"}]});
        let earlier = EarlierVerdict::read(
            &json!({"requirements": [row("Rye", false), row("Sourdough", true)]}),
        );
        let corrections = earlier.corrections();
        assert!(
            matches!(&corrections[..], [only] if only.requirement == "Sourdough" && only.quote == "Baked")
        );
    }

    #[test]
    fn rows_in_another_shape_do_not_hide_the_layers() {
        let earlier =
            EarlierVerdict::read(&json!({"requirements": ["Rye"], "red_flags": ["A fee"]}));
        assert_eq!(
            list_changes("Red flag", &earlier.layers.red_flags, &[]),
            ["Red flag gone: A fee"]
        );
    }
}
