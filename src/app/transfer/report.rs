//! What an import or an export reports.

use std::{collections::BTreeMap, fmt};

use jobfit_base::{labels::labelled_enum, text::count};
use schemars::JsonSchema;
use serde::Serialize;

/// How many rows a warning names.
const MAX_PLACES: usize = 5;
const MAX_WARNINGS: usize = 50;

/// The outcome of an import or an export.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Transferred {
    /// The file.
    pub path: String,
    /// Whether writing was switched off.
    pub dry_run: bool,
    /// For an import: what became of the rows.
    #[serde(flatten)]
    pub import: Option<ImportReport>,
    /// For an export: how many applications the file holds, or would.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exported: Option<usize>,
    /// What was left out or assumed, or deserves a look.
    pub warnings: Vec<String>,
}

/// What became of a file's rows.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ImportReport {
    /// How many applications were added, or would be.
    pub added: usize,
    /// How many rows are in the tracker already, or earlier in the file.
    pub duplicates: usize,
    /// How many rows could not be imported.
    pub skipped: usize,
    /// What each heading was taken for.
    pub columns: BTreeMap<String, String>,
    /// The skipped rows, then the added ones, then the duplicates.
    pub rows: Vec<ImportedRow>,
}

labelled_enum! {
    /// What an import does with a row.
    #[non_exhaustive]
    pub enum RowOutcome {
        /// It cannot be an application.
        Skipped = "skipped",
        /// It is a new application.
        Added = "added",
        /// It is in the tracker already, or earlier in the file.
        Duplicate = "duplicate",
    }
}

/// One row of an imported file.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ImportedRow {
    /// Where it is in the file, such as "row 4".
    pub place: String,
    /// What was done with it, or would be.
    pub outcome: RowOutcome,
    /// The application that it became or repeats; null if there is none yet.
    pub job_id: Option<String>,
    /// The employer.
    pub company: String,
    /// The job title.
    pub role: String,
    /// In the tracker's spelling.
    pub status: Option<String>,
    /// The day of applying, as YYYY-MM-DD.
    pub applied_on: Option<String>,
    /// Why it was not added.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// Where in a file an application stands.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct RowLocation {
    /// Given only if the file has several.
    pub table: Option<String>,
    pub row: usize,
}

impl RowLocation {
    pub fn new(table: Option<&str>, row: usize) -> Self {
        let table = table.map(str::to_owned);
        Self { table, row }
    }
}

impl fmt::Display for RowLocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}", self.row)?;
        self.table
            .iter()
            .try_for_each(|table| write!(f, " of `{table}`"))
    }
}

/// Gathers warnings, so that one that holds for a thousand rows is given once.
#[derive(Default)]
pub(super) struct Warnings {
    /// Each with the rows that it is about.
    given: Vec<(String, Vec<RowLocation>)>,
    left_out: usize,
}

impl Warnings {
    pub fn about_file(&mut self, text: impl Into<String>) {
        self.places(text.into());
    }

    pub fn about(&mut self, place: &RowLocation, text: impl Into<String>) {
        self.places(text.into())
            .into_iter()
            .for_each(|places| places.push(place.clone()));
    }

    fn places(&mut self, text: String) -> Option<&mut Vec<RowLocation>> {
        let known = self.given.iter().position(|(given, _)| *given == text);
        let at = known.unwrap_or(self.given.len());
        if at == MAX_WARNINGS {
            self.left_out += 1;
        } else if at == self.given.len() {
            self.given.push((text, Vec::new()));
        }
        self.given.get_mut(at).map(|(_, places)| places)
    }

    pub fn finish(self) -> Vec<String> {
        let worded = self.given.into_iter().map(|(text, places)| {
            let named = places.iter().take(MAX_PLACES).map(RowLocation::to_string);
            let named = named.collect::<Vec<_>>().join(", ");
            match places.len() {
                0 => text,
                1..=MAX_PLACES => format!("{named}: {text}"),
                all => format!("{named} and {} more: {text}", all - MAX_PLACES),
            }
        });
        let more = format!("and {}", count(self.left_out, "more warning"));
        worded.chain((self.left_out > 0).then_some(more)).collect()
    }
}
