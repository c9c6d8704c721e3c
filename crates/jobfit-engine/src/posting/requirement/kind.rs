//! What sort of thing a requirement asks for.

use crate::{
    posting::{
        LicenceAsk, RequirementKind,
        words::{Phrases, Words, phrases},
    },
    skills::{SkillKind, Vocabulary},
};

static LICENCES: Phrases = Phrases::new(
    "license, licenses, licence, licences, licensed, licensure, certification*, certified, \
     certificate*, credential, credentialed, registered nurse, registration, registered, \
     chartered, bar admission, bar membership, state bar, admitted to, member of the bar, board \
     eligible, cdl, cpa, cfa, pmp, cissp, cisa, cism, ccna, ccnp, bls, acls, pals, nrp, cpr, rn, \
     lpn, lvn, cna, lcsw, lmft, lpc, bcba, emt, arrt, shrm, phr, sphr, servsafe, osha 10, osha \
     30, series 7, series 63, series 65, series 66, acca, cima, nmc, cscs, handler's card, \
     handlers card, endorsement*",
);
static LANGUAGES: Phrases = Phrases::new(
    "english, spanish, french, german, portuguese, italian, dutch, mandarin, cantonese, chinese, \
     japanese, korean, arabic, hindi, russian, polish, swedish, danish, norwegian, finnish, \
     turkish, hebrew, vietnamese, thai, tagalog, bahasa, greek, czech, romanian, ukrainian, \
     welsh, urdu, creole, bilingual, multilingual, sign language, asl",
);
static CONDITIONS: Phrases = Phrases::new(
    "travel, traveling, travelling, lift, lifting, lbs, pounds, stand for, standing, stand, sit, \
     sitting, stoop*, kneel*, crouch*, climb*, bend, bending, walk, walking, stationary, on your \
     feet, on feet, physical demands, physical ability, physical activity, physical work, \
     physical labor, physical exam*, physically, dexterity, close vision, color vision, vision \
     abilities, talk or hear, noise, weather, weekend*, evenings, nights, overtime, shift, \
     shifts, holidays, on call, monday, saturday*, hours per week, hours a week, flexible \
     schedule, flexible hours, business hours, availability, available to, years of age, years \
     old, or older, age of, authorized to work, authorised to work, work authorization, work \
     authorisation, authorization to work, eligible to work, eligibility to work, right to work, \
     work permit, citizen, citizens, citizenship, sponsorship, visa, green card, background \
     check*, background screen*, background investigation, criminal, drug test*, drug screen*, \
     drug free, fingerprint*, vaccin*, immuniz*, tb test, clearance, polygraph, relocat*, \
     commut*, reside, residing, based in, located in, live in, local to, on site, onsite, in \
     office, in the office, in our office, in person, days a week, days per week, time zone, \
     timezone, reliable transportation, own vehicle, personal vehicle, driving record, auto \
     insurance, internet connection, high speed internet, attendance, passport, hybrid, u s \
     person, use hands, squat*, reach with, from our, home office, able to start, start date, own \
     car, reliable car, car insurance, transportation to, pre employment, live within, local \
     candidates, locals, eye test, vision test, must pass, long hours, own tools",
);
/// Words that announce something a resume can show.
static SHOWN: Phrases = Phrases::new(
    "experience, experiences, experienced, years, knowledge, knowledgeable, proficien*, \
     familiar*, expertise, expert, understanding, understand, understands, background, track \
     record, exposure, fluen*, command of, mastery, hands on, portfolio, publication*, published, \
     contributions, history of, success in, competen*, versed, worked, built, shipped, led, \
     managed, owned, launched, scaled, designed, developed, deployed, closed, sold, coursework, \
     training in, grasp, foundation*, fundamentals, depth, literacy, literate, prior, previous*",
);
static TRAITS: Phrases = Phrases::new(
    "communicat*, interpersonal, organiz*, organis*, detail, details, multitask*, multi task*, \
     prioriti*, time management, problem solv*, solve problems, solver, critical think*, \
     analytical, thinker, thinking, think, team player, teamwork, in a team, of a team, within a \
     team, team environment, collaborat*, independent*, self, autonom*, initiative, motivat*, \
     passion*, enthusias*, eager*, curio*, desire, willing*, attitude, mindset, mentality, work \
     ethic, integrity, ethic*, honest*, reliable, dependab*, punctual*, flexib*, adapt*, fast \
     paced, pressure, ambigu*, thrive*, proactive*, driven, drive to, ownership, accountab*, \
     empath*, compassion*, patience, friendly, positive, professionalism, demeanor, manner, \
     confidential*, discretion, judgment, judgement, decision making, creativ*, resourceful*, \
     energy, energetic, humble, humility, ego, humor, learn, learner, interest, interested, \
     excited, love, loves, enjoy*, care about, care deeply, cares, commitment, committed, \
     dedicat*, bias, urgency, deadline*, relationship*, rapport, verbal*, oral, listen*, people \
     skills, leadership skills, leadership abilit*, presentation skills, customer service skills, \
     customer focus*, oriented, resilien*, grit, hustle, scrappy, entrepreneurial, supervision, \
     personality, personable, outgoing, courteous, respect*, inspire, influence, articulate, \
     intuition, instinct*, taste, eye for, obsess*, hungry, ambiti*, mission, values, feedback, \
     calm, emotional, presence, work well, works well, work effectively, follow instructions, \
     follow directions, multiple projects, multiple tasks, startup environment, appearance, \
     culture, open minded, believe, meticulous, leadership capabilit*, leadership qualities, \
     urge, getting things done, colleagues, savvy, acumen for, sense of, approach, leadership \
     and, management abilities, manage and lead, accuracy, tact, conflict*, business acumen, \
     customer service focus, service focus, interact with, work with customers, work with other*, \
     aspiration, appreciation, thirst, writing skills, written instructions, simple instructions, \
     resolve issues, analyze problems, present information, multiple responsibilities, multiple \
     priorities, diplomacy, follow through, lead by example, motivate",
);

/// The licence or certification that the words ask for.
pub(super) fn licence(words: &Words<'_>) -> Option<LicenceAsk> {
    let first = words.find(&LICENCES).first()?.start;
    // "Experience with software licenses" asks for none.
    let is_subject_matter = words.has_before(
        first,
        8,
        phrases!(
            "experience with, experience in, knowledge of, understanding of, familiar*, years of, \
             years as, experience as, experience managing"
        ),
    ) && !words.has_before(
        first,
        4,
        phrases!("valid, active, current, hold, and a, with a, possess"),
    );
    let obtainable = words.has(phrases!(
        "obtain*, acquire, attain, within, eligible, eligibility, willing*, upon hire, after \
         hire, in progress, progress toward*, working toward*, pursuing, pursuit, will train, we \
         pay for, to get, to earn, or ability"
    ));
    (!is_subject_matter).then_some(LicenceAsk { obtainable })
}

/// The kind of a requirement that names no degree or licence.
pub(super) fn of(words: &Words<'_>, label: usize, counts_years: bool) -> RequirementKind {
    let first = |phrases| {
        words
            .find(phrases)
            .iter()
            .map(|hit| hit.start)
            .find(|&start| start >= label)
    };
    let (shown, soft, condition) = (first(&SHOWN), first(&TRAITS), first(&CONDITIONS));
    let precedes = |this: Option<usize>, other: Option<usize>| {
        this.is_some_and(|this| other.is_none_or(|other| this <= other))
    };
    if words.has(phrases!("years of age, years old, or older")) && !counts_years {
        return RequirementKind::Condition;
    }
    if counts_years {
        return RequirementKind::Skill;
    }
    if words.has(&LANGUAGES) && !words.has(phrases!("experience, market*, polish and, and polish"))
    {
        return RequirementKind::Language;
    }
    let is_willing = words.has(phrases!("willing*, flexib*, must, able, ability, required"));
    let is_history = words.has_just_before(words.len(), phrases!("experience"));
    if !is_history
        && precedes(condition, shown)
        && (precedes(condition, soft) || is_willing && words.find(&TRAITS).len() < 2)
    {
        return RequirementKind::Condition;
    }
    // "Proficient in communication" is a trait all the same.
    let shows_a_trait = shown.zip(soft).is_some_and(|(shown, soft)| {
        (shown..=shown + 2).contains(&soft)
            && words.has_after(
                soft,
                2,
                phrases!(
                    "communicat*, interpersonal, fast paced, multitask*, independently, teamwork, \
                     team environment, collaborat*"
                ),
            )
    });
    if precedes(shown, soft) && !shows_a_trait
        || names_a_tool(words)
        || words.has(phrases!(
            "existing relationships, existing network, mechanical aptitude"
        ))
    {
        return RequirementKind::Skill;
    }
    let is_portrait = words
        .phrase_at(
            label,
            phrases!("you, you're, your, we, be, are, is, someone, comfortable, high, not, no"),
        )
        .is_some();
    let experience_follows = shown.is_some()
        && words.has(phrases!("experience, track record"))
        && words.find(&TRAITS).len() < 2;
    if (soft.is_some() || is_portrait || words.has_in(0..label, &TRAITS)) && !experience_follows {
        return RequirementKind::Trait;
    }
    RequirementKind::Skill
}

fn names_a_tool(words: &Words<'_>) -> bool {
    let vocabulary = Vocabulary::builtin();
    vocabulary
        .find(words.source())
        .iter()
        .any(|mention| vocabulary.skill(mention.skill).kind == SkillKind::Tool)
}
