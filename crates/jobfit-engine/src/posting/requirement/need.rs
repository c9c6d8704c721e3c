//! Whether a sentence demands or only prefers, and which part of it is a mere aside.
//!
//! A *softener* is a phrase such as "is a plus" or "ideally". An *aside* is the part of a
//! requirement that a softener covers, when it does not cover the whole.

use std::ops::Range;

use crate::{
    degree,
    language::{Tokens, word_list},
    posting::Need,
};

/// What a sentence itself says about whether it is required.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::posting) struct StatedNeed {
    pub need: Option<Need>,
    /// The word at which a merely preferred aside begins.
    pub aside: Option<usize>,
    /// The aside is a wish of its own, as in "; an MBA is a plus".
    pub aside_stands_alone: bool,
}

/// Whether the words call something required or preferred.
pub(in crate::posting) fn is_marked(words: &Tokens<'_>) -> bool {
    softener(words).is_some()
        || words.opens_with(word_list!("need.marked_opener"))
        || words.find(word_list!("need.closing_demand")).any(|hit| {
            (hit.end == words.len() || !words.gap(hit.end).trim().is_empty())
                && !words.has_before(hit.start, 1, word_list!("need.conditional"))
        })
}

/// The first word that softens what stands before it. "Desired outcomes" and "preferred vendors"
/// soften nothing.
fn softener(words: &Tokens<'_>) -> Option<usize> {
    let softens = |hit: &Range<usize>| {
        let is_adjective = hit.len() == 1 && !matches!(words.key(hit.start), "pluses" | "plusses");
        let ends_clause = hit.end == words.len()
            || !words.gap(hit.end).trim().is_empty()
            || words.has_after(hit.end, 1, word_list!("need.after_softener"));
        let is_predicate = words.has_before(hit.start, 2, word_list!("need.before_softener"));
        let is_manner = matches!(
            words.key(hit.start),
            "helpful" | "recommended" | "optional" | "beneficial" | "advantage" | "asset" | "plus"
        );
        let opens = hit.start == 0 && !is_manner;
        if matches!(words.key(hit.start), "advantage" | "plus")
            && words.is_preceded_by(hit.start, word_list!("need.not_softener"))
        {
            return false;
        }
        !is_adjective
            || opens
            || if is_manner {
                hit.end == words.len()
                    || ends_clause && (is_predicate || words.has_before(hit.start, 2, "a"))
            } else {
                ends_clause || is_predicate
            }
    };
    let mut softeners = words.find(word_list!("need.softens_before"));
    softeners.find(softens).map(|hit| hit.start)
}

pub(in crate::posting) fn read(words: &Tokens<'_>) -> StatedNeed {
    let whole = |need| StatedNeed {
        need,
        aside: None,
        aside_stands_alone: false,
    };
    let demands_before = |end: usize| {
        let affirmed =
            |hit: &Range<usize>| !words.has_before(hit.start, 2, word_list!("need.not_demand"));
        words
            .find(word_list!("need.demand"))
            .filter(affirmed)
            .any(|hit| hit.end <= end && words.key(hit.end - 1) != "minimum")
    };
    let with_aside = |aside, aside_stands_alone| StatedNeed {
        need: demands_before(aside).then_some(Need::Required),
        aside: Some(aside),
        aside_stands_alone,
    };
    if words.opens_with(word_list!("need.wish_opener"))
        && !words.opens_with(["prefer to", "prefer working"])
    {
        return whole(Some(Need::Preferred));
    }
    let before = softener(words);
    let after = words
        .position(word_list!("need.softens_after"))
        .or_else(|| bonus_aside(words));
    if let Some(at) = after.filter(|&at| before.is_none_or(|other| at < other)) {
        let opens = at == 0
            || at <= 3
                && words.opens_with(word_list!("need.sentence_subject"))
                && !words.has_in(0..at, word_list!("need.thing_asked"));
        // "(bonus)" names no wish of its own, so it is about what stands before it.
        let is_a_tag = at + 1 == words.len();
        return if opens || is_a_tag {
            whole(Some(Need::Preferred))
        } else {
            with_aside(at, words.gap(at).contains(';'))
        };
    }
    let Some(at) = before else {
        return whole(demands_before(words.len()).then_some(Need::Required));
    };
    match aside_start(words, at) {
        Some(start) if words.gap(start).contains('(') => with_aside(start, false),
        Some(start) => with_aside(start, words.key(start) != "with"),
        None => whole(Some(Need::Preferred)),
    }
}

/// "(bonus: Rust)"
fn bonus_aside(words: &Tokens<'_>) -> Option<usize> {
    let mut starts = words.find(["bonus", "prefer"]).map(|hit| hit.start);
    starts.find(|&at| words.gap(at).contains(['(', ';', '—', '–']))
}

/// Where the clause that ends in the softener at `marker` begins, unless it is the whole sentence.
fn aside_start(words: &Tokens<'_>, marker: usize) -> Option<usize> {
    let filler = word_list!("need.before_softener_filler");
    let last_word = (0..marker).rfind(|&index| !filler.contains(words.key(index)));
    let has_subject = |start: usize| last_word.is_some_and(|last| start <= last);
    let names_a_thing = |range: Range<usize>| {
        words.has_in(range.clone(), word_list!("need.thing_asked"))
            || !degree::find(words.slice(range)).is_empty()
    };
    let (mut depth, mut comma) = (0, None);
    for start in (1..=marker).rev() {
        let gap = words.gap(start);
        let opens_bracket = gap.contains('(') && depth == 0;
        let is_dash = gap.contains(['—', ';'])
            || gap.contains(['-', '–']) && gap.contains(char::is_whitespace);
        if depth == 0 && (opens_bracket || is_dash) && has_subject(start) {
            return Some(start);
        }
        depth = (depth - i32::from(gap.contains('('))).max(0) + i32::from(gap.contains(')'));
        let after_demand =
            matches!(words.key(start - 1), "required" | "mandatory" | "essential") && start > 1;
        if depth == 0 && after_demand && has_subject(start) {
            return Some(start);
        }
        if depth == 0 && gap.contains(',') && has_subject(start) {
            comma = comma.or(Some(start));
        }
    }
    // After a comma there may be a new wish or only the end of a list: "sales, retail or banking
    // experience preferred".
    comma.filter(|&start| {
        let ends_list = matches!(
            words.key(start),
            "or" | "and" | "including" | "such" | "especially" | "particularly" | "etc"
        );
        let is_only_comma = !words.slice(0..start).contains(',')
            && start > 3
            && !words.has_in(start..marker, ["or", "etc"]);
        let is_new = names_a_thing(start..marker)
            || is_only_comma
            || matches!(words.key(start), "with" | "but");
        !ends_list
            && is_new
            && (names_a_thing(0..start) || words.has_in(0..start, word_list!("need.demand")))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_softener_can_cover_the_whole_sentence() {
        for text in [
            "Welsh is a big plus",
            "Retail, catering or hotel experience preferred",
            "Forklift ticket (preferred, not required)",
            "Ideally you have run a kiln",
            "Bonus: you can sail",
            "Handy with a chainsaw (bonus)",
            "Experience with Jira, Asana, Trello would be helpful",
        ] {
            let stated = read(&Tokens::new(text));
            assert_eq!(stated.need, Some(Need::Preferred), "{text}");
        }
    }

    #[test]
    fn or_only_an_aside() {
        for (text, aside) in [
            ("Three years in sales, preferably in timber", "preferably"),
            ("A degree in botany; a doctorate is a plus", "a"),
            ("Skill with a lathe (Haas preferred)", "haas"),
            ("Diploma required, college preferred", "college"),
            ("Four years of audit experience, CPA licence desired", "cpa"),
        ] {
            let words = Tokens::new(text);
            let stated = read(&words);
            assert_ne!(stated.need, Some(Need::Preferred), "{text}");
            assert_eq!(stated.aside.map(|at| words.key(at)), Some(aside), "{text}");
        }
    }

    #[test]
    fn an_adjective_softens_nothing() {
        for text in [
            "Steers talks to the desired outcome",
            "A friendly, helpful manner",
            "Knows our preferred vendors",
        ] {
            assert_eq!(read(&Tokens::new(text)).need, None, "{text}");
        }
    }
}
