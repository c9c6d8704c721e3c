//! Tells a skill from the ordinary word or abbreviation that is spelled like it.

use super::{SkillKind, find::AliasMatch, format::Guard};
use crate::language::{Token, Tokens, is_acronym, word_list};

const CONJUNCTIONS: [&str; 2] = ["and", "or"];
/// A name this short is often a letter or an abbreviation of something else.
const MAX_SHORT_NAME_BYTES: usize = 2;
const LIST_MARKS: [char; 7] = [',', '/', '|', ';', '•', '·', '('];

/// The matches that mean a skill here, by the [`Guard`] of each alias.
pub(super) fn accepted<'v>(words: &Tokens, candidates: Vec<AliasMatch<'v>>) -> Vec<AliasMatch<'v>> {
    let surroundings: Vec<_> = candidates
        .iter()
        .map(|candidate| Surroundings::new(words, candidate))
        .collect();
    let mut sure: Vec<_> = surroundings
        .iter()
        .map(Surroundings::counts_alone)
        .collect();
    // A sure skill confirms its neighbours in a list, on both sides: "word, excel and PowerPoint".
    let forwards = (1..surroundings.len()).map(|at| (at, at - 1));
    let backwards = (1..surroundings.len()).rev().map(|at| (at - 1, at));
    for (at, other) in forwards.chain(backwards) {
        sure[at] = sure[at] || surroundings[at].is_backed_by(&surroundings[other], sure[other]);
    }
    let mut accepted = Vec::new();
    for (candidate, sure) in candidates.into_iter().zip(sure) {
        if sure {
            accepted.push(candidate);
        } else {
            let name = words.slice(candidate.words);
            tracing::debug!(
                ?name,
                "a name is not counted as a skill: it reads as an ordinary word"
            );
        }
    }
    accepted
}

/// Whether `written` has the capitals of `spelling`. Words spelled in lower case may be written in
/// any.
pub(super) fn has_capitals(written: &[Token], spelling: &str) -> bool {
    let is_cased = |(spelled, written): (&Token, &Token)| {
        let acronym = written.text.strip_suffix('s').filter(|it| is_acronym(it));
        let singular = acronym.unwrap_or(written.text);
        singular == spelled.text
            || !singular.contains(char::is_lowercase)
            || !spelled.text.contains(char::is_uppercase)
    };
    Tokens::new(spelling).iter().zip(written).all(is_cased)
}

/// The first word of the next item, if word `at` ends an item of a list.
pub(super) fn next_item(words: &[Token], at: usize) -> Option<usize> {
    let conjunctions = leading_conjunctions(words[at + 1..].iter());
    let next = at + 1 + conjunctions;
    let gap = words.get(next)?.gap;
    (conjunctions > 0 || gap.contains(LIST_MARKS)).then_some(next)
}

/// The last word of the previous item, if word `at` starts an item of a list.
pub(super) fn previous_item(words: &[Token], at: usize) -> Option<usize> {
    let conjunctions = leading_conjunctions(words[..at].iter().rev());
    at.checked_sub(1 + conjunctions)
        .filter(|_| conjunctions > 0 || words[at].gap.contains(LIST_MARKS))
}

fn leading_conjunctions<'a>(words: impl Iterator<Item = &'a Token<'a>>) -> usize {
    let words = words.take(CONJUNCTIONS.len());
    words.take_while(|word| word.is(CONJUNCTIONS)).count()
}

/// Whether the phrase stops after word `at`.
pub(super) fn ends_item(words: &[Token], at: usize) -> bool {
    words
        .get(at + 1)
        .is_none_or(|next| follows_break(next) || next.is(["and", "or", "etc"]))
}

fn follows_break(word: &Token) -> bool {
    !word.continues_phrase() || word.gap.contains(LIST_MARKS)
}

/// A match with the words around it.
struct Surroundings<'a> {
    candidate: &'a AliasMatch<'a>,
    words: &'a [Token<'a>],
    written: &'a str,
    /// The words on either side, where no punctuation comes between.
    before: Option<&'a Token<'a>>,
    after: Option<&'a Token<'a>>,
}

impl<'a> Surroundings<'a> {
    fn new(words: &'a Tokens<'a>, candidate: &'a AliasMatch<'a>) -> Self {
        let (start, end) = (candidate.words.start, candidate.words.end);
        Self {
            candidate,
            words,
            written: words.slice(start..end),
            before: words[..start]
                .last()
                .filter(|_| !follows_break(&words[start])),
            after: words.get(end).filter(|word| !follows_break(word)),
        }
    }

    fn counts_alone(&self) -> bool {
        match self.candidate.alias.guard {
            Guard::None => true,
            Guard::Case => self.has_its_capitals() || self.is_cued_on_both_sides(),
            _ if self.is_something_else() => false,
            _ if !self.has_its_capitals() => self.is_cued_on_both_sides(),
            Guard::Context => self.is_cued() || self.is_whole_item() || self.is_name_in_prose(),
            Guard::Strict => self.is_cued(),
        }
    }

    /// Whether `other`, the candidate before or after this one, shows that both stand in a list of
    /// skills.
    fn is_backed_by(&self, other: &Self, other_is_sure: bool) -> bool {
        let (mine, theirs) = (&self.candidate.words, &other.candidate.words);
        let (end, start) = if mine.start < theirs.start {
            (mine.end, theirs.start)
        } else {
            (theirs.end, mine.start)
        };
        let is_listed = next_item(self.words, end - 1) == Some(start)
            || (end == start && self.words[start].gap.contains([':', '\n']));
        if !is_listed || self.is_something_else() {
            return false;
        }
        let (kind, other_kind) = (self.candidate.kind, other.candidate.kind);
        let is_alike =
            kind == other_kind || (kind == SkillKind::Tool && other_kind == SkillKind::Category);
        if !self.has_its_capitals() {
            let spelling = &self.candidate.alias.spelling;
            let is_singular = self.written.eq_ignore_ascii_case(spelling);
            let starts_item = self.before.is_none_or(|word| {
                word.is(CONJUNCTIONS) || word.is(word_list!("skill_context.before_tool"))
            });
            return other_is_sure
                && is_alike
                && is_singular
                && starts_item
                && ends_item(self.words, mine.end - 1);
        }
        if other_is_sure {
            is_alike || self.candidate.alias.guard != Guard::Strict
        } else {
            is_alike && other.has_its_capitals() && !other.is_something_else()
        }
    }

    fn has_its_capitals(&self) -> bool {
        let written = &self.words[self.candidate.words.clone()];
        has_capitals(written, &self.candidate.alias.spelling)
    }

    /// Whether the word is part of an unrelated expression: "R&D", "C-suite", "D.C.", "Series C",
    /// "Spring 2020", "5 PM".
    fn is_something_else(&self) -> bool {
        const YEAR_LEN: usize = 4;
        let first = &self.words[self.candidate.words.start];
        let is_number = |word: &Token| word.text.bytes().all(|byte| byte.is_ascii_digit());
        let is_tied =
            |word: &Token| word.is_hyphenated() || matches!(word.gap, "" | "." | "'" | "’");
        let is_short = self.written.replace('.', "").len() <= MAX_SHORT_NAME_BYTES;
        let by_after = self.after.is_some_and(|word| {
            let is_compound = is_tied(word) && !word.is(["based", "certified", "licensed"]);
            let is_year = is_number(word) && word.text.len() == YEAR_LEN;
            (is_compound && is_short)
                || (is_year && (is_short || self.candidate.alias.guard == Guard::Strict))
        });
        let by_before = self.before.is_some_and(|word| {
            is_short
                && (is_tied(first) || word.is(word_list!("skill_context.label")) || is_number(word))
        });
        by_after || by_before || self.is_among_initials()
    }

    /// Whether the letter is one of a series of letters: "A/R", "R & D", "A, B or C".
    fn is_among_initials(&self) -> bool {
        let at = self.candidate.words.start;
        let is_initial =
            |at: usize| self.words[at].text.len() == 1 && self.words[at].is_capitalised();
        let neighbours = [previous_item(self.words, at), next_item(self.words, at)];
        let mut neighbours = neighbours.into_iter().flatten();
        self.written.len() == 1
            && neighbours.any(|at| is_initial(at) && !self.words[at].is(["c", "r"]))
    }

    fn is_cued(&self) -> bool {
        // "with Swift Freight" goes on to name something else.
        let name_goes_on = self.after.is_some_and(Token::is_capitalised);
        self.is_cued_after() || (self.is_cued_before() && !name_goes_on)
    }

    /// Whether the words around it confirm even a name in lower case: "proficient in excel."
    fn is_cued_on_both_sides(&self) -> bool {
        let alias = self.candidate.alias;
        let is_plain = alias.guard != Guard::Strict
            && self.written.len() > MAX_SHORT_NAME_BYTES
            && self.written.eq_ignore_ascii_case(&alias.spelling);
        let verb = self.words[..self.candidate.words.start].iter().rev().nth(1);
        let is_claimed = verb.is_some_and(|word| word.is(word_list!("skill_context.claim")));
        is_plain
            && is_claimed
            && self.is_cued_before()
            && ends_item(self.words, self.candidate.words.end - 1)
    }

    fn is_cued_before(&self) -> bool {
        self.before.is_some_and(|word| match self.candidate.kind {
            SkillKind::Credential => word.is(word_list!("skill_context.before_credential")),
            _ if word.key == "of" => self.words[..self.candidate.words.start - 1]
                .last()
                .is_some_and(|noun| noun.is(word_list!("skill_context.before_of"))),
            SkillKind::Tool => word.is(word_list!("skill_context.before_tool")),
            _ => {
                self.candidate.alias.guard != Guard::Strict
                    && word.is(word_list!("skill_context.before_tool"))
            }
        })
    }

    fn is_cued_after(&self) -> bool {
        self.after.is_some_and(|word| {
            let singular = word.singular();
            match self.candidate.kind {
                SkillKind::Credential => {
                    word_list!("skill_context.after_credential").contains(&singular)
                        || word.is(["required", "preferred"])
                }
                SkillKind::Tool => {
                    word_list!("skill_context.after_tool").contains(&singular)
                        || (!word.is_capitalised()
                            && word_list!("skill_context.after_tool_in_prose").contains(&singular))
                }
                _ => word_list!("skill_context.after_practice").contains(&singular),
            }
        })
    }

    /// Whether it is a whole item of a list, or a whole line. A single letter must be the whole
    /// line, because "(C)" is something else.
    fn is_whole_item(&self) -> bool {
        let range = &self.candidate.words;
        if self.written.len() == 1 {
            let starts_line = range.start == 0 || self.words[range.start].gap.contains(['\n', ':']);
            let next = self.words.get(range.end);
            let ends_line = next.is_none_or(|word| word.gap.contains(['\n', '(', ',']));
            return starts_line && ends_line;
        }
        // "Go and see" only starts a sentence.
        let second = self.words.get(range.end + 1);
        let runs_on = self.before.is_none()
            && self.after.is_some_and(|word| word.is(CONJUNCTIONS))
            && second.is_some_and(|word| !word.is_capitalised());
        self.before.is_none_or(|word| word.is(CONJUNCTIONS))
            && ends_item(self.words, range.end - 1)
            && !runs_on
    }

    /// Whether it is capitalised in the middle of a sentence, and not as part of a longer name.
    fn is_name_in_prose(&self) -> bool {
        let Some(before) = self.before.filter(|_| self.written.len() > 1) else {
            return false;
        };
        let opens_sentence = self.candidate.words.start == 1 || !before.continues_phrase();
        let starts_name = !before.is_capitalised() || (opens_sentence && self.after.is_some());
        before.is(word_list!("skill_context.level"))
            || (starts_name && !self.after.is_some_and(Token::is_capitalised))
    }
}
