//! The report as one table, for a spreadsheet: a row for each resume, and a column for each
//! requirement.

use jobfit_engine::posting::Need;

use super::outline::{Finding, ReportOutline, tally};
use crate::{
    app::{RankedCandidate, Ranking},
    frontend::joined,
};

const FIRST: [&str; 7] = [
    "Rank",
    "Candidate",
    "Source",
    "Score",
    "Bucket",
    "Required met",
    "Preferred met",
];
const LAST: [&str; 6] = [
    "Strengths",
    "Gaps",
    "Questions",
    "Flags",
    "Notes",
    "In doubt",
];

pub(super) fn rows(ranking: &Ranking) -> Vec<Vec<String>> {
    let outline = ReportOutline::of(ranking);
    let mut header = FIRST.map(String::from).to_vec();
    for column in &outline.columns {
        header.push(format!("{}: {}", column.code, column.requirement.text));
    }
    header.extend(LAST.map(String::from));
    let width = header.len();
    let mut rows = vec![header];
    rows.extend(ranking.candidates.iter().map(|one| row(&outline, one)));
    for file in &ranking.unreadable {
        let mut row = vec![String::new(); width];
        row[2] = file.source.clone();
        row[4] = "Set aside".to_owned();
        row[width - 2] = file.error.clone();
        rows.push(row);
    }
    rows
}

fn row(outline: &ReportOutline, candidate: &RankedCandidate) -> Vec<String> {
    let mut cells = vec![
        candidate.rank.to_string(),
        candidate.heading().to_owned(),
        candidate.source.clone(),
        format!("{:.1}", candidate.score),
        candidate.bucket.to_string(),
    ];
    for need in [Need::Required, Need::Preferred] {
        cells.push(tally(candidate, need).replace('–', ""));
    }
    for column in &outline.columns {
        cells.push(column.of(candidate).status.to_string());
    }
    let quoted =
        |Finding { code, quotes, .. }: Finding| Some(format!("{code}: {}", quotes.first()?.0));
    let strengths = outline.strengths(candidate).into_iter();
    cells.push(joined(strengths.filter_map(quoted), "\n"));
    let reason = |gap: &Finding| format!("{}: {}", gap.code, gap.row.reason);
    cells.push(joined(outline.gaps(candidate).iter().map(reason), "\n"));
    for lines in [&candidate.questions, &candidate.flags, &candidate.notes] {
        cells.push(lines.join("\n"));
    }
    let doubtful = outline
        .columns
        .iter()
        .filter(|it| it.of(candidate).is_doubtful());
    cells.push(joined(doubtful.map(|column| &column.code), ", "));
    cells
}
