//! Fails if verdicts get worse on fictional, model-labelled pairs that nothing was trained on.
//!
//! Each file of `tests/fixtures/accuracy/` holds a resume, and then its postings, each under a line
//! `=== grade N`. A requirement ends in ` => `, its need and its status, and after each ` | ` a
//! piece of a resume line that supports it.

use std::{collections::BTreeMap, fs, path::Path};

use serde_json::Value;

use crate::support::{Sandbox, items};

/// Each floor lies about two points under what was last measured. Raise it when a figure rises.
const FLOORS: [(&str, f64); 9] = [
    ("confident_row_is_right", 0.95),
    ("gate_is_true", 0.9),
    ("met_is_proved", 0.74),
    ("need_accuracy", 0.98),
    ("order_agreement", 0.92),
    ("requirement_precision", 0.98),
    ("requirement_recall", 0.98),
    ("rows_bear_out_bucket", 1.0),
    ("status_accuracy", 0.735),
];

struct Label {
    line: String,
    need: String,
    status: String,
    support: Vec<String>,
}

struct LabelledPosting {
    text: String,
    grade: u8,
    labels: Vec<Label>,
}

impl LabelledPosting {
    fn read(block: &str) -> Self {
        let (grade, body) = block.split_once('\n').unwrap();
        let (mut lines, mut labels) = (Vec::new(), Vec::new());
        for line in body.lines() {
            let (line, label) = line.split_once(" => ").unwrap_or((line, ""));
            let mut parts = label.split(" | ");
            if let Some((need, status)) = parts.next().unwrap().split_once(' ') {
                labels.push(Label {
                    line: line.to_owned(),
                    need: need.to_owned(),
                    status: status.to_owned(),
                    support: parts.map(str::to_owned).collect(),
                });
            }
            lines.push(line);
        }
        Self {
            text: lines.join("\n"),
            grade: grade.parse().unwrap(),
            labels,
        }
    }
}

impl Label {
    fn is_for(&self, row: &Value) -> bool {
        self.line.contains(row["text"].as_str().unwrap())
    }
}

/// For each figure, whether each of its trials came out right.
#[derive(Default)]
struct Trials(BTreeMap<&'static str, Vec<bool>>);

impl Trials {
    fn add(&mut self, figure: &'static str, is_right: bool) {
        self.0.entry(figure).or_default().push(is_right);
    }

    fn share(&self, figure: &str) -> f64 {
        let trials = &self.0[figure];
        trials.iter().filter(|&&right| right).count() as f64 / trials.len() as f64
    }

    fn add_labels(&mut self, labels: &[Label], rows: &Value) {
        for label in labels.iter().filter(|label| label.status != "unknown") {
            let row = items(rows).find(|row| label.is_for(row));
            self.add("requirement_recall", row.is_some());
            if let Some(row) = row {
                self.add("need_accuracy", row["need"] == *label.need);
            }
            if label.status != "partial" {
                self.add(
                    "status_accuracy",
                    row.is_some_and(|row| row["status"] == *label.status),
                );
            }
        }
    }

    fn add_claims(&mut self, labels: &[Label], rows: &Value) {
        for row in items(rows) {
            let label = labels.iter().find(|label| label.is_for(row));
            self.add("requirement_precision", label.is_some());
            if row["gate"] == true {
                let is_gap = |label: &Label| ["missing", "partial"].contains(&&*label.status);
                self.add(
                    "gate_is_true",
                    label.is_some_and(|it| it.need == "required" && is_gap(it)),
                );
            }
            let Some(label) = label else { continue };
            if row["confidence"].as_f64().unwrap() >= 0.8 {
                self.add("confident_row_is_right", row["status"] == *label.status);
            }
            if row["status"] == "met" {
                let quote = row["evidence"][0]["quote"].as_str().unwrap();
                let is_support = label.support.iter().any(|piece| quote.contains(piece));
                self.add("met_is_proved", label.status == "met" && is_support);
            }
        }
    }

    fn add_bucket(&mut self, verdict: &Value) {
        let with = |status| {
            let rows = items(&verdict["requirements"]);
            rows.filter(|row| row["need"] == "required" && row["status"] == status)
                .count()
        };
        let (met, missing) = (with("met"), with("missing"));
        match verdict["bucket"].as_str().unwrap() {
            "Strong Fit" => self.add("rows_bear_out_bucket", met > 0 && missing == 0),
            "Good Fit" => self.add("rows_bear_out_bucket", met > missing),
            _ => {}
        }
    }

    fn add_person(&mut self, file: &str) {
        let mut blocks = file.split("\n=== grade ");
        let sandbox = Sandbox::new();
        sandbox.write("cv.txt", blocks.next().unwrap());
        let postings: Vec<_> = blocks.map(LabelledPosting::read).collect();
        for (number, posting) in postings.iter().enumerate() {
            sandbox.write(&format!("jobs/{number}.txt"), &posting.text);
        }
        let verdicts = sandbox.run("evaluate jobs --json --resume cv.txt").lines();
        assert_eq!(verdicts.len(), postings.len());
        let pairs = || postings.iter().zip(&verdicts);
        for (posting, verdict) in pairs() {
            self.add_labels(&posting.labels, &verdict["requirements"]);
            self.add_claims(&posting.labels, &verdict["requirements"]);
            self.add_bucket(verdict);
            for (_, worse) in pairs().filter(|(other, _)| other.grade < posting.grade) {
                self.add(
                    "order_agreement",
                    verdict["score"].as_f64() > worse["score"].as_f64(),
                );
            }
        }
    }
}

#[test]
fn verdicts_are_as_accurate_as_they_were() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/accuracy");
    let mut trials = Trials::default();
    for file in fs::read_dir(folder).unwrap() {
        trials.add_person(&fs::read_to_string(file.unwrap().path()).unwrap());
    }
    let measured = FLOORS.map(|(figure, floor)| (figure, trials.share(figure), floor));
    let holds = measured.iter().all(|(_, share, floor)| share >= floor);
    assert!(
        holds,
        "each figure, its value and its floor: {measured:.3?}"
    );
}
