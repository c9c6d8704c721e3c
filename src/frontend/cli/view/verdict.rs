//! One verdict in full, and many as a ranked table.

use jobfit_base::text::{count, shorten};
use jobfit_engine::{
    fit::{Assessment, Bucket, Evidence, Level, Penalty, Status, Verdict},
    posting::Need,
};

use super::{Printout, Tone};
use crate::{
    app::{Triage, TriagedJob},
    frontend::doubt,
};

const GUTTER: &str = "             ";
const TITLE_CHARS: usize = 40;

pub(crate) fn verdict(out: &mut Printout, verdict: &Verdict) {
    out.strong(&heading(&verdict.title, &verdict.company));
    let score = verdict.score.floor();
    let summary = format!("{score:.0}/100 · {}", verdict.deciding_reason);
    let bucket = verdict.bucket;
    out.tagged(bucket_tone(bucket), &format!("{bucket}  "), &summary);

    for (heading, need) in [("Required", Need::Required), ("Preferred", Need::Preferred)] {
        let rows = verdict.requirements.iter();
        let mut rows = rows.filter(|row| row.need == need).peekable();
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
    let (place, pay) = (&verdict.preference_severity, &verdict.comp_floor_check);
    finding(out, penalty_tone(place.category), "Place", &place.rationale);
    finding(out, penalty_tone(pay.category), "Pay", &pay.rationale);
    for flag in &verdict.red_flags {
        finding(out, Tone::Bad, "Red flag", flag);
    }
    for blocker in &verdict.blockers {
        finding(out, Tone::Bad, "Blocker", blocker);
    }

    out.blank();
    let demotions = count(verdict.demotion_count as usize, "demotion");
    let (resume, judge) = (&verdict.resume_id, &verdict.judge);
    out.faint(&format!("{demotions} · resume `{resume}` · {judge} judge"));
    if let Some(best) = verdict.other_resumes.first() {
        let verb = if verdict.best_resume() == best.resume_id {
            "fits better"
        } else {
            "is the next best"
        };
        let fit = format!("{}, {:.0}/100", best.bucket, best.score.floor());
        out.plain(&format!("The resume `{}` {verb}: {fit}.", best.resume_id));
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
    let label = format!(
        "  {sign} {:<9}",
        format!("{}{}", row.status, doubt::mark(row))
    );
    if row.status == Status::Unknown {
        return out.labelled(tone, &label, Tone::Faint, &row.text);
    }
    out.tagged(tone, &label, &row.text);
    out.indented(
        GUTTER,
        Tone::Faint,
        &format!("{}{}", row.reason, doubt::remarks(row)),
    );
    for evidence in &row.evidence {
        let quote = format!("“{}”{}", evidence.quote, where_and_when(evidence));
        out.indented(GUTTER, Tone::Quote, &quote);
    }
}

/// The quote's role in a few words, without the years if the quote gives them.
fn where_and_when(evidence: &Evidence) -> String {
    let Some(role) = &evidence.role else {
        return String::new();
    };
    let dates = role.start.iter().chain(&role.end);
    let mut years: Vec<_> = dates.filter_map(|date| date.split('-').next()).collect();
    years.dedup();
    let mut text = String::new();
    if let Some(name) = role.employer.as_ref().or(role.title.as_ref())
        && !evidence.quote.contains(name)
    {
        text += &format!(" · {name}");
    }
    if let Some(first) = years.first()
        && !evidence.quote.contains(first)
    {
        text += &format!(" · {}", years.join("–"));
    }
    text
}

fn finding(out: &mut Printout, tone: Tone, name: &str, text: &str) {
    let sign = match tone {
        Tone::Bad => "✗",
        Tone::Doubtful => "~",
        Tone::Good => "✓",
        _ => "·",
    };
    out.tagged(tone, &format!("  {sign} {name:<9}"), text);
}

pub(crate) fn triage(out: &mut Printout, triage: &Triage) {
    let row = |job: &TriagedJob| {
        let advice = match &job.best_resume {
            Some(best) if job.best_resume != triage.resume_id => format!("Use `{best}`. "),
            _ => String::new(),
        };
        let title = shorten(&heading(&job.title, &job.company), TITLE_CHARS);
        [
            (Tone::Plain, format!("{:>3.0}", job.score.floor())),
            (bucket_tone(job.bucket), job.bucket.to_string()),
            (Tone::Strong, title),
            (Tone::Plain, format!("{advice}{}", job.deciding_reason)),
            (Tone::Faint, job.source.clone()),
        ]
    };
    if triage.total > triage.unreadable_count {
        let jobs = triage.ranked.iter().chain(&triage.blocked);
        out.table(["", "FIT", "JOB", "WHY", "FILE"], jobs.map(row));
        out.blank();
    }
    let resume = against(triage.resume_id.as_deref());
    let postings = count(triage.total, "posting");
    let (blocked, unreadable) = (triage.blocked_count, triage.unreadable_count);
    let counts = format!("{postings}{resume}: {blocked} blocked, {unreadable} unreadable");
    out.faint(&format!(
        "{counts}. `jobfit evaluate FILE` shows one in full."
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
