//! The line classifier, which `training/lines.py` trains.
//!
//! Each passage becomes one vector. A recurrent layer then reads the posting from both ends, which
//! is how a heading reaches the list under it, and how clear items carry their unclear neighbours.

use std::sync::LazyLock;

use jobfit_base::network::{BiGru, Linear, Matrix, Perceptron, Weights, add_to, relu, softmax};

use super::{PassageRole, features::LineFeatures};
use crate::posting::RequirementKind;

/// The chance from which a passage is listed as a requirement.
const REQUIREMENT_FROM: f32 = 0.5;
/// The same for a bullet that the employer lists as one, unless it reads as a duty.
const LISTED_REQUIREMENT_FROM: f32 = 0.1;
/// A requirement is a skill from this chance that a resume can show it. It is far under a half because
/// the reader understands wording better, and can still answer that no resume could.
const CHECKABLE_FROM: f32 = 0.12;

static CLASSIFIER: LazyLock<Classifier> = LazyLock::new(|| {
    let weights = Weights::new(include_bytes!("../../../data/models/lines.safetensors"));
    Classifier {
        known: weights.integers("known"),
        embedding: weights.matrix("embedding.weight"),
        line: Linear::new(&weights, "line"),
        context: BiGru::new(&weights, "context"),
        head: Perceptron::new(&weights, "head"),
    }
});

struct Classifier {
    /// The features that have a row in `embedding`, in order.
    known: Vec<u32>,
    embedding: Matrix,
    line: Linear,
    context: BiGru,
    head: Perceptron,
}

/// The chance of each thing that a passage can be. They add up to 1.
pub(super) struct LineChances {
    required: f32,
    preferred: f32,
    personal_trait: f32,
    condition: f32,
    /// A trait or a condition that is only preferred.
    soft_wish: f32,
    duty: f32,
    heading: f32,
    /// A benefit, or boilerplate.
    other: f32,
}

pub(super) fn classify(passages: &[LineFeatures]) -> Vec<LineChances> {
    let model = &*CLASSIFIER;
    let lines: Vec<_> = passages.iter().map(|line| model.encode(line)).collect();
    let contexts = model.context.apply(&lines);
    let chances = |(line, context): (Vec<f32>, Vec<f32>)| {
        let scores = model.head.apply(&[line, context].concat());
        LineChances::new(&softmax(&scores))
    };
    lines.into_iter().zip(contexts).map(chances).collect()
}

impl Classifier {
    fn encode(&self, features: &LineFeatures) -> Vec<f32> {
        let bags = [self.bag(&features.words), self.bag(&features.marks)];
        relu(self.line.apply(&bags.concat()))
    }

    /// The sum of the known features' vectors, damped so that a long line does not shout.
    fn bag(&self, features: &[u32]) -> Vec<f32> {
        let mut sum = vec![0.0; self.embedding.columns()];
        for feature in features {
            if let Ok(row) = self.known.binary_search(feature) {
                add_to(&mut sum, self.embedding.row(row));
            }
        }
        let damping = (features.len().max(1) as f32).sqrt();
        sum.into_iter().map(|total| total / damping).collect()
    }
}

impl LineChances {
    /// `chances` are in the order of `CLASSES` in `training/lines.py`.
    fn new(chances: &[f32]) -> Self {
        Self {
            required: chances[0],
            preferred: chances[1],
            personal_trait: chances[2],
            condition: chances[3],
            soft_wish: chances[4],
            duty: chances[5],
            heading: chances[6],
            other: chances[7] + chances[8],
        }
    }

    fn requirement(&self) -> f32 {
        self.required + self.preferred + self.personal_trait + self.condition + self.soft_wish
    }

    /// `is_listed` says that it is a bullet under a heading such as "Requirements".
    pub fn role(&self, is_listed: bool) -> PassageRole {
        match () {
            () if is_listed && self.requirement() >= LISTED_REQUIREMENT_FROM.max(self.duty) => {
                PassageRole::Requirement
            }
            () if self.requirement() >= REQUIREMENT_FROM => PassageRole::Requirement,
            () if self.heading > self.duty.max(self.other) => PassageRole::Heading,
            () if self.duty > self.other => PassageRole::Duty,
            () => PassageRole::Other,
        }
    }

    /// The chance that the passage is only preferred, if it is a requirement.
    pub fn preferred(&self) -> f32 {
        (self.preferred + self.soft_wish) / self.requirement()
    }

    /// Whether it is a skill, a trait or a condition, if it is a requirement.
    pub fn kind(&self) -> RequirementKind {
        if self.required + self.preferred >= CHECKABLE_FROM * self.requirement() {
            RequirementKind::Skill
        } else if self.condition > self.personal_trait {
            RequirementKind::Condition
        } else {
            RequirementKind::Trait
        }
    }
}
