//! Families of jobs that a recruiter would call the same line of work.

use std::sync::LazyLock;

use jobfit_base::error::Result;

use super::format::{self, fault};
use crate::language::{Dictionary, Token, Tokens, word_list};

/// The closeness of two families, by how `occupations.txt` links them.
const SAME: f32 = 1.0;
const CLOSE: f32 = 0.6;
const RELATED: f32 = 0.3;
const PHRASE_CAPACITY: usize = 3_000;

static FAMILIES: LazyLock<Families> = LazyLock::new(|| {
    Families::parse(include_str!("../../data/occupations.txt")).expect("the occupations are valid")
});

/// A family of jobs, such as nursing or software engineering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Occupation(usize);

impl Occupation {
    /// The families that a job title names, best first; none if it has only generic words.
    ///
    /// There are several only for a double title such as "Receptionist / Bookkeeper". A word that
    /// merely qualifies the job adds none: a nurse recruiter is not in nursing.
    pub fn of_title(title: &str) -> Vec<Self> {
        let words = Tokens::new(title);
        let parts = words.chunk_by(|_, next| next.continues_phrase());
        let mut hits = Vec::new();
        let mut segment = 0;
        for part in parts {
            FAMILIES.read(part, &mut segment, &mut hits);
            segment += 1;
        }
        let telling = hits.iter().find(|hit| hit.strength > Strength::Hint);
        let Some(first) = telling.or(hits.first()) else {
            return Vec::new();
        };
        let (segment, strength) = (first.segment, first.strength);
        hits.retain(|hit| {
            hit.segment == segment && (hit.strength > Strength::Hint || strength == Strength::Hint)
        });
        // English puts the head noun last, and `max_by_key` keeps the last of equals.
        let jobs = hits.chunk_by(|a, b| a.job == b.job);
        let mut heads: Vec<_> = jobs
            .filter_map(|job| job.iter().max_by_key(|hit| hit.strength))
            .collect();
        heads.sort_by_key(|hit| std::cmp::Reverse(hit.strength));
        let mut found = Vec::new();
        for hit in heads {
            if !found.contains(&hit.occupation) {
                found.push(hit.occupation);
            }
        }
        found
    }

    /// The family's name, in lower case but for abbreviations.
    pub fn name(self) -> &'static str {
        FAMILIES.names[self.0]
    }

    /// 1.0 for the same family, 0.6 for a close one, 0.3 for a related one, else 0.0. Symmetric.
    pub(crate) fn closeness(self, other: Self) -> f32 {
        FAMILIES.closeness[self.0][other.0]
    }

    /// Every family with a closeness above 0, this one included.
    pub(crate) fn neighbours(self) -> impl Iterator<Item = (Self, f32)> {
        (0..)
            .map(Self)
            .zip(FAMILIES.closeness[self.0].iter().copied())
            .filter(|(_, closeness)| *closeness > 0.0)
    }
}

/// How firmly a phrase places a title.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    /// Counts only if nothing else does: "operations".
    Hint,
    /// A field of work: "marketing".
    Field,
    /// A job: "recruiter".
    Title,
}

/// A known phrase in a title.
struct TitleMatch {
    occupation: Occupation,
    strength: Strength,
    /// Counts the commas, dashes and qualifiers before it.
    segment: usize,
    /// Counts the slashes and conjunctions before it.
    job: usize,
}

struct Families {
    names: Vec<&'static str>,
    phrases: Dictionary<(Occupation, Strength)>,
    closeness: Vec<Vec<f32>>,
}

impl Families {
    fn parse(text: &'static str) -> Result<Self> {
        let heading = |line: &'static str| line.strip_prefix('[')?.strip_suffix(']');
        let names: Vec<_> = format::content_lines(text)
            .filter_map(|(_, line)| heading(line))
            .collect();
        let closeness = vec![vec![0.0; names.len()]; names.len()];
        let mut families = Self {
            names,
            phrases: Dictionary::with_capacity(PHRASE_CAPACITY),
            closeness,
        };
        let mut family = Occupation(0);
        for (line, content) in format::content_lines(text) {
            if let Some(name) = heading(content) {
                family = families.named(line, name)?;
                families.closeness[family.0][family.0] = SAME;
                continue;
            }
            let (label, list) = content.split_once(':').unwrap_or_default();
            match label {
                "titles" => families.add_phrases(line, list, family, Strength::Title)?,
                "fields" => families.add_phrases(line, list, family, Strength::Field)?,
                "hints" => families.add_phrases(line, list, family, Strength::Hint)?,
                "close" => families.add_neighbours(line, list, family, CLOSE)?,
                "related" => families.add_neighbours(line, list, family, RELATED)?,
                _ => {
                    let hint = "Use titles, fields, hints, close or related.";
                    return Err(fault(line, "unknown label", hint));
                }
            }
        }
        Ok(families)
    }

    fn named(&self, line: usize, name: &str) -> Result<Occupation> {
        let index = self.names.iter().position(|&known| known == name);
        index.map(Occupation).ok_or_else(|| {
            let cause = format!("`{name}` is not a family");
            fault(line, cause, "Check the spelling.")
        })
    }

    fn add_phrases(
        &mut self,
        line: usize,
        list: &str,
        family: Occupation,
        strength: Strength,
    ) -> Result<()> {
        for pattern in format::list(list) {
            for form in format::expand(line, pattern)? {
                let slot = self.phrases.slot(&Tokens::new(&form));
                let (owner, _) = *slot.get_or_insert((family, strength));
                if owner != family {
                    let cause = format!("`{form}` is already {}", self.names[owner.0]);
                    return Err(fault(line, cause, "Remove one."));
                }
            }
        }
        Ok(())
    }

    fn add_neighbours(
        &mut self,
        line: usize,
        list: &str,
        family: Occupation,
        closeness: f32,
    ) -> Result<()> {
        for name in format::list(list) {
            let other = self.named(line, name)?;
            let closeness = closeness.max(self.closeness[family.0][other.0]);
            self.closeness[family.0][other.0] = closeness;
            self.closeness[other.0][family.0] = closeness;
        }
        Ok(())
    }

    /// Adds the known phrases of one unpunctuated part of a title. A phrase inside a longer one is
    /// left out.
    fn read(&self, part: &[Token], segment: &mut usize, hits: &mut Vec<TitleMatch>) {
        let mut job = 0;
        let mut covered = 0;
        for (at, word) in part.iter().enumerate() {
            if at >= covered {
                *segment += usize::from(word.is(word_list!("skill_context.title_qualifier")));
                job += usize::from(word.gap.contains('/') || word.is(["and", "or"]));
            }
            let longest = self.phrases.matches(word, &part[at + 1..]).pop();
            if let Some((more, &(occupation, strength))) =
                longest.filter(|(more, _)| at + more >= covered)
            {
                hits.push(TitleMatch {
                    occupation,
                    strength,
                    segment: *segment,
                    job,
                });
                covered = at + more + 1;
            }
        }
    }
}
