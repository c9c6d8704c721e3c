//! The level that a job title names.

use crate::posting::{
    Seniority,
    words::{Phrases, Words, phrases},
};

static EXECUTIVE: Phrases = Phrases::new(
    "chief, ceo, cto, cfo, coo, cmo, cio, ciso, cpo, chro, president, vp, svp, evp, executive \
     director, managing director, managing partner, general counsel, provost",
);
/// Titles that hold the word "manager" or "director" and manage a thing rather than people.
static MANAGES_A_THING: Phrases = Phrases::new(
    "product manager, project manager, program manager, programme manager, account manager, \
     accounts manager, case manager, care manager, success manager, community manager, media \
     manager, marketing manager, brand manager, content manager, campaign manager, relationship \
     manager, partner manager, partnerships manager, partnership manager, business development \
     manager, territory manager, territory sales manager, office manager, property manager, \
     portfolio manager, category manager, engagement manager, implementation manager, release \
     manager, configuration manager, events manager, event manager, growth manager, enablement \
     manager, onboarding manager, asset manager, wealth manager, contract manager, contracts \
     manager, communications manager, seo manager, crm manager, channel manager, art director, \
     funeral director, account director",
);
/// What follows these words names someone else, or the department.
static SOMEONE_ELSE: Phrases =
    Phrases::new("to the, assistant to, reporting to, office of, for the");
/// Phrases in which a word of rank means something else.
static NO_RANK: Phrases = Phrases::new(
    "senior living, senior care, senior center, senior centre, senior services, senior housing, \
     senior high, junior high, lead generation, lead gen, lead abatement, staff nurse, staff \
     accountant, staff attorney, staff auditor, staff writer, staff pharmacist, staff assistant, \
     staff rn, of staff, data entry, order entry, mid market, mid shift, graduate school, \
     graduate nurse educator, chief of staff, crew chief, manager in training",
);

impl Seniority {
    /// The level that `title` names, if it names one. "Product Manager" and "Account Executive"
    /// name none.
    pub fn of_title(title: &str) -> Option<Self> {
        let words = Words::new(title);
        let end = words
            .find(&SOMEONE_ELSE)
            .iter()
            .map(|hit| hit.start)
            .find(|&start| start > 0)
            .unwrap_or(usize::MAX);
        let mut void = words.find(&NO_RANK);
        void.extend(
            words
                .find(&MANAGES_A_THING)
                .iter()
                .map(|hit| hit.end - 1..hit.end),
        );
        let mut ranked = vec![true; words.len()];
        void.into_iter().for_each(|range| ranked[range].fill(false));
        let names = |phrases| {
            words
                .find(phrases)
                .iter()
                .any(|hit| hit.start < end && ranked[hit.start])
        };
        let assists = words.has(phrases!(
            "executive assistant, personal assistant, administrative assistant"
        ));
        let is_staff = words
            .find(phrases!("staff"))
            .iter()
            .any(|hit| ranked[hit.start] && hit.end < words.len())
            && words.has(phrases!(
                "engineer, scientist, developer, designer, product, researcher, architect, sre"
            ));
        Some(
            if names(phrases!(
                "intern, interns, internship, co op, apprentice, working student, extern"
            )) {
                Self::Intern
            } else if names(&EXECUTIVE)
                && !assists
                && !words.has(phrases!("assistant vice, chief engineer"))
            {
                Self::Executive
            } else if !assists
                && names(phrases!(
                    "director, head of, dean, avp, assistant vice president"
                ))
            {
                Self::Director
            } else if !assists
                && names(phrases!(
                    "manager, mgr, supervisor, superintendent, foreman, controller"
                ))
                && !words.has(phrases!(
                    "document controller, traffic controller, credit controller, stock controller"
                ))
            {
                Self::Manager
            } else if is_staff
                || names(phrases!(
                    "lead, leader, principal, distinguished, head, chief engineer"
                ))
            {
                Self::Lead
            } else if names(phrases!("senior, sr, snr, iii, iv")) {
                Self::Senior
            } else if names(phrases!(
                "junior, jr, entry, graduate, grad, trainee, early career, i"
            )) {
                Self::Entry
            } else if names(phrases!("mid, midlevel, intermediate, ii, journeyman")) {
                Self::Mid
            } else {
                return None;
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use crate::posting::{Seniority, Seniority::*};

    #[test]
    fn titles_name_their_level() {
        for (title, level) in [
            ("Finance Intern", Intern),
            ("Jr. Welder", Entry),
            ("Analyst II", Mid),
            ("Senior Product Manager", Senior),
            ("Staff Software Engineer", Lead),
            ("Senior Engineering Manager", Manager),
            ("Head of Nursing", Director),
            ("VP, Sales", Executive),
        ] {
            assert_eq!(Seniority::of_title(title), Some(level), "{title}");
        }
    }

    #[test]
    fn a_word_of_rank_is_not_always_a_rank() {
        for title in [
            "Product Manager",
            "Account Executive",
            "Staff Accountant",
            "Executive Assistant to the CEO",
            "Data Entry Clerk",
            "Cook, Senior Living",
            "Lead Generation Specialist",
        ] {
            assert_eq!(Seniority::of_title(title), None, "{title}");
        }
    }
}
