//! Whether a sentence demands or only prefers, and which part of it is a mere aside.

use crate::{
    degree,
    posting::{
        Need,
        words::{Phrases, Words, phrases},
    },
};

/// These soften what stands before them: "Spanish is a plus".
static SOFTENS_BEFORE: Phrases = Phrases::new(
    "preferred, preferable, prefered, desired, desirable, a plus, big plus, huge plus, strong \
     plus, major plus, definite plus, significant plus, added plus, is plus, are plus, pluses, \
     plusses, a bonus, added bonus, big bonus, huge bonus, nice to have, good to have, an \
     advantage, added advantage, strong advantage, advantageous, an asset, strong asset, \
     beneficial, helpful, is ideal, be ideal, a benefit, is useful, be useful, be great, be nice, \
     appreciated, is welcome, are welcome, is valued, highly valued, highly regarded, not \
     required, not necessary, not essential, not mandatory, not a requirement, not a must, not \
     vital, not crucial, not compulsory, not a dealbreaker, not a deal breaker, is handy, be \
     handy, isn't required, optional, recommended, stand out, given preference, an edge, \
     advantage, asset, plus",
);
/// These soften what follows them: "ideally in retail".
static SOFTENS_AFTER: Phrases = Phrases::new(
    "preferably, ideally, preference for, preference to, preference given, preference will, \
     preference is, bonus points, bonus if, bonus for, extra points, extra credit, even better, \
     we prefer, we'd love, we would love, with a preferred, plus if, nice if, great if, it helps, \
     it would help",
);
static DEMANDS: Phrases =
    Phrases::new("required, must, mandatory, essential, requires, a minimum, minimum");
static HEADS: Phrases = Phrases::new(
    "experience, degree, years, knowledge, certif*, licen*, diploma, background, proficien*, \
     skills, familiar*",
);

/// A sentence's own word on its need.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::posting) struct Reading {
    pub need: Option<Need>,
    /// The word at which a merely preferred aside begins.
    pub aside: Option<usize>,
    /// The aside is a wish of its own, as in "; an MBA is a plus".
    pub aside_stands_alone: bool,
}

/// Whether the words call something required or preferred.
pub(in crate::posting) fn is_marked(words: &Words<'_>) -> bool {
    softener(words).is_some()
        || words.opens_with(phrases!(
            "ideally, preferably, prefer, preference, bonus points, bonus if, requires, required"
        ))
        || words
            .find(phrases!("required, a must, mandatory"))
            .iter()
            .any(|hit| {
                (hit.end == words.len() || !words.gap(hit.end).trim().is_empty())
                    && !words.has_before(hit.start, 1, phrases!("as, when, if, where"))
            })
}

/// The first word that softens what stands before it. "Desired outcomes" and "preferred vendors"
/// soften nothing.
fn softener(words: &Words<'_>) -> Option<usize> {
    let softens = |hit: &std::ops::Range<usize>| {
        let is_adjective = hit.len() == 1 && !matches!(words.get(hit.start), "pluses" | "plusses");
        let ends_clause = hit.end == words.len()
            || !words.gap(hit.end).trim().is_empty()
            || words.has_after(
                hit.end,
                1,
                phrases!("but, in, for, with, although, though, if, however"),
            );
        let is_predicate =
            words.has_before(hit.start, 2, phrases!("is, are, be, strongly, highly"));
        let is_manner = matches!(
            words.get(hit.start),
            "helpful" | "recommended" | "optional" | "beneficial" | "advantage" | "asset" | "plus"
        );
        let opens = hit.start == 0 && !is_manner;
        if matches!(words.get(hit.start), "advantage" | "plus")
            && words.has_just_before(hit.start, phrases!("competitive, medicare, years, take"))
        {
            return false;
        }
        !is_adjective
            || opens
            || if is_manner {
                hit.end == words.len()
                    || ends_clause
                        && (is_predicate || words.has_before(hit.start, 2, phrases!("a")))
            } else {
                ends_clause || is_predicate
            }
    };
    words
        .find(&SOFTENS_BEFORE)
        .into_iter()
        .find(softens)
        .map(|hit| hit.start)
}

pub(in crate::posting) fn read(words: &Words<'_>) -> Reading {
    let whole = |need| Reading {
        need,
        aside: None,
        aside_stands_alone: false,
    };
    let demands_before = |end: usize| {
        let affirmed = |hit: &&std::ops::Range<usize>| {
            !words.has_before(hit.start, 2, phrases!("not, isn't, as, if, when, no"))
        };
        words
            .find(&DEMANDS)
            .iter()
            .filter(affirmed)
            .any(|hit| hit.end <= end && words.get(hit.end - 1) != "minimum")
    };
    let with_aside = |aside, aside_stands_alone| Reading {
        need: demands_before(aside).then_some(Need::Required),
        aside: Some(aside),
        aside_stands_alone,
    };
    if words.opens_with(phrases!(
        "bonus, plus, prefer, preference, optional, nice to, desirable, extra credit"
    )) && !words.opens_with(phrases!("prefer to, prefer working"))
    {
        return whole(Some(Need::Preferred));
    }
    let before = softener(words);
    let after = words
        .find(&SOFTENS_AFTER)
        .first()
        .map(|hit| hit.start)
        .or_else(|| bonus_aside(words));
    if let Some(at) = after.filter(|&at| before.is_none_or(|other| at < other)) {
        let opens = at == 0
            || at <= 3
                && words.opens_with(phrases!(
                    "you, you'll, you're, we, it, it's, a, an, strong, and, candidates"
                ))
                && !words.has_in(0..at, &HEADS);
        return if opens {
            whole(Some(Need::Preferred))
        } else {
            with_aside(at, words.gap(at).contains(';'))
        };
    }
    let Some(at) = before else {
        return whole(demands_before(words.len()).then_some(Need::Required));
    };
    match aside_start(words, at) {
        Some(start) => with_aside(
            start,
            !words.gap(start).contains('(') && words.get(start) != "with",
        ),
        None => whole(Some(Need::Preferred)),
    }
}

/// "(bonus: Rust)"
fn bonus_aside(words: &Words<'_>) -> Option<usize> {
    let starts = words
        .find(phrases!("bonus, prefer"))
        .into_iter()
        .map(|hit| hit.start);
    starts
        .into_iter()
        .find(|&at| words.gap(at).contains(['(', ';', '—', '–']))
}

/// Where the clause that ends in the softener at `marker` begins, unless it is the whole sentence.
fn aside_start(words: &Words<'_>, marker: usize) -> Option<usize> {
    let filler = phrases!(
        "is, are, a, an, but, strongly, highly, very, much, would, be, also, though, although, \
         it, this, not"
    );
    let last_word = (0..marker).rfind(|&index| !filler.lists(words.get(index)));
    let has_subject = |start: usize| last_word.is_some_and(|last| start <= last);
    let names_a_thing = |range: std::ops::Range<usize>| {
        words.has_in(range.clone(), &HEADS) || !degree::find(words.slice(range)).is_empty()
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
            matches!(words.get(start - 1), "required" | "mandatory" | "essential") && start > 1;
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
            words.get(start),
            "or" | "and" | "including" | "such" | "especially" | "particularly" | "etc"
        );
        let is_only_comma = !words.slice(0..start).contains(',')
            && start > 3
            && !words.has_in(start..marker, phrases!("or, etc"));
        let is_new = names_a_thing(start..marker)
            || is_only_comma
            || matches!(words.get(start), "with" | "but");
        !ends_list && is_new && (names_a_thing(0..start) || words.has_in(0..start, &DEMANDS))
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
            "Experience with Jira, Asana, Trello would be helpful",
        ] {
            assert_eq!(
                read(&Words::new(text)).need,
                Some(Need::Preferred),
                "{text}"
            );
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
            let words = Words::new(text);
            let reading = read(&words);
            assert_ne!(reading.need, Some(Need::Preferred), "{text}");
            assert_eq!(reading.aside.map(|at| words.get(at)), Some(aside), "{text}");
        }
    }

    #[test]
    fn an_adjective_softens_nothing() {
        for text in [
            "Steers talks to the desired outcome",
            "A friendly, helpful manner",
            "Knows our preferred vendors",
        ] {
            assert_eq!(read(&Words::new(text)).need, None, "{text}");
        }
    }
}
