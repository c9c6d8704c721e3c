//! Skills and experience. Names decide where they can; a fitted model weighs meaning and wording
//! where they cannot.

use super::{
    Answer, Gap, Question,
    named::NamedSkills,
    signals::{has_unknown_name, is_any_of, other_words, signals, weighted_share},
};
use crate::{
    fit::{
        Status,
        candidate::ResumeLine,
        model::{MODELS, flag, max},
    },
    language::word_list,
    resume::ChunkKind,
};

/// A requirement is met from this chance that the resume shows it, and missing below the next.
const MET_FROM: f32 = 0.5;
const MISSING_BELOW: f32 = 0.47;
/// Below this chance, a short requirement is plainly missing and not just loosely worded.
const SURELY_MISSING: f32 = 0.15;
/// The share of its strength that a skill keeps when no role shows it in use.
const LISTED_ONLY: f32 = 0.8;
/// A subject this short names one thing, which can be checked even if the vocabulary does not know
/// it.
const NAME_WORDS: usize = 3;
/// In a line's relevance, the weights of its cosine to one part of the subject and of the words
/// that it shares. Its cosine to the whole subject weighs 1.
const PART_WEIGHT: f32 = 0.8;
const WORDS_WEIGHT: f32 = 0.3;
/// Of two lines that are about as relevant, this makes the one that shows use the quote.
const IN_USE_BONUS: f32 = 0.05;

pub(super) fn answer<'a>(question: &Question<'a>) -> Answer<'a> {
    let named = NamedSkills::new(question);
    let signals = signals(question, &named);
    Answer {
        signals: Some(signals),
        ..decide(question, &named, MODELS.shown.probability(&signals))
    }
}

fn decide<'a>(question: &Question<'a>, named: &NamedSkills<'a>, chance: f32) -> Answer<'a> {
    let other_words = other_words(question).count();
    let exact = named.needs.iter().filter(|need| need.exact).count();
    let exact_shown = named.shown().filter(|need| need.exact).count();
    let (shown, lacking) = (named.shown_names(question), named.lacking_names(question));
    let all_shown = !named.needs.is_empty() && lacking.is_empty();
    let only_names = other_words <= 1;
    let only_asks = self::other_words(question)
        .filter(|word| !word_list!("assess.asking_stem").contains(&word.stem))
        .count()
        <= 1;
    let lacks_a_product = named.lacking().any(|need| need.is_product(question));

    let is_short = other_words <= NAME_WORDS;
    let names_suffice = other_words == 0 || (exact > 0 && only_asks && !has_unknown_name(question));
    let asks_only_exact = exact > 0 && exact == named.needs.len() && only_names;
    let lacks_half = lacks_a_product && 2 * exact_shown <= exact && !is_any_of(question);
    let status = match () {
        () if all_shown && names_suffice => Status::Met,
        () if exact_shown > 0 && lacks_a_product && only_names => Status::Partial,
        () if shown.is_empty() && asks_only_exact => Status::Missing,
        () if shown.is_empty() && lacks_a_product && exact_shown == 0 && is_short => {
            Status::Missing
        }
        () if chance >= MET_FROM && lacks_half => Status::Partial,
        () if chance >= MET_FROM => Status::Met,
        () if chance >= MISSING_BELOW => Status::Partial,
        () if exact > 0 && exact_shown == exact && is_short => Status::Partial,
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
        let is_ask = question.wording.has(word_list!("assess.asks"));
        let is_sure = chance < SURELY_MISSING;
        let is_plainly_named = match named.needs.len() {
            _ if lacks_a_product => exact_shown == 0 && is_short,
            0 => is_ask && other_words <= 2 && (has_unknown_name(question) || is_sure),
            1 => shown.is_empty() && (other_words == 0 || (only_names && is_ask && is_sure)),
            _ => false,
        };
        return Answer {
            strength: chance.min(MISSING_BELOW),
            ..Answer::missing(reason, gap).loose_if(!is_plainly_named)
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

/// How well one line answers the question, by meaning and by words.
pub(super) fn relevance(question: &Question, line: &ResumeLine) -> f32 {
    let Question { ask, job, .. } = question;
    let parts = ask.parts.iter();
    let by_part = max(parts.map(|part| line.similarity(job.embedded.vector(part.text_id))));
    let by_whole = line.similarity(question.subject());
    let by_words = weighted_share(ask.words.iter(), |word| line.stems.contains(&word.stem));
    by_whole.max(PART_WEIGHT * by_part) + WORDS_WEIGHT * by_words
}

fn evidence<'a>(question: &Question<'a>, named: &NamedSkills<'a>) -> Vec<&'a ResumeLine> {
    let rank =
        |line: &ResumeLine| relevance(question, line) + IN_USE_BONUS * flag(line.shows_use());
    let mut lines = named.evidence();
    if lines.is_empty() || other_words(question).count() > 1 {
        let claims = question.lines().filter(|line| !line.disclaims);
        lines.extend(claims.max_by(|a, b| rank(a).total_cmp(&rank(b))));
    }
    lines
}
