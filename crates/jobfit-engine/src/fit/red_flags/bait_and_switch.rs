//! An admission that the job is not the one advertised, as against the usual note that duties may
//! change.

use super::sentence::Sentence;
use crate::language::word_list;

pub(super) fn detect(sentence: &Sentence<'_>) -> Option<usize> {
    let found = sentence
        .find(word_list!("bait_and_switch.contradiction"))
        .or_else(|| sentence.find(word_list!("bait_and_switch.lure")))
        .or_else(|| sentence.affirms(word_list!("bait_and_switch.swap")))?;
    (!sentence.has(word_list!("bait_and_switch.routine"))).then_some(found)
}
