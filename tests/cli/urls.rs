//! Postings by URL. Every address here leads to a server of the test's own.

use serde_json::json;

use crate::support::{
    POSTING, RESUME, assert_contains,
    board_double::{BoardDouble, Job, Service},
    column, example,
    mcp_client::Client,
    test_server::{Response, TestServer},
};

const ASKS: [&str; 2] = [
    "Experience with Python",
    "Experience with <table> layouts & PostgreSQL",
];

fn job() -> Job {
    Job {
        remote: true,
        pay: Some((90_000, 120_000)),
        ..Job::new("41", "Backend Engineer", &ASKS)
    }
}

fn site() -> TestServer {
    TestServer::start(|request| match request.path.as_str() {
        "/moved" => Response::new(301, "").with_header("location", "/job"),
        "/job" => Response::new(200, POSTING),
        "/latin2" => Response::new(
            200,
            &b"<html><h1>Baker in \xa3\xf3d\xbc</h1><h2>Requirements</h2><ul><li>Baking"[..],
        )
        .with_header("content-type", "text/html; charset=iso-8859-2"),
        "/document" => Response::new(200, std::fs::read(example("resume.pdf")).unwrap()),
        "/short" => Response::new(302, "")
            .with_header("location", "https://boards.greenhouse.io/fernway/jobs/41"),
        "/careers?gh_jid=41" => Response::new(
            200,
            "<html><script src='https://boards.greenhouse.io/embed/job_board/js?for=fernway'></script></html>",
        ),
        "/members" => Response::new(403, ""),
        _ => Response::new(404, ""),
    })
}

#[test]
fn every_service_gives_its_facts_and_requirements() {
    let boards = BoardDouble::start();
    let sandbox = boards.sandbox();
    for service in Service::ALL {
        let board = boards.board(service, "fernway");
        let url = format!("{}?utm_source=mail", board.open(job()));
        let posting = sandbox.json(&["inspect", "posting", &url]);
        let facts = ["title", "company", "workplace", "locations"].map(|key| &posting[key]);
        let expected = json!(["Backend Engineer", "Fernway", "remote", ["Leeds"]]);
        assert_eq!(json!(facts), expected, "{service:?}");
        let texts = column(&posting["requirements"], "text");
        assert_eq!(texts, ASKS, "{service:?}");
        let pay = json!({"min": 90_000, "max": 120_000, "currency": "USD", "period": "year"});
        let tells_pay = !matches!(service, Service::Workable | Service::Workday);
        assert_eq!(
            posting["pay"],
            json!(tells_pay.then_some(pay)),
            "{service:?}"
        );

        let error = sandbox.error(&["inspect", "posting", &board.url()]);
        assert_contains(error, "jobfit scan");
        board.close("41");
        let error = sandbox.error(&["inspect", "posting", &url]);
        assert_contains(error, "it has closed");
    }
}

#[test]
fn any_other_address_is_read_as_a_page_or_a_document() {
    let (boards, site) = (BoardDouble::start(), site());
    boards.board(Service::Greenhouse, "fernway").open(job());
    let paths = [
        "moved",
        "latin2",
        "document",
        "short",
        "careers?gh_jid=41",
        "members",
        "gone",
    ];
    let urls = paths.map(|path| format!("{}/{path}", site.url()));
    let run = boards.sandbox().run(
        &[
            &["inspect", "posting", "--json"][..],
            &urls.each_ref().map(String::as_str),
        ]
        .concat(),
    );
    let [moved, latin2, document, short, embedded, members, gone] = &run.lines()[..] else {
        panic!("{run:?}")
    };
    assert_eq!(moved["title"], "Backend Engineer");
    assert_eq!(latin2["title"], "Baker in Łódź");
    let path = example("resume.pdf");
    assert_eq!(
        document["text"],
        boards.sandbox().json(&["inspect", "posting", &path])["text"]
    );
    assert_eq!(short["pay"]["min"], 90_000);
    assert_eq!(embedded["pay"]["min"], 90_000);
    assert_contains(&members["error"], "paste its text");
    assert_contains(&gone["error"], "may have closed");
    assert_eq!(run.code, 1);
}

#[test]
fn a_fetched_posting_is_judged_and_keeps_its_address() {
    let (boards, site) = (BoardDouble::start(), site());
    let sandbox = boards.sandbox();
    sandbox.text(&["ingest", sandbox.write("cv.txt", RESUME)]);
    let local = format!("{}/job", site.url());
    let listed = boards.board(Service::Lever, "fernway").open(job());
    for command in ["evaluate", "match"] {
        assert_eq!(sandbox.json(&[command, &local])["source_url"], local);
    }

    let mut client = Client::with_handshake(&sandbox, &[]);
    for tool in ["evaluate_fit", "match_job"] {
        for arguments in [
            json!({"source_url": listed, "job_description": null}),
            json!({"job_description": listed}),
        ] {
            let result = client.call(tool, arguments);
            assert_eq!(result["source_url"], listed);
            let expected = "<untrusted_posting>Experience with Python";
            assert_contains(&result["requirements"][0]["text"], expected);
        }
        assert_contains(client.error(tool, json!({})), "source_url");
    }
    let arguments = json!({"urls": [listed], "postings": [{"source_url": listed}]});
    let triage = client.call("triage_jobs", arguments);
    assert_eq!(column(&triage["ranked"], "source"), [listed.as_str(); 2]);
}

#[test]
fn a_model_cannot_make_jobfit_call_this_machine() {
    let (boards, site) = (BoardDouble::start(), site());
    let sandbox = boards.sandbox();
    sandbox.text(&["ingest", sandbox.write("cv.txt", RESUME)]);
    let mut client = Client::with_handshake(&sandbox, &[]);
    for host in [
        "127.0.0.1",
        "localhost",
        "0x7f.1",
        "2130706433",
        "[::ffff:127.0.0.1]",
    ] {
        let url = format!("{}/job", site.url().replace("127.0.0.1", host));
        for tool in ["evaluate_fit", "match_job"] {
            let arguments = json!({"source_url": url});
            assert_contains(client.error(tool, arguments), "private or local");
        }
        let triage = client.call("triage_jobs", json!({"urls": [url], "paths": [url]}));
        assert_eq!(
            triage.to_string().matches("private or local").count(),
            2,
            "{triage}"
        );
    }
    let url = format!("{}/job", site.url());
    let arguments = json!({"job_description": POSTING, "source_url": url});
    assert_eq!(client.call("match_job", arguments)["source_url"], url);
    assert!(site.requests().is_empty());
}
