//! The parts of a verdict that the rubric counts.

use jobfit_base::labels::labelled_enum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

labelled_enum! {
    /// The overall answer, from worst to best.
    pub enum Bucket {
        /// Three or more demotions, or a blocker.
        NotAFit = "Not a Fit",
        /// Two demotions.
        WeakFit = "Weak Fit",
        /// One demotion, or none but too few required rows are met.
        PossibleFit = "Possible Fit",
        /// No demotion, and at least half of the required rows are met.
        GoodFit = "Good Fit",
        /// No demotion and every required row met, in the person's own line of work and at their level.
        StrongFit = "Strong Fit",
    }
}

labelled_enum! {
    /// How well the line of work, or the level, matches.
    pub enum Level {
        /// It differs; one demotion.
        Low = "low",
        /// It is near.
        Medium = "medium",
        /// It is the same.
        High = "high",
    }
}

labelled_enum! {
    /// How much a preference or the pay counts against a job.
    pub enum Penalty {
        /// Nothing is wrong, or nothing was checked.
        None = "no penalty",
        /// Lowers the score only.
        Small = "small penalty",
        /// One demotion.
        ModerateToLarge = "moderate-to-large penalty",
        /// Unacceptable; one demotion.
        GateLike = "gate-like",
    }
}

impl Penalty {
    pub(crate) fn demotes(self) -> bool {
        self >= Self::ModerateToLarge
    }
}

/// One layer's answer and the reason for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Layer<Category> {
    /// The answer.
    pub category: Category,
    /// Why, in a sentence.
    #[serde(default)]
    pub rationale: String,
}

impl<Category> Layer<Category> {
    /// A layer with its reason.
    pub fn new(category: Category, rationale: impl Into<String>) -> Self {
        Self {
            category,
            rationale: rationale.into(),
        }
    }
}

/// The posting's pay against the person's floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PayCheck {
    /// Null without a floor, or when the pay is unlisted or not comparable.
    pub meets_floor: Option<bool>,
    /// The least yearly pay that the person wants.
    pub target_floor: Option<f64>,
    /// The most that the posting pays in a year.
    pub posting_ceiling: Option<f64>,
    /// How much it counts against the job.
    pub category: Penalty,
    /// Why, in a sentence.
    #[serde(default)]
    pub rationale: String,
}

impl PayCheck {
    /// A check that states no figure.
    pub fn new(category: Penalty, rationale: impl Into<String>) -> Self {
        Self {
            meets_floor: None,
            target_floor: None,
            posting_ceiling: None,
            category,
            rationale: rationale.into(),
        }
    }
}
