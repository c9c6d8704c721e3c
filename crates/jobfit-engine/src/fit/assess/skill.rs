//! Skills and experience. Names decide where they can; a fitted model weighs meaning and wording
//! where they cannot.

use jobfit_base::text::regex;

use super::{Answer, Gap, Question, named::Named};
use crate::{
    fit::{
        Status,
        candidate::Line,
        model::{MODELS, flag, max, mean, signals, top_mean},
        words::{Word, rarity},
    },
    resume::{ChunkKind, SectionKind},
    skills::SkillKind,
};

const MET_FROM: f32 = 0.5;
const MISSING_BELOW: f32 = 0.47;
const SURELY_MISSING: f32 = 0.15;
const LISTED_ONLY: f32 = 0.8;
/// A subject this short names one thing, which can be checked even if the vocabulary does not know
/// it.
const NAME_WORDS: usize = 3;
/// Beside a product's name, these stems only ask for it: "a confident day-to-day user of a
/// mainstream CRM".
const ASKING: &str = "adept common confid daili day decent everyday firsthand heavi mainstream \
                      major modern packag platform popular power real regular routin savvi \
                      softwar sound system tool user vers world";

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
        work,
        work_if_typical,
        typical,
    }
}

pub(super) fn answer<'a>(question: &Question<'a>) -> Answer<'a> {
    let named = Named::new(question);
    let signals = signals(question, &named);
    Answer {
        signals: Some(signals),
        ..decide(question, &named, MODELS.shown.probability(&signals))
    }
}

fn decide<'a>(question: &Question<'a>, named: &Named<'a>, chance: f32) -> Answer<'a> {
    let other_words = other_words(question).count();
    let (exact, exact_shown) = (
        named.needs.iter().filter(|need| need.exact).count(),
        named.shown().filter(|need| need.exact).count(),
    );
    let (shown, lacking) = (named.shown_names(question), named.lacking_names(question));
    let all_shown = !named.needs.is_empty() && lacking.is_empty();
    let only_names = other_words <= 1;
    let only_asks = self::other_words(question)
        .filter(|word| !ASKING.split(' ').any(|stem| stem == word.stem))
        .count()
        <= 1;
    let lacks_a_product = named.lacking().any(|need| need.is_product(question));

    let status = match () {
        () if all_shown
            && (other_words == 0 || (exact > 0 && only_asks && unknown_names(question) == 0)) =>
        {
            Status::Met
        }
        () if exact_shown > 0 && lacks_a_product && only_names => Status::Partial,
        () if exact > 0 && exact == named.needs.len() && shown.is_empty() && only_names => {
            Status::Missing
        }
        () if lacks_a_product
            && exact_shown == 0
            && other_words <= NAME_WORDS
            && shown.is_empty() =>
        {
            Status::Missing
        }
        () if chance >= MET_FROM
            && lacks_a_product
            && 2 * exact_shown <= exact
            && !is_any_of(question) =>
        {
            Status::Partial
        }
        () if chance >= MET_FROM => Status::Met,
        () if chance >= MISSING_BELOW
            || (exact > 0 && exact_shown == exact && other_words <= NAME_WORDS) =>
        {
            Status::Partial
        }
        () => Status::Missing,
    };
    if status == Status::Missing {
        let reason = if lacking.is_empty() {
            "Nothing in the resume shows this.".to_owned()
        } else {
            format!("The resume does not show {lacking}.")
        };
        let gap = if named.needs.is_empty() || lacking.is_empty() {
            Some(Gap::Other)
        } else {
            named.gap(question)
        };
        let plain = match named.needs.len() {
            _ if lacks_a_product => exact_shown == 0 && other_words <= NAME_WORDS,
            0 => {
                is_worded_as_ask(question)
                    && other_words <= 2
                    && (unknown_names(question) > 0 || chance < SURELY_MISSING)
            }
            1 => {
                shown.is_empty()
                    && (other_words == 0
                        || (only_names && is_worded_as_ask(question) && chance < SURELY_MISSING))
            }
            _ => false,
        };
        return Answer {
            strength: chance.min(MISSING_BELOW),
            ..Answer::missing(reason, gap).loose_if(!plain)
        };
    }

    let evidence = evidence(question, named);
    let in_use = evidence
        .first()
        .is_some_and(|line| line.shows_use() || line.chunk.kind == ChunkKind::Credential);
    let reason = match (status, shown.is_empty(), lacking.is_empty()) {
        (Status::Met, false, _) if in_use => format!("Shows {shown} in use."),
        (Status::Met, false, _) => format!("Lists {shown}, though no role shows it in use."),
        (Status::Met, true, _) => "Shown in other words.".to_owned(),
        (_, false, false) => format!("Shows {shown}, but not {lacking}."),
        (_, false, true) => format!("Shows {shown}, but not clearly the rest."),
        (_, true, _) => "The resume comes near this without clearly showing it.".to_owned(),
    };
    let strength = if status == Status::Met {
        chance.max(MET_FROM) * if in_use { 1.0 } else { LISTED_ONLY }
    } else {
        chance.min(MET_FROM)
    };
    Answer::new(status, strength, reason, evidence)
}

fn is_worded_as_ask(question: &Question) -> bool {
    regex!(
        r"(?i-u)\b(experience|knowledge|proficien|familiar|expert|skilled|background|years|fluen|hands-on|must know)"
    )
    .is_match(&question.requirement.core)
}

fn is_any_of(question: &Question) -> bool {
    regex!(r"(?i-u)\b(or|such as|like|etc|e\.g)\b|/").is_match(&question.requirement.core)
}

/// The subject's words that are not part of a known skill's name.
fn other_words<'a>(question: &Question<'a>) -> impl Iterator<Item = &'a Word> {
    let groups = &question.ask.groups;
    let named = |word: &Word| {
        groups
            .iter()
            .flat_map(|group| group.of.iter().chain(&group.mentions))
            .any(|mention| mention.span.contains(&word.span.start))
    };
    question.ask.words.iter().filter(move |word| !named(word))
}

fn unknown_names(question: &Question) -> usize {
    let core = &question.requirement.core;
    let is_name = |word: &&Word| {
        let (before, text) = (core[..word.span.start].trim_end(), &core[word.span.clone()]);
        text.starts_with(char::is_uppercase)
            && !before.is_empty()
            && !before.ends_with([':', '.'])
            && rarity(&word.stem) > 0.9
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
fn share<'w>(words: impl Iterator<Item = &'w Word>, has: impl Fn(&Word) -> bool) -> f32 {
    let (found, all) = words.fold((0.0, 0.0), |(found, all), word| {
        (
            found + flag(has(word)) * rarity(&word.stem),
            all + rarity(&word.stem),
        )
    });
    if all > 0.0 { found / all } else { 0.0 }
}

/// How well one line answers the question, by meaning and by words.
pub(super) fn relevance(question: &Question, line: &Line) -> f32 {
    let by_part = max(question
        .ask
        .parts
        .iter()
        .map(|part| line.similarity(question.job.phrases.vector(part.phrase))));
    let by_meaning = line.similarity(question.subject()).max(0.8 * by_part);
    by_meaning
        + 0.3
            * share(question.ask.words.iter(), |word| {
                line.stems.contains(&word.stem)
            })
}

fn evidence<'a>(question: &Question<'a>, named: &Named<'a>) -> Vec<&'a Line> {
    let rank = |line: &Line| relevance(question, line) + 0.05 * flag(line.shows_use());
    let mut lines = named.evidence();
    if lines.is_empty() || other_words(question).count() > 1 {
        lines.extend(
            question
                .candidate
                .lines
                .iter()
                .filter(|line| !line.disclaims)
                .max_by(|a, b| rank(a).total_cmp(&rank(b))),
        );
    }
    lines
}

fn signals(question: &Question, named: &Named) -> SkillSignals {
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
        .map(|part| max(lines().map(|line| line.similarity(job.phrases.vector(part.phrase)))))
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
    let present = |word: &Word| {
        shown_spans
            .iter()
            .any(|span| span.contains(&word.span.start))
            || lines().any(|line| line.stems.contains(&word.stem))
    };
    let words_anywhere = share(ask.words.iter(), present);
    let in_part = |span: &std::ops::Range<usize>| {
        share(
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
    let typical = job.title.map_or(0.3, |title| {
        job.phrases.vector(title).cosine(question.subject())
    });
    let family = candidate
        .positions
        .iter()
        .filter_map(|position| position.closeness(&ask.occupations))
        .reduce(f32::max);
    let any_of = flag(is_any_of(question));
    SkillSignals {
        best_line,
        best_lines: top_mean(similarities, 4),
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
