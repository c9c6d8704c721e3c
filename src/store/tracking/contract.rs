//! What every `TrackingStore` must do. A back end runs it with `contract_tests!`.

use std::sync::Arc;

use jiff::civil::{Date, date};
use jobfit_base::error::ErrorKind;

use super::{
    Event, EventKind, Lookup, NewApplication, NewRow, RecordChange, Schema, TrackingStore, Update,
    Values, WriteMode,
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

fn values(pairs: &[(&str, &str)]) -> Values {
    pairs
        .iter()
        .map(|&(key, value)| (key.to_owned(), value.to_owned()))
        .collect()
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

pub(super) async fn create(store: &dyn TrackingStore, company: &str, role: &str) -> String {
    match store
        .find_or_create(
            &Schema::built_in(),
            &new_row(company, role),
            WriteMode::Write,
        )
        .await
        .unwrap()
    {
        Lookup::Created { job_id, .. } => job_id.unwrap(),
        Lookup::Found(rows) => panic!("found {rows:?}"),
    }
}

async fn find(store: &dyn TrackingStore, company: &str, role: &str) -> Vec<String> {
    match store
        .find_or_create(
            &Schema::built_in(),
            &new_row(company, role),
            WriteMode::Write,
        )
        .await
        .unwrap()
    {
        Lookup::Found(rows) => rows.into_iter().map(|row| row.job_id).collect(),
        Lookup::Created { .. } => panic!("{company} was not found"),
    }
}

pub(super) async fn names_match_ignoring_case_spacing_and_form(back_end: &dyn TestTracker) {
    let store = back_end.open();
    let cafe = create(&*store, "Café Nord", "Старший инженер").await;
    assert_eq!(
        find(&*store, " CAFE\u{301}\u{a0} nord", "СТАРШИЙ  ИНЖЕНЕР").await,
        [cafe]
    );
    for (company, role) in [
        ("Café Nord", "инженер"),
        ("Café", "Старший инженер"),
        ("%", "' OR 1=1 --"),
    ] {
        create(&*store, company, role).await;
    }
    assert_eq!(store.list(&Schema::built_in()).await.unwrap().len(), 4);
}

pub(super) async fn force_new_makes_a_second_row(back_end: &dyn TestTracker) {
    let store = back_end.open();
    let first = create(&*store, "Fernway", "Baker").await;
    let again = NewRow {
        force_new: true,
        ..new_row("Fernway", "Baker")
    };
    let Lookup::Created { job_id, .. } = store
        .find_or_create(&Schema::built_in(), &again, WriteMode::Write)
        .await
        .unwrap()
    else {
        panic!("no second row");
    };
    assert_eq!(
        find(&*store, "Fernway", "Baker").await,
        [job_id.unwrap(), first]
    );
}

pub(super) async fn concurrent_calls_make_one_row(back_end: &dyn TestTracker) {
    let mut calls = tokio::task::JoinSet::new();
    for store in std::iter::repeat_with(|| back_end.open()).take(8) {
        calls.spawn(async move {
            store
                .find_or_create(
                    &Schema::built_in(),
                    &new_row("Fernway", "Baker"),
                    WriteMode::Write,
                )
                .await
        });
    }
    let created = calls
        .join_all()
        .await
        .into_iter()
        .map(Result::unwrap)
        .filter(|found| matches!(found, Lookup::Created { .. }));
    assert_eq!(created.count(), 1);
    assert_eq!(
        back_end
            .open()
            .list(&Schema::built_in())
            .await
            .unwrap()
            .len(),
        1
    );
}

pub(super) async fn an_update_changes_only_its_fields(back_end: &dyn TestTracker) {
    let (store, schema) = (back_end.open(), Schema::built_in());
    let job_id = create(&*store, "Fernway", "Baker").await;
    let other = create(&*store, "Oakmere", "Miller").await;
    let notes = format!("'; -- \"{}\"\nend", "é🙂".repeat(1500));
    store
        .update(
            &schema,
            &job_id,
            &set(&[("notes", &notes), ("fit_rating", "Good Fit")]),
            WriteMode::Write,
        )
        .await
        .unwrap();
    let expected = values(&[
        ("company", "Fernway"),
        ("role", "Baker"),
        ("notes", &notes),
        ("fit_rating", "Good Fit"),
    ]);
    assert_eq!(store.get(&schema, &job_id).await.unwrap().values, expected);
    assert_eq!(
        store.get(&schema, &other).await.unwrap().values,
        new_row("Oakmere", "Miller").values
    );
}

pub(super) async fn a_default_never_overwrites(back_end: &dyn TestTracker) {
    let (store, schema) = (back_end.open(), Schema::built_in());
    let job_id = create(&*store, "Fernway", "Baker").await;
    let push = Update {
        defaults: values(&[("status", "Not yet applied")]),
        ..set(&[("fit_rating", "Good Fit")])
    };
    assert_eq!(
        store
            .update(&schema, &job_id, &push, WriteMode::Write)
            .await
            .unwrap()
            .values
            .len(),
        2
    );
    store
        .update(
            &schema,
            &job_id,
            &set(&[("status", "Offer")]),
            WriteMode::Write,
        )
        .await
        .unwrap();
    assert_eq!(
        store
            .update(&schema, &job_id, &push, WriteMode::Write)
            .await
            .unwrap()
            .values,
        push.values
    );
    assert_eq!(
        store.get(&schema, &job_id).await.unwrap().get("status"),
        Some("Offer")
    );
}

pub(super) async fn each_change_of_status_is_an_event(back_end: &dyn TestTracker) {
    let (store, schema) = (back_end.open(), Schema::built_in());
    let job_id = create(&*store, "Fernway", "Baker").await;
    for (status, day) in [("Applied", 16), ("Applied", 17), ("Rejected", 20)] {
        let update = Update {
            on: date(2026, 1, day),
            ..set(&[("status", status)])
        };
        store
            .update(&schema, &job_id, &update, WriteMode::Write)
            .await
            .unwrap();
    }
    let events = back_end.open().records().events(&job_id).await.unwrap();
    let events: Vec<_> = events
        .iter()
        .map(|event| (event.on.as_str(), event.value.as_deref()))
        .collect();
    assert_eq!(
        events,
        [
            ("2026-01-15", None),
            ("2026-01-16", Some("Applied")),
            ("2026-01-20", Some("Rejected"))
        ]
    );
}

pub(super) async fn a_correction_can_clear_a_field_and_is_no_event(back_end: &dyn TestTracker) {
    let (store, schema) = (back_end.open(), Schema::built_in());
    let job_id = create(&*store, "Fernwey", "Baker").await;
    let mistakes = set(&[("status", "Offer"), ("jd_link", "https://example.com/1")]);
    store
        .update(&schema, &job_id, &mistakes, WriteMode::Write)
        .await
        .unwrap();
    let before = store.get(&schema, &job_id).await.unwrap();
    let history = store.records().events(&job_id).await.unwrap();

    let right = values(&[
        ("company", "Fernway"),
        ("status", "Applied"),
        ("jd_link", ""),
    ]);
    assert_eq!(
        store
            .correct(&schema, &job_id, &right, WriteMode::DryRun)
            .await
            .unwrap()
            .values,
        right
    );
    assert_eq!(store.get(&schema, &job_id).await.unwrap(), before);
    store
        .correct(&schema, &job_id, &right, WriteMode::Write)
        .await
        .unwrap();

    let expected = values(&[
        ("company", "Fernway"),
        ("role", "Baker"),
        ("status", "Applied"),
    ]);
    assert_eq!(store.get(&schema, &job_id).await.unwrap().values, expected);
    assert_eq!(store.records().events(&job_id).await.unwrap(), history);
}

pub(super) async fn applications_can_come_with_a_past(back_end: &dyn TestTracker) {
    let (store, schema) = (back_end.open(), Schema::built_in());
    let application = |day| NewApplication {
        values: new_row("Fernway", "Baker").values,
        on: date(2025, 12, day),
        record: RecordChange {
            events: vec![Event::new(EventKind::Note, Some("Asked Ada".into()), DAY)],
            ..RecordChange::default()
        },
    };
    let created = store
        .create_all(&schema, vec![application(1), application(2)])
        .await
        .unwrap();
    assert_eq!(store.list(&schema).await.unwrap().len(), 2);
    let events = store.records().events(&created.job_ids[1]).await.unwrap();
    let events: Vec<_> = events
        .iter()
        .map(|event| (event.on.as_str(), event.kind))
        .collect();
    assert_eq!(
        events,
        [
            ("2025-12-02", EventKind::Created),
            ("2026-01-15", EventKind::Note)
        ]
    );
}

pub(super) async fn an_unknown_id_is_an_error(back_end: &dyn TestTracker) {
    let (store, schema) = (back_end.open(), Schema::built_in());
    create(&*store, "Fernway", "Baker").await;
    for job_id in [
        "999",
        "",
        "01",
        "1 OR 1=1",
        "../users",
        "11111111-1111-4111-8111-111111111111",
    ] {
        assert_eq!(
            store.get(&schema, job_id).await.unwrap_err().kind(),
            ErrorKind::NotFound,
            "{job_id}"
        );
        for mode in [WriteMode::Write, WriteMode::DryRun] {
            let error = store
                .update(&schema, job_id, &set(&[("status", "Offer")]), mode)
                .await
                .unwrap_err();
            assert_eq!(error.kind(), ErrorKind::NotFound, "{job_id}");
            let error = store
                .correct(&schema, job_id, &values(&[("role", "Cook")]), mode)
                .await
                .unwrap_err();
            assert_eq!(error.kind(), ErrorKind::NotFound, "{job_id}");
        }
    }
    assert_eq!(store.list(&schema).await.unwrap().len(), 1);
}

pub(super) async fn a_dry_run_plans_the_same_and_changes_nothing(back_end: &dyn TestTracker) {
    let (store, schema) = (back_end.open(), Schema::built_in());
    let job_id = create(&*store, "Fernway", "Baker").await;
    let snapshot = async || {
        (
            store.list(&schema).await.unwrap(),
            store.records().events(&job_id).await.unwrap(),
        )
    };
    let before = snapshot().await;

    let lookup = store
        .find_or_create(&schema, &new_row("Oakmere", "Miller"), WriteMode::DryRun)
        .await
        .unwrap();
    assert!(
        matches!(lookup, Lookup::Created { job_id: None, written } if written.values.len() == 2)
    );
    let planned = store
        .update(
            &schema,
            &job_id,
            &set(&[("status", "Offer")]),
            WriteMode::DryRun,
        )
        .await
        .unwrap();

    assert_eq!(snapshot().await, before);
    let written = store
        .update(
            &schema,
            &job_id,
            &set(&[("status", "Offer")]),
            WriteMode::Write,
        )
        .await
        .unwrap();
    assert_eq!(planned.values, written.values);
}

pub(super) async fn a_committed_transaction_is_kept(back_end: &dyn TestTracker) {
    let transaction = back_end.open().begin().await.unwrap();
    let job_id = create(&*transaction.store, "Fernway", "Baker").await;
    transaction.commit.await.unwrap();
    let store = back_end.open();
    assert_eq!(store.records().events(&job_id).await.unwrap().len(), 1);
    assert_eq!(find(&*store, "Fernway", "Baker").await, [job_id]);
}
