//! `init` and `doctor`.

use super::{Printout, Tone};
use crate::app::{
    NotionDatabase,
    setup::{Check, Health, InitStep},
};

pub(crate) fn init(out: &mut Printout, steps: &[InitStep]) {
    for step in steps {
        let outcome = format!("{:<8} ", step.outcome);
        out.tagged(Tone::Good, &outcome, &step.path.to_string_lossy());
    }
    out.blank();
    out.plain(
        "Next: run `jobfit ingest YOUR_RESUME.pdf`, then start Claude Code here and approve the \
         jobfit server.",
    );
}

pub(crate) fn notion(out: &mut Printout, database: &NotionDatabase) {
    out.blank();
    let (Some(id), Some(dotenv)) = (&database.database_id, &database.saved_in) else {
        let kept = "NOTION_DATABASE_ID is set already, so no Notion database was created.";
        return out.line(Tone::Doubtful, kept);
    };
    let dotenv = dotenv.display();
    let created = format!("Created the Notion database, and saved this in {dotenv}:");
    out.line(Tone::Good, &created);
    out.strong(&format!("NOTION_DATABASE_ID={id}"));
    out.plain("To bring earlier applications along, run `jobfit track migrate --to notion`.");
}

pub(crate) fn check(out: &mut Printout, check: &Check) {
    let tone = match check.status {
        Health::Ok => Tone::Good,
        Health::Warning => Tone::Doubtful,
        Health::Failed => Tone::Bad,
    };
    let label = format!("{:<8} {:<12} ", check.status, check.check);
    out.tagged(tone, &label, &check.detail);
    if let Some(fix) = &check.fix {
        out.indented(&" ".repeat(label.len()), Tone::Strong, fix);
    }
}
