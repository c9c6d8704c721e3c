//! `jobfit gaps` and `demand`, and `jobfit track due`, `funnel` and `rescore`.

use jobfit_base::error::Result;

use super::{
    args::{Against, WriteArg},
    output::Output,
    view::{review as view, skills},
};
use crate::app::{App, GetSkillDemand, ReviewPart, ReviewSearch, Sample};

#[derive(Debug, clap::Args)]
pub(super) struct Gaps {
    #[command(flatten)]
    against: Against,
    /// Leave out the openings that were only scanned
    #[arg(long)]
    tracked_only: bool,
    /// How many skills to show
    #[arg(long, value_name = "N", default_value_t = 10)]
    limit: usize,
}

pub(super) async fn gaps(args: Gaps, app: &App, output: &mut Output) -> Result<()> {
    let sample = Sample::from_tracked_only(args.tracked_only);
    let (basis, limit) = (args.against.basis(), args.limit.max(1));
    let gaps = app.review().gaps(sample, basis, limit).await?;
    output.result(&gaps, skills::gaps);
    Ok(())
}

#[derive(Debug, clap::Args)]
pub(super) struct Demand {
    /// One skill, under any of its names [default: those asked for most]
    skill: Option<String>,
    /// Only postings whose job title holds this text
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Leave out the openings that were only scanned
    #[arg(long)]
    tracked_only: bool,
    /// How many skills to show [default: 10]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

pub(super) async fn demand(args: Demand, app: &App, output: &mut Output) -> Result<()> {
    let request = GetSkillDemand {
        skill: args.skill,
        title: args.title,
        tracked_only: Some(args.tracked_only),
        limit: args.limit,
    };
    output.result(&app.skill_demand(request).await?, skills::demand);
    Ok(())
}

#[derive(Debug, clap::Subcommand)]
pub(super) enum Review {
    /// Show what needs you today: offers, follow-ups and good jobs to apply for
    Due {
        /// Follow up after this many days of silence [default: follow_up_days in the schema, or 7]
        #[arg(long, value_name = "N")]
        days: Option<u16>,
        /// At most this many in each list [default: all]
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
    },
    /// Show how far applications got, how many a week, and which fits got replies
    Funnel,
    /// Judge the saved postings again and show which verdicts moved; never changes a status
    Rescore {
        /// Only these applications [default: all that are not archived]
        #[arg(value_name = "ID")]
        ids: Vec<String>,
        #[command(flatten)]
        against: Against,
        #[command(flatten)]
        write: WriteArg,
    },
}

pub(super) async fn run(command: Review, app: &App, output: &mut Output) -> Result<()> {
    let only = |part| ReviewSearch {
        parts: Some(vec![part]),
        ..ReviewSearch::default()
    };
    match command {
        Review::Due { days, limit } => {
            let request = ReviewSearch {
                follow_up_days: days,
                limit: limit.or(Some(usize::MAX)),
                ..only(ReviewPart::Due)
            };
            output.result(&app.review_search(request).await?, view::review);
        }
        Review::Funnel => output.result(
            &app.review_search(only(ReviewPart::Funnel)).await?,
            view::review,
        ),
        Review::Rescore {
            ids,
            against,
            write,
        } => {
            let basis = against.basis();
            let rescored = app.review().rescore(&ids, basis, write.dry_run).await?;
            output.result(&rescored, view::rescored);
            for failed in &rescored.failed {
                output.item_failed(&format!("application {}", failed.job_id), &failed.error);
            }
        }
    }
    Ok(())
}
