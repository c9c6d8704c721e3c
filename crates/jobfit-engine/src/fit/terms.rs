//! Finds the lines of a resume that name what a query names, which vectors alone often miss.

use super::content_words::{ContentWord, content_words};
use crate::skills::{Mention, Vocabulary};

/// What naming all of a query's skills, or all of its other words, adds to a line's cosine.
const SKILL_BONUS: f32 = 0.4;
const WORD_BONUS: f32 = 0.2;

/// The skills that a text names, and its other words.
struct Terms {
    skills: Vec<Mention>,
    words: Vec<ContentWord>,
}

pub struct TermIndex<'a> {
    vocabulary: &'a Vocabulary,
    lines: Vec<(&'a str, Terms)>,
}

/// What one line has in common with a query.
pub struct SharedTerms {
    /// In the line's own spelling.
    pub terms: Vec<String>,
    pub bonus: f32,
}

impl<'a> TermIndex<'a> {
    pub fn new(lines: impl Iterator<Item = &'a str>, vocabulary: &'a Vocabulary) -> Self {
        let terms = |line| Terms {
            skills: vocabulary.find(line),
            words: content_words(line),
        };
        Self {
            vocabulary,
            lines: lines.map(|line| (line, terms(line))).collect(),
        }
    }

    /// One entry for each line, in order.
    pub fn search(&self, query: &str) -> Vec<SharedTerms> {
        let (skills, mut words) = (self.vocabulary.find(query), content_words(query));
        // "Go" the language must not match "go" the word.
        words.retain(|word| !skills.iter().any(|it| it.span.contains(&word.span.start)));
        let shared = |(text, line): &(&str, Terms)| {
            let mut spans = Vec::new();
            for wanted in &skills {
                let shows = |have: &&Mention| self.vocabulary.shows(have.skill, wanted.skill);
                spans.extend(line.skills.iter().find(shows).map(|have| have.span.clone()));
            }
            let same_skills = spans.len();
            for wanted in &words {
                let same = line.words.iter().find(|have| have.stem == wanted.stem);
                spans.extend(same.map(|have| have.span.clone()));
            }
            let share = |found: usize, of: usize| found as f32 / of.max(1) as f32;
            let bonus = SKILL_BONUS * share(same_skills, skills.len())
                + WORD_BONUS * share(spans.len() - same_skills, words.len());
            spans.sort_by_key(|span| span.start);
            spans.dedup_by(|next, kept| next.start < kept.end);
            let terms = spans.into_iter().map(|span| text[span].into()).collect();
            SharedTerms { terms, bonus }
        };
        self.lines.iter().map(shared).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn aliases_and_unknown_names_match_but_look_alikes_do_not() {
        let lines = ["Ran k8s and Zorblax", "Led go-to-market in C#", "Wrote C++"];
        let found = TermIndex::new(lines.into_iter(), Vocabulary::builtin())
            .search("Experience with Kubernetes, Go, C++ or zorblax");
        let terms: Vec<_> = found.into_iter().map(|shared| shared.terms).collect();
        assert_eq!(terms, [vec!["k8s", "Zorblax"], vec![], vec!["C++"]]);
    }
}
