//! Work that must be done for nothing in order to get the job.

use super::sentence::{Sentence, cue};

const TRIAL: &str = "(?:trials?|try ?outs?|probation*|audition*|working interview|take home|shadow*|\
    (?:test|sample|practice|evaluation|assessment|pilot|spec|introductory) (?:project|task|assignment|shift|day|week|period|work|article|piece|design|phase|campaign|run)s?|\
    assignment|(?:day|week|month) (?:evaluation|assessment|test)|prove (?:yourself|themselves)|(?:first|initial|opening) ~2 (?:days?|weeks?|fortnight|months?|shifts?|projects?|articles?))";
/// These are also perks and duties, so they count only right beside the lack of pay.
const INDUCTION: &str = "(?:training|onboarding|orientation|induction)";
const UNPAID: &str = "(?:unpaid|un paid|non paid|uncompensated|unremunerated|unsalaried|pro \
                      bono|(?:without|no|zero) (?:any \
                      )?(?:pay|payment|compensation|wages?|salary|remuneration|being \
                      paid)|(?:not|isn't|aren't|won't|don't) (?:be |get |receive \
                      )?(?:paid|compensated|remunerated|pay|payment|compensation|a \
                      wage)|(?:voluntary|volunteer) basis|as a volunteer|(?:you'll|will|must) \
                      volunteer|(?:work*|complete|ask \
                      for|create|design|deliver|build|write|produce|do) ~8 (?:for free|for \
                      nothing|free of charge|at no charge)|free (?:work|labou?r))";

pub(super) fn detect(sentence: &Sentence<'_>) -> Option<usize> {
    unpaid(sentence).or_else(|| paid_only_afterwards(sentence))
}

fn unpaid(sentence: &Sentence<'_>) -> Option<usize> {
    let found = sentence.affirms(cue!("{UNPAID}"), 5)?;
    let is_trial = sentence.has(cue!(
        "{TRIAL} ~16 {UNPAID}|{UNPAID} ~10 {TRIAL}|{INDUCTION} (?:[a-z]+ )?(?:[,.:] \
         |(?:is|are|will|be|which|this|it) )+{UNPAID}|{UNPAID} ~4 {INDUCTION}|(?:before|until) ~4 \
         (?:hir*|offer*|decid*|decision|payroll|contract|consider*)|we can \
         (?:assess|evaluate|see)|shortlisted|(?:hiring|interview|selection|application) \
         process|(?:final|last|second) (?:round|stage|step)|(?:hired|offer|paid|pay you) ~2 if|to \
         (?:check|test|assess|see) ~3 fit|if ~6 (?:hire you|an offer|be \
         hired)|(?:candidates|applicants|finalists) ~2 \
         (?:work|complete|spend|deliver|build|run|do|join|produce|write|design|cover)|(?:\
         lead|convert|turn)* (?:in)?to ~3 paid"
    ));
    let is_something_else = || {
        sentence.has(cue!(
            "unpaid ~2 (?:wages?|rent|tax*|debts?|fines|leave|time \
             off|breaks?|lunch|meal|invoices?|claims?|balances?|bills?|accounts?\
             |sabbatical|holidays?|vacation|carers?|media|social)|paid ,? ?(?:and|or) \
             unpaid|unpaid (?:and|or) paid|unpaid experience|(?:sick|parental|family|medical) \
             leave|leave without pay|clinical trials?|(?:never|don't|not) ~1 \
             (?:ask*|believe|expect)|you ~1 (?:not|don't|won't) pay|no payment (?:is \
             )?(?:required|needed)|(?:[0-9]+|thirty) minutes?|(?:one|an|1) hour"
        ))
    };
    (is_trial && !is_something_else()).then_some(found)
}

/// "Pay begins once the trial is over".
fn paid_only_afterwards(sentence: &Sentence<'_>) -> Option<usize> {
    let found = sentence.find(cue!(
        "(?:pay|payment|wages|salary|compensation) (?:only |will \
         )?(?:starts?|begins?|commences?|kicks in) (?:only )?(?:after|once|following)|start \
         (?:earning|getting paid) (?:only )?(?:after|once)|paid only (?:after|if|once)|only (?:be \
         )?paid (?:after|if|once)"
    ))?;
    (sentence.has(cue!("{TRIAL}|{INDUCTION}"))
        && !sentence.has(cue!(
            "(?:holiday|sick|vacation|bonus|incentive|commission|full|higher|overtime) \
             (?:pay|salary|compensation)"
        )))
    .then_some(found)
}

#[cfg(test)]
mod tests {
    use crate::fit::red_flags::{RedFlagKind, assert_flags};

    #[test]
    fn free_work_for_a_chance_is_flagged_and_other_unpaid_things_are_not() {
        assert_flags(
            RedFlagKind::UnpaidTrial,
            "Hiring ends with an unpaid trial week.
             Your first two weeks are without pay.
             Finalists run the ovens for three days. This is not compensated.
             You will not be paid during training.
             The probation month is on a voluntary basis.
             We ask you to work a weekend for free before we make an offer.
             Pay starts after a ten-day tryout.
             Applicants deliver a full test project (no compensation).
             We don't pay for the trial day.
             The last stage is a week of client work, unpaid.
             Training is unpaid.
             The role is unpaid at first and may lead to a paid position.",
            "There is a paid work trial.
             We never ask for unpaid trial work.
             No unpaid take-home assignments.
             Training is free of charge.
             Turn free trial users into customers.
             After your first year you may take unpaid leave.
             Training covers how to chase unpaid invoices.
             Shifts in the first week include an unpaid 30-minute break.
             You do not pay for training.
             The placement gives students training in pastry and is unpaid.
             Holiday pay begins after probation.",
        );
    }
}
