//! Money that the applicant must hand over, as against fees that the job handles or the employer
//! covers.

use super::sentence::Sentence;
use crate::language::word_list;

pub(super) fn detect(sentence: &Sentence<'_>) -> Option<usize> {
    if !sentence.has(word_list!("fees.money")) {
        return None;
    }
    let found = sentence
        .affirms(word_list!("fees.demand"))
        .or_else(|| order_to_pay(sentence))
        .or_else(|| named_charge(sentence))
        .or_else(|| sentence.affirms(word_list!("fees.priced_step")))
        .or_else(|| price_of_getting_hired(sentence))?;
    (!is_warning(sentence) && !is_about_something_else(sentence)).then_some(found)
}

/// "Just send $35 to secure your place".
fn order_to_pay(sentence: &Sentence<'_>) -> Option<usize> {
    let found = sentence.find(word_list!("fees.order_to_pay"))?;
    let is_for_the_job = sentence.has(word_list!("fees.for_the_job"));
    is_for_the_job.then_some(found)
}

/// "A registration fee applies".
fn named_charge(sentence: &Sentence<'_>) -> Option<usize> {
    let found = sentence.affirms(word_list!("fees.charge"))?;
    let concerns_applicant = sentence.has(word_list!("fees.concerns_applicant"));
    concerns_applicant.then_some(found)
}

/// Any other wording that has a sum, money going out, and a step towards the job.
fn price_of_getting_hired(sentence: &Sentence<'_>) -> Option<usize> {
    if !sentence.has("<price>") || sentence.has(word_list!("fees.income")) {
        return None;
    }
    let found = sentence.affirms(word_list!("fees.outlay"))?;
    let is_for_the_job = sentence.has(word_list!("fees.getting_hired"));
    is_for_the_job.then_some(found)
}

fn is_warning(sentence: &Sentence<'_>) -> bool {
    // Those who charge often add that it is no scam.
    sentence.has(word_list!("fees.warning")) && !sentence.has(["not a scam", "isn't a scam"])
}

fn is_about_something_else(sentence: &Sentence<'_>) -> bool {
    sentence.has(word_list!("fees.duty"))
        || sentence.has(word_list!("fees.employer_pays"))
        || sentence.has(word_list!("fees.other_money"))
            && !sentence.has(word_list!("fees.unmistakable"))
}
