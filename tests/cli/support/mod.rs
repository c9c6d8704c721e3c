//! A sandbox to run jobfit in.

pub mod board_double;
pub mod browser;
pub mod mcp_client;
#[allow(dead_code, reason = "the unit tests use the rest")]
pub mod notion_double;
pub mod qdrant;
#[allow(dead_code, reason = "the unit tests use the rest")]
pub mod test_server;
pub mod web;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use rusqlite::Connection;
use serde_json::{Value, json};

pub const RESUME: &str = "Sam Example
sam@example.com

EXPERIENCE
Backend Engineer, Larkfield Ltd
Jan 2018 - Present
- Built billing services in Python on PostgreSQL.
- Ran the payments API on k8s.

EDUCATION
B.Sc. Computer Science, Oakmere University, 2017
";

pub const NURSE_RESUME: &str = "Robin Example

EXPERIENCE
Registered Nurse, Oakmere Hospital
2019 - Present
- Dressed wounds and triaged patients on a surgical ward.

LICENCES
Registered Nurse (RN); BLS
";

pub const POSTING: &str = "Backend Engineer
Fernway

Requirements
- Experience with Kubernetes
- Experience with relational databases
";

/// Settings that the machine's owner may have, and that would send a test to their data.
const PRIVATE_SETTINGS: &[&str] = &[
    "MAILGUN_",
    "QDRANT_",
    "NOTION_",
    "CLAUDE_",
    "CANDIDATE_",
    "TRACKING_",
    "ANTHROPIC_",
    "OPENAI_",
    "GOOGLE_",
    "JOBFIT_",
    "NO_COLOR",
];

pub fn example(name: &str) -> String {
    format!("{}/examples/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A verdict as an assistant would write it, with one gate failure.
pub fn written_verdict() -> Value {
    json!({
        "gate_failures": ["No Rust"],
        "domain_match": {"category": "high", "rationale": "Backend work."},
        "scope_match": {"category": "high", "rationale": "Same level."},
        "preference_severity": {"category": "no penalty", "rationale": "Remote."},
        "red_flags": [], "rationale": "One gap.", "demotion_count": 1, "bucket": "Possible Fit",
    })
}

/// A command line: a list of arguments, or one string that is split at its spaces.
pub trait Arguments {
    fn words(&self) -> Vec<&str>;
}

impl Arguments for &str {
    fn words(&self) -> Vec<&str> {
        self.split(' ').collect()
    }
}

impl Arguments for &[&str] {
    fn words(&self) -> Vec<&str> {
        self.to_vec()
    }
}

impl<const N: usize> Arguments for &[&str; N] {
    fn words(&self) -> Vec<&str> {
        self.to_vec()
    }
}

impl Arguments for &Vec<&str> {
    fn words(&self) -> Vec<&str> {
        self.to_vec()
    }
}

pub struct Sandbox {
    root: tempfile::TempDir,
    settings: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn lines(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

impl Sandbox {
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("project")).unwrap();
        Self {
            root,
            settings: Vec::new(),
        }
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.settings.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn with_all<'a>(self, settings: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let add = |sandbox: Self, (name, value)| sandbox.with(name, value);
        settings.into_iter().fold(self, add)
    }

    pub fn home(&self) -> PathBuf {
        self.root.path().join("home")
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.path().join("project").join(name)
    }

    /// Writes a file into the project folder, and hands its name back.
    pub fn write<'a>(&self, name: &'a str, contents: impl AsRef<[u8]>) -> &'a str {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        name
    }

    /// Writes a file into jobfit's data folder.
    pub fn write_at_home(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.home()).unwrap();
        fs::write(self.home().join(name), contents).unwrap();
    }

    pub fn database(&self) -> Connection {
        Connection::open(self.home().join("jobfit.db")).unwrap()
    }

    pub fn execute(&self, sql: &str) {
        self.database().execute_batch(sql).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: impl Arguments) -> Command {
        self.prepared(Command::new(env!("CARGO_BIN_EXE_jobfit")), &args.words())
    }

    /// Runs jobfit after `limits`, which are shell commands such as `ulimit -f 8`.
    #[cfg(unix)]
    pub fn run_within(&self, limits: &str, args: &[&str]) -> std::process::Output {
        let mut shell = Command::new("sh");
        shell.args([
            "-c",
            &format!(r#"ulimit -c 0 && {limits} && exec "$0" "$@""#),
            env!("CARGO_BIN_EXE_jobfit"),
        ]);
        self.prepared(shell, args).output().unwrap()
    }

    fn prepared(&self, mut command: Command, args: &[&str]) -> Command {
        for (name, _) in std::env::vars() {
            if name != "JOBFIT_MODEL_DIR"
                && PRIVATE_SETTINGS
                    .iter()
                    .any(|prefix| name.starts_with(prefix))
            {
                command.env_remove(name);
            }
        }
        command
            .args(args)
            .current_dir(self.path(""))
            .env("JOBFIT_HOME", self.home())
            .env("JOBFIT_TODAY", "2026-01-15");
        command
            .envs(self.settings.clone())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: impl Arguments) -> Run {
        self.run_with_input(&args.words(), "")
    }

    pub fn run_with_input(&self, args: &[&str], input: &str) -> Run {
        let mut child = self.command(args).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(input.as_bytes()).unwrap();
        drop(stdin);
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run {
            code: output.status.code().unwrap(),
            stdout,
            stderr,
        }
    }

    /// What a command that must succeed prints for people.
    pub fn text(&self, args: impl Arguments) -> String {
        let run = self.run(args);
        assert_eq!(run.code, 0, "{run:?}");
        run.stdout
    }

    /// The one JSON line of a command that must succeed.
    pub fn json(&self, args: impl Arguments) -> Value {
        serde_json::from_str(&self.text(&[args.words(), vec!["--json"]].concat())).unwrap()
    }

    /// Runs `track` on the back end that `store` names, whichever is configured.
    pub fn track_in(&self, store: &str, args: &[&str]) -> Value {
        let mut command = self.command("track --json");
        command.args(args).env("JOBFIT_TRACKING_STORE", store);
        let output = command.output().unwrap();
        assert!(output.status.success(), "{output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Starts `count` copies of a command together, all of which must succeed.
    pub fn run_at_once(&self, count: usize, args: &str) {
        let start = |_| self.command(args).spawn().unwrap();
        for child in (0..count).map(start).collect::<Vec<_>>() {
            assert!(child.wait_with_output().unwrap().status.success());
        }
    }

    /// Gives an application the [`written_verdict`].
    pub fn push_verdict(&self, job_id: &str) {
        let file = self.write("verdict.json", written_verdict().to_string());
        self.json(&["track", "push", job_id, file]);
    }

    /// What a command that must fail says on stderr.
    pub fn error(&self, args: impl Arguments) -> String {
        let run = self.run(args);
        assert_eq!((run.code, run.stdout.as_str()), (1, ""), "{run:?}");
        run.stderr
    }
}

pub fn items(list: &Value) -> std::slice::Iter<'_, Value> {
    list.as_array().unwrap().iter()
}

/// The value of `key` in each object of `list`.
pub fn column(list: &Value, key: &str) -> Vec<Value> {
    items(list).map(|item| item[key].clone()).collect()
}

/// `line` once for each number, which takes the place of `#`.
pub fn numbered(line: &str, numbers: impl Iterator<Item = usize>) -> String {
    let fill = |number: usize| line.replace('#', &number.to_string());
    numbers.map(fill).collect()
}

#[track_caller]
pub fn assert_contains(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "`{part}` is not in: {text}");
}
