//! Results to stdout, as JSON or for people; everything else to stderr.

use std::{
    io::{ErrorKind, Write},
    sync::LazyLock,
};

use indicatif::MultiProgress;
use jobfit_base::{
    error::{Error, Result},
    text::printable,
};
use serde::Serialize;
use serde_json::json;

use super::view::{Printout, Tone};

/// Every progress bar is added to this, so that [`note`] can clear it while it prints.
pub(super) static PROGRESS_BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Prints a command's results, and remembers whether anything failed for the exit status.
pub(super) struct Output {
    json: bool,
    failed: bool,
    inputs_shown: usize,
}

#[derive(Serialize)]
struct WithSource<'a, T> {
    source: &'a str,
    #[serde(flatten)]
    result: &'a T,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self {
            json,
            failed: false,
            inputs_shown: 0,
        }
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    pub fn has_failed(&self) -> bool {
        self.failed
    }

    pub fn mark_failed(&mut self) {
        self.failed = true;
    }

    /// Prints `value` as one line of JSON, or as `view` draws it.
    pub fn result<T: Serialize>(&mut self, value: &T, view: impl FnOnce(&mut Printout, &T)) {
        if self.json {
            return match serde_json::to_string(value) {
                Ok(line) => self.verbatim(&(line + "\n")),
                Err(cause) => self.fail(&Error::internal(cause)),
            };
        }
        let mut out = Printout::for_stdout();
        view(&mut out, value);
        self.check(anstream::stdout().write_all(out.finish().as_bytes()));
    }

    /// Prints text that is meant for a file or a program.
    pub fn verbatim(&mut self, text: &str) {
        self.check(std::io::stdout().write_all(text.as_bytes()));
    }

    fn check(&mut self, written: std::io::Result<()>) {
        // A reader that has seen enough, like `head`, is no failure.
        if let Err(cause) = written
            && cause.kind() != ErrorKind::BrokenPipe
        {
            self.fail(&Error::file("write to", "standard output".as_ref(), &cause));
        }
    }

    /// Prints the result for one of several inputs. A failure is reported and the rest go on.
    pub fn input<T: Serialize>(
        &mut self,
        source: &str,
        result: Result<T>,
        view: impl FnOnce(&mut Printout, &str, &T),
    ) {
        match result {
            Ok(result) => {
                let first = self.inputs_shown == 0;
                self.inputs_shown += 1;
                let result = &result;
                self.result(&WithSource { source, result }, |out, _| {
                    if !first {
                        out.blank();
                    }
                    view(out, source, result);
                });
            }
            Err(error) => self.input_failed(source, error),
        }
    }

    pub fn input_failed(&mut self, source: &str, error: Error) {
        self.error_line(source, &error);
        self.fail(&if error.message().contains(source) {
            error
        } else {
            error.about(source)
        });
    }

    /// Returns `result`, which all of `sources` depend on. If it is an error, `--json` first prints
    /// an error line for each source, so that every input still has its line.
    pub fn needed_by<T>(&mut self, sources: &[String], result: Result<T>) -> Result<T> {
        if let Err(error) = &result {
            for source in sources {
                self.error_line(source, error);
            }
        }
        result
    }

    fn error_line(&mut self, source: &str, error: &Error) {
        if self.json {
            let line = json!({ "source": source, "error": error.to_string() });
            self.verbatim(&format!("{line}\n"));
        }
    }

    /// Reports a failure that a result lists, and makes the command exit with a failure.
    pub fn item_failed(&mut self, item: &str, error: &str) {
        self.failed = true;
        note("error", &format!("{item}: {error}"));
    }

    /// Prints `error` and its hint on stderr, and makes the command exit with a failure.
    pub fn fail(&mut self, error: &Error) {
        self.failed = true;
        note("error", error.message());
        if let Some(hint) = error.hint() {
            note("hint", hint);
        }
    }
}

pub(super) fn warn<'a>(warnings: impl IntoIterator<Item = &'a String>) {
    for warning in warnings {
        note("warning", warning);
    }
}

/// Prints one labelled line on stderr, above any progress bar and without control codes.
pub(super) fn note(label: &str, message: &str) {
    let tone = match label {
        "error" => Tone::Bad,
        "warning" => Tone::Doubtful,
        "debug" | "trace" => Tone::Faint,
        _ => Tone::Strong,
    };
    let (label, message) = (tone.paint(&format!("{label}:")), printable(message));
    let _ = PROGRESS_BARS.suspend(|| writeln!(anstream::stderr(), "{label} {message}"));
}
