//! Shows jobfit's `tracing` events as notes on stderr. Only the binary installs this: a program
//! that embeds the library brings its own subscriber.

use std::{collections::HashSet, sync::Mutex};

use tracing::{Event, Level, Subscriber};
use tracing_subscriber::{
    Layer,
    filter::Targets,
    fmt::{
        FormatFields,
        format::{DefaultFields, Writer},
    },
    layer::{Context, SubscriberExt},
};

use super::output::note;
use crate::frontend::lock;

/// Passes warnings to `sink`, and with `verbosity` (the number of `-v` flags) debug and trace
/// events too.
pub(super) fn install(verbosity: u8, sink: fn(Level, &str)) {
    let level = match verbosity {
        0 => Level::WARN,
        1 => Level::DEBUG,
        _ => Level::TRACE,
    };
    // Targets match by prefix, so this covers all of jobfit's crates. Other crates' events stay
    // out because they may hold headers and whole URLs.
    let own_events = Targets::new().with_target("jobfit", level);
    let lines = EventLines {
        sink,
        warnings_shown: Mutex::default(),
    };
    let subscriber = tracing_subscriber::registry().with(lines).with(own_events);
    // This fails only if the process has a subscriber already, which then gets the events.
    let _ = tracing::subscriber::set_global_default(subscriber);
}

/// Prints an event in the style of every other note.
pub(super) fn to_stderr(level: Level, text: &str) {
    match level {
        Level::WARN => note("warning", text),
        _ => note(&level.as_str().to_lowercase(), text),
    }
}

/// Turns each event into one line of text.
struct EventLines {
    sink: fn(Level, &str),
    /// A config file is read on each use, and a warning about it is wanted only once.
    warnings_shown: Mutex<HashSet<String>>,
}

impl<S: Subscriber> Layer<S> for EventLines {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let (level, mut text) = (*event.metadata().level(), String::new());
        let _ = DefaultFields::new().format_fields(Writer::new(&mut text), event);
        if level != Level::WARN || lock(&self.warnings_shown).insert(text.clone()) {
            (self.sink)(level, &text);
        }
    }
}
