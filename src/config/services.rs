//! Settings for Notion and Google Drive. A missing key is reported by the call that needs it.

use std::{io::Write, path::PathBuf};

use jobfit_base::{
    error::{Error, Result},
    labels::labelled_enum,
};

use super::{Secret, Settings, sources::Sources};
use crate::system::disk;

labelled_enum! {
    /// A back end for applications.
    pub(crate) enum TrackerBackEnd {
        Sqlite = "sqlite",
        Notion = "notion",
    }
}

impl TrackerBackEnd {
    pub(crate) const ALL: &[Self] = &[Self::Sqlite, Self::Notion];
}

#[derive(Clone, Debug)]
pub(crate) struct NotionSettings {
    pub api_key: Option<Secret>,
    /// The database's id, or its URL as pasted from Notion.
    pub database: Option<String>,
    /// The API's scheme and host, without `/v1`.
    pub base_url: String,
}

#[derive(Clone, Debug)]
pub(crate) struct DriveSettings {
    pub access_token: Option<Secret>,
    pub api_key: Option<Secret>,
    /// The API's scheme and host, without `/drive/v3`.
    pub api_url: String,
    /// The scheme and host that export link-shared Docs.
    pub docs_url: String,
    /// The scheme and host that serve link-shared uploads.
    pub files_url: String,
}

pub(super) fn tracking_store(sources: &Sources) -> Result<TrackerBackEnd> {
    let stores = Vec::from_iter(TrackerBackEnd::ALL.iter().map(|&it| (it.label(), it)));
    let chosen = sources.choice("JOBFIT_TRACKING_STORE", &stores)?;
    let database = sources.text("NOTION_DATABASE_ID");
    let implied = database.map_or(TrackerBackEnd::Sqlite, |_| TrackerBackEnd::Notion);
    Ok(chosen.unwrap_or(implied))
}

pub(super) fn notion(sources: &Sources) -> NotionSettings {
    NotionSettings {
        api_key: sources.secret("NOTION_API_KEY"),
        database: sources.text("NOTION_DATABASE_ID"),
        base_url: base_url(sources, "NOTION_BASE_URL", "/v1")
            .unwrap_or_else(|| "https://api.notion.com".to_owned()),
    }
}

pub(super) fn drive(sources: &Sources) -> DriveSettings {
    let api = base_url(sources, "GOOGLE_DRIVE_BASE_URL", "/drive/v3");
    // Setting either URL overrides both, so that a test never sends a request to Google.
    let web = base_url(sources, "GOOGLE_DOCS_BASE_URL", "").or(api.clone());
    let web_or = |default: &str| web.as_deref().unwrap_or(default).to_owned();
    DriveSettings {
        access_token: sources.secret("GOOGLE_ACCESS_TOKEN"),
        api_key: sources.secret("GOOGLE_API_KEY"),
        api_url: api.unwrap_or_else(|| web_or("https://www.googleapis.com")),
        docs_url: web_or("https://docs.google.com"),
        files_url: web_or("https://drive.google.com"),
    }
}

/// The URL in the setting `name`, without a trailing `version` path such as `/v1`, which people
/// often paste along.
pub(super) fn base_url(sources: &Sources, name: &str, version: &str) -> Option<String> {
    let url = sources.text(name)?;
    let url = url.trim_end_matches('/');
    Some(url.strip_suffix(version).unwrap_or(url).to_owned())
}

impl Settings {
    /// Adds `NOTION_DATABASE_ID` to the project's `.env`, or to the data folder's if only that one
    /// exists.
    pub(crate) fn save_notion_database(&self, id: &str) -> Result<PathBuf> {
        let [in_project, in_home] = [&self.project, &self.home].map(|folder| folder.join(".env"));
        let only_in_home = in_home.is_file() && !in_project.is_file();
        let path = if only_in_home { in_home } else { in_project };
        let mut file = disk::open_private(&path)?;
        let before = std::fs::read(&path).map_err(|cause| Error::file("read", &path, &cause))?;
        if before.contains(&0) {
            let message = format!("{} is not UTF-8", path.display());
            return Err(Error::config(message, "Add the line by hand."));
        }
        let ends_a_line = before.last().is_none_or(|&byte| byte == b'\n');
        let gap = if ends_a_line { "" } else { "\n" };
        writeln!(file, "{gap}NOTION_DATABASE_ID={id}")
            .map_err(|cause| Error::file("write", &path, &cause))?;
        Ok(path)
    }
}

#[cfg(test)]
impl Settings {
    /// Settings from `values` alone, with `home` as the data and project folder.
    pub(crate) fn in_folder(home: &std::path::Path, values: &[(&str, &str)]) -> Self {
        let values = [values, &[("JOBFIT_HOME", ".")]].concat();
        Self::resolve(super::owned(&values), home.into()).unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(values: &[(&str, &str)]) -> Settings {
        Settings::in_folder(tempfile::tempdir().unwrap().path(), values)
    }

    #[test]
    fn a_database_id_selects_notion_unless_told_otherwise() {
        let (id, key) = (("NOTION_DATABASE_ID", "x"), ("NOTION_API_KEY", "k"));
        assert_eq!(settings(&[key]).tracking_store, TrackerBackEnd::Sqlite);
        assert_eq!(settings(&[id]).tracking_store, TrackerBackEnd::Notion);
        let told = settings(&[id, ("JOBFIT_TRACKING_STORE", "SQLite")]);
        assert_eq!(told.tracking_store, TrackerBackEnd::Sqlite);
    }

    #[test]
    fn one_stand_in_replaces_every_google_host() {
        for (name, url) in [
            ("GOOGLE_DRIVE_BASE_URL", "http://a/drive/v3/"),
            ("GOOGLE_DOCS_BASE_URL", "http://a"),
        ] {
            let drive = settings(&[(name, url)]).drive;
            let urls = [drive.api_url, drive.docs_url, drive.files_url];
            assert_eq!(urls, ["http://a"; 3]);
        }
    }
}
