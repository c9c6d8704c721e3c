//! What a negation denies, in the manner of NegEx and ConText: each cue has a direction, and a
//! scope that ends with its clause. The cues are in `data/words/negation.txt`, and examples in
//! `tests/corpus/negation.txt`.

use std::ops::Range;

use super::{Tokens, word_list};

/// How many words a cue reaches, counted afresh at each item of a list. What lies further off is
/// seldom the thing denied: "You need not live near the bakery to work remotely".
const REACH: usize = 5;
/// An "and" may join a second noun ("no joining and kit fee") or begin a new statement ("no office
/// and staff work remotely"), so a cue reaches only this many words past it.
const REACH_PAST_AND: usize = 2;

#[derive(Clone, Debug)]
pub(super) struct Negation {
    cue: Range<usize>,
    /// The cue and the words that it denies.
    scope: Range<usize>,
    target: CueTarget,
}

/// What a cue is attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CueTarget {
    /// "non-profit", "no-code"
    Word,
    /// "no parking", "without a car"
    Noun,
    /// "is not", "cannot", "unavailable"
    Verb,
}

impl Tokens<'_> {
    /// Whether the token at `index` lies in the scope of a negation: "remote" in "not a remote
    /// job" and in "remote work is not offered", but not in "no commute, fully remote".
    ///
    /// The first word of a cue is not in its own scope, so ask about the "not" of "not paid" to
    /// learn whether something else denies that phrase.
    pub fn is_negated(&self, index: usize) -> bool {
        self.negations_near(index)
            .any(|negation| negation.denies(index))
    }

    /// Whether the clause around `index` says no to it, from however far: "We are unable, now or
    /// later, to offer *parking*", "*Parking* is not something that we have".
    ///
    /// This is wider than [`Self::is_negated`]. Use it where the token is what its sentence is
    /// about, and a missed "no" would be worse than a false one.
    pub fn is_denied_in_clause(&self, index: usize) -> bool {
        self.negations_near(index).any(|negation| {
            let cue = &negation.cue;
            negation.denies(index)
                || cue.end <= index && negation.target != CueTarget::Word
                || cue.start > index
                    && negation.target == CueTarget::Verb
                    && !self.has_in(index..cue.start, word_list!("grammar.subordinator"))
        })
    }

    /// The negations of the clause that holds `index`.
    fn negations_near(&self, index: usize) -> impl Iterator<Item = &Negation> {
        let all = self.negations.get_or_init(|| {
            let cues = self.find(word_list!("negation.cue"));
            cues.filter_map(|cue| self.negation(cue)).collect()
        });
        let clause = match all.is_empty() {
            true => 0..0,
            false => self.clause_at(index),
        };
        all[all.partition_point(|negation| negation.cue.start < clause.start)..]
            .iter()
            .take_while(move |negation| negation.cue.start < clause.end)
    }

    fn negation(&self, cue: Range<usize>) -> Option<Negation> {
        let is = |list| self.match_end(cue.start, list) == Some(cue.end);
        // "No, cost is covered" holds no "no cost".
        if is(word_list!("negation.pseudo")) && !self.gap(cue.start + 1).contains(',') {
            return None;
        }
        let next = self.get(cue.end);
        if self.key(cue.start) == "non"
            || cue.len() == 1 && next.is_some_and(|next| next.is_hyphenated())
        {
            let (scope, target) = (cue.start..cue.end + 1, CueTarget::Word);
            return Some(Negation { cue, scope, target });
        }
        // "Parking: no"
        let is_answer =
            next.is_none_or(|next| next.follows_pause()) && self[cue.start].is(["no", "none"]);
        let start = match is_answer || is(word_list!("negation.of_subject")) {
            true => self.subject_start(cue.start),
            false => cue.start,
        };
        let target = if is(word_list!("negation.of_noun")) {
            CueTarget::Noun
        } else {
            CueTarget::Verb
        };
        let scope = start..self.object_end(cue.end);
        Some(Negation { cue, scope, target })
    }

    /// Where the scope of a cue that ends before `index` ends.
    fn object_end(&self, index: usize) -> usize {
        let (mut scope, mut item_start) = (self.scope_from(index), index);
        let end = scope.end;
        let beyond = scope.find(|&at| {
            if self[at].follows_pause() || self[at].is(["or", "nor"]) {
                item_start = at;
            }
            at - item_start >= REACH
                || at > index + REACH_PAST_AND && self[at - REACH_PAST_AND - 1].is("and")
        });
        beyond.unwrap_or(end)
    }

    /// Where the scope of a cue that denies the words before `index` begins.
    fn subject_start(&self, index: usize) -> usize {
        let earliest = self.clause_at(index).start.max(index.saturating_sub(REACH));
        (earliest..index)
            .rfind(|&at| self[at].follows_pause() && !self.continues_list(at))
            .unwrap_or(earliest)
    }
}

impl Negation {
    fn denies(&self, index: usize) -> bool {
        self.scope.contains(&index) && index != self.cue.start
    }
}
