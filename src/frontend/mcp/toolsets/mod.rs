//! The sets that tools are switched on in.

mod files;
mod fit;
mod recruit;
mod review;
mod scan;
mod tracker;
mod transfer;

use clap::ValueEnum;

use super::tool::ToolEntry;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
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
        let groups = match self {
            Self::Fit => vec![fit::tools(), scan::tools()],
            Self::Tracker => vec![tracker::tools(), review::tools(), transfer::tools()],
            Self::Recruit => vec![recruit::tools(), vec![review::skill_demand()]],
            Self::Files => vec![files::tools()],
        };
        groups.into_iter().flatten().collect()
    }
}

/// Each tool once, in the same order however the sets were named.
pub(super) fn tools(chosen: &[Toolset]) -> impl Iterator<Item = ToolEntry> {
    let all = Toolset::value_variants().iter().copied();
    all.filter(|set| chosen.contains(set))
        .flat_map(Toolset::tools)
}
