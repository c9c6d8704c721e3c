//! The public API: one method for each MCP tool, which forwards to its use case.
//!
//! A program may pass on what an MCP tool gave it, so the arguments that can hold fenced text are
//! restored here, as the MCP server does for its own.

use jobfit_base::{error::Result, text::fence};
use jobfit_engine::fit::{Correction, Verdict};

use super::*;

impl App {
    /// Reads, chunks, embeds and stores a resume. A relative path starts from the project folder.
    pub async fn ingest_resume(&self, request: IngestResume) -> Result<Ingested> {
        self.resumes().ingest_resume(request).await
    }

    /// Lists the stored resumes.
    pub async fn list_resumes(&self) -> Result<StoredResumes> {
        self.resumes().list_resumes().await
    }

    /// Removes a stored resume with all its chunks.
    pub async fn delete_resume(&self, request: DeleteResume) -> Result<DeletedResume> {
        self.resumes().delete_resume(request).await
    }

    /// Splits a posting into its requirements and retrieves evidence for each.
    pub async fn match_job(&self, request: MatchJob) -> Result<JobMatch> {
        Ok(self.resumes().match_job(request).await?.fenced())
    }

    /// Searches one stored resume.
    pub async fn search_resume(&self, request: SearchResume) -> Result<SearchResults> {
        self.resumes().search_resume(request).await
    }

    /// Judges whether a posting fits a stored resume.
    pub async fn evaluate_fit(&self, mut request: EvaluateFit) -> Result<Verdict> {
        restore_corrections(&mut request.corrections);
        self.verdicts().evaluate_fit(request).await
    }

    /// Ranks postings for a stored resume. One that cannot be read does not stop the rest.
    pub async fn triage_jobs(&self, request: TriageJobs) -> Result<Triage> {
        self.verdicts().triage_jobs(request).await
    }

    /// Finds the row with this link, or with this company and role, or makes one. Rows that only
    /// look alike are named in the warnings.
    pub async fn find_or_create_application(
        &self,
        request: FindOrCreateApplication,
    ) -> Result<FoundApplication> {
        self.tracker().find_or_create_application(request).await
    }

    /// Adds a note or a contact, corrects fields, removes a wrong event, archives or restores.
    /// Repeating it adds nothing.
    pub async fn edit_application(&self, request: EditApplication) -> Result<EditedApplication> {
        self.tracker().edit_application(request).await
    }

    /// Lists the tracked applications that pass every filter.
    pub async fn list_applications(&self, request: ListApplications) -> Result<ApplicationPage> {
        self.tracker().list_applications(request).await
    }

    /// Writes a verdict into the derived fields of an existing row, and keeps it with the
    /// application.
    pub async fn push_to_tracker(&self, mut request: PushToTracker) -> Result<Pushed> {
        request.verdict = fence::restore("verdict", &request.verdict)?;
        self.tracker().push_to_tracker(request).await
    }

    /// One application with its posting, verdict, notes, contacts and dated history.
    pub async fn get_application(&self, request: GetApplication) -> Result<ApplicationDetail> {
        self.tracker().get_application(request).await
    }

    /// Keeps a change of status as a dated event. The row takes it, unless a later status is on
    /// record.
    pub async fn update_status(&self, request: UpdateStatus) -> Result<StatusUpdated> {
        self.tracker().update_status(request).await
    }

    /// Judges a posting and tracks it, keeping its text, the verdict and the resume's id. It never
    /// changes a status.
    pub async fn track_job(&self, mut request: TrackJob) -> Result<TrackedJob> {
        restore_corrections(&mut request.corrections);
        self.verdicts().track_job(&self.tracker(), request).await
    }

    /// Adds the applications in a table that are not tracked yet, or writes all applications to a
    /// new file.
    pub async fn transfer_applications(
        &self,
        request: TransferApplications,
    ) -> Result<Transferred> {
        self.transfers().transfer_applications(request).await
    }

    /// How often the saved postings ask for a skill, with what pay and beside which others. Needs
    /// no resume or model.
    pub async fn skill_demand(&self, request: GetSkillDemand) -> Result<SkillDemand> {
        self.review().skill_demand(request).await
    }

    /// Says what needs the person today, how far their applications got and which skills they lack.
    /// Writes nothing.
    pub async fn review_search(&self, request: ReviewSearch) -> Result<SearchReview> {
        self.review().review_search(request).await
    }

    /// Judges the saved postings against today's resume and profile, and keeps the verdicts that
    /// differ. It never changes a status.
    pub async fn rescore_applications(&self, request: RescoreApplications) -> Result<Rescored> {
        self.review().rescore_applications(request).await
    }

    /// Judges every opening on the given or saved boards, and says which are new and which have
    /// closed. A board that fails is named in the result and does not stop the rest.
    pub async fn scan_boards(&self, request: ScanBoards) -> Result<Scan> {
        self.scanner().scan_boards(request).await
    }

    /// Reads what a posting asks for. The result can be edited and given to
    /// [`App::rank_candidates`].
    pub async fn extract_requirements(
        &self,
        request: ExtractRequirements,
    ) -> Result<JobRequirements> {
        self.recruiter().extract_requirements(request).await
    }

    /// Ranks a folder or a pool of resumes for one job, with the local judge. It writes nothing.
    pub async fn rank_candidates(&self, mut request: RankCandidates) -> Result<Ranking> {
        request.requirements = fence::restore("requirements", &request.requirements)?;
        self.recruiter().rank_candidates(request).await
    }
}

fn restore_corrections(corrections: &mut Option<Vec<Correction>>) {
    for correction in corrections.iter_mut().flatten() {
        correction.requirement = fence::unwrap(&correction.requirement);
    }
}
