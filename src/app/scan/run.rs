//! One scan: list the boards, read their openings, and save what was found.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};
use jobfit_base::error::{Error, Result};

use super::{Asker, Scan, ScanBoards, ScannedBoard, judging::OpeningJudge, watch::title_matches};
use crate::{
    app::Scanner,
    services::boards::{Board, Incomplete, Opening, OpeningList},
    store::{
        scans::{SavedBoard, ScanResults},
        tracking::WriteMode,
    },
    system::progress::Task,
};

const BOARDS_AT_ONCE: usize = 4;

struct BoardToScan {
    board: Arc<dyn Board>,
    before: SavedBoard,
    /// The filter for this scan, which may not be the saved one.
    titles: Vec<String>,
}

struct ListedBoard {
    target: BoardToScan,
    listing: OpeningList,
}

impl Scanner {
    /// Gives each board that answered, as it now is, with its openings' results. Every board,
    /// failed ones too, is also listed in `scan`.
    pub(super) async fn run_scan(
        &self,
        asker: Asker<'_>,
        request: &ScanBoards,
        scan: &mut Scan,
    ) -> Result<Vec<(SavedBoard, ScanResults)>> {
        let saved = self.store.boards().await?;
        if saved.is_empty() && request.boards.as_ref().is_none_or(Vec::is_empty) {
            return Err(Error::invalid(
                "no board is saved yet",
                "Give a board's address, such as https://jobs.lever.co/COMPANY. It is saved for \
                 the next scan.",
            ));
        }
        let basis = asker.basis(request.resume_id.as_deref());
        let mut judge = self.opening_judge(basis).await?;

        let targets = self.targets(saved, asker, request, scan).await;
        let listed = self.list_all(targets, scan).await;

        let mode = WriteMode::from_dry_run(request.dry_run.unwrap_or(false));
        let total = listed.iter().map(|board| board.wanted().len()).sum();
        judge.total = total;
        let today = self.tracker.today().to_string();
        let read = |board: ListedBoard| board.judge(&judge, mode, &today);
        let work: Vec<_> = listed.into_iter().map(read).collect();
        let read = stream::iter(work).buffer_unordered(BOARDS_AT_ONCE);
        let read: Vec<_> = read.try_collect().await?;
        self.progress
            .step(Task::Judging, total as u64, total as u64);

        let (lines, mut boards): (Vec<_>, Vec<_>) = read.into_iter().unzip();
        scan.boards.extend(lines);
        scan.boards.sort_by(|a, b| a.url.cmp(&b.url));
        boards.sort_by(|(a, _), (b, _)| a.url.cmp(&b.url));
        // Saved last: if a scan is interrupted, the next still reports its openings as new.
        if mode == WriteMode::Write {
            let saved = boards.iter().map(|(board, _)| board.clone()).collect();
            self.store.save(saved).await?;
        }
        Ok(boards)
    }

    /// The boards that the request names, each once, or else the saved ones.
    async fn targets(
        &self,
        saved: Vec<SavedBoard>,
        asker: Asker<'_>,
        request: &ScanBoards,
        scan: &mut Scan,
    ) -> Vec<BoardToScan> {
        let given = request.boards.clone().filter(|boards| !boards.is_empty());
        let is_given = given.is_some();
        let addresses =
            given.unwrap_or_else(|| saved.iter().map(|board| board.url.clone()).collect());
        let mut targets: Vec<BoardToScan> = Vec::new();
        for address in addresses {
            let board = match self.inputs.boards().find(&address, asker.reach()).await {
                Ok(board) if targets.iter().any(|target| target.before.is(&*board)) => continue,
                Ok(board) => board,
                Err(error) => {
                    scan.boards.push(ScannedBoard::failed(&address, &error));
                    continue;
                }
            };
            let before = saved.iter().find(|saved| saved.is(&*board));
            let mut before = before.cloned().unwrap_or_default();
            before.url = board.url();
            let mut titles = request.titles.as_ref().unwrap_or(&before.titles).clone();
            titles.retain(|title| !title.trim().is_empty());
            if is_given {
                before.titles.clone_from(&titles);
            }
            targets.push(BoardToScan {
                board,
                before,
                titles,
            });
        }
        targets
    }

    async fn list_all(&self, targets: Vec<BoardToScan>, scan: &mut Scan) -> Vec<ListedBoard> {
        let list = |target: BoardToScan| async move {
            (self.inputs.boards().list(&*target.board).await, target)
        };
        let work: Vec<_> = targets.into_iter().map(list).collect();
        let total = work.len() as u64;
        let mut replies = stream::iter(work).buffer_unordered(BOARDS_AT_ONCE);
        let mut listed = Vec::new();
        let mut done = 0;
        self.progress.step(Task::Scanning, done, total);
        while let Some((listing, target)) = replies.next().await {
            done += 1;
            self.progress.step(Task::Scanning, done, total);
            let url = &target.before.url;
            match listing {
                Ok(listing) => listed.push(ListedBoard { target, listing }),
                Err(error) => scan.boards.push(ScannedBoard::failed(url, &error)),
            }
        }
        scan.warnings
            .extend(listed.iter().filter_map(ListedBoard::warning));
        listed
    }
}

impl ListedBoard {
    fn wanted(&self) -> Vec<&Opening> {
        let is_wanted = |opening: &&Opening| {
            let title = opening.advert.title.as_deref().unwrap_or_default();
            title_matches(&self.target.titles, title)
        };
        self.listing.openings.iter().filter(is_wanted).collect()
    }

    fn warning(&self) -> Option<String> {
        let (url, scanned_on) = (&self.target.before.url, &self.target.before.scanned_on);
        match self.listing.gap {
            Some(Incomplete::Withheld) => Some(format!(
                "{url} lists only some of its openings, so none counts as closed"
            )),
            // Some services give an empty list for an employer that they do not know.
            None if self.listing.openings.is_empty() && scanned_on.is_empty() => {
                Some(format!("{url} lists no opening; check the address"))
            }
            _ => None,
        }
    }

    async fn judge(
        self,
        judge: &OpeningJudge<'_>,
        mode: WriteMode,
        today: &str,
    ) -> Result<(ScannedBoard, (SavedBoard, ScanResults))> {
        let (board, wanted) = (&*self.target.board, self.wanted());
        let (results, unread) = judge.judge_all(board, &wanted, mode).await?;
        let is_shown = |opening: &Opening| results.contains_key(&opening.id);
        let after = self.target.before.after(&self.listing, is_shown, today);
        let error = match self.listing.gap {
            Some(Incomplete::Failed(error)) => {
                Some(error.about("the list broke off, so no opening counts as closed"))
            }
            _ => unread,
        };
        Ok((ScannedBoard::of(&after, error.as_ref()), (after, results)))
    }
}
