//! `jobfit init`: example configuration, and an entry in the project's `.mcp.json`.

use std::path::{Path, PathBuf};

use jobfit_base::{
    error::{Error, Result},
    labels::labelled_enum,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{config::Settings, store::tracking::schema, system::disk};

const EXAMPLES: [(&str, &str); 3] = [
    ("tracking_schema.yaml", schema::BUILT_IN),
    (
        "candidate_profile.yaml",
        include_str!("../../../candidate_profile.example.yaml"),
    ),
    (".env.example", include_str!("../../../.env.example")),
];

labelled_enum! {
    pub(crate) enum InitOutcome {
        Written = "written",
        Kept = "kept",
        Trusted = "trusted",
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct InitStep {
    pub outcome: InitOutcome,
    pub path: PathBuf,
}

impl InitStep {
    fn new(outcome: InitOutcome, path: &Path) -> Self {
        let path = path.to_owned();
        Self { outcome, path }
    }
}

/// Sets up the project folder. Nothing that exists is overwritten, so it is safe to repeat.
pub(crate) fn init(settings: &Settings) -> Result<Vec<InitStep>> {
    let (project, home) = (&settings.project, &settings.home);
    // This comes first, so that nothing is written if `.mcp.json` cannot be merged.
    let mut steps = vec![register(&project.join(".mcp.json"))?];
    for (name, contents) in EXAMPLES {
        // A fresh example in the project would hide the user's own file in the data folder.
        let places = [project.join(name), home.join(name)];
        steps.push(match places.iter().find(|path| path.exists()) {
            Some(path) => InitStep::new(InitOutcome::Kept, path),
            None => write(&project.join(name), contents)?,
        });
    }
    settings.trusted_projects.add(project)?;
    steps.push(InitStep::new(InitOutcome::Trusted, project));
    Ok(steps)
}

fn write(path: &Path, contents: &str) -> Result<InitStep> {
    disk::write_atomically(path, contents)?;
    Ok(InitStep::new(InitOutcome::Written, path))
}

fn register(path: &Path) -> Result<InitStep> {
    let unusable = |why: String| {
        let hint = "Correct the file and run `jobfit init` again; nothing was changed.";
        Error::config(format!("{}: {why}", path.display()), hint)
    };
    let text = path.exists().then(|| disk::read_text(path));
    let text = text.transpose()?.unwrap_or_default();
    let mut config: Value = if text.trim().is_empty() {
        json!({})
    } else {
        serde_json::from_str(&text).map_err(|cause| unusable(cause.to_string()))?
    };
    let servers = config
        .as_object_mut()
        .map(|config| config.entry("mcpServers").or_insert(json!({})))
        .and_then(Value::as_object_mut)
        .ok_or_else(|| unusable("`mcpServers` must be an object inside an object".to_owned()))?;
    if servers.contains_key("jobfit") {
        return Ok(InitStep::new(InitOutcome::Kept, path));
    }
    let server = json!({ "command": command(), "args": ["serve"] });
    servers.insert("jobfit".to_owned(), server);
    write(path, &format!("{config:#}\n"))
}

/// The command for `.mcp.json`. That file is often shared, so it is plain `jobfit` if that name
/// runs this very program, and otherwise the program's full path.
fn command() -> String {
    let name = format!("jobfit{}", std::env::consts::EXE_SUFFIX);
    let on_path = std::env::var_os("PATH").and_then(|path| {
        std::env::split_paths(&path).find_map(|folder| folder.join(&name).canonicalize().ok())
    });
    match std::env::current_exe().and_then(|program| program.canonicalize()) {
        Ok(program) if Some(&program) != on_path.as_ref() => program.to_string_lossy().into_owned(),
        _ => "jobfit".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_example_profile_checks_nothing() {
        let example = include_str!("../../../candidate_profile.example.yaml");
        let profile = jobfit_engine::fit::Profile::parse(example, "example").unwrap();
        assert_eq!(profile, jobfit_engine::fit::Profile::default());
    }
}
