//! Government security clearance.

use super::Stated;
use crate::posting::{
    Need,
    outline::{Passage, Role},
    requirement::need,
    words::{Phrases, phrases},
};

static LEVELS: Phrases = Phrases::new(
    "security, secret, ts, sci, dod, doe, dhs, government, federal, public trust, sc, dv, ctc, \
     nv1, nv2, baseline, q, polygraph, poly, interim, active, nato",
);
/// Clearances that have nothing to do with state secrets.
static OTHER_KINDS: Phrases = Phrases::new(
    "customs, fingerprint, medical, health, child, abuse, police, criminal, dbs, tb, import, \
     export, sale, sales, rights, tolerances, dimensions, financial, insurance, 510",
);

/// How much is asked, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Demand {
    /// Only preferred, or said not to be needed.
    None,
    Obtainable,
    Held,
}

pub(super) fn read<'a>(passages: &[Passage<'a>]) -> Option<Stated<'a, Demand>> {
    let all = passages
        .iter()
        .filter_map(|passage| Some(Stated::new(demand(passage)?, passage)));
    all.rev().max_by_key(|stated| stated.value)
}

fn demand(passage: &Passage<'_>) -> Option<Demand> {
    let words = &passage.words;
    let is_state_clearance = |at: usize| {
        let has_level = words.has_before(at, 4, &LEVELS)
            || passage.label > at && (words.has(&LEVELS) || words.has(phrases!("none")));
        has_level && !words.has_before(at, 2, &OTHER_KINDS)
    };
    let is_named = words.has(phrases!(
        "ts sci, top secret, active secret, sc cleared, dv cleared, security cleared, public \
         trust position, obtain a public trust, developed vetting"
    )) || words
        .find(phrases!("clearance, clearances"))
        .iter()
        .any(|hit| is_state_clearance(hit.start));
    let is_the_work = words.has(phrases!(
        "process, processing, experience with, knowledge of"
    )) && !words.has(phrases!("must, required, active, obtain"));
    if !is_named || is_the_work || passage.role == Role::Heading || passage.text().ends_with('?') {
        return None;
    }
    let obtainable = words.has(phrases!(
        "obtain*, eligib*, willing*, apply for, acquire, attain, to get, to gain, sponsor*, \
         undergo, complete, pass, qualify, be granted, clearable, ability to, able to, subject \
         to, submit you, put you forward, be submitted, be processed, after you start, after you \
         join, after hire, once hired, upon hire"
    ));
    let holds_first = words.has(phrases!("active, current, existing, already"))
        && !words.has(phrases!("or, not"))
        && words.has(phrases!("and, with"))
        || words.has(phrases!(
            "already hold, already have, cannot sponsor, unable to sponsor"
        ));
    let reading = need::read(words);
    let only_wished = reading.need.unwrap_or(passage.need) == Need::Preferred
        && !words.has(phrases!("preferred or"))
        || reading
            .aside
            .is_some_and(|aside| !words.has_in(0..aside, phrases!("clearance*, secret, sci")));
    let ruled_out = words.has(phrases!(
        "none, not require, not need, don't need, no clearance, no security, may be required, may \
         require, may need"
    ));
    Some(match () {
        () if only_wished || ruled_out && !words.has(phrases!("must")) => Demand::None,
        () if obtainable && !holds_first || ruled_out => Demand::Obtainable,
        () => Demand::Held,
    })
}

#[cfg(test)]
mod tests {
    use crate::posting::tests::posting_with;

    #[test]
    fn held_obtainable_and_preferred_are_told_apart() {
        for (text, clearance, held) in [
            (
                "You must hold an active Secret clearance.",
                Some(true),
                true,
            ),
            ("TS/SCI needed on day one.", Some(true), true),
            ("Must be eligible for SC clearance.", Some(true), false),
            (
                "Active Secret clearance, or able to get one.",
                Some(true),
                false,
            ),
            ("A security clearance is a plus.", Some(false), false),
            ("No security clearance is needed.", Some(false), false),
            ("You will handle customs clearance.", None, false),
            ("Check the clearances on each bearing.", None, false),
        ] {
            let posting = posting_with(text);
            assert_eq!(
                (posting.clearance, posting.clearance_held),
                (clearance, held),
                "{text}"
            );
        }
    }
}
