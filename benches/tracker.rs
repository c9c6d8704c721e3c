//! Times the tracker's everyday commands on a large SQLite tracker, each as a whole process of the
//! real binary.
//!
//! `cargo bench --bench tracker -- [APPLICATIONS]`; the default is 10,000.

use std::{
    error::Error,
    fs,
    io::{Write, stdout},
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use fastrand::Rng;
use jiff::{ToSpan, civil::Date};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TODAY: Date = jiff::civil::date(2026, 1, 15);
const DEFAULT_SIZE: usize = 10_000;
/// `cargo test --benches` only checks that it runs.
const TEST_SIZE: usize = 50;
const RUNS: usize = 11;
const SENTENCES_PER_POSTING: usize = 40;

/// Each command, and where its result says how many applications it found.
const COMMANDS: [(&str, &str); 7] = [
    ("list --limit 50", "/total"),
    ("list", "/total"),
    ("list --status applied --sort score --limit 50", "/total"),
    ("list --search terraform --limit 50", "/total"),
    ("list --search referral --limit 50", "/total"),
    ("due", "/due/totals/follow_ups"),
    ("funnel", "/funnel/applied"),
];

const ROLES: [&str; 4] = [
    "Backend Engineer",
    "Data Analyst",
    "Platform Engineer",
    "Product Manager",
];
const SKILLS: [&str; 8] = [
    "Python",
    "SQL",
    "Terraform",
    "Kubernetes",
    "Tableau",
    "Rust",
    "Java",
    "React",
];
const BUCKETS: [&str; 5] = [
    "Not a Fit",
    "Weak Fit",
    "Possible Fit",
    "Good Fit",
    "Strong Fit",
];
const WORDS: &str = "build own review ship measure plan support improve billing search payments \
                     reporting customers partners teams services pipelines quality releases \
                     roadmap with for across and the our";
/// The ways that a search goes.
const PATHS: [&[&str]; 6] = [
    &["Not yet applied"],
    &["Not yet applied", "Applied"],
    &["Not yet applied", "Applied", "Ghosted"],
    &["Not yet applied", "Applied", "Rejected"],
    &["Not yet applied", "Applied", "Recruiter screen"],
    &[
        "Not yet applied",
        "Applied",
        "Recruiter screen",
        "Interviewing",
        "Rejected",
    ],
];

fn main() -> Result<()> {
    let (flags, values): (Vec<_>, Vec<_>) = std::env::args()
        .skip(1)
        .partition(|word| word.starts_with('-'));
    let size = match values.first() {
        Some(size) => size
            .parse()
            .map_err(|_| format!("`{size}` is not a number of applications"))?,
        None if flags.iter().any(|flag| flag == "--bench") => DEFAULT_SIZE,
        None => TEST_SIZE,
    };
    let folder = tempfile::tempdir()?;
    let (home, mut out) = (folder.path(), stdout());

    let mut random = Rng::with_seed(1);
    let applications: Vec<_> = (0..size)
        .map(|number| application(number, &mut random))
        .collect();
    fs::write(
        home.join("all.json"),
        json!({"jobfit_export": 1, "applications": applications}).to_string(),
    )?;
    let (took, imported) = track(home, "import all.json")?;
    if imported["added"] != size {
        return Err(format!("{} of {size} applications were imported", imported["added"]).into());
    }
    let megabytes = fs::metadata(home.join("jobfit.db"))?.len() as f64 / 1e6;
    writeln!(
        out,
        "{size} applications, imported in {took:.1?}; the database has {megabytes:.0} MB.\n"
    )?;

    writeln!(
        out,
        "| `jobfit track … --json` | Found | Median of {RUNS} | Slowest |\n|---|--:|--:|--:|"
    )?;
    for (command, count) in COMMANDS {
        // This first run also fills the file cache.
        let found = track(home, command)?
            .1
            .pointer(count)
            .cloned()
            .ok_or(format!("`{command}` gives no {count}"))?;
        let mut times = (0..RUNS)
            .map(|_| Ok(track(home, command)?.0.as_millis()))
            .collect::<Result<Vec<_>>>()?;
        times.sort_unstable();
        writeln!(
            out,
            "| `{command}` | {found} | {} ms | {} ms |",
            times[RUNS / 2],
            times[RUNS - 1]
        )?;
    }
    Ok(())
}

/// How long `jobfit track` took from start to exit, and what it printed.
fn track(home: &Path, arguments: &str) -> Result<(Duration, Value)> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_jobfit"));
    command
        .args(["track", "--json"])
        .args(arguments.split(' '))
        .current_dir(home);
    // Nothing may lead to the tracker of whoever runs this.
    command
        .env("JOBFIT_HOME", home)
        .env("JOBFIT_TRACKING_STORE", "sqlite")
        .env("JOBFIT_TODAY", TODAY.to_string());
    command
        .env_remove("CLAUDE_PROJECT_DIR")
        .env_remove("TRACKING_SCHEMA_PATH");
    let start = Instant::now();
    let output = command.output()?;
    let took = start.elapsed();
    if !output.status.success() {
        return Err(format!(
            "`track {arguments}` failed: {}",
            String::from_utf8_lossy(&output.stderr)
        )
        .into());
    }
    Ok((took, serde_json::from_slice(&output.stdout)?))
}

/// One entry of a JSON export, from some day of the last year.
fn application(number: usize, random: &mut Rng) -> Value {
    let role = pick(&ROLES, random);
    let path = pick(&PATHS, random);
    let band = random.usize(..BUCKETS.len());
    let added = TODAY - random.i32(15..365).days();
    let event = |days: i32, kind, value: Option<&str>| json!({"on": added + days.days(), "kind": kind, "value": value});
    let note = pick(
        &[
            "Came by referral",
            "Found on their own board",
            "Ask about the on-call rota",
        ],
        random,
    );
    let mut history = vec![
        event(0, "created", None),
        event(0, "verdict", Some(BUCKETS[band])),
        event(0, "note", Some(note)),
    ];
    history.extend(
        path.iter()
            .zip(0..)
            .map(|(status, step)| event(3 * step, "status", Some(*status))),
    );
    if random.bool() {
        history.push(json!({"on": added + 14.days(), "kind": "contact", "value": "Followed up", "person": "Ada"}));
    }
    let rationale = prose(6, random);
    json!({
        "company": format!("Company {}", number / 3),
        "role": role,
        "status": path.last(),
        "jd_link": format!("https://jobs.example/{number}"),
        "fields": {"fit_rating": BUCKETS[band], "notes": rationale},
        "history": history,
        "posting_text": format!(
            "{role}\n\nAbout the job\n{}\n\nRequirements\n- Experience with {}\n- Experience with {}\n",
            prose(SENTENCES_PER_POSTING, random), pick(&SKILLS, random), pick(&SKILLS, random),
        ),
        "verdict": {
            "bucket": BUCKETS[band], "score": 20 * band + random.usize(..20), "resume_id": "resume", "on": added,
            "details": {"bucket": BUCKETS[band], "rationale": rationale},
        },
    })
}

fn prose(sentences: usize, random: &mut Rng) -> String {
    let words: Vec<_> = WORDS.split(' ').collect();
    let sentence = |_| {
        (0..12)
            .map(|_| pick(&words, random))
            .collect::<Vec<_>>()
            .join(" ")
            + "."
    };
    (0..sentences).map(sentence).collect::<Vec<_>>().join(" ")
}

fn pick<T: Copy>(choices: &[T], random: &mut Rng) -> T {
    choices[random.usize(..choices.len())]
}
