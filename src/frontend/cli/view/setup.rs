//! `init` and `doctor`.

use super::{Page, Tone};
use crate::app::{
    NotionDatabase,
    setup::{Check, Health, Step},
};

pub(in crate::frontend::cli) fn init(page: &mut Page, steps: &[Step]) {
    for step in steps {
        page.labelled(
            Tone::Good,
            &format!("{:<8} ", step.outcome),
            Tone::Plain,
            &step.path.to_string_lossy(),
        );
    }
    page.blank();
    page.line(
        Tone::Plain,
        "Next: run `jobfit ingest YOUR_RESUME.pdf`, then start Claude Code here and approve the \
         jobfit server.",
    );
}

pub(in crate::frontend::cli) fn notion(page: &mut Page, database: &NotionDatabase) {
    page.blank();
    let Some((id, dotenv)) = database
        .database_id
        .as_ref()
        .zip(database.saved_in.as_ref())
    else {
        return page.line(
            Tone::Doubtful,
            "NOTION_DATABASE_ID is set already, so no Notion database was created.",
        );
    };
    page.line(
        Tone::Good,
        &format!(
            "Created the Notion database, and saved this in {}:",
            dotenv.display()
        ),
    );
    page.line(Tone::Strong, &format!("NOTION_DATABASE_ID={id}"));
    page.line(
        Tone::Plain,
        "To bring earlier applications along, run `jobfit track migrate --to notion`.",
    );
}

pub(in crate::frontend::cli) fn check(page: &mut Page, check: &Check) {
    let tone = match check.status {
        Health::Ok => Tone::Good,
        Health::Warning => Tone::Doubtful,
        Health::Failed => Tone::Bad,
    };
    let label = format!("{:<8} {:<12} ", check.status, check.check);
    page.labelled(tone, &label, Tone::Plain, &check.detail);
    if let Some(fix) = &check.fix {
        page.labelled(Tone::Plain, &" ".repeat(label.len()), Tone::Strong, fix);
    }
}
