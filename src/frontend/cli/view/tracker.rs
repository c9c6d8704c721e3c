//! Tracked applications.

use std::collections::BTreeMap;

use jobfit_base::text::count;
use serde_json::Value;

use super::{Printout, Tone, joined, or_dash, plain};
use crate::{
    app::{
        ApplicationDetail, ApplicationPage, EditedApplication, FoundApplication, Pushed,
        StatusUpdated,
    },
    frontend::doubt::IN_DOUBT,
    store::tracking::{Event, EventKind, Migrated},
};

pub(crate) fn found(out: &mut Printout, found: &FoundApplication) {
    out.strong(&outcome(found));
    fields(out, &found.properties);
    out.warnings(&found.warnings);
}

/// Says how a posting was tracked, below its verdict. In a batch, `label` names the posting.
pub(crate) fn tracked(out: &mut Printout, label: &str, found: &FoundApplication) {
    out.labelled(Tone::Faint, label, Tone::Strong, &outcome(found));
    out.warnings(&found.warnings);
}

fn outcome(found: &FoundApplication) -> String {
    match &found.job_id {
        Some(id) if found.created => format!("Added application {id}."),
        Some(id) if found.properties.is_empty() => format!("Already tracked as application {id}."),
        Some(id) if found.dry_run => {
            format!("Dry run: would update application {id}, which is this job.")
        }
        Some(id) => format!("Updated application {id}, which is this job."),
        None => "Dry run: would add an application.".to_owned(),
    }
}

pub(crate) fn edited(out: &mut Printout, edited: &EditedApplication) {
    let verb = match edited.dry_run {
        _ if edited.added.is_empty() && edited.removed.is_none() => "Nothing changes in",
        true => "Dry run: would update",
        false => "Updated",
    };
    out.strong(&format!("{verb} application {}.", edited.job_id));
    for added in &edited.added {
        field(out, &added.on, &describe(added));
    }
    if let Some(removed) = &edited.removed {
        let event = format!("{} {}", removed.on, describe(removed));
        field(out, "removed", &event);
    }
    if let Some(status) = edited.properties.get("status") {
        let status = if status.is_empty() { "none" } else { status };
        field(out, "status", status);
    }
    out.warnings(&edited.warnings);
}

pub(crate) fn pushed(out: &mut Printout, pushed: &Pushed) {
    let verb = if pushed.dry_run {
        "Dry run: would update"
    } else {
        "Updated"
    };
    out.strong(&format!("{verb} application {}.", pushed.job_id));
    fields(out, &pushed.properties);
    out.warnings(&pushed.warnings);
}

pub(crate) fn status(out: &mut Printout, updated: &StatusUpdated) {
    let StatusUpdated {
        job_id, status, on, ..
    } = updated;
    let line = match (updated.current_status == *status, updated.dry_run) {
        (true, false) => format!("Set application {job_id} to {status}, as of {on}."),
        (true, true) => format!("Dry run: would set application {job_id} to {status}, as of {on}."),
        (false, _) => format!("Application {job_id} stays at {}.", updated.current_status),
    };
    out.strong(&line);
    out.warnings(&updated.warnings);
}

pub(crate) fn migrated(out: &mut Printout, migrated: &Migrated) {
    let Migrated { from, to, .. } = migrated;
    let verb = if migrated.dry_run {
        "Dry run: would copy"
    } else {
        "Copied"
    };
    out.strong(&format!("{verb} from {from} to {to}."));
    out.plain(&format!(
        "{} new, {} updated, {} unchanged.",
        migrated.created, migrated.updated, migrated.unchanged
    ));
    out.warnings(&migrated.warnings);
}

pub(crate) fn list(out: &mut Printout, list: &ApplicationPage) {
    let rows = list.applications.iter().map(|row| {
        let status = match (&row.status, row.archived) {
            (Some(status), true) => Some(format!("{status} (archived)")),
            (None, true) => Some("(archived)".to_owned()),
            (status, false) => status.clone(),
        };
        let score = row.score.map(|score| format!("{:>5.0}", score.floor()));
        [
            plain(&row.job_id),
            plain(&row.company),
            plain(&row.role),
            or_dash(status),
            or_dash(row.fit_rating.as_ref()),
            or_dash(score),
            or_dash(row.day()),
        ]
    });
    if list.applications.is_empty() {
        out.plain("No applications found. `jobfit evaluate POSTING --track` adds one.");
    } else {
        let header = ["ID", "COMPANY", "ROLE", "STATUS", "FIT", "SCORE", "DATE"];
        out.table(header, rows);
    }
    if list.archived_matches > 0 {
        let archived = count(list.archived_matches, "archived application");
        out.faint(&format!("--all adds {archived}."));
    }
    if let Some(cursor) = &list.next_cursor {
        let shown = format!("{} of {}", list.applications.len(), list.total);
        out.faint(&format!("{shown}; for more, add --cursor {cursor}"));
    }
    out.warnings(&list.warnings);
}

pub(crate) fn detail(out: &mut Printout, detail: &ApplicationDetail) {
    let row = &detail.application;
    let archived = if row.archived { ", archived" } else { "" };
    out.strong(&format!(
        "{} at {} (application {}{archived})",
        row.role, row.company, row.job_id
    ));
    let fit = row.fit_rating.as_ref().map(|rating| match row.score {
        Some(score) => format!("{rating}, {:.0}/100", score.floor()),
        None => rating.clone(),
    });
    let known = [
        ("status", &row.status),
        ("applied", &row.applied_on),
        ("fit", &fit),
        ("resume", &detail.resume_id),
        ("link", &row.jd_link),
        ("notes", &row.notes),
    ];
    for (name, value) in known {
        field(out, name, value.as_deref().unwrap_or_default());
    }
    fields(out, &row.fields);
    let contacts = detail.contacts.iter();
    let contacts = contacts.map(|met| format!("{} (last on {})", met.person, met.last_on));
    field(out, "contacts", &joined(contacts, "\n"));

    out.heading("History");
    let ids = detail.history.iter().map(|entry| entry.event_id);
    let width = ids.map(|id| id.to_string().len()).max().unwrap_or(0);
    for entry in &detail.history {
        let label = format!("  {:>width$}  {}  ", entry.event_id, entry.event.on);
        lines(out, &label, &describe(&entry.event));
    }
    if let Some(verdict) = &detail.verdict
        && let Some(Value::Array(requirements)) = verdict.get("requirements")
        && !requirements.is_empty()
    {
        out.heading("Requirements");
        let doubtful = verdict.get("doubtful").and_then(Value::as_array);
        for (position, row) in requirements.iter().enumerate() {
            let text = |key: &str| row[key].as_str().unwrap_or_default();
            let mut line = text("text").to_owned();
            if doubtful.is_some_and(|rows| rows.contains(&position.into())) {
                line += &format!(" ({IN_DOUBT})");
            }
            out.field(text("status"), &line);
        }
    }
    if let Some(text) = &detail.posting {
        out.heading("Posting");
        lines(out, "  ", text.trim());
    }
    for text in detail.earlier_postings.iter().rev() {
        out.heading("Earlier text of the posting");
        lines(out, "  ", text.trim());
    }
    out.warnings(&detail.warnings);
}

fn describe(event: &Event) -> String {
    let what = match (&event.person, event.kind) {
        (Some(person), kind) => format!("{kind} with {person}"),
        (None, EventKind::Created) => "added".to_owned(),
        (None, kind) => kind.to_string(),
    };
    event
        .value
        .as_ref()
        .map_or(what.clone(), |value| format!("{what}: {value}"))
}

/// `text` with its own line breaks, the first line after `label` and the others under it.
fn lines(out: &mut Printout, label: &str, text: &str) {
    let margin = " ".repeat(label.len());
    for (position, line) in text.lines().enumerate() {
        match line.trim() {
            "" => out.blank(),
            line => out.tagged(
                Tone::Faint,
                if position == 0 { label } else { &margin },
                line,
            ),
        }
    }
}

fn fields(out: &mut Printout, values: &BTreeMap<String, String>) {
    values
        .iter()
        .for_each(|(name, value)| field(out, name, value));
}

fn field(out: &mut Printout, name: &str, value: &str) {
    for (position, line) in value.lines().enumerate() {
        out.field(if position == 0 { name } else { "" }, line);
    }
}
