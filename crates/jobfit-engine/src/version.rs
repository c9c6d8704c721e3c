//! Which code made a stored parse.

use serde::{Deserialize, Serialize};

/// Identifies the readers and rules of one build. Whatever is stored and was made from a text keeps
/// one, and is made again from that text when it is not [current](Self::is_current).
///
/// The default stands for data that was stored without a version, and is never current.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReaderVersion(pub String);

/// It changes with any change to the source or the data of this crate and those below it.
const CURRENT: &str = env!("JOBFIT_READER_VERSION");

impl ReaderVersion {
    pub fn current() -> Self {
        Self(CURRENT.to_owned())
    }

    pub fn is_current(&self) -> bool {
        self.0 == CURRENT
    }
}
