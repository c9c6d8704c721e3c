//! How often postings ask for a skill, with what pay and beside which other skills.

use std::{cmp::Reverse, collections::BTreeMap};

use jobfit_base::text::{count, fold};
use jobfit_engine::{
    posting::{Need, Posting},
    skills::{SkillId, SkillKind, Vocabulary},
};
use schemars::JsonSchema;
use serde::Serialize;

use super::{median, rate};

/// With fewer postings than this, a share or a median says little.
const SMALL_SAMPLE: usize = 20;
const MAX_COMPANIONS: usize = 8;

/// What the saved postings ask for. They are the ones that this person kept, not the whole market.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SkillDemand {
    /// How many postings were read.
    pub sample_size: usize,
    /// What all of them pay, for comparison.
    pub pay: Vec<PayLevel>,
    /// The skill that was named, or else those asked for most.
    pub skills: Vec<SkillInDemand>,
    /// How far the figures can be trusted.
    pub warnings: Vec<String>,
}

/// The demand for one skill.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SkillInDemand {
    /// Its usual name.
    pub skill: String,
    /// How many postings name it in a requirement, a duty or the title.
    pub postings: usize,
    /// Their share of the sample, from 0 to 1.
    pub share: Option<f64>,
    /// How many of them require it, alone or as one of several that will do.
    pub required: usize,
    /// How many only prefer it.
    pub preferred: usize,
    /// What those postings pay.
    pub pay: Vec<PayLevel>,
    /// The skills that they name most often beside it.
    pub beside: Vec<AskedSkill>,
}

/// A skill that is asked for beside another.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AskedSkill {
    /// Its usual name.
    pub skill: String,
    /// How many postings name both.
    pub postings: usize,
}

/// Yearly pay in one currency. Nothing is converted.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PayLevel {
    /// An ISO 4217 code; null where the postings name none.
    pub currency: Option<String>,
    /// How many postings list pay in it.
    pub sample_size: usize,
    /// The median of the middles of their ranges.
    pub median: u64,
    /// The lowest figure listed.
    pub low: u64,
    /// The highest figure listed.
    pub high: u64,
}

/// How a posting asks for a skill, from the least to the most pressing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Emphasis {
    InPassing,
    Preferred,
    Required,
}

struct PostingSkills<'a> {
    posting: &'a Posting,
    skills: BTreeMap<SkillId, Emphasis>,
}

/// The saved postings with the skills that each names, to count demand over.
pub(crate) struct Market<'a> {
    listings: Vec<PostingSkills<'a>>,
    vocabulary: &'a Vocabulary,
}

impl<'a> Market<'a> {
    pub fn new(
        postings: impl IntoIterator<Item = &'a Posting>,
        vocabulary: &'a Vocabulary,
    ) -> Self {
        let listing = |posting| {
            let mut skills = BTreeMap::new();
            for (text, emphasis) in passages(posting) {
                for found in vocabulary.find(text) {
                    let strongest = skills.entry(found.skill).or_insert(emphasis);
                    *strongest = emphasis.max(*strongest);
                }
            }
            PostingSkills { posting, skills }
        };
        Self {
            listings: postings.into_iter().map(listing).collect(),
            vocabulary,
        }
    }

    /// The `limit` skills that the most postings name.
    pub fn top(&self, limit: usize) -> SkillDemand {
        let ranked = self.ranked(self.listings.iter(), |_| true);
        let demand = |(skill, _)| self.demand_for(skill, |named| named == skill);
        self.report(ranked.into_iter().take(limit).map(demand).collect())
    }

    /// The demand for the skill called `name`. A category such as "relational databases" also
    /// counts the skills in it, and an unknown name is counted by its exact words.
    pub fn of(&self, name: &str) -> SkillDemand {
        let vocabulary = self.vocabulary;
        let Some(skill) = vocabulary.named(name) else {
            return self.of_unknown_skill(name);
        };
        let is_kind = vocabulary.skill(skill).kind == SkillKind::Category;
        self.report(vec![self.demand_for(skill, |named| {
            named == skill || (is_kind && vocabulary.shows(named, skill))
        })])
    }

    fn of_unknown_skill(&self, name: &str) -> SkillDemand {
        let words = fold(name);
        let emphasis = |listing: &PostingSkills| {
            passages(listing.posting)
                .filter(|(text, _)| has_words(&fold(text), &words))
                .map(|(_, emphasis)| emphasis)
                .max()
        };
        let mut demand = self.report(vec![self.summarise(name, emphasis, |_| true)]);
        demand.warnings.push(format!(
            "`{name}` is not a known skill, so only these very words were counted"
        ));
        demand
    }

    fn demand_for(&self, skill: SkillId, counts: impl Fn(SkillId) -> bool) -> SkillInDemand {
        let emphasis = |listing: &PostingSkills| {
            let counted = listing.skills.iter().filter(|(id, _)| counts(**id));
            counted.map(|(_, emphasis)| *emphasis).max()
        };
        let name = &self.vocabulary.skill(skill).name;
        self.summarise(name, emphasis, |other| !counts(other))
    }

    fn summarise(
        &self,
        name: &str,
        emphasis: impl Fn(&PostingSkills) -> Option<Emphasis>,
        is_other: impl Fn(SkillId) -> bool,
    ) -> SkillInDemand {
        let with_emphasis = |listing| Some((listing, emphasis(listing)?));
        let (asking, emphases): (Vec<_>, Vec<_>) =
            self.listings.iter().filter_map(with_emphasis).unzip();
        let asking_as = |wanted| emphases.iter().filter(|&&it| it == wanted).count();
        let beside = self.ranked(asking.iter().copied(), is_other).into_iter();
        let companion = |(skill, postings)| AskedSkill {
            skill: self.vocabulary.skill(skill).name.clone(),
            postings,
        };
        SkillInDemand {
            skill: name.to_owned(),
            postings: asking.len(),
            share: rate(asking.len(), self.listings.len()),
            required: asking_as(Emphasis::Required),
            preferred: asking_as(Emphasis::Preferred),
            pay: pay_levels(asking.iter().map(|listing| listing.posting)),
            beside: beside.take(MAX_COMPANIONS).map(companion).collect(),
        }
    }

    /// The `wanted` skills with how many of `listings` name each, most first. Incidental skills,
    /// such as office software, are left out.
    fn ranked<'l>(
        &self,
        listings: impl Iterator<Item = &'l PostingSkills<'l>>,
        wanted: impl Fn(SkillId) -> bool,
    ) -> Vec<(SkillId, usize)> {
        let mut counts = BTreeMap::new();
        listings
            .flat_map(|listing| listing.skills.keys())
            .for_each(|&skill| *counts.entry(skill).or_insert(0) += 1);
        counts.retain(|&skill, _| wanted(skill) && !self.vocabulary.skill(skill).incidental);
        let mut ranked = Vec::from_iter(counts);
        ranked.sort_by_key(|&(skill, postings)| {
            (Reverse(postings), &self.vocabulary.skill(skill).name)
        });
        ranked
    }

    fn report(&self, skills: Vec<SkillInDemand>) -> SkillDemand {
        let sample_size = self.listings.len();
        let mut warnings = Vec::new();
        if (1..SMALL_SAMPLE).contains(&sample_size) {
            let sample = count(sample_size, "posting");
            warnings.push(format!("a sample of {sample} is too small to generalise"));
        }
        let pay = pay_levels(self.listings.iter().map(|listing| listing.posting));
        SkillDemand {
            sample_size,
            pay,
            skills,
            warnings,
        }
    }
}

/// The parts of a posting that ask something of a person, which leaves out what the company says of
/// itself.
fn passages(posting: &Posting) -> impl Iterator<Item = (&str, Emphasis)> {
    let requirements = posting.requirements.iter().map(|asked| match asked.need {
        Need::Required => (asked.text.as_str(), Emphasis::Required),
        Need::Preferred => (asked.text.as_str(), Emphasis::Preferred),
    });
    let others = posting.title.iter().chain(&posting.duties);
    requirements.chain(others.map(|text| (text.as_str(), Emphasis::InPassing)))
}

fn has_words(text: &str, words: &str) -> bool {
    text.match_indices(words).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + words.len()..].starts_with(char::is_alphanumeric)
    })
}

/// Yearly pay by currency, the commonest currency first.
fn pay_levels<'p>(postings: impl Iterator<Item = &'p Posting>) -> Vec<PayLevel> {
    let mut by_currency = BTreeMap::<_, Vec<_>>::new();
    for (posting, range) in postings.filter_map(|posting| Some((posting, posting.yearly_pay()?))) {
        let currency = posting.pay.as_ref().and_then(|pay| pay.currency.as_deref());
        // A saved page may hold any text where the code belongs.
        let code = currency
            .filter(|code| code.len() == 3)
            .map(str::to_ascii_uppercase);
        by_currency.entry(code).or_default().push(range);
    }
    let level = |(currency, ranges): (_, Vec<(f64, f64)>)| {
        let middles = ranges.iter().map(|(low, high)| (low + high) / 2.0);
        Some(PayLevel {
            currency,
            sample_size: ranges.len(),
            median: median(middles.collect())?.round() as u64,
            low: ranges.iter().map(|(low, _)| low.round() as u64).min()?,
            high: ranges.iter().map(|(_, high)| high.round() as u64).max()?,
        })
    };
    let mut levels: Vec<_> = by_currency.into_iter().filter_map(level).collect();
    levels.sort_by_key(|level| Reverse(level.sample_size));
    levels
}

#[cfg(test)]
mod tests {
    use super::*;

    fn demand(query: impl FnOnce(&Market) -> SkillDemand) -> SkillDemand {
        let postings = [
            "Salary: $100,000 - $120,000 a year\n\nRequirements\n- Experience with k8s\n- \
             Experience with PostgreSQL",
            "Pay: $50 per hour\n\nRequirements\n- Experience with MySQL\n\nNice to have\n- \
             Kubernetes\n- Zorblat",
            "Salary: €70,000 a year\n\nRequirements\n- Experience with Kubernetes and PostgreSQL",
            "Requirements\n- Experience with Zorblatting\n- Experience with Python",
        ];
        let postings = postings.map(|text| Posting::parse(&format!("Engineer\n\n{text}")).unwrap());
        query(&Market::new(&postings, Vocabulary::builtin()))
    }

    #[test]
    fn a_skill_is_counted_under_any_name_with_its_pay_and_companions() {
        let demand = demand(|market| market.of("K8S"));
        let skill = &demand.skills[0];
        assert_eq!((&*skill.skill, skill.share), ("Kubernetes", Some(0.75)));
        assert_eq!((skill.required, skill.preferred), (2, 1));
        let pay = skill.pay.iter();
        let pay = Vec::from_iter(pay.map(|it| (it.currency.as_deref(), it.sample_size, it.median)));
        assert_eq!(pay, [(Some("USD"), 2, 107_000), (Some("EUR"), 1, 70_000)]);
        let companion = &skill.beside[0];
        assert_eq!((&*companion.skill, companion.postings), ("PostgreSQL", 2));
        let warning = "a sample of 4 postings is too small to generalise";
        assert_eq!(demand.warnings, [warning]);
    }

    #[test]
    fn a_kind_of_tool_includes_its_tools() {
        let demand = demand(|market| market.of("relational databases"));
        assert_eq!(demand.skills[0].postings, 3);
    }

    #[test]
    fn an_unknown_skill_is_counted_by_whole_words() {
        let demand = demand(|market| market.of("zorblat"));
        assert_eq!((demand.skills[0].postings, demand.warnings.len()), (1, 2));
    }

    #[test]
    fn without_a_name_the_commonest_come_first() {
        let skills = demand(|market| market.top(2)).skills;
        let names: Vec<_> = skills.iter().map(|it| &it.skill).collect();
        assert_eq!(names, ["Kubernetes", "PostgreSQL"]);
    }
}
