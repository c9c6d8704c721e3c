//! `batch_process`: one operation over many files, several at a time.

use std::{cmp::Reverse, collections::BTreeMap, ops::RangeInclusive};

use futures_util::StreamExt;
use jobfit_base::{
    error::{Error, Result},
    text::{
        fence::{self, Untrusted},
        shorten,
    },
};
use jobfit_engine::skills::Vocabulary;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Files,
    file_text::{Excerpt, FileText, HtmlAs},
    filter::{GlobFilter, is_visible_file},
    page::{PageBudget, next_offset},
    walk_warnings,
};

pub(super) const DEFAULT_WORKERS: usize = 4;
pub(super) const WORKERS: RangeInclusive<usize> = 1..=8;
const SUMMARY_LINES: usize = 5;
const SUMMARY_LINE_CHARS: usize = 200;
const SUMMARY_SKILLS: usize = 10;
const MAX_SKILLS: usize = 300;
/// How much of a text is searched for skills: some hundred pages.
const MAX_SKILL_TEXT_BYTES: usize = 500_000;

#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum BatchOperation {
    ReadAll,
    Index,
    ExtractSkills,
    Summarize,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct BatchProcess {
    /// A folder under the root. Default: the root.
    #[serde(default)]
    directory: String,
    operation: BatchOperation,
    /// A glob such as *.pdf, in any case; **/*.pdf takes in the folders below. Default: every file in the folder.
    file_pattern: Option<String>,
    /// How many files to read at once.
    #[serde(default = "default_workers")]
    #[schemars(range(min = *WORKERS.start(), max = *WORKERS.end()))]
    max_workers: usize,
    /// How many files to skip: the next_offset of the last call.
    #[serde(default)]
    offset: usize,
}

fn default_workers() -> usize {
    DEFAULT_WORKERS
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct BatchResults {
    notice: &'static str,
    operation: BatchOperation,
    /// How many files match, on all pages.
    total_files: usize,
    /// In order of path.
    results: Vec<ProcessedFile>,
    /// Set if files are left: give it as `offset`.
    next_offset: Option<usize>,
    warnings: Vec<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct ProcessedFile {
    path: String,
    #[serde(flatten)]
    outcome: ProcessingOutcome,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(tag = "status", rename_all = "snake_case")]
enum ProcessingOutcome {
    Success(OperationOutput),
    Error { error: String },
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(untagged)]
enum OperationOutput {
    Text(Excerpt),
    Counts {
        word_count: usize,
        line_count: usize,
        character_count: usize,
    },
    Skills {
        skills: Vec<String>,
    },
    Summary {
        first_lines: Vec<Untrusted>,
        word_count: usize,
        top_skills: Vec<String>,
    },
}

impl Files {
    pub(crate) async fn batch_process(&self, request: BatchProcess) -> Result<BatchResults> {
        let (operation, max_workers) = (request.operation, request.max_workers);
        if !WORKERS.contains(&max_workers) {
            let message = format!("`max_workers` is {max_workers}");
            let hint = format!("Choose from {} to {}.", WORKERS.start(), WORKERS.end());
            return Err(Error::invalid(message, hint));
        }
        let inputs = self.inputs.clone();
        let (tree, vocabulary) = self
            .in_sandbox(move |sandbox| {
                let folder = sandbox.locate(&request.directory)?;
                let pattern = GlobFilter::new(request.file_pattern.as_deref())?;
                let mut tree = sandbox.walk(&folder, pattern.depth(false))?;
                tree.entries.retain(|entry| {
                    is_visible_file(entry, &folder) && pattern.matches(entry, &folder)
                });
                Ok((tree, inputs.vocabulary()?))
            })
            .await?;
        let total_files = tree.entries.len();
        let warnings = walk_warnings(&tree);

        let files = tree.entries.into_iter().skip(request.offset).collect();
        let html = match operation {
            BatchOperation::ReadAll => HtmlAs::Source,
            _ => HtmlAs::Shown,
        };
        let process =
            move |mut file: FileText| (operation.apply(&mut file, &vocabulary), file.warnings);
        let mut processed = self.read_each(files, max_workers, html, process);
        let mut results = Vec::new();
        let mut page = PageBudget::default();
        while let Some((path, outcome)) = processed.next().await {
            let (outcome, warnings) = match outcome {
                Ok((output, warnings)) => (ProcessingOutcome::Success(output), warnings),
                Err(error) => {
                    let error = error.coded();
                    (ProcessingOutcome::Error { error }, Vec::new())
                }
            };
            let result = ProcessedFile {
                path,
                outcome,
                warnings,
            };
            if !page.admits(&result) {
                break;
            }
            results.push(result);
        }
        let next_offset = next_offset(request.offset + results.len(), total_files);
        Ok(BatchResults {
            notice: fence::FILE_NOTICE,
            operation,
            total_files,
            results,
            next_offset,
            warnings,
        })
    }
}

impl BatchOperation {
    fn apply(self, file: &mut FileText, vocabulary: &Vocabulary) -> OperationOutput {
        let word_count = file.text.split_whitespace().count();
        match self {
            Self::ReadAll => OperationOutput::Text(file.excerpt(0)),
            Self::Index => OperationOutput::Counts {
                word_count,
                line_count: file.lines().count(),
                character_count: file.text.chars().count(),
            },
            Self::ExtractSkills => {
                let mut skills = skills(file, vocabulary);
                let all = skills.len();
                if all > MAX_SKILLS {
                    let warning =
                        format!("Of {all} skills, the {MAX_SKILLS} named most are shown.");
                    file.warnings.push(warning);
                    skills.truncate(MAX_SKILLS);
                }
                OperationOutput::Skills { skills }
            }
            Self::Summarize => {
                let lines = file.lines().map(str::trim).filter(|line| !line.is_empty());
                let quote = |line| Untrusted::file(shorten(line, SUMMARY_LINE_CHARS));
                let first_lines = lines.take(SUMMARY_LINES).map(quote).collect();
                let mut top_skills = skills(file, vocabulary);
                top_skills.truncate(SUMMARY_SKILLS);
                OperationOutput::Summary {
                    first_lines,
                    word_count,
                    top_skills,
                }
            }
        }
    }
}

/// The skills that `file` names, most frequent first, then in order of first mention.
fn skills(file: &mut FileText, vocabulary: &Vocabulary) -> Vec<String> {
    if file.text.len() > MAX_SKILL_TEXT_BYTES {
        let kilobytes = MAX_SKILL_TEXT_BYTES / 1000;
        let warning = format!("Skills are from the first {kilobytes} kB of its text.");
        file.warnings.push(warning);
    }
    let searched = &file.text[..file.text.floor_char_boundary(MAX_SKILL_TEXT_BYTES)];
    let mut tally = BTreeMap::new();
    for found in vocabulary.find(searched) {
        let (times, _) = tally.entry(found.skill).or_insert((0, found.span.start));
        *times += 1;
    }
    let mut tally: Vec<_> = tally.into_iter().collect();
    tally.sort_by_key(|&(_, (times, first))| (Reverse(times), first));
    let name = |(skill, _)| vocabulary.skill(skill).name.clone();
    tally.into_iter().map(name).collect()
}
