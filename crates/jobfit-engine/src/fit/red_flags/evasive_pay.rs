//! A refusal to say what the job pays, or something else offered in place of pay. Merely unlisted
//! pay is neither.

use super::sentence::{Sentence, cue};

const PAY: &str = "(?:pay|salary|salaries|compensation|wages?\
                   |remuneration|earnings|money|paychecks?|pay rates?|what (?:it|the \
                   (?:job|role)) pays|what you(?:'ll| will)? (?:earn|make|be paid))";
const TELL: &str = "(?:disclos|discuss|shar|reveal|tell|told|talk|explain|confirm|communicat|publish|answer|divulg|give|provid)*";
const COMMITTED: &str = "(?:accept*|sign|signs|signed|signing|start|started|begin|begun|join|joined|joining|hired|onboard*|commit*|\
    training|probation*|trial|orientation|first (?:day|week|month)|prove*|resign*)";

pub(super) fn detect(sentence: &Sentence<'_>) -> Option<usize> {
    if !sentence.has(cue!("{PAY}|paid|compensated")) {
        return None;
    }
    let found = withheld(sentence)
        .or_else(|| asking_is_punished(sentence))
        .or_else(|| no_real_pay(sentence))?;
    // The law makes employers write about pay secrecy and about asking for past pay.
    let is_legal_notice = cue!(
        "discriminat*|retaliat*|(?:salary|pay|compensation|wage) \
         histor*|(?:current|past|previous|prior|your) (?:salary|pay|compensation) \
         (?:history|[.,]|with|or)|other employees|third part*"
    );
    (!sentence.has(is_legal_notice)).then_some(found)
}

fn withheld(sentence: &Sentence<'_>) -> Option<usize> {
    let refused = || {
        sentence.find(cue!(
            "we (?:do not|don't|never|will not|won't|cannot|can't|refuse to|decline to|prefer not \
             to) (?:believe in |like to )?{TELL} ~3 {PAY}|{PAY} ~4 (?:will \
             not|won't|cannot|can't|(?:is|are|will) never) (?:be \
             )?(?:disclosed|discussed|shared|revealed)|{PAY} ~2 (?:is|are|remains?) (?:a \
             secret|not (?:up for discussion|open to discussion|discussed|something we))"
        ))
    };
    let too_late = || {
        sentence.find(cue!(
            "{PAY} ~5 (?:disclosed|discussed|shared|revealed|explained|confirmed|communicated|decided|determined|provided|given|worked out) ~3 (?:after|once|until|upon|when|following|on) ~5 {COMMITTED}|\
             (?:{TELL}|learn|find out|work out|figure out|sort out) ~3 {PAY} ~5 (?:after|once|until) ~5 {COMMITTED}|\
             {PAY} ~6 (?:work out|sort out|discuss|talk about) (?:only )?(?:after|once) ~4 {COMMITTED}|\
             {PAY} ~4 (?:confidential|undisclosed|withheld|secret|private) until"
        ))
    };
    refused().or_else(|| {
        too_late().filter(|_| !sentence.has(cue!("WAGE|PRICE|rais*|increas*|review*|bonus*")))
    })
}

fn asking_is_punished(sentence: &Sentence<'_>) -> Option<usize> {
    let forbidden = || {
        let question = cue!(
            "(?:[.,:]|please|so|and) (?:do not|don't|never) (?:even |bother \
             )?(?:ask|asking|inquire|enquire|bring up|raise|worry|discuss|mention) ~2 {PAY}|{PAY} \
             [:.,] ~1 (?:do not|don't) ask"
        );
        sentence.find(question)
    };
    let punished = || {
        let asks = sentence.find(cue!(
            "(?:ask*|inquir*|enquir*|questions?|bring* up|rais*|mention*) ~4 {PAY}|{PAY} \
             (?:questions?|inquiries|enquiries)|(?:motivated|driven) by (?:the |a )?{PAY}|(?:in \
             it|here|just|only) for (?:the|a) {PAY}|(?:care|worr|focus)* ~1 (?:about|on) (?:the \
             )?{PAY}|{PAY} is your ~1 (?:concern|priority|motivation|question)"
        ))?;
        let penalty = cue!(
            "disqualif*|reject*|(?:not|won't) (?:be \
             )?(?:considered|answered|entertained|tolerated|hired|progress*|move forward)|(?:need \
             not|do not|don't) apply|look \
             elsewhere|ignored|dropped|frowned|unwelcome|withdrawn|(?:not|isn't|aren't) ~3 (?:for \
             you|fit|for us)|removed|end* (?:the|your) (?:interview|application|candidacy)|wrong \
             (?:place|person|job|fit)"
        );
        sentence.has(penalty).then_some(asks)
    };
    forbidden().or_else(punished)
}

fn no_real_pay(sentence: &Sentence<'_>) -> Option<usize> {
    sentence.affirms(
        cue!(
            "(?:paid|pay you|we pay|compensated|(?:pay|compensation|payment) (?:is|comes|will \
             be)) (?:in|with|through) (?:the form of )?(?:[a-z]+ \
             )?(?:exposure|experience|recognition|gratitude|passion)|(?:\
             exposure|experience|passion) ~3 (?:instead of|in place of|in lieu of|worth more \
             than) (?:a |any )?{PAY}|(?:{PAY}|paid) ~4 (?:once|when|until|if|after) (?:we|the \
             company) ~2 (?:raise|funded|funding|profitable|profit|afford)|(?:{PAY}|paid) ~3 \
             whatever (?:we|the (?:owner|founder)s?) (?:decides?|feels?|thinks?|sees?)"
        ),
        2,
    )
}

#[cfg(test)]
mod tests {
    use crate::fit::red_flags::{RedFlagKind, assert_flags};

    #[test]
    fn dodging_is_flagged_and_ordinary_vagueness_is_not() {
        assert_flags(
            RedFlagKind::EvasivePay,
            "Salary is disclosed only after you accept the offer.
             We do not discuss pay during the hiring process.
             Compensation details will be revealed once you have completed training.
             Please don't ask about salary.
             Candidates who ask about compensation will be disqualified.
             If you are motivated by money, this is not the job for you.
             You will be paid in exposure.
             We'll talk about money after you start.
             A salary will follow once we raise our next round.",
            "We offer a competitive salary.
             Pay depends on experience.
             Salary will be discussed at interview.
             Salary: not disclosed
             We will never ask about your salary history.
             We do not share your salary with third parties.
             Pay is reviewed after probation.
             Questions about pay are welcome.
             Pay is in line with experience.
             Your recruiter will share the salary range when you first speak.",
        );
    }
}
