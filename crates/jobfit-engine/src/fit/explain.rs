//! A verdict in a sentence or two.

use jobfit_base::text::{count, fence};

use super::{Level, Status, Verdict};
use crate::posting::Need;

/// The finding that a person would want to hear first.
pub(super) fn deciding_reason(verdict: &Verdict) -> String {
    let gates: Vec<_> = verdict.requirements.iter().filter(|row| row.gate).collect();
    let surest = gates
        .iter()
        .find(|row| !row.is_doubtful())
        .or(gates.first());
    let gate = surest.map(|row| {
        let lack = match row.status {
            Status::Partial => "Missing a part of",
            _ if row.is_doubtful() => "Probably missing",
            _ => "Missing",
        };
        match gates.len() - 1 {
            0 => format!("{lack} {}", fence::quote(&row.text)),
            more => format!("{lack} {} and {more} more", fence::quote(&row.text)),
        }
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
    let required = || {
        verdict
            .requirements
            .iter()
            .filter(|row| row.need == Need::Required)
    };
    let with = |status| required().filter(|row| row.status == status).count();
    let (met, partial) = (with(Status::Met), with(Status::Partial));
    let all = match met + partial + with(Status::Missing) {
        0 => return "Nothing that a resume can show is required, so nothing is proved.".to_owned(),
        all => count(all, "required item"),
    };
    let mut tally = format!("Meets {met} of {all}");
    if with(Status::Unknown) > 0 {
        tally += " that a resume can show";
    }
    if partial > 0 {
        tally += &format!(", and {partial} in part");
    }
    let judged = required().filter(|row| row.status != Status::Unknown);
    match judged.filter(|row| row.is_doubtful()).count() {
        0 => format!("{tally}."),
        1 => format!("{tally}; 1 is in doubt."),
        doubtful => format!("{tally}; {doubtful} are in doubt."),
    }
}
