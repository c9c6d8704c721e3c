//! `read_file`.

use jobfit_base::{error::Result, text::fence};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Files,
    file_text::{Excerpt, FileText, HtmlAs},
};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ReadFile {
    /// A file under the root.
    path: String,
    /// How many characters to skip: the next_offset of the last call.
    #[serde(default)]
    offset: usize,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct FileContent {
    notice: &'static str,
    path: String,
    #[serde(flatten)]
    excerpt: Excerpt,
    warnings: Vec<String>,
}

impl Files {
    pub(crate) async fn read_file(&self, request: ReadFile) -> Result<FileContent> {
        let isolation = self.inputs.isolation.clone();
        self.in_sandbox(move |sandbox| {
            let place = sandbox.locate(&request.path)?;
            let file = FileText::read(sandbox, &isolation, &place, HtmlAs::Source)?;
            let excerpt = file.excerpt(request.offset);
            Ok(FileContent {
                notice: fence::FILE_NOTICE,
                path: place.to_string(),
                excerpt,
                warnings: file.warnings,
            })
        })
        .await
    }
}
