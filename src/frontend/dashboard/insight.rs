//! Charts of the search. Each is a table or a list first, so that it reads without its bars.

use askama::Template;
use jobfit_base::{error::Error, text::count};
use jobfit_engine::fit::Bucket;

use super::{DashboardState, page::PageResult};
use crate::app::{Funnel, ReviewPart, ReviewSearch, SkillGaps, Stage};

const WEEKS: usize = 16;
const GAPS: usize = 8;

struct Bar {
    label: String,
    /// Of the chart's width or height, in percent.
    length: f64,
    value: String,
}

#[derive(Template)]
#[template(path = "dashboard/bars.html")]
struct Bars(Vec<Bar>);

/// `part` as a percentage of `whole`, to one decimal.
fn share(part: usize, whole: usize) -> f64 {
    (1000.0 * part as f64 / whole.max(1) as f64).round() / 10.0
}

fn percent(rate: Option<f64>) -> String {
    rate.map_or_else(|| "–".to_owned(), |rate| format!("{:.0}%", 100.0 * rate))
}

#[derive(Template)]
#[template(path = "dashboard/insight.html")]
struct InsightPage {
    funnel: Funnel,
}

impl InsightPage {
    fn figures(&self) -> [(&'static str, String); 4] {
        let funnel = &self.funnel;
        let days = funnel.median_days_to_reply;
        let days = days.map_or_else(|| "–".to_owned(), |days| days.to_string());
        [
            ("Tracked", funnel.total.to_string()),
            ("Applied", funnel.applied.to_string()),
            ("Got a reply", percent(funnel.reply_rate)),
            ("Days to a reply, median", days),
        ]
    }

    fn stages(&self) -> Bars {
        let bars = self.funnel.stages.iter().map(|step| {
            let label = match step.stage {
                Stage::Applied => "Applied",
                Stage::Screen => "Screened",
                Stage::Interview => "Interviewed",
                Stage::Offer => "Offered",
                Stage::Accepted => "Accepted",
                other => other.label(),
            };
            let value = format!("{} · {}", step.reached, percent(step.rate));
            Bar {
                label: label.to_owned(),
                length: share(step.reached, self.funnel.applied),
                value,
            }
        });
        Bars(bars.collect())
    }

    fn replies(&self) -> Bars {
        let groups = self.funnel.by_bucket.iter();
        let bars = groups.filter(|group| group.applied > 0).map(|group| {
            let rate = percent(group.reply_rate);
            Bar {
                label: group.bucket.map_or("Not judged", Bucket::label).to_owned(),
                length: share(group.replied, group.applied),
                value: format!("{rate} · {} of {}", group.replied, group.applied),
            }
        });
        Bars(bars.collect())
    }

    fn weeks(&self) -> Vec<Bar> {
        let weeks = &self.funnel.weeks[self.funnel.weeks.len().saturating_sub(WEEKS)..];
        let most = weeks.iter().map(|week| week.applied).max().unwrap_or(0);
        let bars = weeks.iter().map(|week| Bar {
            label: match week.week_of.parse::<jiff::civil::Date>() {
                Ok(day) => day.strftime("%-d %b").to_string(),
                Err(_) => week.week_of.clone(),
            },
            length: share(week.applied, most),
            value: week.applied.to_string(),
        });
        bars.collect()
    }
}

pub(super) async fn show(dashboard: DashboardState) -> PageResult {
    let request = ReviewSearch {
        parts: Some(vec![ReviewPart::Funnel]),
        ..ReviewSearch::default()
    };
    let review = dashboard.app.review_search(request).await?;
    let funnel = review
        .funnel
        .ok_or_else(|| Error::internal("the funnel was asked for"))?;
    dashboard.page("Insight", InsightPage { funnel }, review.warnings)
}

#[derive(Template)]
#[template(path = "dashboard/gaps.html")]
struct GapsPage {
    gaps: SkillGaps,
}

impl GapsPage {
    fn bars(&self) -> Bars {
        let skills = &self.gaps.skills;
        let most = skills.iter().map(|gap| gap.would_raise).max().unwrap_or(0);
        let bars = skills.iter().map(|gap| Bar {
            label: gap.skill.clone(),
            length: share(gap.would_raise, most),
            value: format!("{} · required by {}", gap.would_raise, gap.required_by),
        });
        Bars(bars.collect())
    }

    fn sample(&self) -> String {
        count(self.gaps.postings, "saved posting")
    }
}

/// A page of its own, which the script sets into Insight: it judges every saved posting, so it can
/// be slow.
pub(super) async fn gaps(dashboard: DashboardState) -> PageResult {
    let request = ReviewSearch {
        parts: Some(vec![ReviewPart::Gaps]),
        limit: Some(GAPS),
        ..ReviewSearch::default()
    };
    let gaps = dashboard.app.review_search(request).await?.gaps;
    let gaps = gaps.ok_or_else(|| Error::internal("the gaps were asked for"))?;
    dashboard.page("Costliest gaps", GapsPage { gaps }, Vec::new())
}
