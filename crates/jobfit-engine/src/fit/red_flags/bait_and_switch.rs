//! An admission that the job is not the one advertised, as against the usual note that duties may
//! change.

use super::sentence::{Sentence, cue};

const ADVERTISED: &str = "(?:advertised|listed|posted|titled|described|shown|stated|labell?\
                          ed|tagged|marked|quoted|billed)";
const ADVERT: &str = "(?:title|ad|advert*|listing|posting|headline|description)";
const JOB: &str = "(?:role|job|position|work|opening|vacancy|post)";
const LESSER_JOB: &str = "(?:door to door|commission only|(?:100|straight|purely|solely|entirely) \
                          (?:on )?commission|cold call*|canvass*|telemarketing|street \
                          (?:sales|fundraising))";

pub(super) fn detect(sentence: &Sentence<'_>) -> Option<usize> {
    if !sentence.has(cue!(
        "{ADVERTISED}|{ADVERT}|actual*|real|really|reality|appl*|filled|exists?\
         |different|post|advertise"
    )) {
        return None;
    }
    let found = contradicts_the_advert(sentence)
        .or_else(|| is_a_lure(sentence))
        .or_else(|| swaps_the_job(sentence))?;
    // Pay-range notices and notes on levelling say that an offer may differ, and why.
    let is_routine = cue!(
        "(?:based|depending|depends|dependent) (?:up)?on ~4 \
         (?:experience|skills?|qualifications|factors|location|level)|(?:more|less) \
         (?:senior|junior|experienced)|encourage*|welcome|open to|(?:is|are) (?:also \
         )?(?:possible|available|an option)|happy to|scam*|fraud*"
    );
    (!sentence.has(is_routine)).then_some(found)
}

/// "Although it is listed as remote, ...".
fn contradicts_the_advert(sentence: &Sentence<'_>) -> Option<usize> {
    sentence.find(cue!(
        "(?:although|though|while|despite) ~5 (?:{ADVERTISED} as|(?:advertised|listed|posted) \
         (?:at|for|remote)|{ADVERT} (?:says|reads|states|mentions|shows))|(?:despite|regardless \
         of|contrary to|never mind|ignore|notwithstanding|whatever) (?:what )?(?:the|this|our) \
         (?:job |{ADVERTISED} )?{ADVERT} ~8 \
         (?:{JOB}|you|you'll|hires|everyone|this)|(?:{ADVERTISED} as|we (?:post|list|advertise) \
         (?:this|it) ~1 as|{ADVERT} (?:says|reads)) ~8 (?:but|however|yet|in fact|actually|in \
         reality|in practice)|(?:actual|real) (?:{JOB}|duties|title|pay|salary|location) ~5 \
         (?:differs?|different|not|lower|unrelated|nothing) ~5 (?:{ADVERTISED}|{ADVERT})|{JOB} ~2 \
         (?:actually|really|in reality|in fact|in practice) ~4 {LESSER_JOB}|(?:actual|real) {JOB} \
         ~4 {LESSER_JOB}|(?:above|{ADVERTISED}) ~2 not the (?:actual|real) \
         {JOB}|(?:{ADVERTISED}|{ADVERT}) ~10 (?:but|however|actually|really|instead) ~10 \
         {LESSER_JOB}|(?:not|different from|differs? from|unlike|other than) (?:the (?:one|{JOB}) \
         |what (?:is|was) |as )(?:advertised|posted|in (?:this|the) (?:ad|advert*|posting))|(?:in \
         reality|in practice|actually) ~8 (?:{LESSER_JOB}|not (?:the one|what is|as) {ADVERTISED})"
    ))
}

/// "The salary shown is only there to attract applicants".
fn is_a_lure(sentence: &Sentence<'_>) -> Option<usize> {
    sentence.find(cue!(
        "(?:{ADVERTISED}|{ADVERT}) ~8 (?:to (?:attract|draw|lure|get|reach) (?:in )?(?:more \
         )?(?:applica*|people|candidates|attention|clicks|interest)|for \
         (?:advertising|marketing|search|visibility) \
         (?:purposes|reasons|only))|(?:(?:salary|pay|figure|rate) {ADVERTISED}|{ADVERTISED} \
         (?:salary|pay|figure|rate)) ~12 (?:{LESSER_JOB}|no base|does not apply|not what \
         you)|(?:this|the {ADVERTISED}) {JOB} ~3 (?:filled|no longer \
         (?:available|open|exists)|(?:does not|doesn't|may not) exist) ~8 \
         (?:instead|(?:offered|placed|offer you) ~3 (?:different|another|other)|{LESSER_JOB})"
    ))
}

/// "You will be placed in a different role from the one that you applied for".
fn swaps_the_job(sentence: &Sentence<'_>) -> Option<usize> {
    sentence.affirms(
        cue!(
            "(?:placed|assigned|reassigned|moved|start|begin|hired|offered|redirected|switched) \
             ~6 (?:(?:different|another|other|lower) ~2 {JOB}s? ~2 (?:than|from)|instead \
             of|rather than) ~4 (?:{ADVERTISED}|appl(?:y|ied))|(?:regardless \
             of|whichever|whatever|no matter) ~3 {JOB} ~2 appl(?:y|ied) ~8 \
             (?:start|begin|placed|{LESSER_JOB})|(?:start|begin|placed)s? ~8 (?:regardless \
             of|whichever|whatever|no matter) ~3 {JOB} ~2 appl(?:y|ied)|{JOB} (?:you|offered) ~4 \
             (?:differs?|different|not be|is not) ~4 \
             (?:advertised|posted|applied|ad|advert*)|(?:reassigned|moved|switched) ~4 {JOB} ~2 \
             lower (?:pay|salary|rate)"
        ),
        3,
    )
}

#[cfg(test)]
mod tests {
    use crate::fit::red_flags::{RedFlagKind, assert_flags};

    #[test]
    fn a_swapped_job_is_flagged_and_a_flexible_one_is_not() {
        assert_flags(
            RedFlagKind::BaitAndSwitch,
            "Although listed as remote, the job is in our warehouse every day.
             Despite the title, this role is street fundraising.
             It is advertised as salaried. In practice you earn commission.
             The job is actually door-to-door sales.
             The actual position is different from the one described here.
             The salary shown is there to attract applicants.
             This position has been filled, so applicants will be offered a different one.
             You may be placed in a different role than the one advertised.
             Whichever job you apply for, you will begin in telesales.",
            "Duties may change as the bakery grows.
             Actual pay may be lower than the range listed, depending on experience.
             While the role is posted as senior, we welcome other levels.
             Other duties as assigned.
             While it is listed as hybrid, remote work is possible.
             This is a door-to-door sales role.
             We may keep your application for other roles.
             Everyone helps with the washing up, whatever their title.
             The posting stays open until the position is filled.",
        );
    }
}
