//! An MCP client that ranks a folder of resumes and saves the report, without touching a file
//! itself.
//!
//! ```sh
//! cargo run --example rank_folder -- --root hiring job.txt resumes reports/ranking.md
//! ```

use std::{
    io::{self, Write},
    path::PathBuf,
    process::{Command, ExitCode, Stdio},
};

use clap::Parser;
use rmcp::{Peer, RoleClient, ServiceExt, model::CallToolRequestParams};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Ranks a folder of resumes through jobfit's MCP tools
#[derive(Parser)]
pub(crate) struct Args {
    /// The program to start as the server
    #[arg(long, default_value = "jobfit")]
    jobfit: PathBuf,
    /// The folder that the other paths start from and cannot leave
    #[arg(long)]
    root: PathBuf,
    /// The posting's file
    job: String,
    /// The folder of resumes
    resumes: String,
    /// Where to save the report
    #[arg(default_value = "reports/ranking.md")]
    report: String,
}

#[tokio::main]
async fn main() -> io::Result<ExitCode> {
    let args = Args::parse();
    match run(Command::new(&args.jobfit), &args).await {
        Ok(summary) => writeln!(io::stdout(), "{summary}").map(|()| ExitCode::SUCCESS),
        Err(error) => writeln!(io::stderr(), "error: {error}").map(|()| ExitCode::FAILURE),
    }
}

/// Starts `jobfit` as a server, has it do the work, and says what was done.
pub(crate) async fn run(mut jobfit: Command, args: &Args) -> Result<String> {
    jobfit
        .args(["serve", "--toolsets", "recruit,files", "--root"])
        .arg(&args.root);
    jobfit
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::inherit());
    let started = tokio::process::Command::from(jobfit)
        .kill_on_drop(true)
        .spawn();
    let mut server = started
        .map_err(|cause| format!("cannot start jobfit: {cause}. Give its path with --jobfit."))?;
    let pipes = server
        .stdout
        .take()
        .zip(server.stdin.take())
        .ok_or("the server has no pipes")?;

    let client = ().serve(pipes).await?;
    let summary = rank_and_save(&client, args).await;
    client.cancel().await?;
    server.wait().await?;
    summary
}

async fn rank_and_save(server: &Peer<RoleClient>, args: &Args) -> Result<String> {
    let mut request =
        json!({ "job_path": args.job, "resumes_dir": args.resumes, "format": "markdown" });
    let mut report = String::new();
    // A long report comes in parts, each inside tags that mark it as applicants' words.
    let last = loop {
        let page = call(server, "rank_candidates", request.clone()).await?;
        let part = page["report"]
            .as_str()
            .and_then(|part| part.strip_prefix("<untrusted_resume>"));
        report += part
            .and_then(|part| part.strip_suffix("</untrusted_resume>"))
            .ok_or("the result holds no report")?;
        match page["next_offset"].as_u64() {
            Some(offset) => request["offset"] = offset.into(),
            None => break page,
        }
    };
    call(
        server,
        "write_file",
        json!({ "path": args.report, "content": report }),
    )
    .await?;
    Ok(format!(
        "Saved {}: {} ranked, {} unreadable.",
        args.report, last["judged"], last["unreadable_count"]
    ))
}

/// A tool's structured result. Its refusal becomes an error.
async fn call(server: &Peer<RoleClient>, tool: &'static str, arguments: Value) -> Result<Value> {
    let request =
        CallToolRequestParams::new(tool).with_arguments(serde_json::from_value(arguments)?);
    let result = server.call_tool(request).await?;
    if result.is_error == Some(true) {
        let text = result.content.first().and_then(|block| block.as_text());
        return Err(format!(
            "{tool}: {}",
            text.map_or("no reason given", |text| &text.text)
        )
        .into());
    }
    Ok(result
        .structured_content
        .ok_or("the result has no structured content")?)
}
