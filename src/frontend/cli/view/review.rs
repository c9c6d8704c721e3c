//! The search as a whole: what is due, the funnel and the verdicts that moved.

use jobfit_base::text::{count, shorten};

use super::{Printout, TableCell, Tone, or_dash, plain, verdict::against};
use crate::app::{Due, DueItem, Funnel, MovedVerdict, Rescored, SearchReview, VerdictOutcome};

const BAR_WIDTH: usize = 30;
const WEEKS_SHOWN: usize = 12;
pub(super) const NAME_CHARS: usize = 40;

pub(crate) fn review(out: &mut Printout, review: &SearchReview) {
    if let Some(found) = &review.due {
        due(out, found, &review.today);
    }
    review.funnel.iter().for_each(|found| funnel(out, found));
    out.warnings(&review.warnings);
}

fn due(out: &mut Printout, due: &Due, today: &str) {
    let totals = due.totals;
    match totals.offers + totals.follow_ups + totals.to_apply + totals.gone_quiet {
        0 => out.strong(&format!("Nothing needs you on {today}.")),
        total => out.strong(&format!(
            "{} to see to on {today}.",
            count(total, "application")
        )),
    }
    let silence = count(due.follow_up_days.into(), "day");
    let follow_up = format!("Follow up: silent for {silence} or more");
    let apply = "Apply: a good fit, and not sent yet";
    let gone_quiet = "Gone quiet: try once more, or close";
    due_list(out, "Answer the offer", &due.offers, totals.offers);
    due_list(out, &follow_up, &due.follow_ups, totals.follow_ups);
    due_list(out, apply, &due.to_apply, totals.to_apply);
    due_list(out, gone_quiet, &due.gone_quiet, totals.gone_quiet);

    let mut notes = Vec::new();
    if [&due.offers, &due.follow_ups]
        .into_iter()
        .flatten()
        .any(|item| item.estimated)
    {
        notes.push("? marks a status that was set by hand or imported without its day.".to_owned());
    }
    if totals.follow_ups + totals.gone_quiet > 0 {
        notes.push(
            "After following up, `jobfit track contact ID PERSON` restarts the count.".to_owned(),
        );
    }
    if let Some(day) = &due.next_follow_up_on {
        notes.push(format!(
            "{} still within the wait; the next is due on {day}.",
            count(totals.waiting, "application")
        ));
    }
    if !notes.is_empty() {
        out.blank();
    }
    notes.iter().for_each(|note| out.faint(note));
}

fn due_list(out: &mut Printout, heading: &str, items: &[DueItem], total: usize) {
    if total == 0 {
        return;
    }
    let shown = if items.len() < total {
        format!("{} of {total}", items.len())
    } else {
        total.to_string()
    };
    out.heading(&format!("{heading} ({shown})"));
    let row = |item: &DueItem| {
        let days = item.days.map(|days| days.to_string()).unwrap_or_default();
        [
            plain(&item.job_id),
            plain(shorten(&item.company, NAME_CHARS)),
            plain(shorten(&item.role, NAME_CHARS)),
            or_dash(item.status.as_ref()),
            or_dash(item.fit_rating),
            or_dash(item.since.as_ref()),
            plain(format!("{days}{}", if item.estimated { "?" } else { "" })),
        ]
    };
    out.table(
        ["ID", "COMPANY", "ROLE", "STATUS", "FIT", "SINCE", "DAYS"],
        items.iter().map(row),
    );
}

fn funnel(out: &mut Printout, funnel: &Funnel) {
    let (total, applied, replied) = (funnel.total, funnel.applied, funnel.replied);
    let answered = funnel
        .reply_rate
        .map(|rate| format!(", {replied} answered ({})", percent(rate)));
    let summary = format!(
        "{} tracked, {applied} applied for{}.",
        count(total, "job"),
        answered.unwrap_or_default()
    );
    out.strong(&summary);
    if let Some(days) = funnel.median_days_to_reply {
        out.plain(&format!(
            "The median wait for an answer is {}.",
            count(days.round() as usize, "day")
        ));
    }
    if applied > 0 {
        out.blank();
        let stages = funnel.stages.iter().map(|stage| {
            [
                plain(stage.stage),
                plain(stage.reached),
                or_dash(stage.rate.map(percent)),
                bar(stage.reached, applied),
            ]
        });
        out.table(["STAGE", "REACHED", "SHARE", ""], stages);
        out.blank();
        let buckets = funnel.by_bucket.iter().map(|of| {
            let bucket = of.bucket.map_or("Not judged", |bucket| bucket.label());
            [
                plain(bucket),
                plain(of.applied),
                plain(of.replied),
                or_dash(of.reply_rate.map(percent)),
                plain(of.advanced),
            ]
        });
        out.table(
            ["FIT", "APPLIED", "ANSWERED", "RATE", "SCREEN OR MORE"],
            buckets,
        );
    }
    if !funnel.statuses.is_empty() {
        out.blank();
        let statuses = funnel
            .statuses
            .iter()
            .map(|used| [plain(&used.status), plain(used.now), plain(used.ever)]);
        out.table(["STATUS", "NOW", "EVER"], statuses);
    }
    let weeks = &funnel.weeks[funnel.weeks.len().saturating_sub(WEEKS_SHOWN)..];
    if let Some(most) = weeks.iter().map(|week| week.applied).max() {
        out.blank();
        let weeks = weeks.iter().map(|week| {
            [
                plain(&week.week_of),
                plain(week.applied),
                bar(week.applied, most),
            ]
        });
        out.table(["WEEK OF", "APPLIED", ""], weeks);
    }
    if funnel.undated > 0 {
        out.faint(&format!(
            "The day of applying is not known for {}.",
            count(funnel.undated, "job")
        ));
    }
}

pub(crate) fn rescored(out: &mut Printout, rescored: &Rescored) {
    let (raised, lowered) = (rescored.raised, rescored.lowered);
    let verb = if rescored.dry_run {
        "Dry run: judged"
    } else {
        "Judged"
    };
    let resume = against(rescored.resume_id.as_deref());
    out.strong(&format!(
        "{verb} {}{resume}: {raised} up, {lowered} down.",
        count(rescored.judged, "saved posting")
    ));
    rescored
        .moved
        .iter()
        .chain(&rescored.same_bucket)
        .for_each(|change| moved(out, change));
    if rescored.without_posting > 0 {
        out.blank();
        let skipped = count(rescored.without_posting, "application");
        out.faint(&format!(
            "Left as it was: {skipped} without a saved posting."
        ));
    }
    out.warnings(&rescored.warnings);
}

fn moved(out: &mut Printout, change: &MovedVerdict) {
    let (tone, sign) = match &change.before {
        None => (Tone::Strong, "+ "),
        Some(before) if before.bucket < change.after.bucket => (Tone::Good, "↑ "),
        Some(before) if before.bucket > change.after.bucket => (Tone::Bad, "↓ "),
        Some(_) => (Tone::Faint, "= "),
    };
    let outcome = |outcome: &VerdictOutcome| match outcome.score {
        Some(score) => format!("{} {:.0}", outcome.bucket, score.floor()),
        None => outcome.bucket.to_string(),
    };
    let before = change
        .before
        .as_ref()
        .map_or("Not judged".to_owned(), outcome);
    let job = format!(
        "{} at {} (application {})",
        change.role, change.company, change.job_id
    );
    out.blank();
    out.labelled(
        tone,
        sign,
        Tone::Strong,
        &format!("{before} → {} · {job}", outcome(&change.after)),
    );
    for reason in &change.reasons {
        out.bullet(reason);
    }
}

pub(super) fn percent(rate: f64) -> String {
    format!("{:.0}%", rate * 100.0)
}

fn bar(part: usize, whole: usize) -> TableCell {
    (
        Tone::Quote,
        "█".repeat((part * BAR_WIDTH).div_ceil(whole.max(1))),
    )
}
