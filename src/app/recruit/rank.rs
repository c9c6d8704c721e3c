//! `rank_candidates`: reads, judges and orders everyone in a folder or on a pool's shortlist.

use std::{num::NonZeroUsize, path::PathBuf, sync::Arc};

use futures_util::{StreamExt, stream};
use jobfit_base::{
    error::{Error, Result},
    text::{fence::Untrusted, given},
};
use jobfit_engine::{embedding::KnownVectors, posting::Posting};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    DEFAULT_SHORTLIST, JobRequirement, JobRequirements, Ranking, UnreadableResume,
    applicant::in_parallel,
    folder::no_resume_in,
    outcomes::{Outcomes, in_order, without_identity},
    screening::JobScreening,
};
#[cfg(doc)]
use crate::app::App;
use crate::{app::Recruiter, config::JudgeSettings, services::judges::Screener, system::disk};

/// How many of the best a language model's summary is about.
const SUMMARISED: usize = 10;

/// The arguments of [`App::rank_candidates`]. Give the job in one way, and one of `resumes_dir` and `pool`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RankCandidates {
    /// The whole posting, title first, as text, Markdown or HTML.
    pub job_description: Option<String>,
    /// A file that holds the posting, or edited requirements as YAML or JSON.
    pub job_path: Option<String>,
    /// The result of extract_requirements, edited as you like.
    pub requirements: Option<JobRequirements>,
    /// A folder of resumes, which is searched with all its subfolders.
    pub resumes_dir: Option<String>,
    /// A pool that `jobfit ingest --pool` has stored.
    pub pool: Option<String>,
    /// Leave out names, contact details and file names.
    pub blind: Option<bool>,
    /// Keep only this many of the best.
    pub top: Option<NonZeroUsize>,
}

pub(crate) enum Applicants {
    /// `except` is the job's own file, which may lie among the resumes.
    Folder {
        path: PathBuf,
        except: Option<PathBuf>,
    },
    Pool {
        name: String,
        shortlist: NonZeroUsize,
    },
}

#[derive(Default)]
pub(crate) struct RankOptions {
    /// The language model that judges and summarises. No setting sends an applicant's resume to
    /// one.
    pub model: Option<String>,
    pub blind: bool,
    pub top: Option<NonZeroUsize>,
}

/// A ranking and its key. The key must not be shared with the readers of a blind ranking.
pub(crate) struct Ranked {
    pub ranking: Ranking,
    /// Each candidate's label, with the file that it stands for.
    pub key: Vec<(String, String)>,
}

impl Recruiter {
    pub async fn rank_candidates(&self, request: RankCandidates) -> Result<Ranking> {
        let job_path = request.job_path;
        let except =
            given(job_path.as_deref()).and_then(|path| self.inputs.supplied_path(path).ok());
        let folder = given(request.resumes_dir.as_deref());
        let applicants = match (folder, given(request.pool.as_deref())) {
            (Some(folder), None) => Applicants::Folder {
                path: self.inputs.supplied_path(folder)?,
                except,
            },
            (None, Some(name)) => Applicants::Pool {
                name: name.to_owned(),
                shortlist: DEFAULT_SHORTLIST,
            },
            _ => {
                let message = "the resumes must be given in exactly one way";
                return Err(Error::invalid(message, "Give `resumes_dir` or `pool`."));
            }
        };
        let posting = match request.requirements {
            Some(edited) => edited.into_posting()?,
            None => self.supplied_job(request.job_description, job_path).await?,
        };
        let options = RankOptions {
            model: None,
            blind: request.blind.unwrap_or(false),
            top: request.top,
        };
        Ok(self.rank(posting, applicants, options).await?.ranking)
    }

    pub(crate) async fn rank(
        &self,
        posting: Posting,
        applicants: Applicants,
        options: RankOptions,
    ) -> Result<Ranked> {
        let judge = options.model.map_or(JudgeSettings::Local, |model| {
            self.inputs.settings.judge_with(&model)
        });
        let (screener, pipeline) = (Screener::new(judge)?, self.pipeline()?);
        let job = pipeline.job(posting).await?;
        let screening = Arc::new(JobScreening {
            job,
            pipeline,
            screener,
            blind: options.blind,
        });
        let outcomes = match applicants {
            Applicants::Folder { path, except } => {
                self.assess_folder(&screening, path, except).await?
            }
            Applicants::Pool { name, shortlist } => {
                self.assess_pool(&screening, &name, shortlist.get()).await?
            }
        };

        let (posting, judged) = (&screening.job.posting, outcomes.assessed.len());
        let mut candidates = in_order(outcomes.assessed, options.blind);
        candidates.truncate(options.top.map_or(judged, NonZeroUsize::get));
        let mut key = Vec::new();
        for candidate in &mut candidates {
            key.push((candidate.label.clone(), candidate.source.clone()));
            if options.blind {
                candidate.source.clone_from(&candidate.label);
            }
        }
        let mut unreadable = Vec::new();
        for ((source, error), number) in outcomes.set_aside.into_iter().zip(1..) {
            let label = format!("Unread file {number}");
            key.push((label.clone(), source.clone()));
            unreadable.push(if options.blind {
                without_identity(&source, &error, label)
            } else {
                let error = error.to_string();
                UnreadableResume { source, error }
            });
        }
        let requirements = posting.requirements.iter().map(JobRequirement::as_written);
        let mut ranking = Ranking {
            notice: Ranking::NOTICE,
            title: posting.title.clone(),
            date: self.inputs.settings.today().to_string(),
            judge: screening.screener.name(),
            blind: options.blind,
            total: judged + outcomes.passed_over,
            judged,
            summary: None,
            requirements: requirements.collect(),
            candidates,
            unreadable,
            warnings: [posting.warnings.clone(), outcomes.warnings].concat(),
        };
        if judged > 0 {
            let findings = findings(&ranking);
            match screening.screener.summarise(posting, &findings).await {
                Ok(summary) => ranking.summary = summary,
                Err(error) => ranking
                    .warnings
                    .push(format!("There is no written summary: {error}")),
            }
        }
        Ok(Ranked { ranking, key })
    }

    async fn assess_folder(
        &self,
        screening: &Arc<JobScreening>,
        folder: PathBuf,
        except: Option<PathBuf>,
    ) -> Result<Outcomes> {
        let recruiter = self.clone();
        let files = disk::blocking(move || {
            let mut files = recruiter.files_in(&folder)?;
            let except = except.and_then(|path| path.canonicalize().ok());
            files.retain(|file| except.is_none() || file.canonicalize().ok() != except);
            if files.is_empty() {
                return Err(no_resume_in(&folder));
            }
            Ok(files)
        })
        .await?;
        let total = files.len();
        let (recruiter, screening) = (self.clone(), screening.clone());
        let work = stream::iter(files).map(move |path| {
            let (recruiter, screening) = (recruiter.clone(), screening.clone());
            async move {
                let source = path.to_string_lossy().into_owned();
                let read = disk::blocking(move || {
                    let file = recruiter.open_resume(&path)?;
                    recruiter.inputs.isolation.read(&file.bytes)
                });
                let known = KnownVectors::default();
                let assessed = match read.await {
                    Ok(document) => screening.assess(&source, document, &known).await,
                    Err(error) => Err(error),
                };
                Ok((source, assessed))
            }
        });
        self.gather(in_parallel(work).boxed(), total).await
    }
}

/// What a language model writes its summary from. No word of any resume is in it.
fn findings(ranking: &Ranking) -> String {
    let judged = ranking.judged;
    let heading = format!("{judged} resumes were judged against these requirements:");
    let mut lines = vec![heading];
    for (requirement, number) in ranking.requirements.iter().zip(1..) {
        let need = serde_json::json!(requirement.need);
        let text = Untrusted::posting(&requirement.text);
        lines.push(format!("{number}. ({need}) {text}"));
    }
    lines.push(
        "\nThe best, with their answer to each requirement in turn (unknown: no resume can show \
         it):"
            .to_owned(),
    );
    for candidate in ranking.candidates.iter().take(SUMMARISED) {
        let (rank, bucket, score) = (candidate.rank, candidate.bucket, candidate.score);
        let mut answers = Vec::new();
        for (row, number) in candidate.requirements.iter().zip(1..) {
            answers.push(format!("{number} {}", row.status));
        }
        let domain = candidate.domain_match.category;
        let scope = candidate.scope_match.category;
        lines.push(format!(
            "#{rank}: {bucket}, {score}/100; line of work {domain}, level {scope}; {}",
            answers.join(", ")
        ));
    }
    lines.join("\n")
}
