//! Chooses files by name, ignoring case.

use globset::{GlobBuilder, GlobMatcher};
use jobfit_base::error::{Error, Result};

use crate::system::sandbox::{Depth, EntryKind, SandboxPath, TreeEntry};

/// A glob. Without a `/` it is for a name, and with one for the path below the folder.
pub(super) struct GlobFilter {
    glob: GlobMatcher,
    spans_folders: bool,
}

impl GlobFilter {
    pub fn new(pattern: Option<&str>) -> Result<Self> {
        let pattern = pattern.filter(|pattern| !pattern.is_empty()).unwrap_or("*");
        let pattern = pattern.replace(std::path::MAIN_SEPARATOR, "/");
        let pattern = pattern.trim_start_matches("./");
        let refused = |why: &dyn std::fmt::Display| {
            let hint = "Write a glob such as *.pdf, *.{pdf,docx} or 2026/**/*.txt.";
            let message = format!("the pattern `{pattern}` cannot be used: {why}");
            Error::invalid(message, hint)
        };
        if pattern.starts_with('/') || pattern.split('/').any(|part| part == "..") {
            return Err(refused(&"it has to stay below the folder"));
        }
        let glob = GlobBuilder::new(pattern)
            .case_insensitive(true)
            .literal_separator(true)
            .build()
            .map_err(|cause| refused(cause.kind()))?;
        Ok(Self {
            glob: glob.compile_matcher(),
            spans_folders: pattern.contains('/'),
        })
    }

    pub fn depth(&self, recursive: bool) -> Depth {
        if recursive || self.spans_folders {
            Depth::All
        } else {
            Depth::Top
        }
    }

    pub fn matches(&self, entry: &TreeEntry, folder: &SandboxPath) -> bool {
        let path = entry.place.below(folder);
        self.glob.is_match(if self.spans_folders {
            path.as_os_str()
        } else {
            path.file_name().unwrap_or_default()
        })
    }
}

/// Endings such as `pdf`, `.pdf` or `*.pdf`. An empty list lets every file through.
#[derive(Clone)]
pub(super) struct ExtensionFilter(Vec<String>);

impl ExtensionFilter {
    pub fn new(given: Option<Vec<String>>) -> Self {
        let ending = |given: &String| {
            let bare = given.trim().trim_start_matches(['*', '.']);
            (!bare.is_empty()).then(|| format!(".{}", bare.to_lowercase()))
        };
        Self(given.iter().flatten().filter_map(ending).collect())
    }

    pub fn matches(&self, entry: &TreeEntry) -> bool {
        self.0.is_empty() || {
            let path = entry.place.to_string().to_lowercase();
            self.0.iter().any(|ending| path.ends_with(ending))
        }
    }
}

/// Whether this is a file, and not one that a person never sees, such as `.DS_Store` or Word's
/// `~$cv.docx`.
pub(super) fn is_visible_file(entry: &TreeEntry, folder: &SandboxPath) -> bool {
    let hidden = |name: &[u8]| name.starts_with(b".") || name.starts_with(b"~$");
    let path = entry.place.below(folder);
    entry.kind == EntryKind::File && !path.iter().any(|name| hidden(name.as_encoded_bytes()))
}
