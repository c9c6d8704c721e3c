//! `track import`, `track export` and `transfer_applications`.

mod export;
mod import;
mod notion;
mod tool;
mod workbook;

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::Sandbox;

const SHEET: &str = "Company,Job Title,Status,Date Applied,Job URL,Salary,Notes
Fernway,Baker,📨 applied,2025-11-03,https://example.com/jobs/1,52000,Met Zoë
Café Nord,Miller,Rejected after interview,2025-11-24,https://example.com/jobs/2,,\"one, two\nthree\"
Oakmere,Cook,On hold,,,,
";

fn import(sandbox: &Sandbox, file: impl AsRef<[u8]>, flags: &[&str]) -> Value {
    sandbox.json(
        &[
            &["track", "import", sandbox.write("import.csv", file)],
            flags,
        ]
        .concat(),
    )
}

/// Added, duplicates, skipped.
fn counts(report: &Value) -> [u64; 3] {
    ["added", "duplicates", "skipped"].map(|count| report[count].as_u64().unwrap())
}

fn export(sandbox: &Sandbox) -> String {
    sandbox.text("track export")
}

/// One column of the CSV export.
fn exported(sandbox: &Sandbox, heading: &str) -> Vec<String> {
    let export = export(sandbox);
    let mut reader = csv::Reader::from_reader(export.as_bytes());
    reader
        .deserialize::<BTreeMap<String, String>>()
        .map(|row| row.unwrap().remove(heading).expect(&export))
        .collect()
}

fn with_imported(file: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    import(&sandbox, file, &[]);
    sandbox
}
