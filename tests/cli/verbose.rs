//! `-v` and `-vv`. Every address here leads to a server of the test's own.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::support::{
    POSTING, RESUME, Sandbox, assert_contains, example,
    test_server::{Response, TestServer},
};

/// Refuses every other request as too soon, starting with the first.
fn busy_site() -> TestServer {
    let is_ready = AtomicBool::new(false);
    TestServer::start(move |_| match is_ready.fetch_xor(true, Ordering::SeqCst) {
        true => Response::new(200, POSTING),
        false => Response::new(429, "").with_header("retry-after", "0"),
    })
}

#[test]
fn a_retry_is_explained_on_stderr_without_the_secrets_in_its_address() {
    let (sandbox, site) = (Sandbox::new(), busy_site());
    let url = site.url().replace("//", "//sesame:sesame@") + "/job?token=sesame#sesame";
    let [quiet, verbose, tracing] = [&[][..], &["-v"], &["-vv"]]
        .map(|flags| sandbox.run(&[&["inspect", "posting", "--json", &url], flags].concat()));
    assert_eq!((quiet.code, quiet.stderr.as_str()), (0, ""));
    for run in [&verbose, &tracing] {
        assert_eq!(run.stdout, quiet.stdout);
        assert_contains(&run.stderr, &format!("debug: GET {}/job: 429", site.url()));
        assert_contains(&run.stderr, "429 Too Many Requests; trying again in");
        assert_contains(&run.stderr, "/job: 200 OK");
        assert!(!run.stderr.contains("sesame"), "{run:?}");
    }
    assert!(!verbose.stderr.contains("trace:"), "{verbose:?}");
    assert_contains(&tracing.stderr, "/job: sending");
}

#[test]
fn the_settings_and_the_model_are_named_and_a_key_is_not() {
    let judge = TestServer::start(|request| {
        let echo = serde_json::json!({"error": request.headers["authorization"]});
        Response::new(503, echo.to_string()).with_header("retry-after", "3600")
    });
    let sandbox = Sandbox::new();
    let dotenv = format!(
        "JOBFIT_JUDGE=openai\nJOBFIT_JUDGE_MODEL=m\nOPENAI_API_KEY=sesame\nOPENAI_BASE_URL={}",
        judge.url()
    );
    sandbox.write_at_home(".env", dotenv);
    let job = sandbox.write("job.txt", POSTING);
    let cv = sandbox.write("cv.txt", RESUME);
    let log = sandbox.error(&["-vv", "evaluate", job, "--resume", cv]);
    for event in [
        "reading settings from",
        "loading the model",
        "a wait of 3600s is too long",
    ] {
        assert_contains(&log, event);
    }
    assert!(!log.contains("sesame"), "{log}");
}

#[cfg(unix)]
#[test]
fn control_codes_do_not_reach_the_terminal() {
    // Without forced colour, escape codes would be stripped only because stderr is a pipe.
    let sandbox = Sandbox::new().with("CLICOLOR_FORCE", "1");
    let run = sandbox.run(&["-v", "--home", "a\x1b[2J\rb\nc\u{202e}", "resumes"]);
    let event = run
        .stderr
        .lines()
        .find(|line| line.contains("the data folder is"))
        .unwrap();
    assert!(
        event.ends_with("b c ") && !event.contains("\x1b[2J") && !event.contains('\r'),
        "{event:?}"
    );
}

#[test]
fn the_child_that_reads_a_pdf_keeps_its_events() {
    let (sandbox, pdf) = (Sandbox::new(), example("resume.pdf"));
    let run = sandbox.run(&["inspect", "resume", &pdf, "-vv"]);
    assert_contains(&run.stderr, "bytes in a child process");
    assert_eq!(run.stdout, sandbox.text(&["inspect", "resume", &pdf]));
}
