//! Which files count as documents.

use std::path::{Path, PathBuf};

use jobfit_base::error::{Error, Result};

use super::Inputs;
use crate::system::disk;

/// The only files that a model may name, and those that a folder of postings is searched for.
pub(in crate::app) const DOCUMENT_EXTENSIONS: [&str; 11] = [
    "pdf", "docx", "doc", "odt", "rtf", "txt", "text", "md", "markdown", "html", "htm",
];

impl Inputs {
    /// A path that a model supplied, which must name a document.
    pub(in crate::app) fn document_path(&self, path: &str) -> Result<String> {
        let path = self.supplied_path(path.trim())?;
        let unreadable = |cause| Error::file("read", &path, &cause);
        let target = path.canonicalize().map_err(unreadable)?;
        if !(target.is_file() && (is_document(&target) || is_json(&target))) {
            let endings = DOCUMENT_EXTENSIONS.join(", ");
            let message = format!("{} is not a document", path.display());
            let hint = format!("Name a file that ends in {endings} or json.");
            return Err(Error::invalid(message, hint));
        }
        Ok(path.to_string_lossy().into_owned())
    }
}

/// If `source` is a folder, the documents in it and below it, sorted. Otherwise `source` itself.
pub(crate) fn postings_in(source: &str) -> Result<Vec<String>> {
    if !Path::new(source).is_dir() {
        return Ok(vec![source.to_owned()]);
    }
    let (mut files, mut folders) = (Vec::new(), vec![PathBuf::from(source)]);
    while let Some(folder) = folders.pop() {
        let unreadable = |cause| Error::file("read", &folder, &cause);
        for entry in folder.read_dir().map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let path = entry.path();
            let name = entry.file_name().to_string_lossy().into_owned();
            // Hidden files, and Word's lock files.
            if name.starts_with('.') || name.starts_with("~$") || is_saved_page(&path) {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if is_document(&path) && path.metadata().ok().is_none_or(|found| found.is_file())
            {
                // Opening a pipe would wait for ever.
                files.push(path.to_string_lossy().into_owned());
            }
        }
    }
    if files.is_empty() {
        let hint = format!("Postings end in {}.", DOCUMENT_EXTENSIONS.join(", "));
        return Err(Error::not_found(format!("{source} holds no posting"), hint));
    }
    files.sort();
    Ok(files)
}

pub(in crate::app) fn is_document(path: &Path) -> bool {
    DOCUMENT_EXTENSIONS.contains(&disk::extension(path).as_str())
}

/// A model may name a JSON file, but the reader accepts only a JSON Resume, so other JSON files
/// stay private.
pub(in crate::app) fn is_json(path: &Path) -> bool {
    disk::extension(path) == "json"
}

/// Browsers put a saved page's pictures and scripts in NAME_files, beside NAME.html.
pub(in crate::app) fn is_saved_page(folder: &Path) -> bool {
    let page = folder.to_str().and_then(|path| path.strip_suffix("_files"));
    let exists = |page, extension| Path::new(&format!("{page}.{extension}")).exists();
    page.is_some_and(|page| exists(page, "html") || exists(page, "htm"))
}
