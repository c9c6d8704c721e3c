//! The default judge: rules and small trained models, offline and the same each time.

use async_trait::async_trait;
use jobfit_base::error::Result;

use super::{Case, Judge, Opinion};

pub(crate) struct LocalJudge;

#[async_trait]
impl Judge for LocalJudge {
    fn name(&self) -> String {
        "local".to_owned()
    }

    fn check(&self) -> Result<String> {
        Ok("local; nothing leaves this machine".to_owned())
    }

    async fn judge(&self, case: &Case<'_>) -> Result<Opinion> {
        Ok(Opinion::local(case.posting, case.standing))
    }
}
