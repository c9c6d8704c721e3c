//! The questions about a profile that need the model. Nothing is loaded until one is asked.

use std::{borrow::Cow, sync::Arc};

use jiff::civil::Date;
use jobfit_base::{
    error::{Error, Result},
    text::collapse_spaces,
};
use jobfit_engine::{
    embedding::{KnownVectors, Vector},
    fit::{Candidate, Verdict},
    posting::{Posting, Seniority},
    resume::neutral::Name,
    skills::Vocabulary,
};
use serde::Serialize;
use tokio::sync::OnceCell;

use super::{ProfileContent, WorkHistory, history::Bullet};
use crate::{
    config::{JudgeSettings, ModelSettings},
    services::{
        judges::Screener,
        models::{Embedder, MiniLm},
        pipeline::{Pipeline, Seeker},
    },
    system::{disk, progress::Progress},
};

const MAX_QUERY_CHARS: usize = 1_000;
const MAX_POSTING_CHARS: usize = 30_000;
/// With the size of the posting, this bounds the work that one stranger's call can cause.
const MAX_REQUIREMENTS: usize = 150;

#[derive(Serialize)]
pub(crate) struct ScoredBullet {
    #[serde(flatten)]
    bullet: Bullet,
    /// The cosine between the bullet and the query.
    score: f64,
}

pub(crate) struct ProfileMatcher {
    content: Arc<ProfileContent>,
    history: Arc<WorkHistory>,
    /// It has no cache, because strangers could fill one.
    embedder: Arc<dyn Embedder>,
    bullet_vectors: OnceCell<Vec<Vector>>,
    /// Prepared again each day, since years count up to today.
    candidate: tokio::sync::Mutex<Option<Arc<Candidate>>>,
}

impl ProfileMatcher {
    pub fn new(
        content: Arc<ProfileContent>,
        history: Arc<WorkHistory>,
        model: ModelSettings,
    ) -> Self {
        Self {
            content,
            history,
            embedder: Arc::new(MiniLm::new(model)),
            bullet_vectors: OnceCell::new(),
            candidate: None.into(),
        }
    }

    /// The `limit` bullets that are nearest in meaning, best first.
    pub async fn search(&self, query: &str, limit: usize) -> Result<Vec<ScoredBullet>> {
        if !(1..=MAX_QUERY_CHARS).contains(&query.trim().chars().count()) {
            let hint = format!("Give 1 to {MAX_QUERY_CHARS} characters.");
            return Err(Error::invalid("the query is empty or too long", hint));
        }
        let bullets = &self.history.bullets;
        let texts: Vec<_> = bullets.iter().map(|bullet| bullet.text.as_str()).collect();
        let embed_all = || self.embed(&texts);
        let vectors = self.bullet_vectors.get_or_try_init(embed_all).await?;
        let wanted = self.embed(&[query]).await?.remove(0);
        let cosines = vectors.iter().map(|vector| vector.cosine(&wanted));
        let mut scored: Vec<_> = cosines.zip(bullets).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let best = scored.into_iter().take(limit);
        Ok(best
            .map(|(score, bullet)| ScoredBullet {
                bullet: bullet.clone(),
                score: (f64::from(score) * 1e4).round() / 1e4,
            })
            .collect())
    }

    /// The verdict that an employer would get: by the local judge, and without the owner's
    /// preferences or vocabulary.
    pub async fn assess(&self, title: String, description: String, today: Date) -> Result<Verdict> {
        let too_long = || {
            let hint = format!(
                "Give at most {MAX_POSTING_CHARS} characters, with up to {MAX_REQUIREMENTS} \
                 requirements."
            );
            Error::invalid("the job description is too long", hint)
        };
        if title.chars().chain(description.chars()).count() > MAX_POSTING_CHARS {
            return Err(too_long());
        }
        let posting = disk::blocking(move || {
            let title = collapse_spaces(&title);
            let mut posting = Posting::parse(&format!("{title}\n\n{description}"))?;
            if posting.requirements.len() > MAX_REQUIREMENTS {
                return Err(too_long());
            }
            if !title.is_empty() {
                posting.seniority = Seniority::of_title(&title).or(posting.seniority);
                posting.title = Some(title);
            }
            Ok(posting)
        });
        let pipeline = Pipeline {
            embedder: self.embedder.clone(),
            vocabulary: Arc::new(Cow::Borrowed(Vocabulary::builtin())),
            today,
            progress: Progress::default(),
        };
        let job = pipeline.job(posting.await?).await?;
        let candidate = self.candidate(&pipeline).await?;
        let screener = Screener::new(JudgeSettings::Local)?;
        let name = Name::default();
        let judge = screener.for_applicant(&name);
        let decision = pipeline
            .decide(&job, &candidate, &judge, &Seeker::default())
            .await?;
        Ok(decision.verdict)
    }

    async fn candidate(&self, pipeline: &Pipeline) -> Result<Arc<Candidate>> {
        let mut prepared = self.candidate.lock().await;
        if let Some(candidate) = &*prepared
            && candidate.today == pipeline.today
        {
            return Ok(candidate.clone());
        }
        let content = self.content.clone();
        let resume = disk::blocking(move || content.resume()).await?;
        let (candidate, _) = pipeline
            .candidate(resume, &KnownVectors::default(), str::to_owned)
            .await?;
        Ok(prepared.insert(Arc::new(candidate)).clone())
    }

    async fn embed(&self, texts: &[&str]) -> Result<Vec<Vector>> {
        self.embedder.embed(texts, &Progress::default()).await
    }
}
