//! Tracked applications.

use std::collections::BTreeMap;

use jobfit_base::text::count;
use serde_json::Value;

use super::{Printout, Tone, or_dash, plain};
use crate::{
    app::{
        ApplicationDetail, ApplicationPage, EditedApplication, FoundApplication, Pushed,
        StatusUpdated,
    },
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
        field(
            out,
            "removed",
            &format!("{} {}", removed.on, describe(removed)),
        );
    }
    if let Some(status) = edited.properties.get("status") {
        field(
            out,
            "status",
            if status.is_empty() { "none" } else { status },
        );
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
        out.table(
            ["ID", "COMPANY", "ROLE", "STATUS", "FIT", "SCORE", "DATE"],
            rows,
        );
    }
    if list.archived_matches > 0 {
        out.faint(&format!(
            "--all adds {}.",
            count(list.archived_matches, "archived application")
        ));
    }
    if let Some(cursor) = &list.next_cursor {
        out.faint(&format!(
            "{} of {}; for more, add --cursor {cursor}",
            list.applications.len(),
            list.total
        ));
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
    let score = row
        .score
        .map(|score| format!(", {:.0}/100", score.floor()))
        .unwrap_or_default();
    let fit = row
        .fit_rating
        .as_ref()
        .map(|rating| format!("{rating}{score}"));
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
    let contacts: Vec<_> = detail
        .contacts
        .iter()
        .map(|met| format!("{} (last on {})", met.person, met.last_on))
        .collect();
    field(out, "contacts", &contacts.join("\n"));

    out.heading("History");
    let width = detail
        .history
        .iter()
        .map(|entry| entry.event_id.to_string().len())
        .max()
        .unwrap_or(0);
    for entry in &detail.history {
        lines(
            out,
            &format!("  {:>width$}  {}  ", entry.event_id, entry.event.on),
            &describe(&entry.event),
        );
    }
    let requirements = detail
        .verdict
        .as_ref()
        .and_then(|verdict| verdict.get("requirements")?.as_array());
    if let Some(requirements) = requirements.filter(|rows| !rows.is_empty()) {
        out.heading("Requirements");
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        requirements
            .iter()
            .for_each(|row| out.field(&text(&row["status"]), &text(&row["text"])));
    }
    let earlier = detail
        .earlier_postings
        .iter()
        .rev()
        .map(|text| ("Earlier text of the posting", text));
    for (heading, text) in detail
        .posting
        .iter()
        .map(|text| ("Posting", text))
        .chain(earlier)
    {
        out.heading(heading);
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
            line => out.labelled(
                Tone::Faint,
                if position == 0 { label } else { &margin },
                Tone::Plain,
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
