//! `batch_process`: one operation over many files, several at a time.

use std::{cmp::Reverse, collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use futures_util::{
    StreamExt,
    stream::{self, BoxStream},
};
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
    filter::{Pattern, is_visible_file},
    page::{Page, next_offset},
    read::{Excerpt, FileText, Html},
    unseen,
};
use crate::system::{progress::Task, sandbox::TreeEntry};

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
enum Operation {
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
    operation: Operation,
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
pub(crate) struct Batch {
    notice: &'static str,
    operation: Operation,
    /// How many files match, on all pages.
    total_files: usize,
    /// In order of path.
    results: Vec<Processed>,
    /// Set if files are left: give it as `offset`.
    next_offset: Option<usize>,
    warnings: Vec<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct Processed {
    path: String,
    #[serde(flatten)]
    outcome: Outcome,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(tag = "status", rename_all = "snake_case")]
enum Outcome {
    Success(Output),
    Error { error: String },
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(untagged)]
enum Output {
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
    pub(crate) async fn batch_process(&self, request: BatchProcess) -> Result<Batch> {
        let BatchProcess {
            directory,
            operation,
            file_pattern,
            max_workers,
            offset,
        } = request;
        if !WORKERS.contains(&max_workers) {
            let hint = format!("Choose from {} to {}.", WORKERS.start(), WORKERS.end());
            return Err(Error::invalid(
                format!("`max_workers` is {max_workers}"),
                hint,
            ));
        }
        let inputs = self.inputs.clone();
        let (tree, vocabulary) = self
            .in_sandbox(move |sandbox| {
                let (folder, pattern) = (
                    sandbox.locate(&directory)?,
                    Pattern::new(file_pattern.as_deref())?,
                );
                let mut tree = sandbox.walk(&folder, pattern.depth(false))?;
                tree.entries.retain(|entry| {
                    is_visible_file(entry, &folder) && pattern.matches(entry, &folder)
                });
                Ok((tree, inputs.vocabulary()?))
            })
            .await?;
        let (total_files, warnings) = (tree.entries.len(), unseen(&tree));

        let files = tree.entries.into_iter().skip(offset).collect();
        let html = if matches!(operation, Operation::ReadAll) {
            Html::Source
        } else {
            Html::AsShown
        };
        let process =
            move |mut file: FileText| (operation.apply(&mut file, &vocabulary), file.warnings);
        let mut processed = self.each_file(files, max_workers, html, process);
        let (mut results, mut page) = (Vec::new(), Page::default());
        while let Some((path, outcome)) = processed.next().await {
            let result = match outcome {
                Ok((output, warnings)) => Processed {
                    path,
                    outcome: Outcome::Success(output),
                    warnings,
                },
                Err(error) => Processed {
                    path,
                    outcome: Outcome::Error {
                        error: error.coded(),
                    },
                    warnings: Vec::new(),
                },
            };
            if !page.admits(&result) {
                break;
            }
            results.push(result);
        }
        let next_offset = next_offset(offset + results.len(), total_files);
        Ok(Batch {
            notice: fence::FILE_NOTICE,
            operation,
            total_files,
            results,
            next_offset,
            warnings,
        })
    }

    /// Each file's path and what `work` makes of its text, in order. Once the stream is dropped, no
    /// further file is read.
    pub(super) fn each_file<T: Send + 'static>(
        &self,
        files: Vec<TreeEntry>,
        workers: usize,
        html: Html,
        work: impl Fn(FileText) -> T + Send + Sync + 'static,
    ) -> BoxStream<'_, (String, Result<T>)> {
        let (total, work) = (files.len() as u64, Arc::new(work));
        let reads = files
            .into_iter()
            .zip(0..)
            .map(move |(TreeEntry { place, .. }, started)| {
                let (path, isolation, work) = (
                    place.to_string(),
                    self.inputs.isolation.clone(),
                    work.clone(),
                );
                self.progress.step(Task::ReadingFiles, started, total);
                let read = self.in_sandbox(move |sandbox| {
                    FileText::read(sandbox, &isolation, &place, html).map(&*work)
                });
                async move { (path, read.await) }
            });
        stream::iter(reads).buffered(workers).boxed()
    }
}

impl Operation {
    fn apply(self, file: &mut FileText, vocabulary: &Vocabulary) -> Output {
        let word_count = file.text.split_whitespace().count();
        match self {
            Self::ReadAll => Output::Text(file.excerpt(0)),
            Self::Index => Output::Counts {
                word_count,
                line_count: file.lines().count(),
                character_count: file.text.chars().count(),
            },
            Self::ExtractSkills => {
                let mut skills = skills(file, vocabulary);
                if skills.len() > MAX_SKILLS {
                    file.warnings.push(format!(
                        "Of {} skills, the {MAX_SKILLS} named most are shown.",
                        skills.len()
                    ));
                    skills.truncate(MAX_SKILLS);
                }
                Output::Skills { skills }
            }
            Self::Summarize => {
                let lines = file
                    .lines()
                    .map(str::trim)
                    .filter(|line| !line.is_empty())
                    .take(SUMMARY_LINES);
                let first_lines = lines
                    .map(|line| Untrusted::file(shorten(line, SUMMARY_LINE_CHARS)))
                    .collect();
                let top_skills = skills(file, vocabulary)
                    .into_iter()
                    .take(SUMMARY_SKILLS)
                    .collect();
                Output::Summary {
                    first_lines,
                    word_count,
                    top_skills,
                }
            }
        }
    }
}

/// The one that is named most often comes first; among equals, the one that is named earliest.
fn skills(file: &mut FileText, vocabulary: &Vocabulary) -> Vec<String> {
    if file.text.len() > MAX_SKILL_TEXT_BYTES {
        file.warnings.push(format!(
            "Skills are from the first {} kB of its text.",
            MAX_SKILL_TEXT_BYTES / 1000
        ));
    }
    let mut tally = BTreeMap::new();
    for mention in
        vocabulary.find(&file.text[..file.text.floor_char_boundary(MAX_SKILL_TEXT_BYTES)])
    {
        tally
            .entry(mention.skill)
            .or_insert((0, mention.span.start))
            .0 += 1;
    }
    let mut tally: Vec<_> = tally.into_iter().collect();
    tally.sort_by_key(|&(_, (times, first))| (Reverse(times), first));
    tally
        .into_iter()
        .map(|(skill, _)| vocabulary.skill(skill).name.clone())
        .collect()
}
