//! Why a new verdict differs from the one that was saved.

use jobfit_base::text::{count, fence};
use jobfit_engine::{
    fit::{Correction, Layer, PayCheck, Status, Verdict, VerdictSummary},
    posting::Posting,
};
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

    /// The corrections that a caller made to this verdict, to apply again to `posting`, which a
    /// newer reader may have cut into other rows.
    pub fn corrections(&self, posting: &Posting) -> Vec<Correction> {
        let is_new = |text: &&str| self.requirements.iter().all(|row| row.text != *text);
        let mut corrections = Vec::new();
        for row in self.requirements.iter().filter(|it| it.corrected_by_caller) {
            let Some(evidence) = row.evidence.first() else {
                continue;
            };
            let now = posting.requirements.iter().map(|asked| asked.text.as_str());
            let is_whole = now.clone().any(|text| text.contains(&row.text));
            let is_part = |text: &&str| row.text.contains(text) && is_new(text);
            let mut parts: Vec<_> = now.filter(is_part).collect();
            // Meeting a whole row meets each of its parts, but missing it does not say which.
            if is_whole || parts.is_empty() || parts.len() > 1 && row.status != Status::Met {
                parts = vec![&row.text];
            }
            let correct = |text| Correction::new(text, row.status, &evidence.quote);
            corrections.extend(parts.into_iter().map(correct));
        }
        corrections
    }

    /// One sentence for each finding that differs, those that can move the bucket first.
    pub fn differences(&self, now: &Verdict) -> Vec<String> {
        let before = &self.layers;
        let mut reasons = list_changes("Blocker", &before.blockers, &now.blockers);
        let (gates, other_rows) = self.rows(now);
        reasons.extend(gates);
        reasons.extend(list_changes("Red flag", &before.red_flags, &now.red_flags));
        let as_layer = |pay: &PayCheck| Layer::new(pay.category, &pay.rationale);
        let pay_before = before.comp_floor_check.as_ref().map(as_layer);
        let preferences = &now.preference_severity;
        let layers = [
            layer_change("Domain", &before.domain_match, &now.domain_match),
            layer_change("Scope", &before.scope_match, &now.scope_match),
            layer_change("Preferences", &before.preference_severity, preferences),
            layer_change("Pay", &pay_before, &as_layer(&now.comp_floor_check)),
        ];
        reasons.extend(layers.into_iter().flatten());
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
        let mut added = 0;
        for row in &now.requirements {
            let Some(before) = self.requirements.iter().find(|it| it.text == row.text) else {
                added += 1;
                continue;
            };
            let (text, status, reason) = (fence::quote(&row.text), row.status, &row.reason);
            let change = match before.status == status {
                true => format!("is still {status}"),
                false => format!("went from {} to {status}", before.status),
            };
            if before.gate != row.gate {
                let when = if row.gate { "now" } else { "no longer" };
                gates.push(format!(
                    "{text} {change} and {when} costs a bucket. {reason}"
                ));
            } else if before.status != status {
                others.push(format!("{text} {change}. {reason}"));
            }
        }
        let gone = (self.requirements.len() + added).saturating_sub(now.requirements.len());
        if !self.requirements.is_empty() && added + gone > 0 {
            others.push(format!(
                "The requirements are read differently: {added} new, {gone} gone."
            ));
        }
        // If no requirement explains a change in the number of gate failures, report the numbers.
        let failures = &now.gate_failures;
        if let Some(before) = &self.layers.gate_failures
            && gates.is_empty()
            && before.len() != failures.len()
        {
            let before = count(before.len(), "gate failure");
            gates.push(format!("It had {before} and now has {}.", failures.len()));
            gates.extend(failures.iter().map(|it| format!("Gate failure: {it}")));
        }
        (gates, others)
    }
}

fn list_changes(name: &str, before: &Option<Vec<String>>, now: &[String]) -> Vec<String> {
    let before = before.as_deref().unwrap_or_default();
    let added = now.iter().filter(|item| !before.contains(item));
    let gone = before.iter().filter(|item| !now.contains(item));
    added
        .map(|item| format!("{name} added: {item}"))
        .chain(gone.map(|item| format!("{name} gone: {item}")))
        .collect()
}

fn layer_change<Category: PartialEq + std::fmt::Display>(
    name: &str,
    before: &Option<Layer<Category>>,
    now: &Layer<Category>,
) -> Option<String> {
    let (from, to) = (&before.as_ref()?.category, &now.category);
    (from != to).then(|| format!("{name} went from {from} to {to}. {}", now.rationale))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_corrected_rows_are_carried_over() {
        let row = |text, corrected| json!({"text": text, "status": "met", "corrected_by_caller": corrected, "evidence": [{"quote": "Baked"}]});
        let saved = json!({"requirements": [row("Rye", false), row("Sourdough", true)]});
        let corrections = EarlierVerdict::read(&saved).corrections(&Posting::default());
        assert!(
            matches!(&corrections[..], [only] if only.requirement == "Sourdough" && only.quote == "Baked")
        );
    }

    #[test]
    fn a_correction_follows_its_row_when_that_is_trimmed_or_split() {
        let posting = Posting::parse("Baker\n\nRequirements\n- Rye\n- Sourdough\n- Ovens").unwrap();
        for (text, status, expected) in [
            ("Rye. Apply today", "missing", &["Rye"][..]),
            ("Rye Sourdough", "met", &["Rye", "Sourdough"]),
            ("Rye Sourdough", "missing", &["Rye Sourdough"]),
            ("Ovens that burn wood", "met", &["Ovens that burn wood"]),
        ] {
            let rows = json!([
                {"text": text, "status": status, "corrected_by_caller": true, "evidence": [{"quote": "Baked"}]},
                {"text": "Ovens", "status": "missing"},
            ]);
            let corrections =
                EarlierVerdict::read(&json!({"requirements": rows})).corrections(&posting);
            let corrected: Vec<_> = corrections.iter().map(|it| &*it.requirement).collect();
            assert_eq!(corrected, expected);
        }
    }

    #[test]
    fn rows_in_another_shape_do_not_hide_the_layers() {
        let saved = json!({"requirements": ["Rye"], "red_flags": ["A fee"]});
        let flags = EarlierVerdict::read(&saved).layers.red_flags;
        let changes = list_changes("Red flag", &flags, &[]);
        assert_eq!(changes, ["Red flag gone: A fee"]);
    }
}
