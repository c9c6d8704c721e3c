//! What a front end with a screen shows before anything is tracked.

use jobfit_base::error::Result;
use jobfit_engine::{fit::Verdict, resume::Resume};

use super::{App, Tracking};

pub(crate) struct Preview {
    /// As it was read.
    pub posting: String,
    pub verdict: Verdict,
    /// The application that tracking it would update.
    pub tracked_as: Option<String>,
    /// Of applications that look like it.
    pub warnings: Vec<String>,
}

impl App {
    /// Judges a posting, given as its text or its address, and looks for it in the tracker.
    pub(crate) async fn preview_job(&self, text_or_url: String) -> Result<Preview> {
        let evaluator = self
            .evaluator(self.resumes_to_judge(None).await?, None)
            .await?;
        let posting = self.posting_from(Some(text_or_url), None).await?;
        let (verdict, _) = evaluator.evaluate(posting.clone(), &[]).await?;
        let mut preview = Preview {
            posting: posting.text.clone(),
            tracked_as: None,
            warnings: Vec::new(),
            verdict,
        };
        if posting.company.is_some() && posting.title.is_some() {
            // The verdict is worth showing even if the tracker cannot be reached.
            match self
                .track_judged(
                    &posting,
                    &preview.verdict,
                    Tracking {
                        dry_run: true,
                        ..Tracking::default()
                    },
                )
                .await
            {
                Ok(found) => {
                    (preview.tracked_as, preview.warnings) = (found.job_id, found.warnings)
                }
                Err(error) => preview.warnings.push(error.to_string()),
            }
        }
        Ok(preview)
    }

    /// What was read from a stored resume, with its id. Default: the one ingested last.
    pub(crate) async fn resume_as_read(&self, id: Option<&str>) -> Result<(String, Resume)> {
        let indexed = self.stored_resume(id).await?.indexed;
        Ok((indexed.id, indexed.resume))
    }

    /// The statuses that an application can be given, in the schema's order.
    pub(crate) fn statuses(&self) -> Result<Vec<String>> {
        Ok(self.tracking_schema()?.statuses)
    }
}
