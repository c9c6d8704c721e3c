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
    notion_double::{KEY, NotionDouble, PARENT_PAGE},
    store::tracking::contract::{TestTracker, contract_tests, create, new_row, set},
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
        let values = [
            ("NOTION_API_KEY", KEY),
            ("NOTION_BASE_URL", notion.url()),
            ("NOTION_DATABASE_ID", database),
        ];
        Self {
            timing: Timing {
                pause: Duration::ZERO,
                ..Timing::default()
            },
            ..Self::new(&values)
        }
    }

    /// Switches to a new database with the built-in fields.
    async fn with_new_database(mut self, parent: &str) -> Self {
        self.settings.database = Some(
            create_database(&self.settings, &Schema::built_in(), parent)
                .await
                .unwrap(),
        );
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
    let machine = Machine::using(&notion, "")
        .with_new_database(PARENT_PAGE)
        .await;
    (notion, machine)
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

async fn write(
    store: &dyn TrackingStore,
    job_id: &str,
    values: &[(&str, &str)],
) -> Result<WrittenFields> {
    store
        .update(&Schema::built_in(), job_id, &set(values), WriteMode::Write)
        .await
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
    let foreign = notion
        .workspace()
        .add_page(&other_source, names("Oakmere", "Miller"));

    for (job_id, expected) in [
        (&*trashed, "trash"),
        (&foreign, "no application"),
        (machine.database(), "no application"),
    ] {
        for mode in [WriteMode::Write, WriteMode::DryRun] {
            let error = store
                .update(
                    &Schema::built_in(),
                    job_id,
                    &set(&[("status", "Offer")]),
                    mode,
                )
                .await
                .unwrap_err();
            assert!(
                error.kind() == ErrorKind::NotFound && error.message().contains(expected),
                "{error}"
            );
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
    write(&*store, &bare.to_uppercase(), &[("status", "Applied")])
        .await
        .unwrap();
    write(
        &*store,
        &format!("https://app.notion.com/p/Fernway-{bare}"),
        &[("status", "Offer")],
    )
    .await
    .unwrap();
    assert_eq!(store.records().events(&job_id).await.unwrap().len(), 3);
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
        notion.workspace().object(&job_id)["properties"]["Key Notes"]["rich_text"]
            .as_array()
            .cloned()
            .unwrap()
    };

    notion
        .workspace()
        .type_around(&job_id, "Key Notes", before, json!([]));
    let typed_before = items();
    write(
        &*machine.open(),
        &job_id,
        &[("notes", &"First 🙂. ".repeat(400))],
    )
    .await
    .unwrap();
    notion
        .workspace()
        .type_around(&job_id, "Key Notes", json!([]), after);
    let typed_after = items().pop();
    let other = Machine::using(&notion, machine.database());
    assert_eq!(
        write(&*other.open(), &job_id, &[("notes", "Second.")])
            .await
            .unwrap()
            .warnings,
        [""; 0]
    );

    assert_eq!(
        (&items()[..2], items().pop()),
        (&typed_before[..], typed_after)
    );
    let row = machine
        .open()
        .get(&Schema::built_in(), &job_id)
        .await
        .unwrap();
    assert_eq!(row.get("notes"), Some("Ask @Ada\nSecond.\nTheir blog"));
}

#[tokio::test]
async fn a_line_typed_inside_jobfits_notes_survives() {
    let (notion, machine) = fresh().await;
    let store = machine.open();
    let job_id = create(&*store, "Fernway", "Baker").await;
    write(&*store, &job_id, &[("notes", "Old one.\nOld two.")])
        .await
        .unwrap();
    let edited = notion
        .workspace()
        .text_of(&job_id, "Key Notes")
        .replace("Old two.", "Mine.\nOld two.");
    notion.workspace().object(&job_id)["properties"]["Key Notes"]["rich_text"] = json!([]);
    notion
        .workspace()
        .type_around(&job_id, "Key Notes", text(&edited), json!([]));

    write(&*store, &job_id, &[("notes", "New.")]).await.unwrap();
    assert_eq!(
        store
            .get(&Schema::built_in(), &job_id)
            .await
            .unwrap()
            .get("notes"),
        Some("New.\nMine.\n")
    );
}

#[tokio::test]
async fn notes_beyond_notions_limits_are_cut_with_a_warning() {
    let (_notion, machine) = fresh().await;
    let job_id = create(&*machine.open(), "Fernway", "Baker").await;
    let written = write(
        &*machine.open(),
        &job_id,
        &[("notes", &"語".repeat(250_000))],
    )
    .await
    .unwrap();
    assert!(
        written.warnings[0].contains("cut"),
        "{:?}",
        written.warnings
    );
    let row = machine
        .open()
        .get(&Schema::built_in(), &job_id)
        .await
        .unwrap();
    assert_eq!(row.values["notes"], written.values["notes"]);
}

#[tokio::test]
async fn listing_goes_through_every_page_and_past_the_query_limit() {
    let notion = NotionDouble::start();
    let (database, source) = notion.workspace().add_database(name_columns());
    notion.workspace().add_page(&source, json!({}));
    for number in 0..330 {
        notion.workspace().minute = number / 7;
        notion
            .workspace()
            .add_page(&source, names(&format!("Shop {number}"), "Baker"));
    }
    notion.workspace().query_limit = Some(150);
    let machine = Machine::using(&notion, &database);
    let rows = machine.open().list(&Schema::built_in()).await.unwrap();
    assert_eq!(
        (rows.len(), rows[0].get("company")),
        (330, Some("Shop 329"))
    );

    notion.workspace().query_limit = Some(3);
    assert!(
        machine
            .open()
            .list(&Schema::built_in())
            .await
            .unwrap_err()
            .message()
            .contains("no more than")
    );
}

#[tokio::test]
async fn partial_results_are_fetched_whole() {
    let (notion, machine) = fresh().await;
    create(&*machine.open(), "Fernway", "Baker").await;
    notion.workspace().partial_results = true;
    let rows = Machine::using(&notion, machine.database())
        .open()
        .list(&Schema::built_in())
        .await
        .unwrap();
    assert_eq!(rows[0].values, new_row("Fernway", "Baker").values);
}
