//! The one error type: what went wrong, and how to fix it.

use std::{fmt, io, path::Path};

/// The result of anything in jobfit that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The broad cause of an [`Error`], for programs that branch on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument has a value that cannot be used.
    InvalidInput,
    /// A document cannot be read, or is not the kind of document that was asked for.
    Unreadable,
    /// A file, resume or application does not exist.
    NotFound,
    /// A setting or a configuration file is wrong.
    Config,
    /// The embedding model cannot be fetched, loaded or run.
    Model,
    /// Local data cannot be read or written.
    Storage,
    /// An outside service failed or refused.
    Service,
    /// A fault in jobfit itself.
    Internal,
}

/// The exact cause, which the errors of the file tools begin with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Code {
    FileNotFound,
    DirectoryNotFound,
    NotAFile,
    NotADirectory,
    FileExists,
    FileTooLarge,
    UnreadableFile,
    /// jobfit's own refusal.
    AccessDenied,
    /// The system's refusal.
    PermissionDenied,
    InvalidArgument,
    ConfigError,
    /// One stored record cannot be read, though the store works.
    DamagedRecord,
    IoError,
    InternalError,
}

/// A failure, worded for the person who has to act on it.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    hint: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    code: Option<Code>,
}

impl Error {
    /// An error whose `message` names the cause, in lower case and without a full stop.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            hint: None,
            code: None,
        }
    }

    /// Adds the way out, as one or more full sentences.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What went wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How to fix it.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// The code that was set, or else the one that goes with the kind.
    #[doc(hidden)]
    pub fn code(&self) -> Code {
        self.code.unwrap_or(match self.kind {
            ErrorKind::InvalidInput => Code::InvalidArgument,
            ErrorKind::Unreadable => Code::UnreadableFile,
            ErrorKind::NotFound => Code::FileNotFound,
            ErrorKind::Config => Code::ConfigError,
            ErrorKind::Storage | ErrorKind::Service => Code::IoError,
            ErrorKind::Model | ErrorKind::Internal => Code::InternalError,
        })
    }

    #[must_use]
    #[doc(hidden)]
    pub fn with_code(mut self, code: Code) -> Self {
        self.code = Some(code);
        self
    }

    /// Whether every other input of a batch would meet the same error.
    #[doc(hidden)]
    pub fn stops_the_rest(&self) -> bool {
        matches!(self.kind, ErrorKind::Model | ErrorKind::Config)
    }

    /// Whether the fault lies in one stored record, and not in its store or the model.
    #[doc(hidden)]
    pub fn is_about_one_record(&self) -> bool {
        self.kind == ErrorKind::Unreadable || self.code == Some(Code::DamagedRecord)
    }

    /// The error in words, after its code: `FILE_NOT_FOUND: cannot read …`.
    #[doc(hidden)]
    pub fn coded(&self) -> String {
        let code = serde_json::json!(self.code());
        format!("{}: {self}", code.as_str().unwrap_or_default())
    }

    /// Says which file or item the error is about.
    #[must_use]
    #[doc(hidden)]
    pub fn about(mut self, subject: impl fmt::Display) -> Self {
        self.message = format!("{subject}: {}", self.message);
        self
    }

    #[doc(hidden)]
    pub fn invalid(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidInput, message).with_hint(hint)
    }

    #[doc(hidden)]
    pub fn unreadable(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unreadable, message).with_hint(hint)
    }

    #[doc(hidden)]
    pub fn not_found(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(ErrorKind::NotFound, message).with_hint(hint)
    }

    #[doc(hidden)]
    pub fn config(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(ErrorKind::Config, message).with_hint(hint)
    }

    #[doc(hidden)]
    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Internal, cause.to_string())
            .with_hint("This is a fault in jobfit; please report it.")
    }

    /// A failed file operation; `action` is a verb such as "read".
    #[doc(hidden)]
    pub fn file(action: &str, path: &Path, cause: &io::Error) -> Self {
        let (kind, hint) = match cause.kind() {
            io::ErrorKind::NotFound => (ErrorKind::NotFound, "Check the path."),
            io::ErrorKind::StorageFull
            | io::ErrorKind::QuotaExceeded
            | io::ErrorKind::FileTooLarge => {
                (ErrorKind::Storage, "Free some disk space and try again.")
            }
            io::ErrorKind::IsADirectory => (ErrorKind::InvalidInput, "Name a file, not a folder."),
            _ => (ErrorKind::Storage, "Check the path and its permissions."),
        };
        Self::new(kind, format!("cannot {action} {}: {cause}", path.display())).with_hint(hint)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.hint {
            Some(hint) => write!(f, "{}. {hint}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}
