//! The tool that judges whole job boards.

use crate::{
    app::Scan,
    frontend::mcp::tool::{ToolEffect, ToolEntry},
    services::mcp::result::{ForModel, shrink_each, trim, warn_if},
};

pub(super) fn tools() -> Vec<ToolEntry> {
    vec![
        ToolEntry::new(
            "scan_boards",
            ToolEffect::Replaces,
            "Judge every opening on employers' job boards (Greenhouse, Lever, Ashby, \
             SmartRecruiters, Workable, Workday) against the stored resume: one line each, best \
             first, with what is new since the last scan and what has closed, naming the user's \
             applications. Given boards are saved; with none, the saved ones are scanned. The \
             first scan of a large board takes minutes, so give `titles`. A board that fails has \
             an `error` and does not stop the rest. It also lists and forgets saved boards.",
            |app, request| async move { app.scan_boards(request).await },
        )
        .reaching_out(),
    ]
}

impl ForModel for Scan {
    const OWN: &[&str] = &["titles", "scanned_on", "first_seen"];

    fn shrink(&mut self) -> bool {
        const LISTS_CUT: &str = "the lists are cut to fit the size limit, and the counts are \
                                 whole; `offset` goes further down each list, and action `last` \
                                 with `only_new` gives the new openings";
        const BOARDS_CUT: &str =
            "not every board is named here; `jobfit scan --list` names them all";
        // Tracked applications stand first among the closed openings, and are the last to go.
        let closed = self.closed.iter();
        let tracked = closed.filter(|closed| closed.tracked.is_some()).count();
        let cut = trim(&mut self.unreadable, 3)
            || trim(&mut self.closed, tracked.max(10))
            || trim(&mut self.openings, 10);
        if warn_if(cut, &mut self.warnings, LISTS_CUT) {
            return true;
        }
        self.boards.sort_by_key(|board| board.error.is_none());
        warn_if(trim(&mut self.boards, 10), &mut self.warnings, BOARDS_CUT)
            || warn_if(
                trim(&mut self.closed, 1) | trim(&mut self.openings, 1),
                &mut self.warnings,
                LISTS_CUT,
            )
            || shrink_each(&mut self.boards, |board| trim(&mut board.titles, 0))
    }
}
