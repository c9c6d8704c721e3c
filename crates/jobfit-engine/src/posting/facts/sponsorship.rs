//! Whether the employer sponsors work visas.

use super::Stated;
use crate::posting::{
    Sponsorship::{self, Offered, Refused},
    outline::{Passage, Role},
    words::{Phrases, Words, phrases},
};

static VISAS: Phrases = Phrases::new(
    "visa, visas, h1b*, h 1b*, h1, h 1, immigration, work permit*, work authori*, employment \
     authori*, green card*, employment pass, skilled worker, right to work, authorized to work, \
     authorised to work, eligible to work, certificate of sponsorship, certificates of \
     sponsorship, sponsor licence, sponsorship licence",
);
static NEGATIONS: Phrases = Phrases::new(
    "no, not, unable, cannot, can't, won't, don't, doesn't, isn't, aren't, without, never, nor, \
     neither, unavailable, ineligible, none",
);
static HELP: Phrases = Phrases::new(
    "sponsor*, support, supported, assist*, help, take over, taking over, transfer*, provide*, \
     offer*, petition*, arrange*, cover, handle, consider*, accept*, hire",
);
/// Before or after "sponsor", these show that no visa is meant.
static OTHER_SPONSORS: Phrases = Phrases::new(
    "clearance*, event*, project*, executive*, club*, conference*, donor*, gifts, brand*, \
     partner*, stakeholder*, certif*, licens*, tuition, study, studies, trial*, plan, plans, \
     insurance, 401k, 401, charit*, sales, revenue, cdl",
);

pub(super) fn read<'a>(passages: &[Passage<'a>]) -> Option<Stated<'a, Sponsorship>> {
    let said = |judge: fn(&Passage<'_>) -> Option<Sponsorship>| {
        let all: Vec<_> = passages
            .iter()
            .filter_map(|passage| Some(Stated::new(judge(passage)?, passage)))
            .collect();
        // "We sponsor visas, though not for every role" comes in that order, and so does a refusal
        // for this role.
        let of_this_job = |stated: &&Stated<'_, _>| {
            Words::new(stated.quote).has(phrases!("this role, this position, this job"))
        };
        all.iter().find(of_this_job).or(all.first()).copied()
    };
    said(statement).or_else(|| said(|passage| is_for_citizens(&passage.words).then_some(Refused)))
}

fn statement(passage: &Passage<'_>) -> Option<Sponsorship> {
    let words = &passage.words;
    let of_visas = words.has(&VISAS);
    let sponsor = words
        .find(phrases!(
            "sponsor, sponsors, sponsoring, sponsorship, sponsorships, sponsored"
        ))
        .first()
        .cloned();
    let at = match &sponsor {
        Some(hit) => {
            let of_people = words.has(phrases!(
                "candidate*, applicant*, employment, at this time, now or, in the future, this \
                 role, this position, available, offered, provided, require, requiring, need, \
                 c2c, international"
            ));
            let bare = words.get(hit.start) == "sponsorship"
                && (words.len() <= 4 || words.has_before(hit.start, 5, &NEGATIONS))
                || hit.end == words.len() && words.has(&NEGATIONS);
            let of_other = words.has(&OTHER_SPONSORS) || words.get(hit.start) == "sponsored";
            (of_visas || (of_people || bare) && !of_other).then_some(hit.start)?
        }
        None => {
            let hit = words
                .find(phrases!(
                    "visa, visas, h1b*, h 1b*, work permit*, immigration support, immigration \
                     assistance"
                ))
                .first()?
                .clone();
            let helps = words.has_in(hit.start.saturating_sub(6)..hit.end + 3, &HELP)
                || words.has_before(hit.start, 2, phrases!("no"));
            let by_employer = words.has(phrases!(
                "we, we're, we'll, company, employer, available, relocation, not, unable, cannot, \
                 no"
            )) || words.len() <= 4;
            let is_the_work = words.has(phrases!(
                "clients, customers, experience, knowledge, mastercard, employees with, students"
            ));
            let shuts_out = words.has_before(hit.start, 5, phrases!("requir*, need*"))
                && words.has_in(
                    hit.end..words.len(),
                    phrases!("cannot, can't, not be, won't be, not eligible, ineligible, need not"),
                );
            ((helps && by_employer || shuts_out) && !is_the_work).then_some(hit.start)?
        }
    };
    if passage.text().ends_with('?')
        || passage.role == Role::Heading
        || words.has(phrases!("regardless of, regard to"))
    {
        return None;
    }
    let hedges = words.has(phrases!(
        "shy away, not a problem, no problem, not an issue, no worries, not a barrier, every \
         role, every candidate, not guarantee*, can't guarantee, cannot guarantee"
    ));
    let clause_start = (0..=at)
        .rev()
        .find(|&index| words.gap(index).contains(';') || words.get(index) == "but")
        .unwrap_or(0);
    let clause_end = (at + 1..words.len())
        .find(|&index| {
            words.gap(index).contains(';') || matches!(words.get(index), "but" | "if" | "who")
        })
        .unwrap_or(words.len());
    if words.has_in(clause_start..clause_end, &NEGATIONS) && !hedges
        || words.has_in(
            at..words.len(),
            phrases!("not be considered, not eligible, need not apply"),
        )
    {
        return Some(Refused);
    }
    let is_the_work = passage.role == Role::Duty && !words.has(phrases!("we, we'll, available"))
        || words.has(phrases!("experience, knowledge"));
    let offers = of_visas
        || words.has(phrases!(
            "available, offer*, provide*, yes, will, can, open to, happy to, possible"
        ));
    (offers && !is_the_work).then_some(Offered)
}

/// A job for citizens or permanent residents only cannot be had on a visa.
fn is_for_citizens(words: &Words<'_>) -> bool {
    let names_them = words.has(phrases!(
        "nationals only, us citizen*, u s citizen*, united states citizen*, citizen of, citizens \
         of, usc, citizenship required, citizenship is, be a citizen, citizens only, canadian \
         citizen*, australian citizen*, british citizen*, uk citizen*"
    ));
    let restricts = words.has(phrases!(
        "only, must, required, require, requires, requirement, restricted, limited, need, holder*"
    )) || words.len() <= 5;
    let admits_others = words.has(phrases!(
        "regard*, discriminat*, visa, work permit, authorized, authorization, authorizations, \
         preferred, may, h1b, h1, not required"
    ));
    names_them && restricts && !admits_others
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::posting::tests::posting_with;

    fn all_are(texts: &[&str], want: Option<Sponsorship>) {
        for text in texts {
            assert_eq!(posting_with(text).sponsorship, want, "{text}");
        }
    }

    #[test]
    fn refusals() {
        let texts = [
            "Sadly there is no budget to sponsor a visa.",
            "You must be free to work here without sponsorship.",
            "Sponsorship: none",
            "We can't help with work permits.",
            "Anyone who needs sponsorship for employment will not be considered.",
            "Open to US citizens only.",
        ];
        all_are(&texts, Some(Refused));
    }

    #[test]
    fn offers() {
        let texts = [
            "We gladly sponsor visas.",
            "- Relocation and visa support",
            "We sponsor H-1Bs but do not pay for moving.",
        ];
        all_are(&texts, Some(Offered));
    }

    #[test]
    fn other_sponsors_and_other_visas() {
        let texts = [
            "We sponsor the town's fun run.",
            "Company-sponsored dental cover is available.",
            "You will brief the project sponsor.",
            "We take Visa and cash.",
            "We will sponsor your forklift certification.",
            "You must be authorised to work in Ireland.",
        ];
        all_are(&texts, None);
    }
}
