//! Money that the applicant must hand over, as against fees that the job handles or the employer
//! covers.

use super::sentence::{Sentence, cue};

const FEE: &str = "(?:fees?|deposit|charge|bond|buy in)";
const STEP: &str = "(?:application|processing|registration|onboarding|training|enroll?ment|administrat*\
     |admin|interview|screening|sign ?up|joining|start ?up|activation|placement|check|set \
     ?up|verification|assessment|orientation|equipment|kit|uniform|security|refundable|one \
     time|one off|upfront|up \
     front|entry|membership|course|certification|booking|reservation|handling)";
const APPLICANT: &str = "(?:you|you'll|applicants?|candidates?|hires?|recruits?|trainees?\
                         |starters?|finalists?|joiners|new (?:[a-z]+ )?(?:[a-z]+s|staff))";
const HAND_OVER: &str = "(?:pay|pays|send|wire|transfer|remit|purchase|buy|deposit|put \
                         down|cover|invest|contribute|submit|enclose|provide|fund|order|(?:\
                         be|are|is) (?:charged|billed|invoiced))";
const GOODS: &str = "(?:gift cards?|(?:starter|start \
                     ?up|sales|training|sample|demo|welcome|product) \
                     (?:kit|pack*|inventory|stock)|(?:our|own|mandatory) ~2 \
                     (?:training|course|certification|background check|inventory)|for ~3 \
                     (?:training|course|kit|uniform|materials|(?:background|credit) \
                     (?:check|report)|interview)|from (?:us|our ~2 (?:vendor|supplier)))";
const FOR_THE_JOB: &str = "(?:to (?:apply|be considered|start|begin|get \
                           started|join|register|enroll?\
                           |proceed|secure|reserve|hold|confirm|book|activate|unlock)|(?:\
                           before|prior to) ~4 \
                           (?:interview*|start*|begin*|first|training|onboarding|review*|consider*\
                           |offer|process*)|applications?|up ?front|in advance)";

pub(super) fn detect(sentence: &Sentence<'_>) -> Option<usize> {
    if !sentence.has(cue!(
        "{FEE}|PRICE|pay|payment|purchase|buy|costs?|expense|gift"
    )) {
        return None;
    }
    let found = demanded(sentence)
        .or_else(|| named_charge(sentence))
        .or_else(|| priced_step(sentence));
    let found = found.or_else(|| price_of_getting_hired(sentence))?;
    (!is_warning(sentence) && !is_about_something_else(sentence)).then_some(found)
}

/// "Applicants must send $40".
fn demanded(sentence: &Sentence<'_>) -> Option<usize> {
    let of_applicant = cue!(
        "(?:{APPLICANT}(?: \
         (?:must|will|shall|should|first|also|then|just|only|are|be|(?:\
         need|needs|have|required|asked|expected|agree) to))+|{APPLICANT}|we (?:ask|require) ~3 \
         to) (?:{HAND_OVER} (?:us )?(?:for )?(?:(?:a|an|the) ~3 \
         )?(?:PRICE|{FEE})|(?:pay|purchase|buy|cover|fund|order|send) ~5 {GOODS}|(?:pay|cover) ~5 \
         PRICE)|we charge (?:{APPLICANT}|~4 (?:applications?|applicants?|candidates?))"
    );
    let as_order = || {
        let order = cue!(
            "(?:[.,:]|please|must|just|simply|and|by) \
             (?:{HAND_OVER}|paying|sending|buying|purchasing) (?:us )?(?:(?:a|an|the|our|your) ~3 \
             )?(?:PRICE|fee|deposit|{GOODS})"
        );
        sentence
            .affirms(order, 0)
            .filter(|_| sentence.has(cue!("{FOR_THE_JOB}")))
    };
    sentence.affirms(of_applicant, 3).or_else(as_order)
}

/// "A registration fee applies".
fn named_charge(sentence: &Sentence<'_>) -> Option<usize> {
    let charge = cue!(
        "PRICE ~2 (?:fee|deposit|payment|charge)|(?:small|modest|nominal) \
         (?:fee|deposit|charge)|PRICE {STEP} \
         {FEE}|(?:fee|deposit|charge|payment|investment|contribution) (?:of|is|:|,) ~1 \
         PRICE|{STEP} {FEE} ~3 \
         (?:appl(?:y|ies)|required|due|payable|charged|collected|deducted|must|needed|mandatory)|(?\
         :there is|there's|requires?|subject to|involves|carries) an? ~2 (?:{STEP} {FEE}|fee \
         (?:to|for))|(?:fee|deposit|payment) ~2 (?:required|due|payable|needed) {FOR_THE_JOB}"
    );
    let found = sentence.affirms(charge, 4)?;
    let concerns_applicant = sentence.has(cue!(
        "{STEP} (?:{FEE}|payment)|{FOR_THE_JOB}|applicants?|candidates?|your \
         (?:cv|resume)|kit|uniform|training|equipment|laptop"
    ));
    concerns_applicant.then_some(found)
}

/// "The course costs $300".
fn priced_step(sentence: &Sentence<'_>) -> Option<usize> {
    let step = cue!(
        "(?:training|course|kit|check|application|applying|interview|assessment|onboarding|registration|certification) ~4 \
         (?:costs? ~2 PRICE|at (?:your|their|the (?:applicant|candidate)'s) (?:own )?(?:expense|cost)|(?:paid for|payable) by (?:you|the (?:applicant|candidate)))\
         |(?:cost|price) of ~6 (?:paid|payable|due) (?:up ?front|in advance|before|by you)|you ~2 (?:check|cheque) to (?:buy|purchase)\
         |(?:it )?costs PRICE to (?:apply|join|register)|PRICE ~3 to (?:apply|be considered)|(?:purchase of|purchasing) ~3 {GOODS} ~3 (?:required|mandatory)"
    );
    sentence.affirms(step, 3)
}

/// Any other wording that has a sum, money going out, and a step towards the job.
fn price_of_getting_hired(sentence: &Sentence<'_>) -> Option<usize> {
    if !sentence.has(cue!("PRICE"))
        || sentence.has(cue!(
            "(?:[.,:]|will|you'll|{APPLICANT}) receiv*|earn*|get|give|win|offer|provide|paid \
             at|(?:we|we'll) ~1 send"
        ))
    {
        return None;
    }
    let outlay = sentence.affirms(
        cue!(
            "{FEE}|costs?|payment|payable|due|refundable|purchas*|buy*|wire|remit|invest|(?:\
             to|must|will|and) (?:pay|send|transfer)|paying"
        ),
        4,
    )?;
    sentence
        .has(cue!(
            "{FOR_THE_JOB}|applicants?|candidates?|applying|new \
             (?:hire|starter|recruit)s?|(?:if|once|when) (?:hired|selected)|interview \
             (?:slot|place|time)s?|your (?:spot|place|slot|interview|first|file|cv|resume)"
        ))
        .then_some(outlay)
}

/// "We never ask for a fee", "beware of scams".
fn is_warning(sentence: &Sentence<'_>) -> bool {
    let disclaims = cue!(
        "(?:never|not|don't|won't|doesn't|nor) ~2 \
         (?:ask*|charg*|request*|requir*|solicit*|collect*|need*|have \
         to|expected)|scam*|fraud*|beware|impersonat*|phishing|no \
         (?:circumstances|point|stage|time)|if ~4 (?:asks|asked|requests)|(?:fee|cost)s? ~1 \
         (?:none|free|waived)"
    );
    // Those who charge often add that it is no scam.
    sentence.has(disclaims) && !sentence.has(cue!("(?:not|isn't) a scam"))
}

fn is_about_something_else(sentence: &Sentence<'_>) -> bool {
    let employer_pays = cue!(
        "(?:we|we'll|company|employer) ~2 \
         (?:pay|pays|cover|covers|reimburse|reimburses|waive)|(?:paid|covered|reimbursed) ~2 by \
         (?:us|the (?:company|employer))|(?:is|are) (?:fully )?(?:covered|waived|on \
         us)|(?:company|employer) paid|reimbursement"
    );
    let other_money = cue!(
        "(?:[.,:]|will|you'll|and|{APPLICANT}) (?:receive|earn|get)s? ~2 PRICE|cost of \
         living|bonus*|stipend|allowance|premiums?|copay*|deductible|insurance|401k?\
         |hsa|fsa|pension|referral|discount*|direct \
         deposit|parking|gym|(?:tenants?|residents?|patients?|customers?|students?|guests?\
         |borrowers?|members'?|clients?)|per (?:visit|session|article|word|project|class|hour|day)"
    );
    let is_duty = cue!(
        "(?:[.,:]|will|you'll|and) \
         (?:collect|process|reconcile|record|post|explain|quote|waive|refund|calculate|track)s? \
         ~4 {FEE}"
    );
    sentence.has(is_duty)
        || sentence.has(employer_pays)
        || sentence.has(other_money)
            && !sentence.has(cue!(
                "(?:application|registration|processing|training) fee ~2 PRICE|PRICE \
                 (?:application|registration|processing|training) fee"
            ))
}

#[cfg(test)]
mod tests {
    use crate::fit::red_flags::{RedFlagKind, assert_flags};

    #[test]
    fn charges_to_the_applicant_are_flagged_and_other_money_is_not() {
        assert_flags(
            RedFlagKind::Fee,
            "There is a small registration fee.
             No experience needed, just send $35 to secure your place.
             New hires are required to purchase a starter kit.
             A refundable deposit of £150 is taken for the laptop.
             Application fee: 25 EUR
             You will be charged $49 for onboarding.
             Candidates must pay for their own background check.
             The mandatory course costs $300.
             Training is at your own expense.
             A one-time administration charge applies.
             You'll need to buy your equipment from our approved vendor.
             We charge applicants a modest sum.
             Shortlisted candidates wire 80 dollars before the interview.
             A non-refundable $9 is due with each application.
             If selected, your badge costs $12.
             We book interview times when we receive the $25 deposit.
             Please include a $30 fee with your application.",
            "We never ask for fees, deposits or a $1 payment.
             There is no application fee.
             Beware of scams in which applicants must pay a $50 fee.
             We cover the $120 certification fee.
             You will collect the $40 application fee from tenants.
             Reconcile processing fees and deposits.
             Pay: $18 to start.
             You will receive pay of $900 a week and a $500 bonus.
             You pay $0 in premiums.
             We accept no agency fees.
             You will be in charge of training.
             Candidates receive a $50 payment for the exercise.
             You will purchase supplies of up to $500.
             You will buy flour and negotiate costs.",
        );
    }
}
