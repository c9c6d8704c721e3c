//! The example client, against the real server.

#[allow(dead_code, reason = "the test stands in for `main`")]
#[path = "../../../examples/rank_folder.rs"]
mod rank_folder;

use clap::Parser;

use crate::support::{NURSE_RESUME, POSTING, RESUME, Sandbox, assert_contains};

#[tokio::test]
async fn the_example_ranks_a_folder_and_saves_the_whole_report() {
    let sandbox = Sandbox::new();
    sandbox.write("root/job.txt", POSTING);
    sandbox.write("root/resumes/robin.txt", NURSE_RESUME);
    sandbox.write("root/resumes/broken.pdf", "%PDF-1.7\n1 0 obj");
    for number in 0..24 {
        sandbox.write(&format!("root/resumes/sam-{number:02}.txt"), RESUME);
    }
    let run = async |folder| {
        let args =
            rank_folder::Args::parse_from(["rank_folder", "--root", "root", "job.txt", folder]);
        rank_folder::run(sandbox.command(&[]), &args).await
    };
    assert_contains(run("gone").await.unwrap_err(), "gone");
    assert!(!sandbox.path("root/reports").exists());

    assert_eq!(
        run("resumes").await.unwrap(),
        "Saved reports/ranking.md: 25 ranked, 1 unreadable."
    );
    let report = sandbox.read("root/reports/ranking.md");
    assert!(
        report.len() > 16_000 && !report.contains("untrusted_resume"),
        "several parts are joined: {report}"
    );
    assert!(report.find("Sam Example").unwrap() < report.find("Robin Example").unwrap());
    assert_contains(&report, "broken.pdf");
}
