//! The sets that tools are switched on in.

mod files;
mod fit;
mod recruit;
mod review;
mod scan;
mod tracker;
mod transfer;

use super::tool::ToolEntry;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Toolset {
    /// Store and search resumes, and judge postings and boards
    Fit,
    /// Track applications
    Tracker,
    /// Rank many resumes for one job
    Recruit,
    /// Read and write the files under --root
    Files,
}

impl Toolset {
    fn tools(self) -> Vec<ToolEntry> {
        match self {
            Self::Fit => fit::tools().into_iter().chain(scan::tools()).collect(),
            Self::Tracker => tracker::tools()
                .into_iter()
                .chain(review::tools())
                .chain(transfer::tools())
                .collect(),
            Self::Recruit => recruit::tools()
                .into_iter()
                .chain([review::skill_demand()])
                .collect(),
            Self::Files => files::tools(),
        }
    }
}

/// Each tool once, in the same order however the sets were named.
pub(super) fn tools(chosen: &[Toolset]) -> impl Iterator<Item = ToolEntry> {
    let all = <Toolset as clap::ValueEnum>::value_variants()
        .iter()
        .copied();
    all.filter(|set| chosen.contains(set))
        .flat_map(Toolset::tools)
}
