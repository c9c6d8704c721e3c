//! Time and peak memory of ingesting and ranking a pool, and how much of the exhaustive top 20 its
//! shortlist keeps.
//!
//! Generated resumes repeat their lines, so nearly every vector comes from the cache. Real ones
//! ingest far more slowly: give `--resumes` to measure that. The store is the one that the
//! environment names.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use clap::Parser;
use fastrand::Rng;
use serde_json::Value;

const TOP: usize = 20;
const THIS_YEAR: u32 = 2026;
const EMPLOYERS: [&str; 6] = [
    "Larkfield Ltd",
    "Oakmere Group",
    "Fernway Inc",
    "Tolland Works",
    "Brackish Co",
    "Quillon LLC",
];

#[derive(Parser)]
struct Options {
    /// How many resumes to generate
    #[arg(long, value_delimiter = ',', default_value = "1000,10000")]
    sizes: Vec<usize>,
    /// A folder of real resumes to use instead
    #[arg(long)]
    resumes: Option<PathBuf>,
    /// A folder of real postings to use instead of one generated for each line of work
    #[arg(long)]
    postings: Option<PathBuf>,
    /// The sizes of shortlist to try
    #[arg(long, value_delimiter = ',', default_value = "100,500")]
    shortlists: Vec<usize>,
    /// The jobfit to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_jobfit"))]
    binary: PathBuf,
    /// `cargo bench` passes this, and `cargo test --all-targets` does not
    #[arg(long, hide = true)]
    bench: bool,
}

/// One block of `pool_bank.txt`.
struct Work(&'static str);

impl Work {
    fn all() -> Vec<Self> {
        include_str!("pool_bank.txt")
            .split("titles")
            .skip(1)
            .map(Self)
            .collect()
    }

    /// Up to `count` of a list's items, in random order. The titles are the list without a name.
    fn some(&self, list: &str, count: usize, random: &mut Rng) -> Vec<&'static str> {
        let line = self
            .0
            .lines()
            .find_map(|line| line.strip_prefix(list)?.strip_prefix(": "))
            .expect("the list exists");
        let mut items: Vec<_> = line.split(" | ").collect();
        random.shuffle(&mut items);
        items.truncate(count);
        items
    }

    fn posting(&self, random: &mut Rng) -> String {
        let (asks, tools) = (self.some("asks", 4, random), self.some("tools", 3, random));
        let title = format!(
            "{}{}",
            ["", "Senior "][random.usize(..2)],
            self.some("", 1, random)[0]
        );
        format!(
            "{title}\n\nRequirements\n- {}+ years of relevant experience\n- {}\n- Experience with \
             {}\n- Experience with {}\n- Experience in {}\n- Experience in {}\n\nNice to have\n- \
             Experience with {}\n- Experience in {}\n",
            random.u32(2..7),
            self.some("degree", 1, random)[0],
            tools[0],
            tools[1],
            asks[0],
            asks[1],
            tools[2],
            asks[2],
        )
    }
}

/// One to four roles, now and then after a change of career.
fn resume(number: usize, bank: &[Work], random: &mut Rng) -> String {
    let main = &bank[random.usize(..bank.len())];
    let mut text = format!("Pat Example\npat{number}@example.com\n\nEXPERIENCE\n");
    let mut work = main;
    let mut end = THIS_YEAR;
    let skills = main.some("tools", random.usize(2..7), random);
    for role in 0..random.usize(1..5) {
        let start = end - random.u32(1..6);
        let until = match role {
            0 => "Present".to_owned(),
            _ => end.to_string(),
        };
        let level = ["", "", "Senior ", "Junior "][random.usize(..4)];
        let title = work.some("", 1, random)[0];
        text += &format!(
            "{level}{title}, {}\n{start} - {until}\n",
            EMPLOYERS[random.usize(..EMPLOYERS.len())]
        );
        for line in work.some("did", random.usize(3..7), random) {
            let tool = if std::ptr::eq(work, main) {
                skills[random.usize(..skills.len())]
            } else {
                work.some("tools", 1, random)[0]
            };
            text += &format!("- {}.\n", line.replace("{}", tool));
        }
        text.push('\n');
        end = start;
        if random.f32() < 0.2 {
            work = &bank[random.usize(..bank.len())];
        }
    }
    text + &format!(
        "EDUCATION\n{}, Oakmere College, {end}\n\nSKILLS\n{}\n",
        main.some("studies", 1, random)[0],
        skills.join(", ")
    )
}

fn write_all(folder: PathBuf, texts: impl Iterator<Item = String>) -> PathBuf {
    fs::create_dir_all(&folder).unwrap();
    texts
        .enumerate()
        .for_each(|(number, text)| fs::write(folder.join(format!("{number}.txt")), text).unwrap());
    folder
}

struct Run {
    seconds: f64,
    /// Known only on Linux.
    peak_mb: Option<u64>,
    output: String,
}

fn run(binary: &Path, home: &Path, args: &[&str]) -> Run {
    let (start, printed) = (Instant::now(), home.join("printed"));
    let mut command = Command::new(binary);
    command
        .args(args)
        .arg("--json")
        .env("JOBFIT_HOME", home)
        .env("JOBFIT_TODAY", format!("{THIS_YEAR}-06-01"));
    let mut child = command
        .stdin(Stdio::null())
        .stdout(fs::File::create(&printed).unwrap())
        .spawn()
        .unwrap();
    let mut peak_mb = None;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status.lines().find_map(|line| {
            let mut words = line.strip_prefix("VmHWM:")?.split_whitespace();
            words.next()?.parse::<u64>().ok()
        });
        peak_mb = peak_mb.max(kilobytes.map(|kilobytes| kilobytes / 1024));
        std::thread::sleep(Duration::from_millis(10));
    }
    Run {
        seconds: start.elapsed().as_secs_f64(),
        peak_mb,
        output: fs::read_to_string(printed).unwrap(),
    }
}

fn row(people: usize, step: &str, runs: &[Run], last: &str) {
    let seconds = runs.iter().map(|run| run.seconds).sum::<f64>() / runs.len() as f64;
    let peak = runs
        .iter()
        .filter_map(|run| run.peak_mb)
        .max()
        .map_or("?".to_owned(), |peak| peak.to_string());
    say(&format!(
        "| {people} | {step} | {seconds:.1} | {peak} | {last} |"
    ));
}

fn say(line: &str) {
    std::io::stdout()
        .write_all(format!("{line}\n").as_bytes())
        .unwrap();
}

fn best(run: &Run) -> Vec<Value> {
    let ranking: Value = serde_json::from_str(&run.output).expect("the ranking succeeded");
    ranking["candidates"]
        .as_array()
        .unwrap()
        .iter()
        .map(|candidate| candidate["source"].clone())
        .collect()
}

fn measure(options: &Options, resumes: &Path, postings: &[PathBuf]) {
    let home = tempfile::tempdir().unwrap();
    let jobfit = |args: &[&str]| run(&options.binary, home.path(), args);
    let pool = format!("bench-{}", std::process::id());
    let reports = home.path().join("reports");
    let ingest = jobfit(&["ingest", "--pool", &pool, resumes.to_str().unwrap()]);
    let people = ingest
        .output
        .lines()
        .filter(|line| line.contains("\"change\""))
        .count();
    let stored = fs::metadata(home.path().join("jobfit.db"))
        .map(|file| format!("{} MB on disk", file.len() >> 20));
    row(people, "ingest", &[ingest], &stored.unwrap_or_default());

    let rank = |shortlist: usize| -> Vec<Run> {
        let (shortlist, top) = (shortlist.to_string(), TOP.to_string());
        let flags = [
            "--pool",
            &pool,
            "--shortlist",
            &shortlist,
            "--top",
            &top,
            "--output",
            reports.to_str().unwrap(),
        ];
        postings
            .iter()
            .map(|job| jobfit(&[&["rank", "--job", job.to_str().unwrap()][..], &flags].concat()))
            .collect()
    };
    let exhaustive = rank(people);
    row(people, "rank everyone", &exhaustive, "");
    for &shortlist in options
        .shortlists
        .iter()
        .filter(|&&shortlist| shortlist < people)
    {
        let runs = rank(shortlist);
        let share = |(short, whole)| {
            let (short, whole) = (best(short), best(whole));
            100.0 * whole.iter().filter(|person| short.contains(person)).count() as f64
                / whole.len() as f64
        };
        let shares: Vec<f64> = runs.iter().zip(&exhaustive).map(share).collect();
        let mean = shares.iter().sum::<f64>() / shares.len() as f64;
        let worst = shares.iter().copied().fold(100.0, f64::min);
        let kept = format!(
            "keeps {mean:.1}% of the top {TOP}; {worst:.0}% for the worst of {} postings",
            shares.len()
        );
        row(
            people,
            &format!("rank a shortlist of {shortlist}"),
            &runs,
            &kept,
        );
    }
    jobfit(&["pool", "delete", &pool, "--all"]);
}

fn main() {
    let options = Options::parse();
    if !options.bench {
        return;
    }
    let scratch = tempfile::tempdir().unwrap();
    let bank = Work::all();
    let mut random = Rng::with_seed(2026);
    let generated = write_all(
        scratch.path().join("postings"),
        bank.iter().map(|work| work.posting(&mut random)),
    );
    let postings = options
        .postings
        .clone()
        .unwrap_or(generated)
        .read_dir()
        .unwrap();
    let postings: Vec<_> = postings.map(|file| file.unwrap().path()).collect();

    say("| Resumes | Step | Seconds | Peak MB | |\n|--:|---|--:|--:|---|");
    match &options.resumes {
        Some(folder) => measure(&options, folder, &postings),
        None => {
            for &size in &options.sizes {
                let resumes = (0..size).map(|number| resume(number, &bank, &mut random));
                let folder = write_all(scratch.path().join(size.to_string()), resumes);
                measure(&options, &folder, &postings);
            }
        }
    }
}
