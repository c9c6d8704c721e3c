//! What every `TrackingStore` must do. A back end runs it with `contract_tests!`.

use std::sync::Arc;

use jiff::civil::{Date, date};
use jobfit_base::error::{ErrorKind, Result};

use super::{
    Event, EventKind, Lookup, NewApplication, NewRow, RecordChange, Schema, TrackerRow,
    TrackingStore, Update, Values, WriteMode, WrittenFields,
};

/// One empty tracker with the built-in fields, which can be opened more than once, as a second
/// process would.
pub(super) trait TestTracker {
    fn open(&self) -> Arc<dyn TrackingStore>;
}

/// Defines one test per promise. `$back_end` makes a [`TestTracker`]; any attributes after it go on
/// each test.
macro_rules! contract_tests {
    ($back_end:expr $(, #[$attribute:meta])*) => {
        $crate::store::contract::run_suite!(tracking, [$(#[$attribute])*], $back_end,
            names_match_ignoring_case_spacing_and_form
            force_new_makes_a_second_row
            concurrent_calls_make_one_row
            an_update_changes_only_its_fields
            a_default_never_overwrites
            each_change_of_status_is_an_event
            a_correction_can_clear_a_field_and_is_no_event
            applications_can_come_with_a_past
            an_unknown_id_is_an_error
            a_committed_transaction_is_kept
            a_dry_run_plans_the_same_and_changes_nothing
        );
    };
}
pub(super) use contract_tests;

const DAY: Date = date(2026, 1, 15);

pub(super) fn values(pairs: &[(&str, &str)]) -> Values {
    let owned = |&(key, value): &(&str, &str)| (key.to_owned(), value.to_owned());
    pairs.iter().map(owned).collect()
}

pub(super) fn new_row(company: &str, role: &str) -> NewRow {
    NewRow {
        values: values(&[("company", company), ("role", role)]),
        force_new: false,
        on: DAY,
    }
}

pub(super) fn set(pairs: &[(&str, &str)]) -> Update {
    Update::new(values(pairs), DAY)
}

pub(super) async fn look_up(store: &dyn TrackingStore, new: &NewRow) -> Result<Lookup> {
    let schema = Schema::built_in();
    store.find_or_create(&schema, new, WriteMode::Write).await
}

pub(super) async fn try_update(
    store: &dyn TrackingStore,
    job_id: &str,
    update: &Update,
    mode: WriteMode,
) -> Result<WrittenFields> {
    let schema = Schema::built_in();
    store.update(&schema, job_id, update, mode).await
}

pub(super) async fn write(
    store: &dyn TrackingStore,
    job_id: &str,
    pairs: &[(&str, &str)],
) -> WrittenFields {
    let written = try_update(store, job_id, &set(pairs), WriteMode::Write).await;
    written.unwrap()
}

pub(super) async fn row(store: &dyn TrackingStore, job_id: &str) -> TrackerRow {
    store.get(&Schema::built_in(), job_id).await.unwrap()
}

pub(super) async fn list(store: &dyn TrackingStore) -> Result<Vec<TrackerRow>> {
    store.list(&Schema::built_in()).await
}

pub(super) async fn events(store: &dyn TrackingStore, job_id: &str) -> Vec<Event> {
    store.records().events(job_id).await.unwrap()
}

pub(super) async fn create(store: &dyn TrackingStore, company: &str, role: &str) -> String {
    match look_up(store, &new_row(company, role)).await.unwrap() {
        Lookup::Created { job_id, .. } => job_id.unwrap(),
        Lookup::Found(rows) => panic!("found {rows:?}"),
    }
}

async fn find(store: &dyn TrackingStore, company: &str, role: &str) -> Vec<String> {
    match look_up(store, &new_row(company, role)).await.unwrap() {
        Lookup::Found(rows) => rows.into_iter().map(|row| row.job_id).collect(),
        Lookup::Created { .. } => panic!("{company} was not found"),
    }
}

pub(super) async fn names_match_ignoring_case_spacing_and_form(back_end: &dyn TestTracker) {
    let store = back_end.open();
    let cafe = create(&*store, "Café Nord", "Старший инженер").await;
    let found = find(&*store, " CAFE\u{301}\u{a0} nord", "СТАРШИЙ  ИНЖЕНЕР").await;
    assert_eq!(found, [cafe]);
    for (company, role) in [
        ("Café Nord", "инженер"),
        ("Café", "Старший инженер"),
        ("%", "' OR 1=1 --"),
    ] {
        create(&*store, company, role).await;
    }
    assert_eq!(list(&*store).await.unwrap().len(), 4);
}

pub(super) async fn force_new_makes_a_second_row(back_end: &dyn TestTracker) {
    let store = back_end.open();
    let first = create(&*store, "Fernway", "Baker").await;
    let again = NewRow::forced(new_row("Fernway", "Baker").values, DAY);
    let Lookup::Created { job_id, .. } = look_up(&*store, &again).await.unwrap() else {
        panic!("no second row");
    };
    let found = find(&*store, "Fernway", "Baker").await;
    assert_eq!(found, [job_id.unwrap(), first]);
}

pub(super) async fn concurrent_calls_make_one_row(back_end: &dyn TestTracker) {
    let mut calls = tokio::task::JoinSet::new();
    for store in std::iter::repeat_with(|| back_end.open()).take(8) {
        calls.spawn(async move { look_up(&*store, &new_row("Fernway", "Baker")).await });
    }
    let lookups = calls.join_all().await.into_iter().map(Result::unwrap);
    let created = lookups.filter(|found| matches!(found, Lookup::Created { .. }));
    assert_eq!(created.count(), 1);
    assert_eq!(list(&*back_end.open()).await.unwrap().len(), 1);
}

pub(super) async fn an_update_changes_only_its_fields(back_end: &dyn TestTracker) {
    let store = back_end.open();
    let job_id = create(&*store, "Fernway", "Baker").await;
    let other = create(&*store, "Oakmere", "Miller").await;
    let notes = format!("'; -- \"{}\"\nend", "é🙂".repeat(1500));
    let changes = [("notes", &*notes), ("fit_rating", "Good Fit")];
    write(&*store, &job_id, &changes).await;
    let mut expected = new_row("Fernway", "Baker").values;
    expected.extend(values(&changes));
    assert_eq!(row(&*store, &job_id).await.values, expected);
    let untouched = new_row("Oakmere", "Miller").values;
    assert_eq!(row(&*store, &other).await.values, untouched);
}

pub(super) async fn a_default_never_overwrites(back_end: &dyn TestTracker) {
    let store = back_end.open();
    let job_id = create(&*store, "Fernway", "Baker").await;
    let push = Update {
        defaults: values(&[("status", "Not yet applied")]),
        ..set(&[("fit_rating", "Good Fit")])
    };
    let pushed = async || try_update(&*store, &job_id, &push, WriteMode::Write).await;
    assert_eq!(pushed().await.unwrap().values.len(), 2);
    write(&*store, &job_id, &[("status", "Offer")]).await;
    assert_eq!(pushed().await.unwrap().values, push.values);
    assert_eq!(row(&*store, &job_id).await.get("status"), Some("Offer"));
}

pub(super) async fn each_change_of_status_is_an_event(back_end: &dyn TestTracker) {
    let store = back_end.open();
    let job_id = create(&*store, "Fernway", "Baker").await;
    for (status, day) in [("Applied", 16), ("Applied", 17), ("Rejected", 20)] {
        let update = Update::new(values(&[("status", status)]), date(2026, 1, day));
        let written = try_update(&*store, &job_id, &update, WriteMode::Write);
        written.await.unwrap();
    }
    let expected = [
        Event::new(EventKind::Created, None, DAY),
        Event::new(EventKind::Status, Some("Applied".into()), date(2026, 1, 16)),
        Event::new(
            EventKind::Status,
            Some("Rejected".into()),
            date(2026, 1, 20),
        ),
    ];
    assert_eq!(events(&*back_end.open(), &job_id).await, expected);
}

pub(super) async fn a_correction_can_clear_a_field_and_is_no_event(back_end: &dyn TestTracker) {
    let (store, schema) = (back_end.open(), Schema::built_in());
    let job_id = create(&*store, "Fernwey", "Baker").await;
    let mistakes = [("status", "Offer"), ("jd_link", "https://example.com/1")];
    write(&*store, &job_id, &mistakes).await;
    let before = row(&*store, &job_id).await;
    let history = events(&*store, &job_id).await;

    let right = values(&[
        ("company", "Fernway"),
        ("status", "Applied"),
        ("jd_link", ""),
    ]);
    let correct = async |mode| store.correct(&schema, &job_id, &right, mode).await.unwrap();
    assert_eq!(correct(WriteMode::DryRun).await.values, right);
    assert_eq!(row(&*store, &job_id).await, before);
    correct(WriteMode::Write).await;

    let mut expected = new_row("Fernway", "Baker").values;
    expected.insert("status".into(), "Applied".into());
    assert_eq!(row(&*store, &job_id).await.values, expected);
    assert_eq!(events(&*store, &job_id).await, history);
}

pub(super) async fn applications_can_come_with_a_past(back_end: &dyn TestTracker) {
    let (store, schema) = (back_end.open(), Schema::built_in());
    let note = Event::new(EventKind::Note, Some("Asked Ada".into()), DAY);
    let application = |day| NewApplication {
        values: new_row("Fernway", "Baker").values,
        on: date(2025, 12, day),
        record: RecordChange {
            events: vec![note.clone()],
            ..RecordChange::default()
        },
    };
    let created = store.create_all(&schema, vec![application(1), application(2)]);
    let job_ids = created.await.unwrap().job_ids;
    assert_eq!(list(&*store).await.unwrap().len(), 2);
    let creation = Event::new(EventKind::Created, None, date(2025, 12, 2));
    assert_eq!(events(&*store, &job_ids[1]).await, [creation, note]);
}

pub(super) async fn an_unknown_id_is_an_error(back_end: &dyn TestTracker) {
    let (store, schema) = (back_end.open(), Schema::built_in());
    create(&*store, "Fernway", "Baker").await;
    let uuid = "11111111-1111-4111-8111-111111111111";
    let (offer, cook) = (set(&[("status", "Offer")]), values(&[("role", "Cook")]));
    for job_id in ["999", "", "01", "1 OR 1=1", "../users", uuid] {
        let mut errors = vec![store.get(&schema, job_id).await.unwrap_err()];
        for mode in [WriteMode::Write, WriteMode::DryRun] {
            let updated = store.update(&schema, job_id, &offer, mode).await;
            let corrected = store.correct(&schema, job_id, &cook, mode).await;
            errors.extend([updated.unwrap_err(), corrected.unwrap_err()]);
        }
        for error in errors {
            assert_eq!(error.kind(), ErrorKind::NotFound, "{job_id}");
        }
    }
    assert_eq!(store.list(&schema).await.unwrap().len(), 1);
}

pub(super) async fn a_dry_run_plans_the_same_and_changes_nothing(back_end: &dyn TestTracker) {
    let (store, schema) = (back_end.open(), Schema::built_in());
    let job_id = create(&*store, "Fernway", "Baker").await;
    let snapshot = async || (list(&*store).await.unwrap(), events(&*store, &job_id).await);
    let before = snapshot().await;

    let new = new_row("Oakmere", "Miller");
    let lookup = store.find_or_create(&schema, &new, WriteMode::DryRun);
    let lookup = lookup.await.unwrap();
    assert!(
        matches!(lookup, Lookup::Created { job_id: None, written } if written.values.len() == 2)
    );
    let offer = [("status", "Offer")];
    let planned = try_update(&*store, &job_id, &set(&offer), WriteMode::DryRun).await;

    assert_eq!(snapshot().await, before);
    let written = write(&*store, &job_id, &offer).await;
    assert_eq!(planned.unwrap().values, written.values);
}

pub(super) async fn a_committed_transaction_is_kept(back_end: &dyn TestTracker) {
    let transaction = back_end.open().begin().await.unwrap();
    let job_id = create(&*transaction.store, "Fernway", "Baker").await;
    transaction.commit.await.unwrap();
    let store = back_end.open();
    assert_eq!(events(&*store, &job_id).await.len(), 1);
    assert_eq!(find(&*store, "Fernway", "Baker").await, [job_id]);
}
