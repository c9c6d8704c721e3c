//! A person and a job as two sparse vectors, whose product is a rough grade. It lets a store
//! shortlist a pool.
//!
//! The first dimensions hold the meaning of the whole text. Each of the others stands for a fact,
//! such as a skill. A person's value says that the fact holds, and a job's how much that is worth.

use std::collections::{BTreeMap, BTreeSet};

use sha2::{Digest, Sha256};

use super::{Candidate, Job, content_words::rarity};
use crate::{
    degree::DegreeLevel,
    embedding::{ModelId, SparseVector, Vector},
    posting::{Need, Seniority},
    skills::{Occupation, SkillId, SkillKind, Vocabulary},
};

/// Raise it when a person's sketch changes, so that pools ask for a reindex.
const VERSION: u32 = 1;
/// Dimensions below this one are kept for the model's embedding.
const FIRST_FACT: u32 = 1 << 16;
/// More years of work than this make no difference.
const MAX_YEARS: u32 = 15;

// What each part of a job adds to the product.
const MEANING: f32 = 2.0;
const FAMILY: f32 = 0.4;
const PRODUCT: f32 = 0.3;
const PRACTICE: f32 = 0.12;
const ANY_SKILL: f32 = 1.0;
const WORDS: f32 = 1.0;
const DEGREE: f32 = 0.35;
const YEARS: f32 = 0.4;
const LEVEL: f32 = 0.25;
/// What a preferred requirement is worth, where a required one is worth 1.
const PREFERRED: f32 = 0.3;
/// A senior job gives half of [`LEVEL`] for each of these numbers of years.
const SENIOR_YEARS: [u32; 2] = [4, 7];

enum SketchFact<'a> {
    Skill(&'a str),
    Word(&'a str),
    Family(Occupation),
    Degree(DegreeLevel),
    /// At least this many years of work.
    Years(u32),
}

impl SketchFact<'_> {
    fn dimension(&self) -> u32 {
        let digest = Sha256::digest(match self {
            Self::Skill(name) => format!("skill {name}"),
            Self::Word(stem) => format!("word {stem}"),
            Self::Family(family) => format!("family {}", family.name()),
            Self::Degree(level) => format!("degree {}", level.label()),
            Self::Years(years) => format!("years {years}"),
        });
        (u32::from_le_bytes(std::array::from_fn(|position| digest[position])) >> 1).max(FIRST_FACT)
    }
}

/// The id that a store records with each sketch. Sketches with different ids cannot be compared.
pub fn made_with(model: ModelId) -> ModelId {
    ModelId {
        name: format!("{}, sketch {VERSION}", model.name),
        ..model
    }
}

pub fn of_person(candidate: &Candidate, vocabulary: &Vocabulary) -> SparseVector {
    let named: BTreeSet<_> = candidate.skills().collect();
    let shown = named.into_iter().flat_map(|id| vocabulary.shown_by(id));
    let skills: BTreeSet<_> = shown.collect();
    let stems = candidate.lines.iter().flat_map(|line| &line.stems);
    let words: BTreeSet<_> = stems.map(String::as_str).collect();
    let studies = candidate.resume.education.iter();
    let finished = studies.filter(|study| !study.in_progress);
    let held = finished.filter_map(|study| study.degree).max();
    let degrees = DEGREES.into_iter().filter(|&level| Some(level) <= held);
    let years = (candidate.years_in(candidate.jobs()).round() as u32).min(MAX_YEARS);
    let facts = skills
        .into_iter()
        .map(|skill| SketchFact::Skill(&vocabulary.skill(skill).name))
        .chain(words.into_iter().map(SketchFact::Word))
        .chain(degrees.map(SketchFact::Degree))
        .chain((1..=years).map(SketchFact::Years));

    let mut families = BTreeMap::new();
    for position in &candidate.positions {
        let held = position.occupations.iter();
        for (family, closeness) in held.flat_map(|held| held.neighbours()) {
            let best: &mut f32 = families.entry(family).or_default();
            *best = best.max(closeness * position.recency_weight());
        }
    }
    let families = families
        .into_iter()
        .map(|(family, value)| (SketchFact::Family(family), value));
    let facts = facts.map(|fact| (fact, 1.0)).chain(families);
    sketch(&candidate.meaning, 1.0, facts)
}

const DEGREES: [DegreeLevel; 4] = [
    DegreeLevel::Associate,
    DegreeLevel::Bachelor,
    DegreeLevel::Master,
    DegreeLevel::Doctorate,
];

pub fn of_job(job: &Job, vocabulary: &Vocabulary) -> SparseVector {
    let skill = |skill: SkillId| SketchFact::Skill(&vocabulary.skill(skill).name);
    let each = ANY_SKILL / (job.skills.len() as f32 + 1.0);
    let mut facts: Vec<_> = job.skills.iter().map(|&id| (skill(id), each)).collect();
    let (family, degree) = (job.occupations.first(), job.posting.degree);
    facts.extend(family.map(|&family| (SketchFact::Family(family), FAMILY)));
    facts.extend(degree.map(|level| (SketchFact::Degree(level), DEGREE)));
    let asked = job.posting.min_years.unwrap_or(0).min(MAX_YEARS);
    facts.extend((1..=asked).map(|years| (SketchFact::Years(years), YEARS / asked as f32)));
    if job.posting.seniority >= Some(Seniority::Senior) {
        facts.extend(SENIOR_YEARS.map(|years| (SketchFact::Years(years), LEVEL / 2.0)));
    }
    if job.posting.seniority >= Some(Seniority::Manager) {
        let leadership = vocabulary.named("team leadership");
        facts.extend(leadership.map(|id| (skill(id), LEVEL)));
    }

    let rows = job.posting.requirements.iter().zip(&job.asks);
    let asks = rows.filter_map(|(item, ask)| {
        let is_required = item.need == Need::Required;
        Some((if is_required { 1.0 } else { PREFERRED }, ask.as_ref()?))
    });
    let all: f32 = asks.clone().map(|(weight, _)| weight).sum();
    for (weight, ask) in asks {
        let groups = ask.groups.iter();
        let mentions: Vec<_> = groups.flat_map(|group| &group.mentions).collect();
        for mention in &mentions {
            let named = vocabulary.skill(mention.skill);
            let gates = matches!(
                named.kind,
                SkillKind::Tool | SkillKind::Credential | SkillKind::Language
            ) && !named.incidental;
            let worth = if gates { PRODUCT } else { PRACTICE };
            let value = weight * worth / (mentions.len() as f32).sqrt();
            facts.push((skill(mention.skill), value));
        }
        let rarities: f32 = ask.words.iter().map(|word| rarity(&word.stem)).sum();
        let share = WORDS * weight / all / rarities.max(f32::EPSILON);
        for word in &ask.words {
            facts.push((SketchFact::Word(&word.stem), share * rarity(&word.stem)));
        }
    }
    sketch(&job.meaning, MEANING, facts.into_iter())
}

fn sketch<'a>(
    meaning: &Vector,
    weight: f32,
    facts: impl Iterator<Item = (SketchFact<'a>, f32)>,
) -> SparseVector {
    (0..)
        .zip(meaning.values().iter().map(|value| value * weight))
        .chain(facts.map(|(fact, value)| (fact.dimension(), value)))
        .collect()
}
