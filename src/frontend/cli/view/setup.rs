//! `init` and `doctor`.

use super::{Printout, Tone};
use crate::app::{
    NotionDatabase,
    setup::{Check, Health, InitStep},
};

pub(crate) fn init(out: &mut Printout, steps: &[InitStep]) {
    for step in steps {
        out.labelled(
            Tone::Good,
            &format!("{:<8} ", step.outcome),
            Tone::Plain,
            &step.path.to_string_lossy(),
        );
    }
    out.blank();
    out.plain(
        "Next: run `jobfit ingest YOUR_RESUME.pdf`, then start Claude Code here and approve the \
         jobfit server.",
    );
}

pub(crate) fn notion(out: &mut Printout, database: &NotionDatabase) {
    out.blank();
    let Some((id, dotenv)) = database
        .database_id
        .as_ref()
        .zip(database.saved_in.as_ref())
    else {
        return out.line(
            Tone::Doubtful,
            "NOTION_DATABASE_ID is set already, so no Notion database was created.",
        );
    };
    out.line(
        Tone::Good,
        &format!(
            "Created the Notion database, and saved this in {}:",
            dotenv.display()
        ),
    );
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
    out.labelled(tone, &label, Tone::Plain, &check.detail);
    if let Some(fix) = &check.fix {
        out.indented(&" ".repeat(label.len()), Tone::Strong, fix);
    }
}
