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
    let groups = &question.ask.groups;
    let named = |word: &ContentWord| {
        groups
            .iter()
            .flat_map(|group| group.of.iter().chain(&group.mentions))
            .any(|mention| mention.span.contains(&word.span.start))
    };
    question.ask.words.iter().filter(move |word| !named(word))
}

pub(super) fn unknown_names(question: &Question) -> usize {
    let core = &question.requirement.core;
    let is_name = |word: &&ContentWord| {
        let (before, text) = (core[..word.span.start].trim_end(), &core[word.span.clone()]);
        text.starts_with(char::is_uppercase)
            && !before.is_empty()
            && !before.ends_with([':', '.'])
            && rarity(&word.stem) > RARE_WORD
    };
    other_words(question)
        .filter(is_name)
        .filter(|word| {
            !question
                .candidate
                .lines
                .iter()
                .any(|line| line.stems.contains(&word.stem))
        })
        .count()
}

/// The share of `words` for which `has` holds, the rare ones counting more.
pub(super) fn weighted_share<'w>(
    words: impl Iterator<Item = &'w ContentWord>,
    has: impl Fn(&ContentWord) -> bool,
) -> f32 {
    let (found, all) = words.fold((0.0, 0.0), |(found, all), word| {
        (
            found + flag(has(word)) * rarity(&word.stem),
            all + rarity(&word.stem),
        )
    });
    if all > 0.0 { found / all } else { 0.0 }
}

pub(super) fn signals(question: &Question, named: &NamedSkills) -> SkillSignals {
    let Question {
        ask,
        job,
        candidate,
        vocabulary,
        ..
    } = question;
    let lines = || {
        candidate.lines.iter().filter(|line| {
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
    let shown_spans: Vec<_> = ask
        .groups
        .iter()
        .flat_map(|group| group.of.iter().chain(&group.mentions))
        .filter(|mention| {
            named
                .shown()
                .any(|need| need.options.contains(&mention.skill))
        })
        .map(|mention| &mention.span)
        .collect();
    let present = |word: &ContentWord| {
        shown_spans
            .iter()
            .any(|span| span.contains(&word.span.start))
            || lines().any(|line| line.stems.contains(&word.stem))
    };
    let words_anywhere = weighted_share(ask.words.iter(), present);
    let in_part = |span: &std::ops::Range<usize>| {
        weighted_share(
            ask.words
                .iter()
                .filter(|word| span.contains(&word.span.start)),
            present,
        )
    };
    let pairs = ask.words.windows(2).map(|pair| {
        flag(lines().any(|line| pair.iter().all(|word| line.stems.contains(&word.stem))))
    });

    let shares = |exact: bool| {
        let shown: Vec<_> = named
            .needs
            .iter()
            .filter(|need| need.exact == exact)
            .map(|need| flag(need.shown.is_some()))
            .collect();
        (
            mean(shown.iter().copied()),
            mean(shown.iter().map(|shown| 1.0 - shown)),
        )
    };
    let ((tools_shown, tools_lacking), (practices_shown, practices_lacking)) =
        (shares(true), shares(false));
    let typical = job.title.map_or(TYPICAL_WITHOUT_TITLE, |title| {
        job.embedded.vector(title).cosine(question.subject())
    });
    let family = candidate
        .positions
        .iter()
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
        words_of_best_part: max(ask.parts.iter().map(|part| in_part(&part.span)))
            .max(words_anywhere),
        rarest_absent_word: max(ask
            .words
            .iter()
            .filter(|word| !present(word))
            .map(|word| rarity(&word.stem))),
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
        alternative_shown: flag(named.lacking().any(|need| need.alternative.is_some())),
        practices_shown,
        practices_lacking,
        industry_lacking: flag(named.lacking().any(|need| {
            need.options
                .iter()
                .all(|&skill| vocabulary.skill(skill).kind == SkillKind::Industry)
        })),
        incidental: flag(
            named
                .needs
                .iter()
                .flat_map(|need| &need.options)
                .any(|&skill| vocabulary.skill(skill).incidental),
        ),
        unknown_names: flag(unknown_names(question) > 0),
        any_of,
        work: question.standing.work,
        work_if_typical: question.standing.work * typical,
        typical,
    }
}
