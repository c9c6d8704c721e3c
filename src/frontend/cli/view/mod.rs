//! Results as people see them in a terminal.

pub(super) mod inspect;
pub(super) mod matching;
mod printout;
pub(super) mod publish;
pub(super) mod rank;
pub(super) mod resumes;
pub(super) mod review;
pub(super) mod scan;
pub(super) mod setup;
pub(super) mod skills;
pub(super) mod tracker;
pub(super) mod transfer;
pub(super) mod verdict;

pub(super) use self::printout::{Printout, Tone};
use self::printout::{TableCell, or_dash, plain};
use crate::frontend::joined;
