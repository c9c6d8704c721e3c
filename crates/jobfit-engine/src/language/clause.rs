//! Clauses, found from punctuation and function words, without a parser.
//!
//! A relative or conditional clause ("who need a visa") stays with the clause that it depends on,
//! since what is said there governs it.

use std::ops::Range;

use super::{Tokens, ends_sentence, word_list};

/// A clause shows its verb within this many words.
const LONGEST_SUBJECT: usize = 6;
/// An item of a list within a sentence has no more words than this.
const LONGEST_LIST_ITEM: usize = 3;

impl Tokens<'_> {
    /// The clause that holds the token at `index`. In "We bake rye and wheat, and you sell it",
    /// the second clause starts at the second "and".
    pub fn clause_at(&self, index: usize) -> Range<usize> {
        let clauses = self.clauses.get_or_init(|| self.find_clauses());
        let found = clauses.get(clauses.partition_point(|clause| clause.end <= index));
        found.cloned().unwrap_or(index..index)
    }

    /// The words that a cue governs when it ends before `index`: up to the end of its clause, or to
    /// a pause that is not a comma of a list. After "keen to learn", that is all of "Rust, Go or
    /// Zig", but only the first word of "Rust (I write C daily)".
    pub fn scope_from(&self, index: usize) -> Range<usize> {
        let clause_end = self.clause_at(index.saturating_sub(1)).end.max(index);
        let mut in_list = false;
        let end = (index..clause_end).find(|&at| {
            if !self[at].follows_pause() {
                return false;
            }
            let is_last_item = in_list && clause_end - at <= LONGEST_LIST_ITEM + 1;
            in_list = at > index
                && self[at].gap.contains(',')
                && (is_last_item || self.continues_list(at));
            !in_list
        });
        index..end.unwrap_or(clause_end)
    }

    /// Whether a comma stands before the token at `index`, and more items of a list follow.
    pub(super) fn continues_list(&self, index: usize) -> bool {
        self.gap(index).contains(',')
            && (self.has_at(index, ["or", "nor"])
                || (index + 1..self.len())
                    .take(LONGEST_LIST_ITEM)
                    .any(|at| self[at].gap.contains(',') || self[at].is(["or", "nor", "and"])))
    }

    fn find_clauses(&self) -> Vec<Range<usize>> {
        let (mut clauses, mut clause) = (Vec::new(), OpenClause::default());
        for at in 0..self.len() {
            if at > clause.start && self.starts_clause(at, &clause) {
                clauses.push(clause.start..at);
                clause = OpenClause::default();
                clause.start = at;
            }
            clause.has_verb |= self[at].is(word_list!("grammar.predicate"))
                || self[at].is(word_list!("grammar.subject"));
            clause.has_negation |= self[at].is(["no", "not", "without"]);
        }
        clauses.push(clause.start..self.len());
        clauses
    }

    fn starts_clause(&self, at: usize, before: &OpenClause) -> bool {
        let token = &self[at];
        if token.gap.contains([';', '•']) || self.follows_sentence(at) {
            return true;
        }
        if token.is(word_list!("grammar.clause_conjunction")) {
            return !self.has_at(at, "but not limited");
        }
        // "If you have no car we can lend you one" leaves out its comma.
        if self.key(before.start) == "if"
            && before.has_verb
            && self.has_at(at, word_list!("grammar.main_clause_opener"))
        {
            return true;
        }
        let is_joined_by_word = token.is(word_list!("grammar.joining_word"));
        // A colon ties a label to its value: "Sponsorship: not available".
        if !is_joined_by_word && (!token.follows_pause() || token.gap.contains(':')) {
            return false;
        }
        if self.interrupts_clause(at) {
            return false;
        }
        let first = at + usize::from(is_joined_by_word);
        if self.has_at(first, word_list!("grammar.subject")) {
            return before.has_verb || before.has_negation;
        }
        // "No agencies" is a statement without a verb.
        let is_complete = before.has_verb || before.has_negation && token.follows_pause();
        is_complete
            && (is_joined_by_word || !self.continues_list(at))
            && self.has_own_predicate(first)
    }

    /// Whether a sentence ends right before the token at `at`.
    pub fn follows_sentence(&self, at: usize) -> bool {
        let token = &self[at];
        token.gap.rfind(['.', '!', '?']).is_some_and(|stop| {
            let end = token.span.start - token.gap.len() + stop + 1;
            ends_sentence(&self.source()[..end], &self.source()[end..])
        })
    }

    /// Whether an aside between commas begins at `at`: "We are unable, as we are small, to help".
    fn interrupts_clause(&self, at: usize) -> bool {
        let has_comma = |&index: &usize| self[index].gap.contains(',');
        let mut aside = (at + 1..self.len()).take(LONGEST_SUBJECT);
        has_comma(&at) && aside.find(has_comma).is_some_and(|end| self[end].is("to"))
    }

    /// Whether the words from `first` reach a verb before a pause or a dependent clause.
    fn has_own_predicate(&self, first: usize) -> bool {
        (first..self.len())
            .take(LONGEST_SUBJECT)
            .take_while(|&at| at == first || !self[at].follows_pause())
            .take_while(|&at| !self[at].is(word_list!("grammar.subordinator")))
            .any(|at| self[at].is(word_list!("grammar.predicate")))
    }
}

/// What has been seen of the clause that is being read.
#[derive(Default)]
struct OpenClause {
    start: usize,
    has_verb: bool,
    has_negation: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clause_needs_a_statement_of_its_own() {
        for want in [
            "We bake rye and wheat,| and you sell it",
            "Rye, wheat and spelt are sold here",
            "The oven is old| but it works;| ask Dr. Oduya.| Then bake",
            "No agencies,| parking is free",
            "If you have no car| we can lend you one",
            "We cannot, however, lend a car, or pay anyone who will need one",
            "Parking: not available",
            "Breads including but not limited to rye",
        ] {
            let text = want.replace('|', "");
            let words = Tokens::new(&text);
            let starts = (0..words.len()).filter(|&at| words.clause_at(at).start == at);
            let starts: Vec<_> = starts.map(|at| words[at].text).collect();
            let want = want.split('|').map(|part| Tokens::new(part)[0].text);
            assert_eq!(starts, want.collect::<Vec<_>>(), "{text}");
        }
    }

    #[test]
    fn a_scope_runs_through_a_list_and_stops_at_other_pauses() {
        for (text, scope) in [
            ("Learning Rust, Go, Zig", "Rust, Go, Zig"),
            ("Learning Rust (after ten years of C)", "Rust"),
            ("Learning Rust, having written C for ten years", "Rust"),
        ] {
            let words = Tokens::new(text);
            assert_eq!(words.slice(words.scope_from(1)), scope);
        }
    }
}
