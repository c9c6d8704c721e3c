//! A refusal to say what the job pays, or something else offered in place of pay. Merely unlisted
//! pay is neither.

use super::sentence::Sentence;
use crate::language::word_list;

pub(super) fn detect(sentence: &Sentence<'_>) -> Option<usize> {
    if !sentence.has(word_list!("evasive_pay.pay")) && !sentence.has(["paid", "compensated"]) {
        return None;
    }
    let found = sentence
        .find(word_list!("evasive_pay.refusal"))
        .or_else(|| told_too_late(sentence))
        .or_else(|| sentence.find(word_list!("evasive_pay.question_forbidden")))
        .or_else(|| interest_is_punished(sentence))
        .or_else(|| sentence.affirms(word_list!("evasive_pay.no_real_pay")))?;
    (!sentence.has(word_list!("evasive_pay.legal_notice"))).then_some(found)
}

/// "Salary is disclosed only after you accept".
fn told_too_late(sentence: &Sentence<'_>) -> Option<usize> {
    let found = sentence.find(word_list!("evasive_pay.told_too_late"))?;
    (!sentence.has(word_list!("evasive_pay.later_change"))).then_some(found)
}

/// "Candidates who ask about pay will be disqualified".
fn interest_is_punished(sentence: &Sentence<'_>) -> Option<usize> {
    let found = sentence.find(word_list!("evasive_pay.interest_in_pay"))?;
    let is_punished = sentence.has(word_list!("evasive_pay.penalty"));
    is_punished.then_some(found)
}
