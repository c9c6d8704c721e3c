//! The report as one table, for a spreadsheet: a row for each resume, and a column for each
//! requirement.

use jobfit_engine::posting::Need;

use super::outline::{Finding, ReportOutline, tally};
use crate::app::{RankedCandidate, Ranking};

const FIRST: [&str; 7] = [
    "Rank",
    "Candidate",
    "Source",
    "Score",
    "Bucket",
    "Required met",
    "Preferred met",
];
const LAST: [&str; 5] = ["Strengths", "Gaps", "Questions", "Flags", "Notes"];

pub(super) fn rows(ranking: &Ranking) -> Vec<Vec<String>> {
    let outline = ReportOutline::of(ranking);
    let requirements = outline
        .columns
        .iter()
        .map(|column| format!("{}: {}", column.code, column.requirement.text));
    let header: Vec<_> = FIRST
        .map(String::from)
        .into_iter()
        .chain(requirements)
        .chain(LAST.map(String::from))
        .collect();
    let width = header.len();
    let ranked = ranking
        .candidates
        .iter()
        .map(|candidate| row(&outline, candidate));
    let set_aside = ranking.unreadable.iter().map(|file| {
        let mut row = vec![String::new(); width];
        (row[2], row[4], row[width - 1]) = (
            file.source.clone(),
            "Set aside".to_owned(),
            file.error.clone(),
        );
        row
    });
    [header]
        .into_iter()
        .chain(ranked)
        .chain(set_aside)
        .collect()
}

fn row(outline: &ReportOutline, candidate: &RankedCandidate) -> Vec<String> {
    let first = [
        candidate.rank.to_string(),
        candidate.heading().to_owned(),
        candidate.source.clone(),
        format!("{:.1}", candidate.score),
        candidate.bucket.to_string(),
    ];
    let tallies =
        [Need::Required, Need::Preferred].map(|need| tally(candidate, need).replace('–', ""));
    let statuses = outline
        .columns
        .iter()
        .map(|column| column.of(candidate).status.to_string());
    let quoted = |Finding { code, quote, .. }: Finding| Some(format!("{code}: {}", quote?.0));
    let strengths: Vec<_> = outline
        .strengths(candidate)
        .into_iter()
        .filter_map(quoted)
        .collect();
    let gaps: Vec<_> = outline
        .gaps(candidate)
        .iter()
        .map(|gap| format!("{}: {}", gap.code, gap.row.reason))
        .collect();
    let (questions, flags, notes) = (&candidate.questions, &candidate.flags, &candidate.notes);
    let last = [&strengths, &gaps, questions, flags, notes].map(|lines| lines.join("\n"));
    first
        .into_iter()
        .chain(tallies)
        .chain(statuses)
        .chain(last)
        .collect()
}
