//! The tracker's use cases.

mod add;
mod application;
mod arguments;
mod edit;
mod list;
mod order;
mod push;
mod record;
pub(super) mod setup;
mod show;
mod status;
mod status_history;
mod track_job;
mod writer;

pub use self::{
    add::{FindOrCreateApplication, FoundApplication},
    application::Application,
    edit::{EditApplication, EditedApplication},
    list::{ApplicationPage, ListApplications},
    order::SortBy,
    push::{PushToTracker, Pushed},
    show::{ApplicationContact, ApplicationDetail, GetApplication},
    status::{StatusUpdated, UpdateStatus},
    track_job::{TrackJob, TrackedJob},
};
pub(in crate::app) use self::{arguments::text_or_number, push::derived_update};
pub(crate) use self::{push::MAX_VERDICT_BYTES, setup::NotionDatabase, track_job::Tracking};
