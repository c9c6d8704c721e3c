//! The retriever ranks a resume's lines by how likely each is to bear on a requirement.
//! `training/retriever.py` trains it.

use std::{collections::HashSet, sync::LazyLock};

use jobfit_base::network::{Matrix, Perceptron, Weights, dot, softmax};

use super::CheckableRow;
use crate::{
    fit::{
        candidate::ResumeLine,
        content_words::{ContentWord, RARE_WORD, rarity, weighted_share},
        signals::{flag, max, mean, signals},
    },
    posting::RequirementKind,
    resume::{ChunkKind, SectionKind},
};

struct Retriever {
    /// Turns a requirement's vector towards the lines that would prove it.
    query: Matrix,
    by_signals: Perceptron,
}

static RETRIEVER: LazyLock<Retriever> = LazyLock::new(|| {
    let weights = Weights::new(include_bytes!("../../../data/models/retriever.safetensors"));
    Retriever {
        query: weights.matrix("query.weight"),
        by_signals: Perceptron::new(&weights, "by_signals"),
    }
});

signals! {
    /// One line of the resume against one requirement.
    LineSignals {
        similarity,
        /// The share of the requirement's words that the line has, and the rarest of them.
        words,
        rarest_word,
        /// The share of the line's words that the requirement has.
        own_words,
        /// The shares of the named skills, and of the exact ones, that it shows.
        skills,
        exact_skills,
        has_related_tool,
        /// The rules would quote it first, or at all.
        first_quote_of_rules,
        quote_of_rules,
        length,
        is_title,
        is_headline,
        is_list,
        is_credential,
        in_use,
        in_summary,
        in_education,
        in_skills,
        disclaims,
        /// Cosines in the work space between its role and the requirement, and the job.
        role_to_ask,
        role_to_job,
        degree_asked,
        licence_asked,
        years_asked,
        words_asked,
    }
}

pub(super) struct Retrieved<'a> {
    pub line: &'a ResumeLine,
    pub signals: LineSignals,
    /// The retriever's score, and the share of all lines' weight that it gives this line.
    pub score: f32,
    pub share: f32,
}

pub(super) fn rank<'a>(row: &CheckableRow<'a>) -> Vec<Retrieved<'a>> {
    let query = RETRIEVER.query.times(row.question.ask.vector.values());
    let score = |(line, signals): &(&ResumeLine, LineSignals)| {
        dot(&query, line.vector.values()) + RETRIEVER.by_signals.apply(&signals.values())[0]
    };
    let lines = row.quotable_lines();
    let scores: Vec<_> = lines.iter().map(score).collect();
    let scored = lines.into_iter().zip(scores.iter().zip(softmax(&scores)));
    let mut ranked: Vec<_> = scored
        .map(|((line, signals), (&score, share))| Retrieved {
            line,
            signals,
            score,
            share,
        })
        .collect();
    ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    ranked
}

impl<'a> CheckableRow<'a> {
    /// The lines that could be this row's quote. A line that is repeated within a role comes once.
    pub fn quotable_lines(&self) -> Vec<(&'a ResumeLine, LineSignals)> {
        let mut seen = HashSet::new();
        let lines = self.question.lines().filter(|line| self.may_quote(line));
        let distinct = lines.filter(|line| seen.insert((&line.chunk.text, line.chunk.role)));
        distinct
            .map(|line| (line, self.line_signals(line)))
            .collect()
    }

    /// A wish or a denial proves nothing, and a bare word such as "Management" proves nothing beyond
    /// itself.
    fn may_quote(&self, line: &ResumeLine) -> bool {
        let words = &self.question.ask.words;
        let is_named = |word: &ContentWord| {
            line.stems.contains(&word.stem) && (words.len() == 1 || rarity(&word.stem) > RARE_WORD)
        };
        let is_bare = line.stems.len() <= 1
            && line.skills.is_empty()
            && matches!(line.chunk.kind, ChunkKind::List | ChunkKind::Statement)
            && line.chunk.section != SectionKind::Education;
        self.named.needs.iter().any(|need| need.is_shown_by(line))
            || !line.disclaims && (!is_bare || words.iter().any(is_named))
    }

    fn line_signals(&self, line: &ResumeLine) -> LineSignals {
        let (question, chunk) = (&self.question, &line.chunk);
        let (ask, needs) = (question.ask, &self.named.needs);
        let has = |word: &ContentWord| line.stems.contains(&word.stem);
        let shared = || ask.words.iter().filter(|word| has(word));
        let shows = |exact_only: bool| {
            let needs = needs.iter().filter(|need| need.exact || !exact_only);
            mean(needs.map(|need| flag(need.is_shown_by(line))))
        };
        let is_related = |&have| {
            let mut options = needs.iter().flat_map(|need| &need.options);
            options.any(|&wanted| question.vocabulary.alternatives(have, wanted))
        };
        let mut ruled = self.ruling.iter().flat_map(|it| &it.answer.evidence);
        let place_in_ruling = ruled.position(|own| std::ptr::eq(*own, line));
        let position = chunk
            .role
            .and_then(|role| question.candidate.position_of(role));
        LineSignals {
            similarity: line.similarity(&ask.vector),
            words: weighted_share(&ask.words, has),
            rarest_word: max(shared().map(|word| rarity(&word.stem))),
            own_words: (shared().count() as f32 / line.stems.len().max(1) as f32).min(1.0),
            skills: shows(false),
            exact_skills: shows(true),
            has_related_tool: flag(line.skills.iter().any(is_related)),
            first_quote_of_rules: flag(place_in_ruling == Some(0)),
            quote_of_rules: flag(place_in_ruling.is_some()),
            length: (line.stems.len() as f32).ln_1p(),
            is_title: flag(
                chunk.kind == ChunkKind::RoleHeader
                    && position.is_some_and(|it| chunk.text.contains(&it.title)),
            ),
            is_headline: flag(chunk.kind == ChunkKind::Headline),
            is_list: flag(chunk.kind == ChunkKind::List),
            is_credential: flag(chunk.kind == ChunkKind::Credential),
            in_use: flag(line.shows_use()),
            in_summary: flag(chunk.section == SectionKind::Summary),
            in_education: flag(chunk.section == SectionKind::Education),
            in_skills: flag(chunk.section == SectionKind::Skills),
            disclaims: flag(line.disclaims),
            role_to_ask: position.map_or(0.0, |it| it.work.cosine(&ask.work)),
            role_to_job: position.map_or(0.0, |it| it.work.cosine(&question.job.work)),
            degree_asked: flag(question.requirement.degree.is_some()),
            licence_asked: flag(question.requirement.kind == RequirementKind::Licence),
            years_asked: flag(question.years_asked() > 0.0),
            words_asked: (ask.words.len() as f32).ln_1p(),
        }
    }
}
