//! A verdict in a sentence or two.

use jobfit_base::text::{count, fence};

use super::{Level, Status, Verdict};
use crate::posting::Need;

/// The finding that a person would want to hear first.
pub(super) fn deciding_reason(verdict: &Verdict) -> String {
    let mut gates = verdict.requirements.iter().filter(|row| row.gate);
    let gate = gates.next().map(|first| match gates.count() {
        0 => format!("Missing {}", fence::quote(&first.text)),
        more => format!("Missing {} and {more} more", fence::quote(&first.text)),
    });
    let (domain, scope) = (&verdict.domain_match, &verdict.scope_match);
    let (wishes, pay) = (&verdict.preference_severity, &verdict.comp_floor_check);
    let findings = [
        verdict.blockers.first(),
        verdict.red_flags.first(),
        (domain.category == Level::Low).then_some(&domain.rationale),
        gate.as_ref(),
        (scope.category == Level::Low).then_some(&scope.rationale),
        wishes.category.demotes().then_some(&wishes.rationale),
        pay.category.demotes().then_some(&pay.rationale),
    ];
    let first = findings.into_iter().flatten().next();
    first.cloned().unwrap_or_else(|| tally(verdict))
}

pub(super) fn rationale(verdict: &Verdict) -> String {
    let demotions = match verdict.demotion_count {
        _ if !verdict.blockers.is_empty() => "blocked".to_owned(),
        0 => "no demotion".to_owned(),
        some => count(some as usize, "demotion"),
    };
    let tally = tally(verdict);
    let reason = verdict.deciding_reason.trim_end_matches('.');
    let summary = format!("{}, {demotions}. {tally}", verdict.bucket);
    if verdict.deciding_reason == tally {
        summary
    } else {
        format!("{summary} {reason}.")
    }
}

fn tally(verdict: &Verdict) -> String {
    let required = |status| {
        let rows = verdict.requirements.iter();
        rows.filter(|row| row.need == Need::Required && row.status == status)
            .count()
    };
    let (met, partial) = (required(Status::Met), required(Status::Partial));
    let which = if required(Status::Unknown) > 0 {
        " that a resume can show"
    } else {
        ""
    };
    match (met + partial + required(Status::Missing), partial) {
        (0, _) => "Nothing that a resume can show is required.".to_owned(),
        (all, 0) => format!("Meets {met} of {}{which}.", count(all, "required item")),
        (all, _) => format!(
            "Meets {met} of {}{which}, and {partial} in part.",
            count(all, "required item")
        ),
    }
}
