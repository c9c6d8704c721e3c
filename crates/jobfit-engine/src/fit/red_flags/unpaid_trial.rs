//! Work that must be done for nothing in order to get the job.

use super::sentence::Sentence;
use crate::language::word_list;

pub(super) fn detect(sentence: &Sentence<'_>) -> Option<usize> {
    unpaid(sentence).or_else(|| paid_only_afterwards(sentence))
}

/// "Hiring ends with an unpaid trial week".
fn unpaid(sentence: &Sentence<'_>) -> Option<usize> {
    let found = sentence.affirms(word_list!("unpaid_trial.unpaid"))?;
    let is_for_the_job = sentence.has(word_list!("unpaid_trial.for_the_job"));
    (is_for_the_job && !sentence.has(word_list!("unpaid_trial.something_else"))).then_some(found)
}

/// "Pay begins once the trial is over".
fn paid_only_afterwards(sentence: &Sentence<'_>) -> Option<usize> {
    let found = sentence.find(word_list!("unpaid_trial.paid_afterwards"))?;
    let is_after_a_trial = sentence.has(word_list!("unpaid_trial.trial"))
        || sentence.has(word_list!("unpaid_trial.induction"));
    (is_after_a_trial && !sentence.has(word_list!("unpaid_trial.extra_pay"))).then_some(found)
}
