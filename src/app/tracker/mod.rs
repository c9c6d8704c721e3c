//! The applications: adding, changing, listing and showing them.

mod add;
mod application;
mod arguments;
mod edit;
mod judged;
mod list;
mod order;
mod push;
mod record;
pub(super) mod setup;
mod show;
mod status;
mod status_history;

mod writer;

use std::sync::Arc;

pub use self::{
    add::{FindOrCreateApplication, FoundApplication},
    application::Application,
    edit::{EditApplication, EditedApplication},
    list::{ApplicationPage, ListApplications},
    order::SortBy,
    push::{PushToTracker, Pushed},
    show::{ApplicationContact, ApplicationDetail, GetApplication},
    status::{StatusUpdated, UpdateStatus},
};
pub(in crate::app) use self::{arguments::text_or_number, push::derived_update};
pub(crate) use self::{judged::Tracking, push::MAX_VERDICT_BYTES, setup::NotionDatabase};
use super::Inputs;
use crate::{
    store::{
        db::Database,
        tracking::{Records, TrackingStore},
    },
    system::progress::Progress,
};

#[derive(Clone)]
pub(crate) struct Tracker {
    pub(super) inputs: Inputs,
    /// The rows, in whichever back end is chosen.
    pub(super) store: Arc<dyn TrackingStore>,
    /// Postings, verdicts and history, which always stay on this machine.
    pub(super) records: Records,
    pub(super) database: Database,
    pub(super) progress: Progress,
}
