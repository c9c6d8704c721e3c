//! What a heading or a label announces. Headings only tilt the reading: see [`super`].

use super::Role;
use crate::posting::{
    Need,
    words::{Phrases, Words, phrases},
};

/// What the text under a heading is likely to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Topic {
    pub role: Role,
    pub need: Option<Need>,
}

static PREFERRED: Phrases = Phrases::new(
    "preferred, preferable, preferences, prefer, nice to, nice if, nice, bonus point*, bonus if, \
     bonus skill*, bonus qualif*, bonus experience, bonus for, a bonus, added bonus, desired, \
     desirable, a plus, big plus, pluses, plusses, plus points, plus if, extra credit, extra \
     points, brownie points, good to have, great to have, great if, even better, stand out, \
     standout, set you apart, sets you apart, icing, cherry, optional, not required, not \
     essential, an edge, advantageous, an advantage, we'd love, would love, we'd like, we also \
     value, helpful, an asset, assets, ideally, wish list, additional considerations, extra \
     awesome, especially excited, would be great, like to have, love to see, beneficial, leg up, \
     extras, gravy, sweeten*, wow us, prefered, yourself apart, may also have, might also have, \
     exceptional candidates, strong candidates may, standout candidates, even more, a plus if, an \
     extra, not a must, not mandatory, not necessary, cool if, awesome if, amazing if, would \
     help, it helps, top of the pile, above and beyond, cream, not vital, not crucial, not \
     critical, not compulsory, not needed, not a requirement, not a dealbreaker, not a deal \
     breaker, handy, useful to have, useful if, also useful, also welcome, a head start",
);
static REQUIRED: Phrases = Phrases::new(
    "required, minimum, must, musts, basic, essential, essentials, mandatory, require, non \
     negotiable*",
);
static REQUIREMENTS: Phrases = Phrases::new(
    "requirement*, qualification*, qualif*, prerequisite*, skill*, experience, education*, \
     competenc*, abilities, knowledge, expertise, attributes, traits, qualities, characteristics, \
     criteria, credentials, licens*, licenc*, certific*, must have*, musts, about you, who you \
     are, you are, you have, you'll have, you bring, you'll bring, you will bring, you need, \
     you'll need, you will need, you should, you must, you might, you may be, you possess, you \
     offer, we need, we require, we expect, we seek, we want, we value in, looking for, look for, \
     ideal candidate*, successful candidate*, your profile, candidate profile, your background, \
     your toolkit, good fit, great fit, strong fit, right fit, a fit, thrive, to succeed, be \
     successful, it takes, is this you, sound like you, sounds like you, this is you, for you if, \
     apply if, love this role if, love this job if, physical demands, eligibility, person \
     specification, ideal profile, who we, hear from you if, bring to, what matters, languages, \
     we are looking for, language, need to have, need to bring, need from you, should have, \
     should apply, are you, do you have, we ask, you've got, you've done, your strengths, \
     considered, you'll fit, suit you, right for you, essentials, non negotiable*, table stakes, \
     dealbreakers, who we are looking for, who we're looking for, definitely have, definitely \
     need, already have, also have, also need, also bring",
);
static DUTIES: Phrases = Phrases::new(
    "responsibilit*, responsible for, duties, functions, accountabilit*, tasks, you'll do, you \
     will do, you would do, you'd do, you do, be doing, you will, you'll, day to day, day in the \
     life, typical day, your role, the role, this role, your impact, your mission, the job, the \
     work, work on, working on, success looks, success look, success metrics, first 30, first 90, \
     days, months, outcomes, objectives, deliverables, key results, scope, activities, projects, \
     the opportunity, the position, job description, role description, position description, job \
     summary, position summary, role overview, position overview, job overview, job purpose, \
     contributions, you own, you'll own, expectations, challenges, might work on, may work on",
);
static OTHER: Phrases = Phrases::new(
    "benefit*, perks, we offer, offer you, on offer, we provide, in it for you, you'll get, you \
     get, you will get, you'll receive, you'll love about, you'll gain, you will gain, you'll \
     learn, you will learn, you can expect, compensation, salary, pay, rewards, why, about us, \
     who we are, our values, core values, our culture, our mission, our story, our team, the \
     team, company, life at, working at, equal, eeo*, diversity, inclusion, accommodation*, \
     privacy, notice*, disclaimer, how to apply, to apply, application, interview*, hiring \
     process, recruitment process, selection, next steps, contact, schedule, shift, hours, job \
     type*, location*, work setting, tech stack, our stack, technologies we, we use, candidate \
     experience, not a fit, not for you, not be a, isn't for, is not, shouldn't apply, won't, not \
     looking, work with, report to, reports to, culture, values, work environment, working \
     conditions, time off, selection criteria, highlights, awards, recognition, following \
     documents, tips, what we do, we believe",
);
/// Words that make a heading of a bare line when it holds no others.
static PLAIN_HEADING_WORDS: Phrases = Phrases::new(
    "requirement*, qualification*, responsibilit*, duties, functions, skill*, experience, \
     education*, knowledge, abilities, competenc*, benefits, perks, compensation, salary, pay, \
     range, summary, overview, description, purpose, required, preferred, desired, desirable, \
     minimum, basic, essential, key, core, primary, main, additional, other, job, position, role, \
     company, work, physical, demands, environment, conditions, working, and, or, of, the, \
     license*, licensure, licence*, certifications, certificates, certification, nice, to, have*, \
     must, good, bonus, points, location, schedule, details, information, general, specific, \
     special, major, mandatory, attributes, type, your, our, profile, ideal, candidate, plus, \
     pluses, extra, credit, training, hours, shift, department, prefered, language, languages, \
     technical, typical, highlights, selection, criteria, contributions, process, application, \
     interview, values, culture, mission, needed, employment, expected, travel, credentials, \
     characteristics",
);
static HEADING_OPENERS: Phrases = Phrases::new(
    "about, what you*, what we*, what's in, what it takes, what to, what success, what will, what \
     would, what makes, what sets, who you*, who we*, who are, why, how to, how you*, how we*, in \
     this role, a day in, bonus points, nice to have*, we offer, equal opportunity, equal \
     employment, life at, working at",
);

/// The topic that `words` name, if they name one.
pub(super) fn topic(words: &Words<'_>) -> Option<Topic> {
    let named = |role| Some(Topic { role, need: None });
    let longest = |phrases| {
        words
            .find(phrases)
            .iter()
            .map(|hit| hit.len())
            .max()
            .unwrap_or(0)
    };
    let (asks, duties, other) = (longest(&REQUIREMENTS), longest(&DUTIES), longest(&OTHER));
    let prefers = words.has(&PREFERRED)
        || words.is(phrases!("bonus, bonuses, plus, ideal"))
        || words.get(0) == "bonus" && words.has(phrases!("if"));
    let requires = words.has(&REQUIRED)
        && !words.has(phrases!(
            "not required, not essential, not a must, not mandatory"
        ));
    let refuses = words.has(phrases!(
        "not a fit, not for you, not be a, isn't for, shouldn't, not looking, not a good"
    ));
    let is_about = words.get(0) == "about" && asks < 2 && duties == 0;
    let on_applying = words.has(phrases!(
        "application requirements, required documents, following documents, selection criteria, \
         pay, salary, benefits"
    ));
    if refuses || is_about || on_applying && !words.has(phrases!("qualifications")) {
        return named(Role::Other);
    }
    if prefers && (other == 0 || asks > 0 || longest(&PREFERRED) > 1) {
        let need = if requires {
            Need::Required
        } else {
            Need::Preferred
        };
        return Some(Topic {
            role: Role::Requirement,
            need: Some(need),
        });
    }
    let says_it_outright = words.has(phrases!("requirement*, qualification*, skills"));
    if says_it_outright && words.has(phrases!("responsibilit*, duties")) {
        return None;
    }
    if says_it_outright || asks > 0 && asks >= duties.max(other) || requires && duties == 0 {
        return Some(Topic {
            role: Role::Requirement,
            need: requires.then_some(Need::Required),
        });
    }
    match (duties, other) {
        (0, 0) => None,
        _ if duties >= other && words.get(0) != "why" => named(Role::Duty),
        _ => named(Role::Other),
    }
}

/// Whether these words read as a heading even with nothing in their layout to show it.
pub(super) fn is_worded_as_heading(words: &Words<'_>) -> bool {
    let plain = words.iter().all(|word| PLAIN_HEADING_WORDS.lists(word));
    plain && !words.is(phrases!("or, and, other, training"))
        || words.opens_with(&HEADING_OPENERS)
        || words.is(phrases!("you bring, you have, you are, you will"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_name_their_topic() {
        for (heading, role, need) in [
            ("What you'll bring along", Role::Requirement, None),
            ("What you'll be doing", Role::Duty, None),
            ("What you'll get", Role::Other, None),
            (
                "It would be great if you had",
                Role::Requirement,
                Some(Need::Preferred),
            ),
            (
                "Required and preferred skills",
                Role::Requirement,
                Some(Need::Required),
            ),
            ("Salary and bonus", Role::Other, None),
            ("About Fernway Education", Role::Other, None),
            ("This job is not for you if", Role::Other, None),
        ] {
            assert_eq!(
                topic(&Words::new(heading)),
                Some(Topic { role, need }),
                "{heading}"
            );
        }
    }
}
