//! How long work tells a front end where it stands, without printing.

use std::sync::Arc;

/// Something that a person who is waiting would want to see.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Event<'a> {
    /// `done` of `total` units of `task` are finished.
    Step { task: Task, done: u64, total: u64 },
    /// Something went less well than it might, and the work goes on.
    Warning(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// Counts bytes.
    Downloading,
    /// Counts texts.
    Embedding,
    /// Counts applications.
    Copying,
    /// Counts postings.
    Judging,
    /// Counts resumes.
    Reindexing,
    /// Counts boards.
    Scanning,
    /// Counts resumes.
    Reading,
    /// Counts people.
    Ranking,
    /// Counts files.
    ReadingFiles,
    /// Counts milliseconds.
    Watching,
}

impl Task {
    pub fn label(self) -> &'static str {
        match self {
            Self::Downloading => "Downloading the model",
            Self::Embedding => "Embedding",
            Self::Copying => "Copying applications",
            Self::Judging => "Judging postings",
            Self::Reindexing => "Reindexing",
            Self::Scanning => "Reading boards",
            Self::Reading => "Reading resumes",
            Self::Ranking => "Ranking",
            Self::ReadingFiles => "Reading files",
            Self::Watching => "Watching",
        }
    }
}

type Listener = dyn Fn(Event<'_>) + Send + Sync;

/// Where events go. The default drops them.
#[derive(Clone, Default)]
pub(crate) struct Progress(Option<Arc<Listener>>);

impl Progress {
    pub fn new(listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(listener)))
    }

    pub fn step(&self, task: Task, done: u64, total: u64) {
        self.send(Event::Step { task, done, total });
    }

    /// Hands out `items`, and reports how many are finished each time that the next is asked for.
    pub fn counting<T>(&self, task: Task, items: Vec<T>) -> impl Iterator<Item = T> + use<T> {
        let (progress, total, mut items) = (self.clone(), items.len(), items.into_iter());
        std::iter::from_fn(move || {
            progress.step(task, (total - items.len()) as u64, total as u64);
            items.next()
        })
    }

    pub fn warn(&self, message: &str) {
        self.send(Event::Warning(message));
    }

    /// The same listener, deaf to `task`: for work that is part of a larger one.
    pub fn without(&self, task: Task) -> Self {
        let all = self.clone();
        Self::new(move |event| match event {
            Event::Step { task: current, .. } if current == task => {}
            _ => all.send(event),
        })
    }

    fn send(&self, event: Event<'_>) {
        if let Some(listener) = &self.0 {
            listener(event);
        }
    }
}
