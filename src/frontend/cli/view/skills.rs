//! Which skills are missing, and which are in demand.

use jobfit_base::text::{count, grouped, shorten};

use super::{
    Printout, Tone, joined, or_dash, plain,
    review::{NAME_CHARS, percent},
};
use crate::domain::insight::{PayLevel, SkillDemand, SkillGaps};

const COMPANIONS_IN_TABLE: usize = 3;

pub(crate) fn gaps(out: &mut Printout, gaps: &SkillGaps) {
    if gaps.skills.is_empty() {
        out.strong(match gaps.postings > gaps.out_of_reach {
            true => "No required skill is missing.",
            false => "Nothing to compare.",
        });
    } else {
        let rows = gaps.skills.iter().map(|gap| {
            let companies = gap.jobs.iter().filter_map(|job| job.company.as_deref());
            let mut companies: Vec<_> = companies.collect();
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
        let header = [
            "SKILL",
            "RAISES",
            "TO GOOD FIT",
            "REQUIRED",
            "PREFERRED",
            "AT",
        ];
        out.table(header, rows);
        out.blank();
        out.faint("RAISES counts the verdicts that would be a bucket better with that one skill.");
    }
    if let Some(resume) = &gaps.resume_id {
        let postings = count(gaps.postings, "saved posting");
        let mut summary = format!("{postings} against `{resume}`");
        let left_out = gaps.out_of_reach;
        if left_out > 0 {
            summary += &format!("; {left_out} left out as blocked or another line of work");
        }
        if gaps.total > gaps.skills.len() {
            summary += &format!("; --limit {} shows every skill", gaps.total);
        }
        out.faint(&format!("{summary}."));
    }
    out.warnings(&gaps.warnings);
}

pub(crate) fn demand(out: &mut Printout, demand: &SkillDemand) {
    let sample = count(demand.sample_size, "saved posting");
    out.strong(&format!("A sample of {sample}."));
    pay(out, &demand.pay);
    match &demand.skills[..] {
        [] => {}
        [skill] => {
            let share = skill.share.map(|share| format!(" ({})", percent(share)));
            let named_in = count(skill.postings, "posting") + &share.unwrap_or_default();
            out.heading(&format!("{} is named in {named_in}.", skill.skill));
            out.field("required in", &skill.required.to_string());
            out.field("preferred in", &skill.preferred.to_string());
            pay(out, &skill.pay);
            if !skill.beside.is_empty() {
                let beside = skill.beside.iter();
                let beside = beside.map(|other| format!("{} ({})", other.skill, other.postings));
                out.field("beside", &joined(beside, ", "));
            }
        }
        skills => {
            let rows = skills.iter().map(|skill| {
                let sampled = |pay: &PayLevel| format!("{} (of {})", median(pay), pay.sample_size);
                let beside = skill.beside.iter().take(COMPANIONS_IN_TABLE);
                [
                    (Tone::Strong, skill.skill.clone()),
                    plain(skill.postings),
                    or_dash(skill.share.map(percent)),
                    plain(skill.required),
                    or_dash(skill.pay.first().map(sampled)),
                    (Tone::Faint, joined(beside.map(|other| &other.skill), ", ")),
                ]
            });
            out.blank();
            let header = [
                "SKILL",
                "POSTINGS",
                "SHARE",
                "REQUIRED",
                "MEDIAN PAY",
                "BESIDE",
            ];
            out.table(header, rows);
        }
    }
    out.warnings(&demand.warnings);
}

fn pay(out: &mut Printout, levels: &[PayLevel]) {
    for level in levels {
        let [low, high] = [level.low, level.high].map(|figure| grouped(figure as f64));
        let (median, sample) = (median(level), count(level.sample_size, "posting"));
        let text = format!("median {median} a year, from {low} to {high}, in {sample}");
        out.field("pay", &text);
    }
}

fn median(level: &PayLevel) -> String {
    let currency = level.currency.as_deref().unwrap_or_default();
    let amount = format!("{} {currency}", grouped(level.median as f64));
    amount.trim_end().to_owned()
}
