//! What every service's file must do. `tests/cli/scan.rs` runs them against doubles of the APIs.

use jobfit_engine::posting::Period;
use serde_json::json;

use super::{BoardLink, fields, is_posting_url};

#[test]
fn the_addresses_that_people_paste_name_a_board_and_an_opening() {
    // Each board is followed by addresses on it, with the opening that they name.
    let cases = "
        https://job-boards.greenhouse.io/fernway
        - https://boards.greenhouse.io/fernway/jobs/41?gh_src=x#app => 41
        - http://boards.greenhouse.io/embed/job_app?token=41&for=fernway => 41
        - https://boards.greenhouse.io/embed/job_board/js?for=fernway
        - https://boards-api.greenhouse.io/v1/boards/fernway/jobs
        https://job-boards.eu.greenhouse.io/fernway
        - job-boards.eu.greenhouse.io/fernway/
        https://jobs.lever.co/fernway
        -  <https://JOBS.lever.co/fernway/a-1/apply>  => a-1
        https://jobs.eu.lever.co/fernway
        - https://jobs.eu.lever.co/fernway?team=Ops
        https://jobs.ashbyhq.com/Fern%20Way
        - https://jobs.ashbyhq.com/Fern%20Way/a-1/application => a-1
        https://jobs.ashbyhq.com/fernway
        - https://jobs.ashbyhq.com/fernway/embed?version=2
        https://careers.smartrecruiters.com/Fernway
        - https://jobs.smartrecruiters.com/Fernway/7440-head-baker?oga=true => 7440
        - https://careers.smartrecruiters.com/Fernway/bakery
        https://apply.workable.com/fernway
        - https://apply.workable.com/fernway/j/AB12/apply/ => AB12
        https://fernway.wd5.myworkdayjobs.com/Careers
        - https://fernway.wd5.myworkdayjobs.com/en-US/Careers/job/Leeds/Baker_R1/apply/autofillWithResume => /job/Leeds/Baker_R1
        - https://fernway.wd5.myworkdayjobs.com/es/Careers
        - https://fernway.wd5.myworkdayjobs.com/Careers/details/Baker_R1?q=b => /job/Baker_R1
        https://wd3.myworkdaysite.com/recruiting/fernway/Careers
        - https://wd3.myworkdaysite.com/en-GB/recruiting/fernway/Careers";
    let mut board = "";
    for line in cases.lines().map(str::trim) {
        let Some(case) = line.strip_prefix("- ") else {
            board = line;
            continue;
        };
        let mut parts = case.split(" => ");
        let link = parts.next().and_then(BoardLink::recognise).expect(case);
        assert_eq!(link.board.url(), board, "{case}");
        assert_eq!(link.opening.as_deref(), parts.next(), "{case}");
        let again = BoardLink::recognise(board).expect(board);
        assert_eq!(again.board.api_origin(), link.board.api_origin());
    }
}

#[test]
fn look_alikes_are_no_boards() {
    for address in [
        "https://jobs.lever.co.example/fernway",
        "https://jobs.lever.co@jobs.example/fernway",
        "https://jobs.example/jobs.lever.co/fernway",
        "https://fernway.wd5.myworkdayjobs.com.example/Careers",
        "https://boards.greenhouse.io/embed/job_board?for=../admin",
        "https://www.greenhouse.io/pricing",
        "https://apply.workable.com/j/AB12",
        "ftp://jobs.lever.co/fernway",
    ] {
        assert!(BoardLink::recognise(address).is_none(), "{address}");
    }
}

#[test]
fn paths_and_texts_are_not_taken_for_addresses() {
    assert!(is_posting_url("HTTPS://jobs.example/1"));
    assert!(is_posting_url("jobs.lever.co/fernway/a-1"));
    for source in ["job.txt", "-", "/jobs.lever.co/fernway", "Baker"] {
        assert!(!is_posting_url(source), "{source}");
    }
}

#[test]
fn another_kind_of_reply_is_never_an_empty_list() {
    for address in [
        "boards.greenhouse.io/a",
        "jobs.lever.co/a",
        "jobs.ashbyhq.com/a",
        "careers.smartrecruiters.com/a",
        "apply.workable.com/a",
        "a.wd1.myworkdayjobs.com/b",
    ] {
        let board = BoardLink::recognise(address).expect(address).board;
        for reply in [
            json!({"error": "down"}),
            json!(null),
            json!({"jobs": null, "content": "", "jobPostings": 0}),
        ] {
            assert!(board.read_list(&reply).is_none(), "{address}: {reply}");
        }
    }
}

#[test]
fn pay_needs_an_amount_and_keeps_only_a_period_that_it_can_name() {
    let pay = |range| fields::pay(&range, ["min", "max", "currency", "period"]);
    assert_eq!(pay(json!({"min": null, "max": 0, "currency": "USD"})), None);
    for (interval, period) in [
        ("per-hour-wage", Some(Period::Hour)),
        ("1 YEAR", Some(Period::Year)),
        ("MONTHLY", Some(Period::Month)),
        ("2 WEEK", None),
        ("semi-month-salary", None),
    ] {
        let pay = pay(json!({"max": "20", "period": interval})).unwrap();
        assert_eq!(pay.period, period, "{interval}");
    }
}
