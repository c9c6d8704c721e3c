//! Which skills are missing, and which are in demand.

use jobfit_base::text::{count, grouped, shorten};

use super::{
    Printout, Tone, or_dash, plain,
    review::{NAME_CHARS, percent},
};
use crate::domain::insight::{PayLevel, SkillDemand, SkillGaps};

const COMPANIONS_IN_TABLE: usize = 3;

pub(crate) fn gaps(out: &mut Printout, gaps: &SkillGaps) {
    if gaps.skills.is_empty() {
        let why = if gaps.postings > gaps.out_of_reach {
            "No required skill is missing"
        } else {
            "Nothing to compare"
        };
        out.strong(&format!("{why}."));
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
        out.faint("RAISES counts the verdicts that would be a bucket better with that one skill.");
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
        out.faint(&format!("{summary}."));
    }
    out.warnings(&gaps.warnings);
}

pub(crate) fn demand(out: &mut Printout, demand: &SkillDemand) {
    out.strong(&format!(
        "A sample of {}.",
        count(demand.sample_size, "saved posting")
    ));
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
