//! Databases that differ from the schema.

use super::*;

fn with_columns(more: Value) -> (NotionDouble, Machine) {
    let (notion, mut columns) = (NotionDouble::start(), name_columns());
    for (name, column) in more.as_object().unwrap() {
        columns[name] = column.clone();
    }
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

    let pushed = [("fit_rating", "Good Fit"), ("notes", "Close.")];
    let written = write(&*store, &job_id, &pushed).await;
    assert_eq!(written.values, values(&pushed[..1]));
    assert!(matches!(&written.warnings[..], [only] if only.contains("Key Notes")));
    let rating = notion.workspace().text_of(&job_id, "fit rating");
    assert_eq!(rating, "Good Fit");

    for mode in [WriteMode::Write, WriteMode::DryRun] {
        let update = [("notes", "Close."), ("status", "Offer")];
        let error = refusal(&*store, &job_id, &update, mode).await;
        assert!(error.message().starts_with("nothing can be written"));
    }
    assert_eq!(notion.calls("PATCH").len(), 1);
}

#[tokio::test]
async fn a_status_column_takes_only_its_own_options() {
    let options = json!([{"name": "New"}, {"name": "APPLIED"}]);
    let (notion, machine) = with_columns(json!({"Status": {"status": {"options": options}}}));
    let store = machine.open();
    let job_id = create(&*store, "Fernway", "Baker").await;
    write(&*store, &job_id, &[("status", "Applied")]).await;
    let status = notion.workspace().object(&job_id)["properties"]["Status"].clone();
    assert_eq!(status["status"]["name"], "APPLIED");
    let error = refusal(&*store, &job_id, &[("status", "Offer")], WriteMode::Write).await;
    assert!(error.message().contains("New, APPLIED"), "{error}");
    let mismatches = store.mismatches(&Schema::built_in()).await.unwrap();
    let lack = "lacks the options Not yet applied, Recruiter";
    assert!(mismatches.iter().any(|it| it.message().contains(lack)));
}

#[tokio::test]
async fn a_company_with_a_comma_is_found_again_in_a_select() {
    let (notion, machine) = with_columns(json!({"Company": {"select": {}}, "Role": {"title": {}}}));
    let store = machine.open();
    notion.fail("POST /v1/pages", Fault::StatusAfterSaving(503));
    create(&*store, "Fernway, Inc.", "Baker").await;
    let again = look_up(&*store, &new_row("FERNWAY, inc.", "baker")).await;
    assert!(
        matches!(again.unwrap(), Lookup::Found(rows) if rows[0].get("company") == Some("Fernway, Inc."))
    );
    assert_eq!(notion.workspace().page_count(), 1);
}

#[tokio::test]
async fn the_title_column_serves_under_any_name_but_a_role_is_needed() {
    let notion = NotionDouble::start();
    let columns = json!({"Name": {"title": {}}, "Role": {"rich_text": {}}});
    let (database, _) = notion.workspace().add_database(columns);
    let machine = Machine::using(&notion, &database);
    let job_id = create(&*machine.open(), "Fernway", "Baker").await;
    assert_eq!(notion.workspace().text_of(&job_id, "Name"), "Fernway");

    let columns = json!({"Company": {"title": {}}});
    let (database, _) = notion.workspace().add_database(columns);
    let machine = Machine::using(&notion, &database);
    let refused = look_up(&*machine.open(), &new_row("Fernway", "Baker")).await;
    assert!(refused.unwrap_err().message().contains("\"Role\""));
}

#[tokio::test]
async fn a_derived_field_cannot_take_a_manual_fields_property() {
    let (notion, machine) = with_columns(json!({}));
    let job_id = create(&*machine.open(), "Fernway", "Baker").await;
    let fields = "fields: [{key: notes, derived_from: key_notes, notion: {property: Role}}]";
    let schema = Schema::parse(fields, "").unwrap();
    let (store, update) = (machine.open(), set(&[("notes", "x")]));
    let written = store.update(&schema, &job_id, &update, WriteMode::Write);
    let error = written.await.unwrap_err();
    assert!(error.message().contains("already holds `role`"), "{error}");
    assert!(notion.calls("PATCH").is_empty());
}

#[tokio::test]
async fn a_created_database_holds_every_type_and_matches_its_schema() {
    let fields = "fields:
- {key: status, derived_from: status_fixed, notion: {type: status}}
- {key: jd_link, manual: true}
- {key: due, manual: true, notion: {property: Due on, type: date}}
- {key: pay, manual: true, notion: {type: number}}";
    let (notion, schema) = (NotionDouble::start(), Schema::parse(fields, "").unwrap());
    let database =
        create_database(&Machine::using(&notion, "").settings, &schema, PARENT_PAGE).await;
    let machine = Machine::using(&notion, &database.unwrap());
    let store = machine.open();
    assert!(store.mismatches(&schema).await.unwrap().is_empty());

    let mut new = new_row("Fernway", "Baker");
    let more = [
        ("status", "Offer"),
        ("jd_link", "https://example.com"),
        ("due", "2026-02-01"),
        ("pay", "52000"),
    ];
    new.values.extend(values(&more));
    let created = store.find_or_create(&schema, &new, WriteMode::Write);
    created.await.unwrap();
    assert_eq!(store.list(&schema).await.unwrap()[0].values, new.values);
}

#[tokio::test]
async fn of_several_data_sources_the_fitting_or_named_one_is_used() {
    let notion = NotionDouble::start();
    let (database, tracker) = notion.workspace().add_database(name_columns());
    let page = names("Fernway", "Baker");
    notion.workspace().add_page(&tracker, page);
    let attach = |columns| {
        let (_, source) = notion.workspace().add_database(columns);
        let mut workspace = notion.workspace();
        workspace.object(&database)["data_sources"]
            .as_array_mut()
            .unwrap()
            .insert(0, json!({"id": source, "name": "More"}));
    };
    let list = async |id: &str| list(&*Machine::using(&notion, id).open()).await;

    attach(json!({"Contact": {"title": {}}}));
    assert_eq!(list(&database).await.unwrap().len(), 1);
    attach(name_columns());
    let error = list(&database).await.unwrap_err();
    assert!(error.hint().unwrap().contains(&tracker), "{error}");
    assert_eq!(list(&tracker).await.unwrap().len(), 1);
}
