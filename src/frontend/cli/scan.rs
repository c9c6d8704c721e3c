//! `jobfit scan`.

use jobfit_base::error::Result;

use super::{
    args::{Against, WriteArg},
    output::Output,
    view::scan as view,
};
use crate::app::{App, Asker, ScanAction, ScanBoards};

#[derive(Debug, clap::Args)]
pub(super) struct Scan {
    /// A board at Greenhouse, Lever, Ashby, SmartRecruiters, Workable or Workday, or a careers page
    /// that links to one. It is saved [default: the saved boards]
    #[arg(value_name = "BOARD_URL")]
    boards: Vec<String>,
    /// Only openings with these words in the title; repeat for alternatives. Saved with the boards
    /// that are named; "" takes every title
    #[arg(long, value_name = "WORDS", conflicts_with = "action")]
    title: Option<Vec<String>>,
    /// Leave out the openings that an earlier scan showed
    #[arg(long)]
    new: bool,
    /// Show the last scan again, without asking the boards
    #[arg(long, group = "action")]
    last: bool,
    /// List the saved boards
    #[arg(long, group = "action")]
    list: bool,
    /// Remove these boards from the saved ones
    #[arg(long, group = "action", requires = "boards")]
    forget: bool,
    #[command(flatten)]
    against: Against,
    #[command(flatten)]
    write: WriteArg,
}

pub(super) async fn run(args: Scan, app: &App, output: &mut Output) -> Result<()> {
    let action = match args {
        Scan { last: true, .. } => Some(ScanAction::Last),
        Scan { list: true, .. } => Some(ScanAction::List),
        Scan { forget: true, .. } => Some(ScanAction::Forget),
        _ => None,
    };
    let request = ScanBoards {
        boards: Some(args.boards),
        action,
        titles: args.title,
        only_new: Some(args.new),
        resume_id: args.against.resume.resume,
        offset: None,
        dry_run: Some(args.write.dry_run),
    };
    let profile = args.against.profile.as_deref();
    let asker = Asker::User { profile };
    let scan = app.scanner().scan_for(asker, request).await?;
    let view = match action {
        Some(ScanAction::List) => view::saved,
        Some(ScanAction::Forget) => view::forgotten,
        _ => view::scan,
    };
    output.result(&scan, view);
    for board in &scan.boards {
        if let Some(error) = &board.error {
            output.item_failed(&board.url, error);
        }
    }
    Ok(())
}
