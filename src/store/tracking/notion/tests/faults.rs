//! Rate limits, outages and silence.

use super::*;

const CREATE: &str = "POST /v1/pages";
const QUERY: &str = "POST /v1/data_sources";

async fn add(machine: &Machine, force_new: bool) -> Result<String> {
    let new = NewRow {
        force_new,
        ..new_row("Fernway", "Baker")
    };
    Ok(match look_up(&*machine.open(), &new).await? {
        Lookup::Found(mut rows) => rows.remove(0).job_id,
        Lookup::Created { job_id, .. } => job_id.unwrap(),
    })
}

/// Gives up on a silent server soon enough for a test.
fn impatient(mut machine: Machine) -> Machine {
    machine.timing.timeout = Duration::from_secs(3);
    machine
}

#[tokio::test]
async fn a_failed_create_ends_in_one_row_with_its_history() {
    for (fault, lag, sends) in [
        (Fault::RateLimit(0), 0, 2),
        (Fault::Status(529), 0, 2),
        (Fault::Status(409), 0, 2),
        (Fault::Status(503), 0, 2),
        (Fault::Committed, usize::MAX, 1),
        (Fault::StatusAfterSaving(503), 0, 1),
        (Fault::StatusAfterSaving(500), 3, 1),
        (Fault::SilenceAfterSaving, 2, 1),
    ] {
        let (notion, machine) = fresh().await;
        let machine = impatient(machine);
        notion.workspace().query_lag = lag;
        notion.fail(CREATE, fault);
        let job_id = add(&machine, false).await.unwrap();
        assert_eq!(notion.workspace().page_count(), 1, "{fault:?}");
        assert_eq!(notion.calls(CREATE).len(), sends, "{fault:?}");
        assert_eq!(events(&*machine.open(), &job_id).await.len(), 1);
    }
}

#[tokio::test]
async fn a_second_requisition_is_not_mistaken_for_the_first() {
    for fault in [Fault::Status(503), Fault::StatusAfterSaving(503)] {
        let (notion, machine) = fresh().await;
        let first = add(&machine, false).await.unwrap();
        notion.fail(CREATE, fault);
        assert_ne!(add(&machine, true).await.unwrap(), first);
        assert_eq!(notion.workspace().page_count(), 2);
    }
}

#[tokio::test]
async fn a_create_that_may_still_be_running_is_left_for_the_next_call() {
    for (fault, force_new) in [
        (Fault::Silence, false),
        (Fault::StatusAfterSaving(504), false),
        (Fault::StatusAfterSaving(504), true),
    ] {
        let (notion, machine) = fresh().await;
        let machine = impatient(machine);
        notion.workspace().query_lag = 6;
        notion.fail(CREATE, fault);
        let error = add(&machine, force_new).await.unwrap_err();
        assert!(error.to_string().contains("may have been saved"), "{error}");
        assert_eq!(notion.calls(CREATE).len(), 1);

        let job_id = add(&machine, force_new).await.unwrap();
        assert_eq!(notion.workspace().page_count(), 1, "{fault:?}");
        assert_eq!(events(&*machine.open(), &job_id).await.len(), 1);
    }
}

#[tokio::test]
async fn retries_are_bounded() {
    for (call, fault, sends, advice) in [
        (CREATE, Fault::Status(503), 3, "Try again"),
        (CREATE, Fault::RateLimit(0), 4, "rate limit"),
        (CREATE, Fault::RateLimit(900), 1, "900 s"),
        (QUERY, Fault::Status(500), 4, "try again"),
    ] {
        let (notion, machine) = fresh().await;
        (0..20).for_each(|_| notion.fail(call, fault));
        let error = add(&machine, false).await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Service, "{error}");
        assert!(error.to_string().contains(advice), "{error}");
        assert_eq!(notion.calls(call).len(), sends, "{fault:?}");
    }
}

#[tokio::test]
async fn an_update_is_sent_again_and_counts_once() {
    for fault in [
        Fault::RateLimit(0),
        Fault::Status(409),
        Fault::Committed,
        Fault::SilenceAfterSaving,
    ] {
        let (notion, machine) = fresh().await;
        let machine = impatient(Machine::using(&notion, machine.database()));
        let (store, job_id) = (machine.open(), add(&machine, false).await.unwrap());
        notion.fail("PATCH", fault);
        write(&*store, &job_id, &[("status", "Offer"), ("notes", "Once.")]).await;
        assert_eq!(row(&*store, &job_id).await.get("notes"), Some("Once."));
        assert_eq!(events(&*store, &job_id).await.len(), 2);
    }
}

#[tokio::test]
async fn a_status_that_was_saved_despite_an_error_gets_its_event_when_repeated() {
    let (notion, machine) = fresh().await;
    let (store, job_id) = (machine.open(), add(&machine, false).await.unwrap());
    notion.fail("PATCH", Fault::Committed);
    (0..3).for_each(|_| notion.fail("PATCH", Fault::Status(503)));
    let offer = [("status", "Offer")];
    refusal(&*store, &job_id, &offer, WriteMode::Write).await;
    write(&*store, &job_id, &offer).await;
    let history = events(&*store, &job_id).await;
    assert_eq!(history[1].value.as_deref(), Some("Offer"));
}

#[tokio::test]
async fn each_wrong_setting_names_its_fix_and_no_key() {
    let (notion, machine) = fresh().await;
    let (url, database) = (notion.url(), machine.database());
    for (key, url, database, fix) in [
        ("", url, database, "NOTION_API_KEY is not set"),
        ("ntn_private_but_wrong", url, database, "current secret"),
        (KEY, url, "", "--notion-parent"),
        (KEY, url, KEY, "holds no Notion id"),
        (KEY, url, PARENT_PAGE, "Connections"),
    ] {
        let machine = Machine::new(&[
            ("NOTION_API_KEY", key),
            ("NOTION_BASE_URL", url),
            ("NOTION_DATABASE_ID", database),
        ]);
        let error = add(&machine, false).await.unwrap_err();
        let shown = format!("{error} {}", machine.open().describe());
        assert_eq!(error.kind(), ErrorKind::Config, "{shown}");
        assert!(shown.contains(fix) && !shown.contains("private"), "{shown}");
    }
}
