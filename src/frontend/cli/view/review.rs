//! The search as a whole: what is due, the funnel, moved verdicts, gaps and demand.

use jobfit_base::text::{count, grouped, shorten};

use super::{Printout, Tone};
use crate::app::{
    Due, DueItem, Funnel, MovedVerdict, PayLevel, Rescored, SearchReview, SkillDemand, SkillGaps,
    VerdictOutcome,
};

const BAR_WIDTH: usize = 30;
const WEEKS_SHOWN: usize = 12;
const NAME_CHARS: usize = 40;
const COMPANIONS_IN_TABLE: usize = 3;

pub(in crate::frontend::cli) fn review(out: &mut Printout, review: &SearchReview) {
    review
        .due
        .iter()
        .for_each(|found| due(out, found, &review.today));
    review.funnel.iter().for_each(|found| funnel(out, found));
    out.warnings(&review.warnings);
}

fn due(out: &mut Printout, due: &Due, today: &str) {
    let totals = due.totals;
    match totals.offers + totals.follow_ups + totals.to_apply + totals.gone_quiet {
        0 => out.line(Tone::Strong, &format!("Nothing needs you on {today}.")),
        total => out.line(
            Tone::Strong,
            &format!("{} to see to on {today}.", count(total, "application")),
        ),
    }
    due_list(out, "Answer the offer", &due.offers, totals.offers);
    let silence = count(due.follow_up_days.into(), "day");
    due_list(
        out,
        &format!("Follow up: silent for {silence} or more"),
        &due.follow_ups,
        totals.follow_ups,
    );
    due_list(
        out,
        "Apply: a good fit, and not sent yet",
        &due.to_apply,
        totals.to_apply,
    );
    due_list(
        out,
        "Gone quiet: try once more, or close",
        &due.gone_quiet,
        totals.gone_quiet,
    );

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
    notes.iter().for_each(|note| out.line(Tone::Faint, note));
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
    let Funnel {
        total,
        applied,
        replied,
        ..
    } = *funnel;
    let answered = funnel
        .reply_rate
        .map(|rate| format!(", {replied} answered ({})", percent(rate)));
    let summary = format!(
        "{} tracked, {applied} applied for{}.",
        count(total, "job"),
        answered.unwrap_or_default()
    );
    out.line(Tone::Strong, &summary);
    if let Some(days) = funnel.median_days_to_reply {
        out.line(
            Tone::Plain,
            &format!(
                "The median wait for an answer is {}.",
                count(days.round() as usize, "day")
            ),
        );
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
        out.line(
            Tone::Faint,
            &format!(
                "The day of applying is not known for {}.",
                count(funnel.undated, "job")
            ),
        );
    }
}

pub(in crate::frontend::cli) fn rescored(out: &mut Printout, rescored: &Rescored) {
    let Rescored {
        judged,
        raised,
        lowered,
        ..
    } = *rescored;
    let verb = if rescored.dry_run {
        "Dry run: judged"
    } else {
        "Judged"
    };
    let resume = rescored
        .resume_id
        .as_ref()
        .map(|id| format!(" against `{id}`"))
        .unwrap_or_default();
    out.line(
        Tone::Strong,
        &format!(
            "{verb} {}{resume}: {raised} up, {lowered} down.",
            count(judged, "saved posting")
        ),
    );
    rescored
        .moved
        .iter()
        .chain(&rescored.same_bucket)
        .for_each(|change| moved(out, change));
    if rescored.without_posting > 0 {
        out.blank();
        let skipped = count(rescored.without_posting, "application");
        out.line(
            Tone::Faint,
            &format!("Left as it was: {skipped} without a saved posting."),
        );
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
    change
        .reasons
        .iter()
        .for_each(|reason| out.labelled(Tone::Faint, "  - ", Tone::Plain, reason));
}

pub(in crate::frontend::cli) fn gaps(out: &mut Printout, gaps: &SkillGaps) {
    if gaps.skills.is_empty() {
        let why = if gaps.postings > gaps.out_of_reach {
            "No required skill is missing"
        } else {
            "Nothing to compare"
        };
        out.line(Tone::Strong, &format!("{why}."));
    } else {
        let rows = gaps.skills.iter().map(|gap| {
            let mut companies: Vec<_> = gap
                .jobs
                .iter()
                .filter_map(|job| job.company.as_deref())
                .collect();
            companies.dedup();
            [
                (Tone::Strong, gap.skill.clone()),
                plain(gap.would_raise),
                plain(gap.would_make_good),
                plain(gap.required_by),
                plain(gap.preferred_by),
                (Tone::Faint, shorten(&companies.join(", "), NAME_CHARS)),
            ]
        });
        out.table(
            [
                "SKILL",
                "RAISES",
                "TO GOOD FIT",
                "REQUIRED",
                "PREFERRED",
                "AT",
            ],
            rows,
        );
        out.blank();
        out.line(
            Tone::Faint,
            "RAISES counts the verdicts that would be a bucket better with that one skill.",
        );
    }
    if let Some(resume) = &gaps.resume_id {
        let mut summary = format!(
            "{} against `{resume}`",
            count(gaps.postings, "saved posting")
        );
        if gaps.out_of_reach > 0 {
            summary += &format!(
                "; {} left out as blocked or another line of work",
                gaps.out_of_reach
            );
        }
        if gaps.total > gaps.skills.len() {
            summary += &format!("; --limit {} shows every skill", gaps.total);
        }
        out.line(Tone::Faint, &format!("{summary}."));
    }
    out.warnings(&gaps.warnings);
}

pub(in crate::frontend::cli) fn demand(out: &mut Printout, demand: &SkillDemand) {
    out.line(
        Tone::Strong,
        &format!(
            "A sample of {}.",
            count(demand.sample_size, "saved posting")
        ),
    );
    demand
        .pay
        .iter()
        .for_each(|level| out.field("pay", &pay(level)));
    match &demand.skills[..] {
        [] => {}
        [skill] => {
            let share = skill
                .share
                .map(|share| format!(" ({})", percent(share)))
                .unwrap_or_default();
            out.heading(&format!(
                "{} is named in {}{share}.",
                skill.skill,
                count(skill.postings, "posting")
            ));
            out.field("required in", &skill.required.to_string());
            out.field("preferred in", &skill.preferred.to_string());
            skill
                .pay
                .iter()
                .for_each(|level| out.field("pay", &pay(level)));
            let beside: Vec<_> = skill
                .beside
                .iter()
                .map(|other| format!("{} ({})", other.skill, other.postings))
                .collect();
            if !beside.is_empty() {
                out.field("beside", &beside.join(", "));
            }
        }
        skills => {
            let rows = skills.iter().map(|skill| {
                let pay = skill
                    .pay
                    .first()
                    .map(|pay| format!("{} (of {})", amount(pay.median, pay), pay.sample_size));
                let beside: Vec<_> = skill
                    .beside
                    .iter()
                    .take(COMPANIONS_IN_TABLE)
                    .map(|other| &*other.skill)
                    .collect();
                [
                    (Tone::Strong, skill.skill.clone()),
                    plain(skill.postings),
                    or_dash(skill.share.map(percent)),
                    plain(skill.required),
                    or_dash(pay),
                    (Tone::Faint, beside.join(", ")),
                ]
            });
            out.blank();
            out.table(
                [
                    "SKILL",
                    "POSTINGS",
                    "SHARE",
                    "REQUIRED",
                    "MEDIAN PAY",
                    "BESIDE",
                ],
                rows,
            );
        }
    }
    out.warnings(&demand.warnings);
}

fn pay(level: &PayLevel) -> String {
    let [low, high] = [level.low, level.high].map(|figure| grouped(figure as f64));
    let sample = count(level.sample_size, "posting");
    format!(
        "median {} a year, from {low} to {high}, in {sample}",
        amount(level.median, level)
    )
}

fn amount(figure: u64, level: &PayLevel) -> String {
    format!(
        "{} {}",
        grouped(figure as f64),
        level.currency.as_deref().unwrap_or_default()
    )
    .trim_end()
    .to_owned()
}

fn plain(value: impl ToString) -> (Tone, String) {
    (Tone::Plain, value.to_string())
}

fn or_dash(value: Option<impl ToString>) -> (Tone, String) {
    value.map_or((Tone::Faint, "-".to_owned()), plain)
}

fn percent(rate: f64) -> String {
    format!("{:.0}%", rate * 100.0)
}

fn bar(part: usize, whole: usize) -> (Tone, String) {
    (
        Tone::Quote,
        "█".repeat((part * BAR_WIDTH).div_ceil(whole.max(1))),
    )
}
