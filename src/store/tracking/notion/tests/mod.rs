//! The Notion store over real HTTP: against the local stand-in, and against Notion itself when
//! asked.

mod faults;
mod live;
mod mapping;

use std::time::Duration;

use jobfit_base::error::ErrorKind;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{api::Timing, *};
use crate::{
    config::Settings,
    notion_double::{Fault, KEY, NotionDouble, PARENT_PAGE},
    store::tracking::contract::{
        TestTracker, contract_tests, create, events, list, look_up, new_row, row, set, try_update,
        values, write,
    },
};

/// A machine whose settings name one Notion database.
struct Machine {
    home: TempDir,
    settings: NotionSettings,
    timing: Timing,
}

impl Machine {
    fn new(values: &[(&str, &str)]) -> Self {
        let home = tempfile::tempdir().unwrap();
        Self {
            settings: Settings::in_folder(home.path(), values).notion,
            home,
            timing: Timing::default(),
        }
    }

    fn using(notion: &NotionDouble, database: &str) -> Self {
        let mut machine = Self::new(&[
            ("NOTION_API_KEY", KEY),
            ("NOTION_BASE_URL", notion.url()),
            ("NOTION_DATABASE_ID", database),
        ]);
        machine.timing.pause = Duration::ZERO;
        machine
    }

    /// Switches to a new database with the built-in fields.
    async fn with_new_database(mut self, parent: &str) -> Self {
        let database = create_database(&self.settings, &Schema::built_in(), parent).await;
        self.settings.database = Some(database.unwrap());
        self
    }

    fn database(&self) -> &str {
        self.settings.database.as_deref().unwrap()
    }
}

impl TestTracker for Machine {
    fn open(&self) -> Arc<dyn TrackingStore> {
        let mut store =
            NotionTrackingStore::new(&self.settings, Database::in_folder(self.home.path()));
        store.api.timing = self.timing;
        Arc::new(store)
    }
}

async fn fresh() -> (NotionDouble, Machine) {
    let notion = NotionDouble::start();
    let machine = Machine::using(&notion, "");
    (notion, machine.with_new_database(PARENT_PAGE).await)
}

fn text(content: &str) -> Value {
    json!([{ "text": { "content": content } }])
}

fn names(company: &str, role: &str) -> Value {
    json!({ "Company": { "title": text(company) }, "Role": { "rich_text": text(role) } })
}

fn name_columns() -> Value {
    json!({ "Company": { "title": {} }, "Role": { "rich_text": {} } })
}

/// The error that writing `pairs` must end in.
async fn refusal(
    store: &dyn TrackingStore,
    job_id: &str,
    pairs: &[(&str, &str)],
    mode: WriteMode,
) -> Error {
    let written = try_update(store, job_id, &set(pairs), mode).await;
    written.unwrap_err()
}

contract_tests!(fresh().await.1);

mod with_lagging_queries {
    use super::*;

    async fn lagging() -> Machine {
        let (notion, machine) = fresh().await;
        notion.workspace().query_lag = usize::MAX;
        machine
    }

    contract_tests!(lagging().await);
}

#[tokio::test]
async fn a_foreign_or_trashed_page_is_never_written() {
    let (notion, machine) = fresh().await;
    let store = machine.open();
    let trashed = create(&*store, "Fernway", "Baker").await;
    notion.workspace().object(&trashed)["in_trash"] = true.into();
    let (_, other_source) = notion.workspace().add_database(name_columns());
    let page = names("Oakmere", "Miller");
    let foreign = notion.workspace().add_page(&other_source, page);

    for (job_id, expected) in [
        (&*trashed, "trash"),
        (&foreign, "no application"),
        (machine.database(), "no application"),
    ] {
        for mode in [WriteMode::Write, WriteMode::DryRun] {
            let error = refusal(&*store, job_id, &[("status", "Offer")], mode).await;
            assert_eq!(error.kind(), ErrorKind::NotFound, "{error}");
            assert!(error.message().contains(expected), "{error}");
        }
    }
    assert!(notion.calls("PATCH").is_empty());
    assert_ne!(create(&*store, "Fernway", "Baker").await, trashed);
}

#[tokio::test]
async fn any_spelling_of_an_id_reaches_one_row_and_one_history() {
    let (_notion, machine) = fresh().await;
    let store = machine.open();
    let job_id = create(&*store, "Fernway", "Baker").await;
    let bare = job_id.replace('-', "");
    write(&*store, &bare.to_uppercase(), &[("status", "Applied")]).await;
    let url = format!("https://app.notion.com/p/Fernway-{bare}");
    write(&*store, &url, &[("status", "Offer")]).await;
    assert_eq!(events(&*store, &job_id).await.len(), 3);
}

#[tokio::test]
async fn typed_notes_keep_their_formatting_through_pushes_from_two_machines() {
    let (notion, machine) = fresh().await;
    let job_id = create(&*machine.open(), "Fernway", "Baker").await;
    let before = json!([
        {"text": {"content": "Ask "}, "annotations": {"bold": true, "color": "red"}},
        {"mention": {"user": {"id": "ada"}}},
    ]);
    let after =
        json!([{"text": {"content": "\nTheir blog", "link": {"url": "https://example.com/blog"}}}]);
    let items = || {
        let page = notion.workspace().object(&job_id).clone();
        let items = page["properties"]["Key Notes"]["rich_text"].as_array();
        items.cloned().unwrap()
    };

    notion
        .workspace()
        .type_around(&job_id, "Key Notes", before, json!([]));
    let typed_before = items();
    let long = "First 🙂. ".repeat(400);
    write(&*machine.open(), &job_id, &[("notes", &long)]).await;
    notion
        .workspace()
        .type_around(&job_id, "Key Notes", json!([]), after);
    let typed_after = items().pop();
    let other = Machine::using(&notion, machine.database());
    let written = write(&*other.open(), &job_id, &[("notes", "Second.")]).await;
    assert_eq!(written.warnings, [""; 0]);

    assert_eq!(items()[..2], typed_before[..]);
    assert_eq!(items().pop(), typed_after);
    let row = row(&*machine.open(), &job_id).await;
    assert_eq!(row.get("notes"), Some("Ask @Ada\nSecond.\nTheir blog"));
}

#[tokio::test]
async fn a_line_typed_inside_jobfits_notes_survives() {
    let (notion, machine) = fresh().await;
    let store = machine.open();
    let job_id = create(&*store, "Fernway", "Baker").await;
    write(&*store, &job_id, &[("notes", "Old one.\nOld two.")]).await;
    let stored = notion.workspace().text_of(&job_id, "Key Notes");
    let edited = stored.replace("Old two.", "Mine.\nOld two.");
    notion.workspace().object(&job_id)["properties"]["Key Notes"]["rich_text"] = json!([]);
    notion
        .workspace()
        .type_around(&job_id, "Key Notes", text(&edited), json!([]));

    write(&*store, &job_id, &[("notes", "New.")]).await;
    assert_eq!(row(&*store, &job_id).await.values["notes"], "New.\nMine.\n");
}

#[tokio::test]
async fn notes_beyond_notions_limits_are_cut_with_a_warning() {
    let (_notion, machine) = fresh().await;
    let job_id = create(&*machine.open(), "Fernway", "Baker").await;
    let long = "語".repeat(250_000);
    let written = write(&*machine.open(), &job_id, &[("notes", &long)]).await;
    let warning = &written.warnings[0];
    assert!(warning.contains("cut"), "{warning}");
    let row = row(&*machine.open(), &job_id).await;
    assert_eq!(row.values["notes"], written.values["notes"]);
}

#[tokio::test]
async fn listing_goes_through_every_page_and_past_the_query_limit() {
    let notion = NotionDouble::start();
    let (database, source) = notion.workspace().add_database(name_columns());
    notion.workspace().add_page(&source, json!({}));
    for number in 0..330 {
        notion.workspace().minute = number / 7;
        let page = names(&format!("Shop {number}"), "Baker");
        notion.workspace().add_page(&source, page);
    }
    notion.workspace().query_limit = Some(150);
    let machine = Machine::using(&notion, &database);
    let rows = list(&*machine.open()).await.unwrap();
    assert_eq!(rows.len(), 330);
    assert_eq!(rows[0].get("company"), Some("Shop 329"));

    notion.workspace().query_limit = Some(3);
    let error = list(&*machine.open()).await.unwrap_err();
    assert!(error.message().contains("no more than"), "{error}");
}

#[tokio::test]
async fn partial_results_are_fetched_whole() {
    let (notion, machine) = fresh().await;
    create(&*machine.open(), "Fernway", "Baker").await;
    notion.workspace().partial_results = true;
    let other = Machine::using(&notion, machine.database());
    let rows = list(&*other.open()).await.unwrap();
    assert_eq!(rows[0].values, new_row("Fernway", "Baker").values);
}
