//! The use case over a back end that it has never heard of.

use std::sync::Arc;

use jiff::civil::date;

use super::*;
use crate::{
    app::App,
    store::{
        db::Database,
        tracking::{EventKind, Migration, memory::MemoryTrackingStore},
    },
};

/// The usual SQLite tracker and one in memory, with one local database.
fn trackers(home: &tempfile::TempDir) -> [Tracker; 2] {
    let sqlite = App::new(Settings::in_folder(home.path(), &[])).tracker();
    let database = Database::in_folder(&sqlite.settings.home);
    let mut memory = sqlite.clone();
    memory.store = Arc::new(MemoryTrackingStore::new(database));
    [sqlite, memory]
}

async fn add_with_note(tracker: &Tracker, company: &str) -> String {
    let new = FindOrCreateApplication {
        company: company.into(),
        role: "Baker".into(),
        ..Default::default()
    };
    let found = tracker.find_or_create_application(new).await.unwrap();
    let job_id = found.job_id.unwrap();
    let note = EditApplication {
        job_id: job_id.clone(),
        note: Some(format!("Rang {company}")),
        ..Default::default()
    };
    tracker.edit_application(note).await.unwrap();
    job_id
}

/// Each application's company and notes, newest first.
async fn contents(tracker: &Tracker) -> Vec<String> {
    let all = tracker.tracked(&Schema::built_in()).await.unwrap();
    let describe = |each: crate::store::tracking::Tracked| {
        let events = each.events.into_iter();
        let notes = events.filter(|event| event.kind == EventKind::Note);
        let notes: String = notes.filter_map(|note| note.value).collect();
        format!("{}: {notes}", each.row.values["company"])
    };
    all.into_iter().map(describe).collect()
}

/// How many rows were created, updated and left unchanged.
async fn migrate(source: &Tracker, target: &Tracker) -> [usize; 3] {
    let migration = Migration {
        source: &*source.store,
        target: &*target.store,
        schema: &Schema::built_in(),
        mode: WriteMode::Write,
        today: date(2026, 1, 15),
    };
    let report = migration.run(&Progress::default()).await.unwrap();
    [report.created, report.updated, report.unchanged]
}

#[tokio::test]
async fn writes_reach_the_chosen_back_end_and_no_other() {
    let home = tempfile::tempdir().unwrap();
    let [sqlite, memory] = trackers(&home);
    add_with_note(&memory, "Fernway").await;
    assert_eq!(contents(&memory).await, ["Fernway: Rang Fernway"]);
    assert_eq!(contents(&sqlite).await, [""; 0]);
}

#[tokio::test]
async fn a_migration_goes_both_ways_and_remembers_its_pairs() {
    let home = tempfile::tempdir().unwrap();
    let [sqlite, memory] = trackers(&home);
    add_with_note(&memory, "Oakmere").await;
    let job_id = add_with_note(&sqlite, "Fernway").await;
    assert_eq!(migrate(&sqlite, &memory).await, [1, 0, 0]);
    let both = ["Fernway: Rang Fernway", "Oakmere: Rang Oakmere"];
    assert_eq!(contents(&memory).await, both);

    // Under another name, only the remembered pair tells that this is the same application.
    let rename = EditApplication {
        job_id,
        company: Some("Rye House".into()),
        ..Default::default()
    };
    sqlite.edit_application(rename).await.unwrap();
    assert_eq!(migrate(&memory, &sqlite).await, [1, 0, 1]);
    let both = ["Oakmere: Rang Oakmere", "Rye House: Rang Fernway"];
    assert_eq!(contents(&sqlite).await, both);
}
