//! `search_files`.

use futures_util::StreamExt;
use jobfit_base::{
    error::{Error, Result},
    text::{
        fence::{self, Untrusted},
        fold, shorten,
    },
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Files,
    batch::DEFAULT_WORKERS,
    file_text::{FileText, HtmlAs},
    filter::{ExtensionFilter, is_visible_file},
    page::{PageBudget, next_offset},
    walk_warnings,
};
use crate::system::sandbox::Depth;

const MAX_LINES_PER_FILE: usize = 10;
const MAX_LINE_CHARS: usize = 200;
/// So that a call over a huge folder ends, and says how to go on.
const MAX_FILES_PER_CALL: usize = 2000;
/// The rest are only counted, so that a folder of pictures cannot crowd out the matches.
const MAX_UNREADABLE_NAMED: usize = 10;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct SearchFiles {
    /// A folder under the root, searched with all below it. Default: the root.
    #[serde(default)]
    directory: String,
    /// The words to find in a line, as plain text.
    query: String,
    /// Only files with these endings, such as ["pdf", "txt"]. Default: all.
    file_extensions: Option<Vec<String>>,
    /// How many files to skip: the next_offset of the last call.
    #[serde(default)]
    offset: usize,
}

#[derive(Clone, Default, Serialize, JsonSchema)]
pub(crate) struct FileSearch {
    notice: &'static str,
    /// How many files there are to search.
    total_files: usize,
    /// How many of them this call went through.
    files_searched: usize,
    /// The files that match, in order of path.
    results: Vec<MatchingFile>,
    /// How many files of this call have no text that could be read.
    unreadable_count: usize,
    /// The first ten of those.
    unreadable: Vec<UnreadableFile>,
    /// Set if files are left to search: give it as `offset`.
    next_offset: Option<usize>,
    warnings: Vec<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct MatchingFile {
    path: String,
    /// How many lines match.
    total_matches: usize,
    /// The first ten.
    matches: Vec<MatchingLine>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct MatchingLine {
    /// From 1, in the text that read_file gives.
    line_number: usize,
    /// Of a long line, the part around the match.
    text: Untrusted,
}

#[derive(Clone, Serialize, JsonSchema)]
struct UnreadableFile {
    path: String,
    error: String,
}

impl Files {
    pub(crate) async fn search_files(&self, request: SearchFiles) -> Result<FileSearch> {
        let query = fold(&request.query);
        if query.is_empty() {
            let hint = "Give the words to look for.";
            return Err(Error::invalid("`query` is empty", hint));
        }
        let extensions = ExtensionFilter::new(request.file_extensions);
        let tree = self
            .in_sandbox(move |sandbox| {
                let folder = sandbox.locate(&request.directory)?;
                let mut tree = sandbox.walk(&folder, Depth::All)?;
                tree.entries
                    .retain(|entry| is_visible_file(entry, &folder) && extensions.matches(entry));
                Ok(tree)
            })
            .await?;
        let total_files = tree.entries.len();
        let mut findings = FileSearch {
            notice: fence::FILE_NOTICE,
            total_files,
            warnings: walk_warnings(&tree),
            ..FileSearch::default()
        };

        let rest = tree.entries.into_iter().skip(request.offset);
        let files = rest.take(MAX_FILES_PER_CALL).collect();
        let search = move |file| matching_lines(&file, &query);
        let mut searched = self.read_each(files, DEFAULT_WORKERS, HtmlAs::Source, search);
        let mut page = PageBudget::default();
        while let Some((path, outcome)) = searched.next().await {
            if !findings.add(path, outcome, &mut page) {
                break;
            }
            findings.files_searched += 1;
        }
        findings.next_offset = next_offset(request.offset + findings.files_searched, total_files);
        Ok(findings)
    }
}

impl FileSearch {
    /// Records one file's outcome. False if it belongs on the next page.
    fn add(
        &mut self,
        path: String,
        outcome: Result<(usize, Vec<MatchingLine>)>,
        page: &mut PageBudget,
    ) -> bool {
        match outcome {
            Ok((0, _)) => {}
            Ok((total_matches, matches)) => {
                let file = MatchingFile {
                    path,
                    total_matches,
                    matches,
                };
                if !page.admits(&file) {
                    return false;
                }
                self.results.push(file);
            }
            Err(error) => {
                let error = error.coded();
                let file = UnreadableFile { path, error };
                if self.unreadable.len() < MAX_UNREADABLE_NAMED && page.admits(&file) {
                    self.unreadable.push(file);
                }
                self.unreadable_count += 1;
            }
        }
        true
    }
}

/// How many lines hold the folded `query`, and the first of them.
fn matching_lines(file: &FileText, query: &str) -> (usize, Vec<MatchingLine>) {
    let numbered = file.lines().zip(1..);
    let mut lines = numbered.filter(|(line, _)| fold(line).contains(query));
    let first = lines.by_ref().take(MAX_LINES_PER_FILE);
    let first: Vec<_> = first
        .map(|(line, line_number)| MatchingLine {
            line_number,
            text: Untrusted::file(snippet(line.trim(), query)),
        })
        .collect();
    (first.len() + lines.count(), first)
}

/// The first part of `line` that shows the folded `query`. Folding changes positions, so
/// overlapping windows are tried in turn.
fn snippet(line: &str, query: &str) -> String {
    for (start, _) in line.char_indices().step_by(MAX_LINE_CHARS / 4) {
        let ellipsis = if start == 0 { "" } else { "…" };
        let window = format!("{ellipsis}{}", shorten(&line[start..], MAX_LINE_CHARS));
        if fold(&window).contains(query) {
            return window;
        }
    }
    shorten(line, MAX_LINE_CHARS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_around_its_match() {
        for lead in [0, 150, 195, 1000] {
            let line = format!("{}Straße{}", "é".repeat(lead), "x".repeat(1000));
            let shown = snippet(&line, &fold("STRASSE"));
            assert!(shown.contains("Straße"), "{shown}");
            assert!(shown.chars().count() <= MAX_LINE_CHARS + 1, "{shown}");
        }
    }
}
