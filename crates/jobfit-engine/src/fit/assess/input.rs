//! What the reader is given for one row: the texts to read, and their signals. `training/reader.py`
//! trains it.

use std::ops::Range;

use serde::Serialize;

use super::{
    OpenRow,
    reader_signals::{MatchSignals, RoleSignals, WordSignals},
    retrieve::Retrieved,
};
use crate::fit::signals::flag;

/// The reader sees this many of the retriever's best lines.
const LINES_READ: usize = 12;

/// Rows of numbers, all of one length.
pub type Table = Vec<Vec<f32>>;

#[derive(Serialize)]
pub struct ReaderInput {
    pub requirement: String,
    /// The likeliest first.
    pub lines: Vec<String>,
    /// The bytes of `requirement` that each row of `words` and `matches` is about.
    word_spans: Vec<Range<usize>>,
    words: Table,
    /// For each word, its signals against each line in turn.
    matches: Table,
    line_signals: Table,
    /// For each line, its row in `roles`. Row 0 stands for no role.
    line_roles: Vec<usize>,
    roles: Table,
    row: Vec<f32>,
}

impl ReaderInput {
    /// The reader's inputs other than the texts, by name. `tokens` are the bytes of the requirement
    /// that each of the model's tokens covers.
    pub fn tables(&self, tokens: &[Range<usize>]) -> [(&'static str, Table); 6] {
        let by_token = |by_word: &Table, width: usize| {
            let row = |token: &Range<usize>| {
                let mut spans = self.word_spans.iter();
                let word = spans.position(|span| !token.is_empty() && span.contains(&token.start));
                word.map_or_else(|| vec![0.0; width], |word| by_word[word].clone())
            };
            tokens.iter().map(row).collect()
        };
        let one_hot = |&own: &usize| {
            (0..self.roles.len())
                .map(|role| flag(role == own))
                .collect()
        };
        let per_line = MatchSignals::default().values().len();
        [
            (
                "words",
                by_token(&self.words, WordSignals::default().values().len()),
            ),
            (
                "matches",
                by_token(&self.matches, per_line * self.lines.len()),
            ),
            ("line_signals", self.line_signals.clone()),
            ("line_roles", self.line_roles.iter().map(one_hot).collect()),
            ("roles", self.roles.clone()),
            ("row", vec![self.row.clone()]),
        ]
    }
}

impl<'a> OpenRow<'a> {
    /// The lines that the reader sees. Of those with the same text, it sees the likeliest.
    pub(super) fn lines_read(&self) -> Vec<&Retrieved<'a>> {
        let mut read: Vec<&Retrieved> = Vec::new();
        for next in &self.ranked {
            let is_new = read
                .iter()
                .all(|it| it.line.chunk.text != next.line.chunk.text);
            if is_new && read.len() < LINES_READ {
                read.push(next);
            }
        }
        read
    }

    pub fn input(&self) -> ReaderInput {
        let question = &self.row.question;
        let (words, candidate, read) = (&question.ask.words, question.candidate, self.lines_read());
        let matches = |word| {
            let signals = read.iter().map(|it| self.match_signals(word, it.line));
            signals.flat_map(|signals| signals.values()).collect()
        };
        let line_signals = |it: &&Retrieved| [it.signals.values(), vec![it.share.sqrt()]].concat();
        let roles = (0..candidate.resume.roles.len()).map(|role| self.role_signals(role));
        let roles = std::iter::once(RoleSignals::default()).chain(roles);
        ReaderInput {
            requirement: question.requirement.core.clone(),
            lines: read
                .iter()
                .map(|it| (candidate.reword)(&it.line.chunk.text))
                .collect(),
            word_spans: words.iter().map(|word| word.span.clone()).collect(),
            words: words
                .iter()
                .map(|word| self.word_signals(word).values())
                .collect(),
            matches: (0..words.len()).map(matches).collect(),
            line_signals: read.iter().map(line_signals).collect(),
            line_roles: read
                .iter()
                .map(|it| it.line.chunk.role.map_or(0, |role| role + 1))
                .collect(),
            roles: roles.map(|signals| signals.values()).collect(),
            row: self.row_signals().values(),
        }
    }
}
