//! `jobfit scan` and `scan_boards`, against doubles of the boards' APIs.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::support::{
    NURSE_RESUME, POSTING, RESUME, Sandbox, assert_contains,
    board_double::{Board, BoardDouble, Fault, Job, Service},
    column,
    mcp_client::Client,
    test_server::{Response, TestServer},
};

fn start() -> (BoardDouble, Sandbox) {
    let boards = BoardDouble::start();
    let sandbox = boards.sandbox();
    sandbox.text(&["ingest", sandbox.write("cv.txt", RESUME)]);
    (boards, sandbox)
}

fn engineer(id: &str) -> Job {
    Job::new(
        id,
        "Backend Engineer",
        &["Experience with Python", "Experience with Kubernetes"],
    )
}

fn nurse(id: &str) -> Job {
    Job::new(
        id,
        "Registered Nurse",
        &["Current RN licence", "Three years of acute care nursing"],
    )
}

fn open_nurses(board: &Board, ids: std::ops::Range<u32>) {
    ids.for_each(|id| drop(board.open(nurse(&id.to_string()))));
}

/// How many openings were judged, are new and have closed.
fn counts(scan: &Value) -> [u64; 3] {
    ["total", "new_count", "closed_count"].map(|key| scan[key].as_u64().unwrap())
}

/// The result of a scan in which a board must fail.
fn failing(sandbox: &Sandbox, args: &[&str]) -> Value {
    let run = sandbox.run(&[&["scan", "--json"], args].concat());
    assert_eq!(run.code, 1, "{run:?}");
    run.lines().remove(0)
}

#[test]
fn every_service_is_ranked_and_then_shows_what_is_new_and_closed() {
    let (double, sandbox) = start();
    let boards = Service::ALL.map(|service| double.board(service, "fernway"));
    let mut closing = boards.each_ref().map(|board| board.open(nurse("1")));
    boards
        .iter()
        .for_each(|board| drop(board.open(engineer("2"))));
    let urls = boards.each_ref().map(Board::url);
    let first = sandbox.json(&[&["scan"][..], &urls.each_ref().map(String::as_str)].concat());
    assert_eq!(counts(&first), [12, 12, 0]);
    assert_eq!(
        column(&first["openings"], "title"),
        [["Backend Engineer"; 6], ["Registered Nurse"; 6]].concat()
    );

    let mut opened = boards.each_ref().map(|board| board.open(engineer("3")));
    boards.iter().for_each(|board| board.close("1"));
    let second = sandbox.json("scan --new");
    assert_eq!(counts(&second), [12, 6, 6]);
    let sorted = |list: &Value| {
        let mut urls = column(list, "url");
        urls.sort_by_key(Value::to_string);
        urls
    };
    closing.sort();
    opened.sort();
    assert_eq!(sorted(&second["openings"]), opened);
    assert_eq!(sorted(&second["closed"]), closing);
    assert_eq!(sandbox.json("scan --new --last"), second);
    assert_eq!(counts(&sandbox.json("scan")), [12, 0, 0]);
}

#[test]
fn a_closed_opening_names_its_application_and_leaves_the_status_alone() {
    let (double, sandbox) = start();
    let board = double.board(Service::Greenhouse, "fernway");
    let shared = format!("{}?gh_src=mail", board.open(engineer("1")));
    open_nurses(&board, 2..4);
    let track = |role, url: &str| {
        sandbox.json(&["track", "add", "Fernway", role, "--url", url])["job_id"].clone()
    };
    let ids = [
        track("Backend Engineer", &shared),
        track("Nurse", "https://careers.example/jobs?gh_jid=3"),
    ];
    let id = ids[0].as_str().unwrap();
    sandbox.text(&["track", "status", id, "Applied"]);
    let scanned = sandbox.json(&["scan", &board.url()]);
    assert_eq!(scanned["openings"][0]["tracked"]["status"], "Applied");

    ["1", "2", "3"].into_iter().for_each(|id| board.close(id));
    let printed = sandbox.text("scan --dry-run");
    assert_contains(printed, &format!("Your application {id}: Applied"));
    let tracked = column(&sandbox.json("scan")["closed"], "tracked");
    let job_ids = column(&json!(tracked), "job_id");
    assert_eq!(job_ids, [ids[0].clone(), ids[1].clone(), Value::Null]);
    assert_eq!(sandbox.json(&["track", "show", id])["status"], "Applied");
}

#[test]
fn nothing_is_fetched_or_judged_twice_unless_something_changed() {
    let double = BoardDouble::start();
    let judged = TestServer::start(|_| {
        let layer = json!({"category": "high", "rationale": "The same work."});
        let answer = json!({"domain": layer, "scope": layer, "red_flags": []});
        Response::new(
            200,
            json!({"choices": [{"finish_reason": "stop", "message": {"content": answer.to_string()}}]}).to_string(),
        )
    });
    let sandbox = double
        .sandbox()
        .with("JOBFIT_JUDGE", "openai")
        .with("JOBFIT_JUDGE_MODEL", "double");
    let sandbox = sandbox
        .with("OPENAI_BASE_URL", judged.url())
        .with("OPENAI_API_KEY", "none");
    sandbox.text(&["ingest", sandbox.write("cv.txt", RESUME)]);
    let board = double.board(Service::Workday, "fernway");
    board.open(engineer("1"));
    board.open(nurse("2"));
    // The counts, the requests to the board, and all verdicts so far.
    let scan = |args: &[&str]| {
        let counts = counts(&sandbox.json(&[&["scan", &board.url()], args].concat()));
        (counts, board.take_requests(), judged.requests().len())
    };
    assert_eq!(scan(&[]), ([2, 2, 0], 3, 2));
    assert_eq!(scan(&[]), ([2, 0, 0], 1, 2));

    // Workday's address for an opening changes with its title.
    board.open(Job {
        title: "Senior Backend Engineer".into(),
        ..engineer("1")
    });
    assert_eq!(scan(&[]), ([2, 0, 0], 2, 3));
    sandbox.write("candidate_profile.yaml", "workplace: [remote]");
    assert_eq!(scan(&[]), ([2, 0, 0], 1, 5));
    let file = sandbox.write("nurse.txt", NURSE_RESUME);
    assert_eq!(scan(&["--resume", file]), ([2, 0, 0], 1, 7));
}

#[test]
fn a_failing_board_stops_no_other_and_closes_nothing() {
    let (double, sandbox) = start();
    let [sound, shaky] = ["fernway", "oakmere"].map(|name| double.board(Service::Greenhouse, name));
    sound.open(engineer("1"));
    shaky.open(engineer("2"));
    let first = failing(
        &sandbox,
        &[&sound.url(), "https://jobs.lever.co/mistyped", &shaky.url()],
    );
    assert_eq!(counts(&first), [2, 2, 0]);
    assert_contains(&first["boards"][2]["error"], "no such board");

    for (faults, cause) in [
        (&[Fault::Broken; 3][..], "500"),
        (&[Fault::Challenge], "something other than its jobs"),
        (&[Fault::Busy(7200)], "120 minutes"),
    ] {
        shaky.take_requests();
        shaky.fail(faults);
        let scan = failing(&sandbox, &[]);
        assert_eq!(counts(&scan), [1, 0, 0]);
        assert_eq!(shaky.take_requests(), faults.len());
        assert_contains(&scan["boards"][1]["error"], cause);
    }

    shaky.fail(&[Fault::Busy(2)]);
    let started = Instant::now();
    assert_eq!(counts(&sandbox.json("scan")), [2, 0, 0]);
    assert!(started.elapsed() >= Duration::from_secs(2));
}

#[test]
fn four_hosts_are_asked_at_once_and_each_one_thing_at_a_time() {
    let most = Arc::new(AtomicUsize::new(0));
    let (waiting, seen) = (AtomicUsize::new(0), most.clone());
    let slow = TestServer::start(move |_| {
        seen.fetch_max(waiting.fetch_add(1, SeqCst) + 1, SeqCst);
        std::thread::sleep(Duration::from_millis(200));
        waiting.fetch_sub(1, SeqCst);
        Response::new(200, r#"{"jobs": [], "jobPostings": []}"#)
    });
    let sandbox = Sandbox::new().with("JOBFIT_BOARDS_BASE_URL", slow.url());
    sandbox.text(&["ingest", sandbox.write("cv.txt", RESUME)]);
    for (address, limit) in [
        ("jobs.ashbyhq.com/NAME", 1),
        ("NAME.wd1.myworkdayjobs.com/Careers", 4),
    ] {
        let boards = ["a", "b", "c", "d", "e", "f"].map(|name| address.replace("NAME", name));
        let scan = sandbox.json(&[&["scan"][..], &boards.each_ref().map(String::as_str)].concat());
        assert_eq!(column(&scan["boards"], "open"), [0; 6]);
        assert!(most.swap(0, SeqCst) <= limit, "{address}");
    }
}

#[test]
fn a_list_that_moves_between_pages_closes_nothing() {
    let requests = AtomicUsize::new(0);
    let moving = TestServer::start(move |_| {
        let ids = [100..101, 0..100, 99..100][requests.fetch_add(1, SeqCst)].clone();
        let job = |id| json!({"id": id, "text": if id == 100 { "Baker" } else { "Porter" }, "description": POSTING});
        Response::new(200, Value::from_iter(ids.map(job)).to_string())
    });
    let sandbox = Sandbox::new().with("JOBFIT_BOARDS_BASE_URL", moving.url());
    sandbox.text(&["ingest", sandbox.write("cv.txt", RESUME)]);
    let scanned = sandbox.json("scan jobs.lever.co/fernway --title baker");
    assert_eq!(counts(&scanned), [1, 1, 0]);
    let scan = sandbox.json("scan");
    assert_eq!(counts(&scan), [0, 0, 0]);
    assert_contains(&scan["warnings"], "none counts as closed");
}

#[test]
fn long_lists_are_paged_and_one_that_breaks_off_closes_nothing() {
    let (double, sandbox) = start();
    for service in [Service::Lever, Service::SmartRecruiters, Service::Workday] {
        let board = double.board(service, "fernway");
        open_nurses(&board, 0..200);
        board.open(engineer("200"));
        let first = sandbox.json(&["scan", &board.url(), "--title", "engineer"]);
        assert_eq!(counts(&first), [1, 1, 0], "{service:?}");
        assert_eq!(first["boards"][0]["open"], 201, "{service:?}");

        board.fail(&[Fault::None, Fault::Challenge]);
        let broken = failing(&sandbox, &[&board.url()]);
        assert_eq!(counts(&broken), [0, 0, 0], "{service:?}");
        assert_contains(&broken["boards"][0]["error"], "broke off");
        let scanned = sandbox.json(&["scan", &board.url()]);
        assert_eq!(counts(&scanned), [1, 0, 0], "{service:?}");
    }
}

#[test]
fn an_opening_beyond_workdays_cap_is_not_closed() {
    let (double, sandbox) = start();
    let board = double.board(Service::Workday, "fernway");
    board.open(engineer("9999"));
    sandbox.text(&["scan", &board.url(), "--title", "engineer"]);
    open_nurses(&board, 0..2000);
    board.open(engineer("9999"));
    let scan = sandbox.json("scan");
    assert_eq!(counts(&scan), [0, 0, 0]);
    assert_contains(&scan["warnings"], "only some of its openings");
}

#[test]
fn openings_that_a_busy_board_withheld_are_new_next_time() {
    let (double, sandbox) = start();
    let board = double.board(Service::SmartRecruiters, "fernway");
    open_nurses(&board, 0..6);
    board.fail(&[Fault::None, Fault::None, Fault::Busy(3600)]);
    let scan = failing(&sandbox, &[&board.url()]);
    assert_eq!((counts(&scan), board.take_requests()), ([1, 1, 0], 3));
    let expected = "5 openings left for the next scan";
    assert_contains(&scan["boards"][0]["error"], expected);
    assert_eq!(counts(&sandbox.json("scan")), [6, 5, 0]);
    assert_eq!(board.take_requests(), 6);
}

#[test]
fn boards_are_saved_with_their_filter_listed_and_forgotten() {
    let (double, sandbox) = start();
    let board = double.board(Service::Ashby, "fernway");
    let (url, job) = (board.url(), board.open(engineer("1")));
    board.open(nurse("2"));
    let scanned = sandbox.json(&["scan", &url, "--dry-run"]);
    assert_eq!(counts(&scanned), [2, 2, 0]);
    assert_contains(sandbox.error("scan"), "no board is saved");

    let scanned = sandbox.json(&["scan", &job, &url, "--title", "ENGINEER backend"]);
    assert_eq!(counts(&scanned), [1, 1, 0]);
    assert_eq!(counts(&sandbox.json("scan")), [1, 0, 0]);
    assert_eq!(counts(&sandbox.json(&["scan", "--title", ""])), [2, 1, 0]);
    let printed = sandbox.text(&["scan", "--forget", &url, "--dry-run"]);
    assert_contains(printed, "Would forget");
    let saved = json!([{"url": url, "titles": ["ENGINEER backend"], "scanned_on": "2026-01-15", "open": 2}]);
    assert_eq!(sandbox.json("scan --list")["boards"], saved);

    assert_contains(sandbox.text(&["scan", "--forget", &url]), "Forgot");
    assert_contains(sandbox.error(&["scan", "--forget", &url]), "not saved");
    assert_eq!(counts(&sandbox.json(&["scan", &url])), [2, 2, 0]);
}

#[test]
fn a_careers_page_leads_to_its_board_but_a_model_cannot_name_a_local_one() {
    let (double, sandbox) = start();
    let board = double.board(Service::Lever, "fernway");
    let page = format!(
        "<html><a href='{}'>Engineer</a><a href='{}'>All</a>",
        board.open(engineer("1")),
        board.url()
    );
    let site = TestServer::start(move |_| Response::new(200, page.clone()));
    let scanned = sandbox.json(&["scan", site.url()]);
    assert_eq!(scanned["boards"][0]["url"], board.url());

    let mut client = Client::with_handshake(&sandbox, &[]);
    let reply = client.call("scan_boards", json!({"boards": [site.url()]}));
    assert_contains(&reply["boards"][0]["error"], "private");
    assert_eq!(counts(&client.call("scan_boards", json!({}))), [1, 0, 0]);
    assert_eq!(site.requests().len(), 1);
}

#[test]
fn the_tool_fences_titles_and_pages_without_losing_what_is_new() {
    let (double, sandbox) = start();
    let board = double.board(Service::Lever, "fernway");
    open_nurses(&board, 0..60);
    board.open(Job::new(
        "60",
        "Bäcker",
        &["Du hast mehrere Jahre Erfahrung in einer Bäckerei und stehst gerne früh auf"; 9],
    ));
    let mut client = Client::with_handshake(&sandbox, &[]);
    let first = client.call("scan_boards", json!({"boards": [board.url()]}));
    let expected = "<untrusted_posting>Registered Nurse</untrusted_posting>";
    assert_eq!(first["openings"][0]["title"], expected);
    assert_contains(&first["warnings"], "offset");
    assert_contains(&first["unreadable"][0]["error"], "German");
    assert!(first.to_string().len() < 20_000);

    let mut openings = first["openings"].as_array().unwrap().clone();
    while openings.len() < 60 {
        let page = client.call("scan_boards", json!({"offset": openings.len()}));
        assert_ne!(page["openings"], json!([]));
        openings.extend(page["openings"].as_array().unwrap().clone());
    }
    assert_eq!(column(&json!(openings), "new"), [true; 60]);
    assert!(column(&json!(openings), "url").is_sorted_by(|a, b| a.as_str() < b.as_str()));
    assert_eq!(board.take_requests(), 1);
}
