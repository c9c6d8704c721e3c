//! The search as a whole: what is due, the funnel and the verdicts that moved.

use jobfit_base::text::{count, shorten};

use super::{Printout, TableCell, Tone, or_dash, plain, verdict::against};
use crate::app::{
    Due, DueItem, Funnel, MovedVerdict, Rescored, SearchReview, StatusCount, VerdictOutcome,
};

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
    let total = totals.offers + totals.follow_ups + totals.to_apply + totals.gone_quiet;
    out.strong(&match total {
        0 => format!("Nothing needs you on {today}."),
        _ => format!("{} to see to on {today}.", count(total, "application")),
    });
    let silence = count(due.follow_up_days.into(), "day");
    let follow_up = format!("Follow up: silent for {silence} or more");
    let apply = "Apply: a good fit, and not sent yet";
    let gone_quiet = "Gone quiet: try once more, or close";
    due_list(out, "Answer the offer", &due.offers, totals.offers);
    due_list(out, &follow_up, &due.follow_ups, totals.follow_ups);
    due_list(out, apply, &due.to_apply, totals.to_apply);
    due_list(out, gone_quiet, &due.gone_quiet, totals.gone_quiet);

    let mut notes = Vec::new();
    let mut waiting = due.offers.iter().chain(&due.follow_ups);
    if waiting.any(|item| item.estimated) {
        notes.push("? marks a status that was set by hand or imported without its day.");
    }
    if totals.follow_ups + totals.gone_quiet > 0 {
        notes.push("After following up, `jobfit track contact ID PERSON` restarts the count.");
    }
    let next = due.next_follow_up_on.as_ref().map(|day| {
        let waiting = count(totals.waiting, "application");
        format!("{waiting} still within the wait; the next is due on {day}.")
    });
    notes.extend(next.as_deref());
    if !notes.is_empty() {
        out.blank();
    }
    notes.iter().for_each(|note| out.faint(note));
}

fn due_list(out: &mut Printout, heading: &str, items: &[DueItem], total: usize) {
    if total == 0 {
        return;
    }
    out.heading(&match items.len() {
        shown if shown < total => format!("{heading} ({shown} of {total})"),
        _ => format!("{heading} ({total})"),
    });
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
    let header = ["ID", "COMPANY", "ROLE", "STATUS", "FIT", "SINCE", "DAYS"];
    out.table(header, items.iter().map(row));
}

fn funnel(out: &mut Printout, funnel: &Funnel) {
    let (applied, replied) = (funnel.applied, funnel.replied);
    let mut summary = format!(
        "{} tracked, {applied} applied for",
        count(funnel.total, "job")
    );
    if let Some(rate) = funnel.reply_rate {
        summary += &format!(", {replied} answered ({})", percent(rate));
    }
    out.strong(&format!("{summary}."));
    if let Some(days) = funnel.median_days_to_reply {
        let days = count(days.round() as usize, "day");
        out.plain(&format!("The median wait for an answer is {days}."));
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
        let header = ["FIT", "APPLIED", "ANSWERED", "RATE", "SCREEN OR MORE"];
        out.table(header, buckets);
    }
    if !funnel.statuses.is_empty() {
        out.blank();
        let row = |used: &StatusCount| [plain(&used.status), plain(used.now), plain(used.ever)];
        out.table(["STATUS", "NOW", "EVER"], funnel.statuses.iter().map(row));
    }
    let weeks = &funnel.weeks[funnel.weeks.len().saturating_sub(WEEKS_SHOWN)..];
    if let Some(most) = weeks.iter().map(|week| week.applied).max() {
        out.blank();
        let weeks = weeks.iter().map(|week| {
            let bar = bar(week.applied, most);
            [plain(&week.week_of), plain(week.applied), bar]
        });
        out.table(["WEEK OF", "APPLIED", ""], weeks);
    }
    if funnel.undated > 0 {
        let jobs = count(funnel.undated, "job");
        out.faint(&format!("The day of applying is not known for {jobs}."));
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
    for change in rescored.moved.iter().chain(&rescored.same_bucket) {
        moved(out, change);
    }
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
    let before = change.before.as_ref().map(outcome);
    let before = before.as_deref().unwrap_or("Not judged");
    let after = outcome(&change.after);
    let (role, company, id) = (&change.role, &change.company, &change.job_id);
    let text = format!("{before} → {after} · {role} at {company} (application {id})");
    out.blank();
    out.labelled(tone, sign, Tone::Strong, &text);
    for reason in &change.reasons {
        out.bullet(reason);
    }
}

pub(super) fn percent(rate: f64) -> String {
    format!("{:.0}%", rate * 100.0)
}

fn bar(part: usize, whole: usize) -> TableCell {
    let length = (part * BAR_WIDTH).div_ceil(whole.max(1));
    (Tone::Quote, "█".repeat(length))
}
