//! One verdict in full, and many as a ranked table.

use jobfit_base::text::{count, shorten};
use jobfit_engine::{
    fit::{Assessment, Bucket, Evidence, Level, Penalty, Status, Verdict},
    posting::Need,
};

use super::{Printout, Tone};
use crate::app::{Triage, TriagedJob};

const GUTTER: &str = "             ";
const MAX_QUOTES: usize = 2;
const TITLE_CHARS: usize = 40;

pub(crate) fn verdict(out: &mut Printout, verdict: &Verdict) {
    out.strong(&heading(&verdict.title, &verdict.company));
    let summary = format!(
        "{:.0}/100 · {}",
        verdict.score.floor(),
        verdict.deciding_reason
    );
    out.labelled(
        bucket_tone(verdict.bucket),
        &format!("{}  ", verdict.bucket),
        Tone::Plain,
        &summary,
    );

    for (heading, need) in [("Required", Need::Required), ("Preferred", Need::Preferred)] {
        let mut rows = verdict
            .requirements
            .iter()
            .filter(|row| row.need == need)
            .peekable();
        if rows.peek().is_some() {
            out.heading(heading);
        }
        rows.for_each(|row| requirement(out, row));
    }

    out.heading("The job as a whole");
    for (name, layer) in [
        ("Domain", &verdict.domain_match),
        ("Scope", &verdict.scope_match),
    ] {
        let tone = match layer.category {
            Level::High => Tone::Good,
            Level::Medium => Tone::Doubtful,
            Level::Low => Tone::Bad,
        };
        finding(out, tone, name, &layer.rationale);
    }
    let (preferences, pay) = (&verdict.preference_severity, &verdict.comp_floor_check);
    finding(
        out,
        penalty_tone(preferences.category),
        "Place",
        &preferences.rationale,
    );
    finding(out, penalty_tone(pay.category), "Pay", &pay.rationale);
    for flag in &verdict.red_flags {
        finding(out, Tone::Bad, "Red flag", flag);
    }
    for blocker in &verdict.blockers {
        finding(out, Tone::Bad, "Blocker", blocker);
    }

    out.blank();
    let demotions = count(verdict.demotion_count as usize, "demotion");
    out.faint(&format!(
        "{demotions} · resume `{}` · {} judge",
        verdict.resume_id, verdict.judge
    ));
    if let Some(best) = verdict.other_resumes.first() {
        let verb = if verdict.best_resume() == best.resume_id {
            "fits better"
        } else {
            "is the next best"
        };
        out.plain(&format!(
            "The resume `{}` {verb}: {}, {:.0}/100.",
            best.resume_id,
            best.bucket,
            best.score.floor()
        ));
    }
    out.warnings(&verdict.warnings);
}

fn requirement(out: &mut Printout, row: &Assessment) {
    let (tone, sign) = match row.status {
        Status::Met => (Tone::Good, "✓"),
        Status::Partial => (Tone::Doubtful, "~"),
        Status::Missing => (Tone::Bad, "✗"),
        Status::Unknown => (Tone::Faint, "?"),
    };
    let label = format!("  {sign} {:<9}", row.status);
    if row.status == Status::Unknown {
        return out.labelled(tone, &label, Tone::Faint, &row.text);
    }
    out.labelled(tone, &label, Tone::Plain, &row.text);
    let mut notes = vec![row.reason.clone()];
    notes.extend(row.gate.then(|| "This costs one bucket.".to_owned()));
    out.indented(GUTTER, Tone::Faint, &notes.join(" "));
    for evidence in row.evidence.iter().take(MAX_QUOTES) {
        out.indented(
            GUTTER,
            Tone::Quote,
            &format!("“{}”{}", evidence.quote, where_and_when(evidence)),
        );
    }
}

/// The quote's role in a few words, without the years if the quote gives them.
fn where_and_when(evidence: &Evidence) -> String {
    let Some(role) = &evidence.role else {
        return String::new();
    };
    let mut years: Vec<_> = [&role.start, &role.end]
        .into_iter()
        .flatten()
        .filter_map(|date| date.split('-').next())
        .collect();
    years.dedup();
    let years = years
        .first()
        .filter(|year| !evidence.quote.contains(*year))
        .map(|_| years.join("–"));
    let name = role
        .employer
        .clone()
        .or_else(|| role.title.clone())
        .filter(|name| !evidence.quote.contains(name));
    name.into_iter()
        .chain(years)
        .map(|part| format!(" · {part}"))
        .collect()
}

fn finding(out: &mut Printout, tone: Tone, name: &str, text: &str) {
    let sign = match tone {
        Tone::Bad => "✗",
        Tone::Doubtful => "~",
        Tone::Good => "✓",
        _ => "·",
    };
    out.labelled(tone, &format!("  {sign} {name:<9}"), Tone::Plain, text);
}

pub(crate) fn triage(out: &mut Printout, triage: &Triage) {
    let row = |job: &TriagedJob| {
        let better = job
            .best_resume
            .as_ref()
            .filter(|best| Some(*best) != triage.resume_id.as_ref());
        let advice = better
            .map(|best| format!("Use `{best}`. "))
            .unwrap_or_default();
        [
            (Tone::Plain, format!("{:>3.0}", job.score.floor())),
            (bucket_tone(job.bucket), job.bucket.to_string()),
            (
                Tone::Strong,
                shorten(&heading(&job.title, &job.company), TITLE_CHARS),
            ),
            (Tone::Plain, format!("{advice}{}", job.deciding_reason)),
            (Tone::Faint, job.source.clone()),
        ]
    };
    if triage.total > triage.unreadable_count {
        out.table(
            ["", "FIT", "JOB", "WHY", "FILE"],
            triage.ranked.iter().chain(&triage.blocked).map(row),
        );
        out.blank();
    }
    let resume = against(triage.resume_id.as_deref());
    let counts = format!(
        "{} blocked, {} unreadable",
        triage.blocked_count, triage.unreadable_count
    );
    out.faint(&format!(
        "{}{resume}: {counts}. `jobfit evaluate FILE` shows one in full.",
        count(triage.total, "posting")
    ));
}

/// The end of a sentence that names the resume, if one was used.
pub(super) fn against(resume_id: Option<&str>) -> String {
    resume_id.map_or(String::new(), |id| format!(" against `{id}`"))
}

fn heading(title: &Option<String>, company: &Option<String>) -> String {
    let title = title.as_deref().unwrap_or("Untitled posting");
    company
        .as_ref()
        .map_or(title.to_owned(), |company| format!("{title} · {company}"))
}

pub(super) fn bucket_tone(bucket: Bucket) -> Tone {
    match bucket {
        Bucket::StrongFit | Bucket::GoodFit => Tone::Good,
        Bucket::PossibleFit => Tone::Doubtful,
        Bucket::WeakFit | Bucket::NotAFit => Tone::Bad,
    }
}

fn penalty_tone(penalty: Penalty) -> Tone {
    match penalty {
        Penalty::None => Tone::Faint,
        Penalty::Small => Tone::Doubtful,
        Penalty::ModerateToLarge | Penalty::GateLike => Tone::Bad,
    }
}
