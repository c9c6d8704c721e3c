//! Looks a setting up in its sources: the environment first, then each `.env` file.

use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
};

use jobfit_base::{
    error::{Error, Result},
    text,
};

use super::dotenv;
use crate::system::disk;

/// A key or token. It never shows in debug output.
#[derive(Clone)]
pub(crate) struct Secret(String);

impl Secret {
    pub fn new(secret: &str) -> Self {
        Self(secret.to_owned())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }

    /// Removes the secret from text that a server sent back.
    pub fn redact(&self, text: &str) -> String {
        text.replace(&self.0, "[hidden]")
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[hidden]")
    }
}

struct Source {
    values: BTreeMap<String, String>,
    /// The folder that this source's relative paths start from.
    folder: PathBuf,
}

/// The sources in order of precedence. The first that sets a name wins.
pub(super) struct Sources(Vec<Source>);

impl Sources {
    pub fn new(values: BTreeMap<String, String>, folder: PathBuf) -> Self {
        Self(vec![Source { values, folder }])
    }

    /// Adds the `.env` in `folder`, if there is one, with the lowest precedence so far.
    pub fn push_dotenv(&mut self, folder: &Path) -> Result<()> {
        let path = folder.join(".env");
        if path.is_file() {
            tracing::debug!("reading settings from {}", path.display());
            self.0.push(Source {
                values: dotenv::parse(&disk::read_text(&path)?, &path)?,
                folder: folder.to_owned(),
            });
        }
        Ok(())
    }

    fn find(&self, name: &str) -> Option<(&str, &Path)> {
        self.0.iter().find_map(|source| {
            let value = source.values.get(name)?.trim();
            // An MCP client passes `${NAME}` on as it is when NAME is unset.
            let unexpanded = value.starts_with("${") && value.ends_with('}');
            (!value.is_empty() && !unexpanded).then_some((value, source.folder.as_path()))
        })
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.find(name).map(|(value, _)| value.to_owned())
    }

    pub fn text_or(&self, name: &str, default: &str) -> String {
        self.text(name).unwrap_or_else(|| default.to_owned())
    }

    pub fn secret(&self, name: &str) -> Option<Secret> {
        self.text(name).map(Secret)
    }

    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.find(name)
            .map(|(value, folder)| resolve_path(value, folder))
    }

    /// The value of a setting that must be one of `choices`, in any case. Another value is an error
    /// that lists the choices.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let Some(value) = self.text(name) else {
            return Ok(None);
        };
        let folded = text::fold(&value);
        if let Some((_, chosen)) = choices.iter().find(|(choice, _)| *choice == folded) {
            return Ok(Some(*chosen));
        }
        let names: Vec<_> = choices.iter().map(|(choice, _)| *choice).collect();
        let hint = format!("Set it to one of: {}.", names.join(", "));
        Err(Error::config(format!("{name} is `{value}`"), hint))
    }
}

/// `value` as a path that starts from `folder`, or from the user's home after `~/`.
pub(crate) fn resolve_path(value: &str, folder: &Path) -> PathBuf {
    let after_tilde = value.strip_prefix('~');
    let below_home = after_tilde.and_then(|rest| rest.strip_prefix(std::path::is_separator));
    match (below_home, dirs::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => folder.join(value),
    }
}
