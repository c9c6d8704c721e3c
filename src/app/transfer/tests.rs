//! Seeded property tests: odd files never panic, imports are idempotent, and exports come back
//! unchanged.

use fastrand::Rng;
use jiff::civil::date;

use super::{ExportFormat, import::ImportReader};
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

fn cell(rng: &mut Rng) -> String {
    (0..rng.usize(1..=4).min(rng.usize(1..=4)))
        .map(|_| rng.choice(PIECES).unwrap())
        .collect()
}

/// A CSV file whose rows often share a name, and whose other cells are anything at all.
fn table(rng: &mut Rng) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let headings = rng.choose_multiple(HEADINGS, 7);
    writer
        .write_record([&["Company", "Role"], &headings[..]].concat())
        .unwrap();
    for number in 0..12 {
        let company = if number == 0 || rng.bool() {
            "Oakmere".to_owned()
        } else {
            cell(rng)
        };
        let others: Vec<_> = headings.iter().map(|_| cell(rng)).collect();
        writer
            .write_record([company, "Miller".to_owned()].into_iter().chain(others))
            .unwrap();
    }
    writer.into_inner().unwrap()
}

struct TestHome(App, tempfile::TempDir);

impl TestHome {
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let values = [
            ("JOBFIT_HOME", home.path().to_str().unwrap()),
            ("JOBFIT_TODAY", "2026-01-15"),
        ];
        let values = values.map(|(name, value)| (name.to_owned(), value.to_owned()));
        Self(
            App::new(Settings::resolve(values.into(), home.path().to_owned()).unwrap()),
            home,
        )
    }

    async fn add(&self, file: impl AsRef<[u8]>) -> usize {
        let path = self.1.path().join("file");
        std::fs::write(&path, file).unwrap();
        self.0
            .tracker()
            .import_applications(&path, Some(DateOrder::DayFirst), WriteMode::Write)
            .await
            .unwrap()
            .import
            .unwrap()
            .added
    }

    async fn export(&self, format: ExportFormat) -> String {
        self.0
            .tracker()
            .export_applications(format)
            .await
            .unwrap()
            .text
    }
}

#[tokio::test]
async fn any_table_imports_once_and_its_export_round_trips() {
    for seed in 0..15 {
        let (file, first) = (table(&mut Rng::with_seed(seed)), TestHome::new());
        let added = first.add(&file).await;
        assert_eq!(
            (added > 0, first.add(&file).await),
            (true, 0),
            "seed {seed}"
        );

        for format in [ExportFormat::Csv, ExportFormat::Json] {
            let (export, second) = (first.export(format).await, TestHome::new());
            assert_eq!(
                (first.add(&export).await, second.add(&export).await),
                (0, added),
                "seed {seed}"
            );
            assert_eq!(second.export(format).await, export, "seed {seed}");
        }
        let export = first.export(ExportFormat::Csv).await;
        for record in csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(export.as_bytes())
            .records()
        {
            let is_harmless = |cell: &str| {
                !cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && !cell.contains('\u{1b}')
            };
            assert!(record.unwrap().iter().all(is_harmless), "seed {seed}");
        }
    }
}

#[test]
fn no_damage_to_a_file_causes_a_panic() {
    let (schema, calendar) = (
        Schema::built_in(),
        Calendar {
            today: date(2026, 1, 15),
            order: None,
        },
    );
    let sheet = format!(
        "<sheetData>{}{}</sheetData>",
        row(1, &["Company", "Role", "Date"]),
        row(2, &["A", "B", "45720"])
    );
    let samples = [
        table(&mut Rng::with_seed(0)),
        workbook(false, &[("Jobs", &sheet)]),
        b"# Jobs\n| Company | Role | Date |\n|---|---|---|\n| **A** | [B](https://example.com/1) | Mar 4, 2025 |".to_vec(),
        br#"[{"company": "A", "role": "B", "date": 1741089600}]"#.to_vec(),
        b"company,role,added_on,applied_on,archived,history\nA,B,,,no,2025-03-04 contact with \"S\": hi; 2025-03-05 archived".to_vec(),
    ];
    let mut rng = Rng::with_seed(1);
    for sample in samples {
        assert!(
            !ImportReader::of(
                &sample,
                &schema,
                Calendar {
                    order: Some(DateOrder::DayFirst),
                    ..calendar
                }
            )
            .unwrap()
            .found
            .is_empty()
        );
        for _ in 0..400 {
            let mut file = sample.clone();
            for _ in 0..rng.usize(1..4) {
                let at = rng.usize(..file.len());
                let new = if rng.bool() {
                    cell(&mut rng).into_bytes()
                } else {
                    vec![rng.u8(..)]
                };
                file.splice(at..file.len().min(at + rng.usize(..3)), new);
            }
            if let Err(error) = ImportReader::of(&file, &schema, calendar) {
                assert!(error.hint().is_some(), "{error}");
            }
        }
    }
}
