//! Property tests: odd files never panic, imports are idempotent, and exports come back
//! unchanged.

use jiff::civil::date;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select, subsequence},
    test_runner::RngSeed,
};

use super::{ExportFormat, Transfers, import::ImportReader};
use crate::{
    app::App,
    config::Settings,
    domain::sheet::{
        fixture::{row, workbook},
        meaning::{Calendar, DateOrder},
    },
    store::tracking::{Schema, WriteMode},
};

const HEADINGS: [&str; 16] = [
    "Status",
    "Date Applied",
    "Date",
    "URL",
    "Notes",
    "Notes",
    "history",
    "added_on",
    "Archived",
    "Interview Date",
    "Stage History",
    "Last contact",
    "Deadline",
    "=Pay",
    "",
    "Fit Rating",
];
const PIECES: [&str; 32] = [
    "",
    "",
    "Fernway",
    "Baker",
    "Zoë",
    "東京",
    "👩‍🔧",
    "=1+1",
    "'=A1",
    "-",
    "@",
    "'",
    "\"",
    ",",
    ";",
    "|",
    "\n",
    "\r",
    "\t",
    " ",
    "\u{1b}[2J",
    "\u{301}",
    "\\",
    "2025-03-04",
    "3/4/25",
    "45720",
    "yes",
    "Applied",
    "Rejected after interview",
    "https://example.com/jobs/1",
    "https://example.com/jobs/2?utm_source=x",
    "Applied > Offer 2025-05-06",
];

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn cell() -> impl Strategy<Value = String> {
    vec(select(&PIECES[..]), 1..4).prop_map(|pieces| pieces.concat())
}

/// A CSV file whose rows often share a name, and whose other cells are anything at all.
fn table() -> impl Strategy<Value = Vec<u8>> {
    let headings = subsequence(&HEADINGS[..], 7).prop_shuffle();
    let company = prop_oneof![Just("Oakmere".to_owned()), cell()];
    (headings, vec((company, vec(cell(), 7)), 1..=12)).prop_map(|(headings, mut rows)| {
        // A file without one usable row is refused.
        rows[0].0 = "Oakmere".into();
        let mut writer = csv::Writer::from_writer(Vec::new());
        let header = [&["Company", "Role"], &headings[..]].concat();
        writer.write_record(header).unwrap();
        for (company, others) in rows {
            let cells = [company, "Miller".into()].into_iter().chain(others);
            writer.write_record(cells).unwrap();
        }
        writer.into_inner().unwrap()
    })
}

struct TestHome(Transfers, tempfile::TempDir);

impl TestHome {
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let values = [
            ("JOBFIT_HOME", home.path().to_str().unwrap()),
            ("JOBFIT_TODAY", "2026-01-15"),
        ];
        let values = values.map(|(name, value)| (name.to_owned(), value.to_owned()));
        let settings = Settings::resolve(values.into(), home.path().to_owned()).unwrap();
        Self(App::new(settings).transfers(), home)
    }

    async fn add(&self, file: impl AsRef<[u8]>) -> usize {
        let path = self.1.path().join("file");
        std::fs::write(&path, file).unwrap();
        let order = Some(DateOrder::DayFirst);
        let transferred = self.0.import_applications(&path, order, WriteMode::Write);
        transferred.await.unwrap().import.unwrap().added
    }

    async fn export(&self, format: ExportFormat) -> String {
        self.0.export_applications(format).await.unwrap().text
    }
}

async fn check_round_trip(file: Vec<u8>) {
    let first = TestHome::new();
    let added = first.add(&file).await;
    assert_eq!((added > 0, first.add(&file).await), (true, 0));
    for format in [ExportFormat::Csv, ExportFormat::Json] {
        let (export, second) = (first.export(format).await, TestHome::new());
        assert_eq!(first.add(&export).await, 0);
        assert_eq!(second.add(&export).await, added);
        assert_eq!(second.export(format).await, export);
    }
    let export = first.export(ExportFormat::Csv).await;
    let is_harmless = |cell: &str| {
        !cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && !cell.contains('\u{1b}')
    };
    let mut csv = csv::ReaderBuilder::new();
    csv.has_headers(false);
    for record in csv.from_reader(export.as_bytes()).records() {
        assert!(record.unwrap().iter().all(is_harmless));
    }
}

/// A sound file of each format that can be imported.
fn sound_file() -> impl Strategy<Value = Vec<u8>> {
    let rows = row(1, &["Company", "Role", "Date"]) + &row(2, &["A", "B", "45720"]);
    let samples = vec![
        workbook(false, &[("Jobs", &format!("<sheetData>{rows}</sheetData>"))]),
        b"# Jobs\n| Company | Role | Date |\n|---|---|---|\n| **A** | [B](https://example.com/1) | Mar 4, 2025 |".to_vec(),
        br#"[{"company": "A", "role": "B", "date": 1741089600}]"#.to_vec(),
        b"company,role,added_on,applied_on,archived,history\nA,B,,,no,2025-03-04 contact with \"S\": hi; 2025-03-05 archived".to_vec(),
    ];
    prop_oneof![1 => table(), 4 => select(samples)]
}

/// Where to damage a file, how many bytes to take out there, and what to put in.
fn damage() -> impl Strategy<Value = (Index, usize, Vec<u8>)> {
    let new = prop_oneof![cell().prop_map(String::into_bytes), vec(any::<u8>(), 1)];
    (any::<Index>(), 0..3usize, new)
}

fn count_rows(file: &[u8], order: Option<DateOrder>) -> jobfit_base::error::Result<usize> {
    static SCHEMA: std::sync::LazyLock<Schema> = std::sync::LazyLock::new(Schema::built_in);
    let today = date(2026, 1, 15);
    let reader = ImportReader::of(file, &SCHEMA, Calendar { today, order })?;
    Ok(reader.found.len())
}

#[test]
fn any_table_imports_once_and_its_export_round_trips() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    proptest!(config(15), |(file in table())| runtime.block_on(check_round_trip(file)));
}

#[test]
fn no_damage_to_a_file_causes_a_panic() {
    proptest!(config(500), |(mut file in sound_file(), damages in vec(damage(), 1..4))| {
        prop_assert!(count_rows(&file, Some(DateOrder::DayFirst)).unwrap() > 0);
        for (at, length, new) in damages {
            let at = at.index(file.len());
            file.splice(at..file.len().min(at + length), new);
        }
        if let Err(error) = count_rows(&file, None) {
            prop_assert!(error.hint().is_some(), "{error}");
        }
    });
}
