//! `scan_boards`: every opening on some job boards, judged and compared with the scan before.

mod judging;
mod report;
mod run;
mod types;
mod untracked;
mod watch;

use std::path::Path;

use jobfit_base::{
    error::{Error, Result},
    text::fence,
};

pub use self::types::{
    ClosedOpening, Scan, ScanAction, ScanBoards, ScannedBoard, ScannedOpening, TrackedOpening,
};
pub(super) use self::untracked::untracked_openings;
use super::{Basis, Inputs, Tracker, Verdicts};
use crate::{
    services::http::Reach,
    store::scans::{SavedBoard, ScanResults, ScanStore},
    system::progress::Progress,
};

/// Who asks for a scan, which decides what the request may name.
#[derive(Clone, Copy)]
pub(crate) enum Asker<'a> {
    /// May name public addresses and stored resumes.
    Model,
    /// May name local addresses and files too.
    User { profile: Option<&'a Path> },
}

impl<'a> Asker<'a> {
    fn reach(self) -> Reach {
        match self {
            Self::Model => Reach::PublicOnly,
            Self::User { .. } => Reach::Anywhere,
        }
    }

    fn basis(self, resume: Option<&'a str>) -> Basis<'a> {
        match self {
            Self::Model => Basis::Stored(resume),
            Self::User { profile } => Basis::Typed { resume, profile },
        }
    }
}

pub(crate) struct Scanner {
    pub(super) inputs: Inputs,
    pub(super) verdicts: Verdicts,
    pub(super) tracker: Tracker,
    pub(super) store: ScanStore,
    pub(super) progress: Progress,
}

impl Scanner {
    pub async fn scan_boards(&self, request: ScanBoards) -> Result<Scan> {
        self.scan_for(Asker::Model, request).await
    }

    pub(crate) async fn scan_for(&self, asker: Asker<'_>, request: ScanBoards) -> Result<Scan> {
        let mut scan = Scan {
            notice: fence::NOTICE,
            dry_run: request.dry_run.unwrap_or(false),
            ..Scan::default()
        };
        let addresses = request.boards.as_deref().unwrap_or_default();
        let offset = request.offset.unwrap_or(0);
        let action = match request.action {
            Some(action) => action,
            None if offset > 0 && !scan.dry_run => ScanAction::Last,
            None => ScanAction::Scan,
        };

        let writes = matches!(action, ScanAction::Scan | ScanAction::Forget) && !scan.dry_run;
        let _alone = if writes {
            Some(self.store.lock().await?)
        } else {
            None
        };

        let store = &self.store;
        let mut scanned: Vec<(SavedBoard, ScanResults)> = Vec::new();
        match action {
            ScanAction::Scan => scanned = self.run_scan(asker, &request, &mut scan).await?,
            ScanAction::Last => {
                for board in self.saved_boards(addresses, asker, &mut scan).await? {
                    let results = store.results(&board.url).await?;
                    scanned.push((board, results));
                }
                let results = scanned.iter_mut().flat_map(|(_, all)| all.values_mut());
                let basis = asker.basis(request.resume_id.as_deref());
                let note = self.judge_outdated(results.collect(), basis).await;
                scan.warnings.extend(note);
            }
            ScanAction::List => {
                self.saved_boards(addresses, asker, &mut scan).await?;
            }
            ScanAction::Forget if addresses.is_empty() => {
                let hint = "Give the address of each board to forget.";
                return Err(Error::invalid("no board is named", hint));
            }
            ScanAction::Forget => {
                let boards = self.saved_boards(addresses, asker, &mut scan).await?;
                if writes {
                    let urls = boards.into_iter().map(|board| board.url).collect();
                    store.forget(urls).await?;
                }
            }
        }

        if !scanned.is_empty() {
            let applications = self.applications_by_link().await.unwrap_or_else(|error| {
                scan.warnings
                    .push(error.about("your applications are not marked").to_string());
                Default::default()
            });
            for (board, results) in &scanned {
                scan.add_openings(board, results, &applications);
            }
        }
        scan.finish(request.only_new.unwrap_or(false), offset);
        Ok(scan)
    }

    /// The saved boards at `addresses`, or all of them if none is given. Each is also listed in
    /// `scan`, and an address that is not saved is listed there with an error.
    async fn saved_boards(
        &self,
        addresses: &[String],
        asker: Asker<'_>,
        scan: &mut Scan,
    ) -> Result<Vec<SavedBoard>> {
        let mut saved = self.store.boards().await?;
        let mut named = Vec::new();
        for address in addresses {
            let board = self.inputs.boards().find(address, asker.reach()).await;
            let found = board.and_then(|board| {
                let hint = "`jobfit scan --list` names those that are.";
                let found = saved.iter().find(|saved| saved.is(&*board));
                found.ok_or_else(|| Error::not_found("this board is not saved", hint))
            });
            match found {
                Ok(watched) => named.push(watched.url.clone()),
                Err(error) => scan.boards.push(ScannedBoard::failed(address, &error)),
            }
        }
        saved.retain(|board| addresses.is_empty() || named.contains(&board.url));
        let lines = saved.iter().map(|board| ScannedBoard::of(board, None));
        scan.boards.extend(lines);
        Ok(saved)
    }
}
