//! Databases that differ from the schema.

use super::*;
use crate::store::tracking::Values;

fn with_columns(more: Value) -> (NotionDouble, Machine) {
    let (notion, mut columns) = (NotionDouble::start(), name_columns());
    columns
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    let (database, _) = notion.workspace().add_database(columns);
    let machine = Machine::using(&notion, &database);
    (notion, machine)
}

#[tokio::test]
async fn a_missing_property_is_skipped_but_writing_nothing_is_an_error() {
    let (notion, machine) =
        with_columns(json!({"fit rating": {"rich_text": {}}, "Status": {"formula": {}}}));
    let store = machine.open();
    let job_id = create(&*store, "Fernway", "Baker").await;

    let written = write(
        &*store,
        &job_id,
        &[("fit_rating", "Good Fit"), ("notes", "Close.")],
    )
    .await
    .unwrap();
    assert_eq!(
        written.values,
        Values::from([("fit_rating".into(), "Good Fit".into())])
    );
    assert!(matches!(&written.warnings[..], [only] if only.contains("Key Notes")));
    assert_eq!(
        notion.workspace().text_of(&job_id, "fit rating"),
        "Good Fit"
    );

    for mode in [WriteMode::Write, WriteMode::DryRun] {
        let update = set(&[("notes", "Close."), ("status", "Offer")]);
        let error = store
            .update(&Schema::built_in(), &job_id, &update, mode)
            .await
            .unwrap_err();
        assert!(
            error.message().starts_with("nothing can be written"),
            "{error}"
        );
    }
    assert_eq!(notion.calls("PATCH").len(), 1);
}

#[tokio::test]
async fn a_status_column_takes_only_its_own_options() {
    let (notion, machine) = with_columns(
        json!({"Status": {"status": {"options": [{"name": "New"}, {"name": "APPLIED"}]}}}),
    );
    let store = machine.open();
    let job_id = create(&*store, "Fernway", "Baker").await;
    write(&*store, &job_id, &[("status", "Applied")])
        .await
        .unwrap();
    assert_eq!(
        notion.workspace().object(&job_id)["properties"]["Status"]["status"]["name"],
        "APPLIED"
    );
    assert!(
        write(&*store, &job_id, &[("status", "Offer")])
            .await
            .unwrap_err()
            .message()
            .contains("New, APPLIED")
    );
    let mismatches = store.mismatches(&Schema::built_in()).await.unwrap();
    assert!(mismatches.iter().any(|found| {
        found
            .message()
            .contains("lacks the options Not yet applied, Recruiter")
    }));
}

#[tokio::test]
async fn a_company_with_a_comma_is_found_again_in_a_select() {
    let (notion, machine) = with_columns(json!({"Company": {"select": {}}, "Role": {"title": {}}}));
    let store = machine.open();
    notion.fail(
        "POST /v1/pages",
        crate::notion_double::Fault::StatusAfterSaving(503),
    );
    create(&*store, "Fernway, Inc.", "Baker").await;
    let again = store
        .find_or_create(
            &Schema::built_in(),
            &new_row("FERNWAY, inc.", "baker"),
            WriteMode::Write,
        )
        .await;
    assert!(
        matches!(again.unwrap(), Lookup::Found(rows) if rows[0].get("company") == Some("Fernway, Inc."))
    );
    assert_eq!(notion.workspace().page_count(), 1);
}

#[tokio::test]
async fn the_title_column_serves_under_any_name_but_a_role_is_needed() {
    let notion = NotionDouble::start();
    let (database, _) = notion
        .workspace()
        .add_database(json!({"Name": {"title": {}}, "Role": {"rich_text": {}}}));
    let job_id = create(
        &*Machine::using(&notion, &database).open(),
        "Fernway",
        "Baker",
    )
    .await;
    assert_eq!(notion.workspace().text_of(&job_id, "Name"), "Fernway");

    let (database, _) = notion
        .workspace()
        .add_database(json!({"Company": {"title": {}}}));
    let machine = Machine::using(&notion, &database);
    let refused = machine
        .open()
        .find_or_create(
            &Schema::built_in(),
            &new_row("Fernway", "Baker"),
            WriteMode::Write,
        )
        .await;
    assert!(refused.unwrap_err().message().contains("\"Role\""));
}

#[tokio::test]
async fn a_derived_field_cannot_take_a_manual_fields_property() {
    let (notion, machine) = with_columns(json!({}));
    let job_id = create(&*machine.open(), "Fernway", "Baker").await;
    let schema = Schema::parse(
        "fields: [{key: notes, derived_from: key_notes, notion: {property: Role}}]",
        "",
    )
    .unwrap();
    let error = machine
        .open()
        .update(&schema, &job_id, &set(&[("notes", "x")]), WriteMode::Write)
        .await
        .unwrap_err();
    assert!(
        error.message().contains("already holds `role`") && notion.calls("PATCH").is_empty(),
        "{error}"
    );
}

#[tokio::test]
async fn a_created_database_holds_every_type_and_matches_its_schema() {
    let fields = "fields:
- {key: status, derived_from: status_fixed, notion: {type: status}}
- {key: jd_link, manual: true}
- {key: due, manual: true, notion: {property: Due on, type: date}}
- {key: pay, manual: true, notion: {type: number}}";
    let (notion, schema) = (NotionDouble::start(), Schema::parse(fields, "").unwrap());
    let database = create_database(&Machine::using(&notion, "").settings, &schema, PARENT_PAGE)
        .await
        .unwrap();
    let machine = Machine::using(&notion, &database);
    assert!(machine.open().mismatches(&schema).await.unwrap().is_empty());

    let mut new = new_row("Fernway", "Baker");
    let more = [
        ("status", "Offer"),
        ("jd_link", "https://example.com"),
        ("due", "2026-02-01"),
        ("pay", "52000"),
    ];
    new.values.extend(set(&more).values);
    machine
        .open()
        .find_or_create(&schema, &new, WriteMode::Write)
        .await
        .unwrap();
    assert_eq!(
        machine.open().list(&schema).await.unwrap()[0].values,
        new.values
    );
}

#[tokio::test]
async fn of_several_data_sources_the_fitting_or_named_one_is_used() {
    let notion = NotionDouble::start();
    let (database, tracker) = notion.workspace().add_database(name_columns());
    notion
        .workspace()
        .add_page(&tracker, names("Fernway", "Baker"));
    let attach = |columns| {
        let (_, source) = notion.workspace().add_database(columns);
        let mut workspace = notion.workspace();
        workspace.object(&database)["data_sources"]
            .as_array_mut()
            .unwrap()
            .insert(0, json!({"id": source, "name": "More"}));
    };
    let list = async |id: &str| {
        Machine::using(&notion, id)
            .open()
            .list(&Schema::built_in())
            .await
    };

    attach(json!({"Contact": {"title": {}}}));
    assert_eq!(list(&database).await.unwrap().len(), 1);
    attach(name_columns());
    assert!(
        list(&database)
            .await
            .unwrap_err()
            .hint()
            .unwrap()
            .contains(&tracker)
    );
    assert_eq!(list(&tracker).await.unwrap().len(), 1);
}
