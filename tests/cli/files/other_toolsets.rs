//! With `--root`, the paths of the other toolsets start from the root and stay in it too.

use serde_json::json;

use super::{ALL_TOOLSETS, confinement::with_a_private_neighbour, serve};
use crate::support::{POSTING, assert_contains};

const OUTSIDE: &str = "leads outside the root";

#[test]
fn resumes_and_postings_come_only_from_the_root() {
    let (sandbox, ways) = with_a_private_neighbour();
    sandbox.write("root/jobs/backend.txt", POSTING);
    sandbox.write("root-private/job.txt", POSTING);
    let mut client = serve(&sandbox, ALL_TOOLSETS);
    let arguments = json!({"path": "cv.txt"});
    assert_eq!(client.call("ingest_resume", arguments)["resume_id"], "cv");
    let triage = client.call("triage_jobs", json!({"paths": ["jobs"]}));
    assert_contains(&triage["ranked"][0]["source"], "backend.txt");

    for folder in ways {
        let arguments = json!({"path": format!("{folder}/secret.txt")});
        assert_contains(client.error("ingest_resume", arguments), OUTSIDE);
        for path in [format!("{folder}/job.txt"), folder] {
            let triage = client.call("triage_jobs", json!({"paths": [path]}));
            assert_eq!([&triage["total"], &triage["unreadable_count"]], [1, 1]);
            assert_contains(&triage["unreadable"][0]["error"], OUTSIDE);
        }
    }
}

#[test]
fn applicants_come_only_from_the_root() {
    let (sandbox, ways) = with_a_private_neighbour();
    let mut client = serve(&sandbox, ALL_TOOLSETS);
    let ranking = client.call(
        "rank_candidates",
        json!({"job_description": POSTING, "resumes_dir": "."}),
    );
    assert!(
        ranking["total"] == 1 && !ranking.to_string().contains("CANARY"),
        "{ranking}"
    );

    for folder in ways {
        let job_path = format!("{folder}/secret.txt");
        for (tool, arguments) in [
            (
                "rank_candidates",
                json!({"job_description": POSTING, "resumes_dir": folder}),
            ),
            (
                "rank_candidates",
                json!({"job_path": job_path, "resumes_dir": "."}),
            ),
            ("extract_requirements", json!({"job_path": job_path})),
            (
                "extract_requirements",
                json!({"job_path": format!("{folder}/job.yaml")}),
            ),
        ] {
            assert_contains(client.error(tool, arguments), OUTSIDE);
        }
    }
}

#[test]
fn imports_and_exports_stay_in_the_root() {
    let (sandbox, ways) = with_a_private_neighbour();
    let mut client = serve(&sandbox, ALL_TOOLSETS);
    client.add("Fernway", "Baker");
    client.call(
        "transfer_applications",
        json!({"direction": "export", "path": "all.csv"}),
    );
    assert_contains(sandbox.read("root/all.csv"), "Fernway");

    for folder in ways {
        for (direction, name) in [("import", "secret.txt"), ("export", "all.csv")] {
            let arguments = json!({"direction": direction, "path": format!("{folder}/{name}")});
            assert_contains(client.error("transfer_applications", arguments), OUTSIDE);
        }
    }
    assert!(!sandbox.path("root-private/all.csv").exists());
}
