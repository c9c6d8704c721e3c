//! Measures how well a resume shows one requirement. The weights in `weights.json` were fitted to
//! these signals, so a change to what one means calls for training them again.

use super::{Question, named::NamedSkills};
use crate::{
    fit::{
        content_words::{ContentWord, RARE_WORD, rarity},
        model::{flag, max, mean, signals, top_mean},
    },
    language::word_list,
    resume::{ChunkKind, SectionKind},
    skills::SkillKind,
};

/// `best_lines` is the mean of this many of the nearest lines.
const NEAREST_LINES: usize = 4;
/// `typical` for a posting that has no title.
const TYPICAL_WITHOUT_TITLE: f32 = 0.3;

signals! {
    /// How well a resume shows one requirement.
    SkillSignals {
        /// Cosines between the subject and the nearest lines.
        best_line,
        best_lines,
        /// The same for each item of a subject that is a list.
        best_part,
        mean_part,
        best_part_if_any,
        /// Shares of the subject's words, the rare ones counting more.
        words_anywhere,
        words_of_best_part,
        rarest_absent_word,
        /// How near the line of work that the subject names, if it names one, is to a job held.
        family_held,
        family_lacking,
        word_pairs,
        length,
        /// Shares of the products, languages and licences that it names; 0 if it names none.
        tools_shown,
        tools_lacking,
        alternative_shown,
        /// The same for practices and industries.
        practices_shown,
        practices_lacking,
        industry_lacking,
        incidental,
        /// Capitalised names that neither the vocabulary nor the resume has.
        unknown_names,
        any_of,
        /// The grade that the line of work alone predicts.
        work,
        work_if_typical,
        /// The cosine between the subject and the job's title.
        typical,
    }
}

pub(super) fn is_any_of(question: &Question) -> bool {
    question.wording.has(word_list!("assess.any_of")) || question.requirement.core.contains('/')
}

/// The subject's words that are not part of a known skill's name.
pub(super) fn other_words<'a>(question: &Question<'a>) -> impl Iterator<Item = &'a ContentWord> {
    let ask = question.ask;
    let named = |word: &ContentWord| {
        ask.mentions()
            .any(|mention| mention.span.contains(&word.span.start))
    };
    question.ask.words.iter().filter(move |word| !named(word))
}

pub(super) fn has_unknown_name(question: &Question) -> bool {
    let core = &question.requirement.core;
    let is_name = |word: &ContentWord| {
        let (before, text) = (core[..word.span.start].trim_end(), &core[word.span.clone()]);
        text.starts_with(char::is_uppercase)
            && !before.is_empty()
            && !before.ends_with([':', '.'])
            && rarity(&word.stem) > RARE_WORD
    };
    other_words(question).any(|word| is_name(word) && !question.candidate.has_stem(&word.stem))
}

/// The share of `words` for which `has` holds, the rare ones counting more.
pub(super) fn weighted_share<'w>(
    words: impl Iterator<Item = &'w ContentWord>,
    has: impl Fn(&ContentWord) -> bool,
) -> f32 {
    let (mut found, mut all) = (0.0, 0.0);
    for word in words {
        found += flag(has(word)) * rarity(&word.stem);
        all += rarity(&word.stem);
    }
    if all > 0.0 { found / all } else { 0.0 }
}

pub(super) fn signals(question: &Question, named: &NamedSkills) -> SkillSignals {
    let (ask, job) = (question.ask, question.job);
    let lines = || {
        question.lines().filter(|line| {
            line.chunk.section != SectionKind::Header || line.chunk.kind == ChunkKind::Headline
        })
    };
    let similarities: Vec<_> = lines()
        .map(|line| line.similarity(question.subject()))
        .collect();
    let best_line = max(similarities.iter().copied());
    let mut parts: Vec<_> = ask
        .parts
        .iter()
        .map(|part| max(lines().map(|line| line.similarity(job.embedded.vector(part.text_id)))))
        .collect();
    if parts.is_empty() {
        parts.push(best_line);
    }

    // A word counts as present when it is part of a skill that is shown under any name.
    let shown: Vec<_> = ask.mentions().filter(|m| named.shows(m.skill)).collect();
    let present = |word: &ContentWord| {
        shown.iter().any(|m| m.span.contains(&word.span.start))
            || lines().any(|line| line.stems.contains(&word.stem))
    };
    let words_anywhere = weighted_share(ask.words.iter(), present);
    let in_part = |part| weighted_share(ask.words_in(part), present);
    let absent = ask.words.iter().filter(|word| !present(word));
    let pairs = ask.words.windows(2).map(|pair| {
        flag(lines().any(|line| pair.iter().all(|word| line.stems.contains(&word.stem))))
    });

    let shares = |exact: bool| {
        let needs = named.needs.iter().filter(|need| need.exact == exact);
        let shown = needs.map(|need| flag(need.shown.is_some()));
        (mean(shown.clone()), mean(shown.map(|shown| 1.0 - shown)))
    };
    let (tools_shown, tools_lacking) = shares(true);
    let (practices_shown, practices_lacking) = shares(false);
    let typical = job.title.map_or(TYPICAL_WITHOUT_TITLE, |title| {
        job.embedded.vector(title).cosine(question.subject())
    });
    let positions = question.candidate.positions.iter();
    let family = positions
        .filter_map(|position| position.closeness(&ask.occupations))
        .reduce(f32::max);
    let any_of = flag(is_any_of(question));
    SkillSignals {
        best_line,
        best_lines: top_mean(similarities, NEAREST_LINES),
        best_part: max(parts.iter().copied()),
        mean_part: mean(parts.iter().copied()),
        best_part_if_any: any_of * max(parts.iter().copied()),
        words_anywhere,
        words_of_best_part: max(ask.parts.iter().map(in_part)).max(words_anywhere),
        rarest_absent_word: max(absent.map(|word| rarity(&word.stem))),
        family_held: family.unwrap_or(0.0),
        family_lacking: family.map_or(0.0, |closeness| 1.0 - closeness),
        word_pairs: if ask.words.len() > 1 {
            mean(pairs)
        } else {
            words_anywhere
        },
        length: (ask.words.len() as f32).ln_1p(),
        tools_shown,
        tools_lacking,
        alternative_shown: flag(named.lacking().any(|need| need.has_alternative)),
        practices_shown,
        practices_lacking,
        industry_lacking: flag(named.lacking().any(|need| {
            need.skills(question)
                .all(|skill| skill.kind == SkillKind::Industry)
        })),
        incidental: flag(named.needs.iter().any(|need| need.is_incidental(question))),
        unknown_names: flag(has_unknown_name(question)),
        any_of,
        work: question.standing.work,
        work_if_typical: question.standing.work * typical,
        typical,
    }
}
