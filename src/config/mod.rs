//! Settings, from flags, the environment and `.env` files.

pub(crate) mod dotenv;
mod publish;
mod services;
mod sources;
mod trust;
mod vector_store;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use jiff::civil::Date;
use jobfit_base::error::{Error, Result};

pub(crate) use self::{
    publish::{MailgunSettings, PublishSettings},
    services::{DriveSettings, NotionSettings, TrackerBackEnd},
    sources::{Secret, resolve_path},
    vector_store::{QdrantSettings, VectorBackEnd},
};
use self::{sources::Sources, trust::TrustList};

/// Everything that can be configured. `docs/settings.md` lists the names; none is required.
#[derive(Clone, Debug)]
pub struct Settings {
    pub(crate) home: PathBuf,
    pub(crate) project: PathBuf,
    pub(crate) trusted_projects: TrustList,
    /// The project's `.env`, if it has one that is ignored because the folder is not trusted.
    pub(crate) ignored_dotenv: Option<PathBuf>,
    pub(crate) model: ModelSettings,
    pub(crate) judge: JudgeSettings,
    pub(crate) vector_store: VectorBackEnd,
    pub(crate) tracking_store: TrackerBackEnd,
    pub(crate) notion: NotionSettings,
    pub(crate) drive: DriveSettings,
    pub(crate) publish: PublishSettings,
    /// Replaces the scheme and host of every job board's API, for tests.
    pub(crate) boards_base_url: Option<String>,
    /// Used when a model is named on the command line and `JOBFIT_JUDGE` is not `openai`.
    anthropic: LlmSettings,
    pub(crate) clock: Clock,
    tracking_schema: Option<PathBuf>,
    candidate_profile: Option<PathBuf>,
    skills: Option<PathBuf>,
}

/// The local date, unless `JOBFIT_TODAY` pins one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock(Option<Date>);

impl Clock {
    pub fn today(self) -> Date {
        self.0.unwrap_or_else(|| jiff::ZonedDateTime::now().date())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ModelSettings {
    pub folder: PathBuf,
    pub hub: String,
    /// `None` means ONNX Runtime if it is found, and the built-in engine otherwise.
    pub engine: Option<EngineChoice>,
    pub onnx_runtime: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EngineChoice {
    Ort,
    Rten,
}

#[derive(Clone, Debug)]
pub(crate) enum JudgeSettings {
    Local,
    Anthropic(LlmSettings),
    OpenAi(LlmSettings),
}

#[derive(Clone, Debug)]
pub(crate) struct LlmSettings {
    pub model: Option<String>,
    pub base_url: Option<String>,
    pub api_key: Option<Secret>,
}

impl Settings {
    /// Reads the process's environment and the `.env` files.
    pub fn load() -> Result<Self> {
        Self::load_with(std::iter::empty::<(String, String)>())
    }

    /// Like [`Settings::load`], with `overrides` such as `("JOBFIT_HOME", "data")` beating the
    /// environment.
    pub fn load_with<N: Into<String>, V: Into<String>>(
        overrides: impl IntoIterator<Item = (N, V)>,
    ) -> Result<Self> {
        let mut values: BTreeMap<String, String> = std::env::vars_os()
            .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
            .collect();
        for (name, value) in overrides {
            values.insert(name.into(), value.into());
        }
        let working_dir =
            std::env::current_dir().map_err(|cause| Error::file("open", Path::new("."), &cause))?;
        Self::resolve(values, working_dir)
    }

    /// Settings from `values` and the `.env` files alone.
    pub(crate) fn resolve(values: BTreeMap<String, String>, working_dir: PathBuf) -> Result<Self> {
        let mut sources = Sources::new(values, working_dir.clone());
        let project = sources.path("CLAUDE_PROJECT_DIR").unwrap_or(working_dir);
        // The list is found before the project's `.env` is read, so that an untrusted project
        // cannot set `JOBFIT_HOME` to a list that trusts it.
        let trusted_projects = TrustList {
            home: home(&sources)?,
        };
        let project_dotenv = project.join(".env");
        let ignored = project_dotenv.is_file()
            && project != trusted_projects.home
            && !trusted_projects.contains(&project);
        if !ignored {
            sources.push_dotenv(&project)?;
        }
        let home = home(&sources)?;
        tracing::debug!("the data folder is {}", home.display());
        sources.push_dotenv(&home)?;
        Ok(Self {
            model: model(&sources, &home)?,
            judge: judge(&sources)?,
            anthropic: llm(&sources, "ANTHROPIC"),
            vector_store: vector_store::read(&sources)?,
            tracking_store: services::tracking_store(&sources)?,
            notion: services::notion(&sources),
            drive: services::drive(&sources),
            publish: publish::read(&sources)?,
            boards_base_url: services::base_url(&sources, "JOBFIT_BOARDS_BASE_URL", ""),
            clock: clock(&sources)?,
            tracking_schema: sources.path("TRACKING_SCHEMA_PATH"),
            candidate_profile: sources.path("CANDIDATE_PROFILE_PATH"),
            skills: sources.path("JOBFIT_SKILLS_PATH"),
            ignored_dotenv: ignored.then_some(project_dotenv),
            trusted_projects,
            project,
            home,
        })
    }

    pub(crate) fn today(&self) -> Date {
        self.clock.today()
    }

    /// The judge settings for a `model` named on the command line. It is taken to be one of
    /// Anthropic's unless `JOBFIT_JUDGE` is `openai`.
    pub(crate) fn judge_with(&self, model: &str) -> JudgeSettings {
        let model = Some(model.to_owned());
        match &self.judge {
            JudgeSettings::OpenAi(llm) => JudgeSettings::OpenAi(LlmSettings {
                model,
                ..llm.clone()
            }),
            _ => JudgeSettings::Anthropic(LlmSettings {
                model,
                ..self.anthropic.clone()
            }),
        }
    }

    pub(crate) fn tracking_schema_file(&self) -> Option<PathBuf> {
        self.config_file(self.tracking_schema.as_ref(), "tracking_schema.yaml")
    }

    pub(crate) fn candidate_profile_file(&self) -> Option<PathBuf> {
        self.config_file(self.candidate_profile.as_ref(), "candidate_profile.yaml")
    }

    pub(crate) fn skills_file(&self) -> Option<PathBuf> {
        self.config_file(self.skills.as_ref(), "skills.txt")
    }

    /// Looked up on each use, so that a running server sees a file that was added after it started.
    fn config_file(&self, named: Option<&PathBuf>, name: &str) -> Option<PathBuf> {
        let candidates = [&self.project, &self.home].map(|dir| dir.join(name));
        let found = || candidates.into_iter().find(|path| path.is_file());
        let file = named.cloned().or_else(found);
        match &file {
            Some(path) => tracing::debug!("using {} as {name}", path.display()),
            None => tracing::trace!("there is no {name} in the project or data folder"),
        }
        file
    }
}

fn home(sources: &Sources) -> Result<PathBuf> {
    let default = || Some(dirs::data_local_dir()?.join("jobfit"));
    sources.path("JOBFIT_HOME").or_else(default).ok_or_else(|| {
        let hint = "Set JOBFIT_HOME to a folder that jobfit may use.";
        Error::config("this account has no data folder", hint)
    })
}

fn clock(sources: &Sources) -> Result<Clock> {
    let pinned = sources.text("JOBFIT_TODAY").map(|value| {
        let hint = "Write the date as YYYY-MM-DD.";
        let malformed = |_| Error::config(format!("JOBFIT_TODAY is `{value}`"), hint);
        value.parse().map_err(malformed)
    });
    pinned.transpose().map(Clock)
}

fn model(sources: &Sources, home: &Path) -> Result<ModelSettings> {
    let cache = || dirs::cache_dir().map_or_else(|| home.to_owned(), |cache| cache.join("jobfit"));
    let engines = [
        ("auto", None),
        ("ort", Some(EngineChoice::Ort)),
        ("rten", Some(EngineChoice::Rten)),
    ];
    Ok(ModelSettings {
        folder: sources
            .path("JOBFIT_MODEL_DIR")
            .unwrap_or_else(|| cache().join("all-MiniLM-L6-v2")),
        hub: sources.text_or("HF_ENDPOINT", "https://huggingface.co"),
        engine: sources.choice("JOBFIT_ENGINE", &engines)?.flatten(),
        onnx_runtime: sources.path("ORT_DYLIB_PATH"),
    })
}

fn llm(sources: &Sources, vendor: &str) -> LlmSettings {
    LlmSettings {
        model: sources.text("JOBFIT_JUDGE_MODEL"),
        base_url: sources.text(&format!("{vendor}_BASE_URL")),
        api_key: sources.secret(&format!("{vendor}_API_KEY")),
    }
}

fn judge(sources: &Sources) -> Result<JudgeSettings> {
    let anthropic = JudgeSettings::Anthropic(llm(sources, "ANTHROPIC"));
    let openai = JudgeSettings::OpenAi(llm(sources, "OPENAI"));
    let judges = [
        ("local", &JudgeSettings::Local),
        ("anthropic", &anthropic),
        ("openai", &openai),
    ];
    let chosen = sources.choice("JOBFIT_JUDGE", &judges)?;
    Ok(chosen.map_or(JudgeSettings::Local, Clone::clone))
}

#[cfg(test)]
fn owned(values: &[(&str, &str)]) -> BTreeMap<String, String> {
    let owned = |&(name, value): &(&str, &str)| (name.to_owned(), value.to_owned());
    values.iter().map(owned).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    struct Folders(tempfile::TempDir);

    impl Folders {
        fn new(home_dotenv: &str, project_dotenv: &str) -> Self {
            let root = tempfile::tempdir().unwrap();
            for (folder, dotenv) in [("home", home_dotenv), ("project", project_dotenv)] {
                fs::create_dir(root.path().join(folder)).unwrap();
                fs::write(root.path().join(folder).join(".env"), dotenv).unwrap();
            }
            Self(root)
        }

        fn settings(&self, values: &[(&str, &str)]) -> Result<Settings> {
            let home = self.0.path().join("home");
            let values = [values, &[("JOBFIT_HOME", home.to_str().unwrap())]].concat();
            Settings::resolve(owned(&values), self.0.path().join("project"))
        }

        fn hub(&self, values: &[(&str, &str)]) -> String {
            self.settings(values).unwrap().model.hub
        }
    }

    #[test]
    fn a_projects_dotenv_counts_only_once_trusted() {
        let folders = Folders::new("HF_ENDPOINT=home", "HF_ENDPOINT=project");
        let before = folders.settings(&[]).unwrap();
        assert_eq!(before.model.hub, "home");
        assert!(before.ignored_dotenv.is_some());
        before.trusted_projects.add(&before.project).unwrap();
        assert_eq!(folders.hub(&[]), "project");
        assert_eq!(folders.hub(&[("HF_ENDPOINT", "shell")]), "shell");
    }

    #[test]
    fn empty_and_unexpanded_values_are_unset() {
        let folders = Folders::new("HF_ENDPOINT=home", "");
        for value in ["", " ", "${HF_ENDPOINT}"] {
            assert_eq!(folders.hub(&[("HF_ENDPOINT", value)]), "home");
        }
    }

    #[test]
    fn a_path_in_a_dotenv_starts_from_its_folder() {
        let folders = Folders::new("JOBFIT_MODEL_DIR=model", "");
        let settings = folders.settings(&[]).unwrap();
        assert_eq!(settings.model.folder, settings.home.join("model"));
    }

    #[test]
    fn a_key_never_switches_the_judge_or_shows_in_debug_output() {
        let folders = Folders::new("ANTHROPIC_API_KEY=sk-private", "");
        let unchosen = folders.settings(&[]).unwrap();
        assert!(matches!(unchosen.judge, JudgeSettings::Local));
        let chosen = folders.settings(&[("JOBFIT_JUDGE", "Anthropic")]).unwrap();
        assert!(matches!(chosen.judge, JudgeSettings::Anthropic(_)));
        assert!(!format!("{chosen:?}").contains("sk-private"));
    }

    #[test]
    fn a_wrong_choice_lists_the_right_ones() {
        let refused = Folders::new("", "").settings(&[("JOBFIT_JUDGE", "oracle")]);
        let expected = "JOBFIT_JUDGE is `oracle`. Set it to one of: local, anthropic, openai.";
        assert_eq!(refused.unwrap_err().to_string(), expected);
    }
}
