//! What a passage's own words say about its role.

use super::Scores;
use crate::{
    degree,
    posting::{
        lexicon::{ASKS, MAY_ASK, is_action},
        requirement::{need, years},
        words::{Phrases, Words, phrases},
    },
};

/// Outweighs a heading and the neighbours together.
pub(super) const DECISIVE: i32 = 22;
/// Outweighs the neighbours, or a heading, but not both.
pub(super) const STRONG: i32 = 12;
const CLEAR: i32 = 6;
const FAINT: i32 = 3;

static BOILERPLATE: Phrases = Phrases::new(
    "equal opportunit*, equal employment, affirmative action, regard to race, national origin, \
     sexual orientation, gender identity, veteran status, reasonable accommodations may, request \
     an accommodation, need an accommodation, accommodations may be made, individuals with \
     disabilities, e verify, privacy policy, privacy notice, encourage you to apply, encouraged \
     to apply, apply anyway, still apply, please apply, apply now, apply today, click, your \
     resume, a resume, your cv, cover letter, your application, applications will, not intended \
     to, not designed to, exhaustive, all inclusive, are representative of, is representative of, \
     reserves the right, salary range, pay range, base salary, base pay, compensation range, \
     compensation package, total compensation, competitive salary, competitive pay, competitive \
     compensation, commensurate, depending on experience, based on experience, job type, job \
     types, 401k, 401 k, paid time off, pto, parental leave, dental insurance, vision insurance, \
     dental and vision, dental vision, paid holidays, tuition reimbursement, benefits package, \
     stock options, fair chance, arrest, recruiting scams, unsolicited, don't meet, do not meet, \
     meet every, not discriminate, work location, li remote, li hybrid, li onsite, criminal \
     histories, eoe, perform each essential duty, job description is, learn more, visit our, look \
     forward to, hourly rate, need a reasonable, reasonable accommodations for, hear from you, \
     please contact, please send, please email, please submit, please reach, resumes, submit an \
     application, online application, pursuant to, will be provided, pay offered, offered salary, \
     eligible to participate, eligible for benefits, compensation packages, paid vacation, sick \
     leave, high volume of applications, this job description, this document, not limited to \
     those, subject to change, at will, scam*, apply via, apply online, inquiries to, we offer, \
     best places, best place to work, request a reasonable, accommodations can be, without \
     notice, check out, excited about this role, terminate the employment",
);
static PERKS: Phrases = Phrases::new(
    "salary, compensation, equity, benefits, perks, stipend, vacation, holidays, reimbursement, \
     wellness, insurance, discount*, lunch*, snacks, retirement, paid, opportunity to, \
     opportunities, chance to, career growth, generous, unlimited, founded, headquartered, backed \
     by, our mission, is a leading, investors, interview*, per hour",
);
/// The candidate is the subject, and something is asked of them.
static ASKS_OF_CANDIDATE: Phrases = Phrases::new(
    "you have, you've, you possess, you bring, you'll bring, you will bring, you need, you'll \
     need, you will need, you also need, you'll also need, you will also need, you also have, \
     you'll also bring, you will also bring, you must, you should have, you should be, you hold, \
     you know, ideal candidate, successful candidate, right candidate, qualified candidate*, \
     candidates should, candidate should, applicants should, applicant should, looking for \
     someone, seeking someone, need someone, want someone, we require, we need, role requires, \
     position requires, job requires, should have, should possess, will possess, you'll have \
     experience, must, is required, are required, is essential, is a must, is mandatory, is \
     necessary",
);
static QUALIFICATIONS: Phrases = Phrases::new(
    "experience, experienced, knowledge, skills, skilled, ability, able to, proficien*, \
     familiar*, expertise, understanding, background in, track record, fluen*, license, licence, \
     licensed, licensure, certification*, certified, certificate, degree, diploma, qualification, \
     clearance, exp",
);
static DUTY_PHRASES: Phrases = Phrases::new(
    "you will, you'll, responsible for, responsibilities, duties, this role will, this position \
     will, will work, will lead, will manage, will support, will be working, will oversee, will \
     assist, will own, as assigned",
);

/// The names of fields that describe the job, not the candidate.
static FIELDS: Phrases = Phrases::new(
    "location, locations, salary, pay, rate, compensation, type, types, category, title, role, \
     position, department, duration, schedule, shift, hours, code, id, number, date, deadline, to \
     apply, contact, reports to, status, benefits",
);

/// Whether a label names a fact of the job, such as its pay.
pub(super) fn is_field(label: &Words<'_>) -> bool {
    label.len() <= 4 && label.has_just_before(label.len(), &FIELDS)
}

/// Whether the words are the employer talking about itself, or to the reader.
fn is_pitch(words: &Words<'_>) -> bool {
    let hires = words.has_in(
        0..12,
        phrases!(
            "looking for, seeking, seeks, searching for, hiring, in need of, we need, we want, we \
             require, we prefer, we expect, our ideal"
        ),
    );
    if hires {
        let asks = words.has(phrases!(
            "experience in, experience with, with experience, knowledge of, background in, who \
             has, who can, who knows, degree, licensed, certified, we require, proficien*"
        ));
        return !(asks
            || years::is_asked(words)
            || words.has(&QUALIFICATIONS)
                && words.has(phrases!("with, who"))
                && !words.has(phrases!("to join, to lead")));
    }
    let is_named = |at: usize| at > 0 && words.slice(at - 1..at).starts_with(char::is_uppercase);
    let boasts = words
        .find(phrases!(
            "is a, is an, is the, is one, has been, offers, is committed, is proud, values, \
             believes"
        ))
        .first()
        .is_some_and(|hit| {
            hit.start <= 6
                && is_named(hit.start)
                && !need::is_marked(words)
                && !words.has(&ASKS_OF_CANDIDATE)
        });
    boasts
        || words.opens_with(phrases!(
            "we, we're, we've, we'll, our, founded, since, join, at, today, if you, if you're, if \
             this, are you, please, imagine, come"
        )) && !words.opens_with(phrases!(
            "at least, at minimum, at a minimum, at ease, we'd love, we would love"
        ))
}

/// Weighs `words`, which start after any label.
pub(super) fn weigh(words: &Words<'_>) -> Scores {
    let first = (0..3)
        .find(|&index| !is_filler(words.get(index)))
        .unwrap_or(0);
    let opens = |phrases| words.phrase_at(first, phrases).is_some();
    let by_employer = is_pitch(words);
    let acts = is_action(words.get(first))
        && !opens(phrases!(
            "working knowledge, work experience, work authorization, understanding, clean driving"
        ))
        && !words.has_after(
            first + 1,
            2,
            phrases!("experience, skills, knowledge, degree, license, certification"),
        );
    let qualifies = words.has(&QUALIFICATIONS);
    let asks_outright = words.has(&ASKS_OF_CANDIDATE)
        && !words.has(phrases!("if you have, if you need, you need to succeed"));
    let marked = need::is_marked(words);

    let mut scores = Scores::default();
    if opens(&ASKS) {
        scores.requirement += CLEAR;
    } else if opens(&MAY_ASK)
        || words.opens_with(phrases!(
            "you are, you're, you can, you enjoy, you love, you thrive, you care"
        ))
    {
        scores.requirement += FAINT;
    }
    if !by_employer {
        let counts_years = years::is_asked(words);
        let names_degree = !acts && !degree::find(words.source()).is_empty();
        scores.requirement += match () {
            () if counts_years && !acts => DECISIVE,
            () if counts_years
                || opens(phrases!("must"))
                || marked && !acts && words.get(words.len() - 1) == "required" =>
            {
                STRONG + CLEAR
            }
            () if (marked || asks_outright) && !acts && (qualifies || names_degree) => STRONG,
            () if names_degree && (qualifies || first_names_degree(words)) => STRONG,
            () if opens_with_qualification(words, first) => STRONG,
            () if (marked || asks_outright) && !acts => CLEAR,
            () if qualifies && !acts && !words.has(&DUTY_PHRASES) => FAINT,
            () => 0,
        };
    }
    if acts || words.has_in(0..10, &DUTY_PHRASES) && !asks_outright {
        scores.duty += CLEAR;
    }
    if !asks_outright
        && words.opens_with(phrases!(
            "you will be responsible, you'll be responsible, in this role, your work, you'll \
             gain, you will gain"
        ))
    {
        scores.duty += CLEAR;
    }
    if scores.requirement <= FAINT && is_about_something_else(words) {
        scores.other += CLEAR;
    }
    if by_employer {
        scores.other += CLEAR + FAINT;
    }
    // A payroll clerk's requirements name benefits too.
    let names_as_skill = acts && !words.opens_with(phrases!("apply, submit, visit, work location"))
        || opens(phrases!(
            "experience, knowledge, familiar*, understanding, proficien*, ability"
        ));
    let text = words.source();
    let is_notice = text.starts_with('#')
        || text.contains('@')
        || text.contains('$') && words.len() < 8 && !qualifies;
    if (is_notice || words.has(&BOILERPLATE)) && !names_as_skill && !years::is_asked(words) {
        scores.other += DECISIVE;
    } else if words.opens_with(phrases!(
        "paid, free, generous, unlimited, competitive, reimbursement, you receive, you get"
    )) && !qualifies
        && !marked
    {
        scores.other += STRONG;
    } else if words.has(&PERKS) && !qualifies && !acts {
        scores.other += FAINT;
    }
    scores
}

/// Whether the words are a statement whose subject is not the candidate: "The town is by the sea".
fn is_about_something_else(words: &Words<'_>) -> bool {
    const LONGEST_SUBJECT: usize = 8;
    let verb = words
        .find(phrases!(
            "is, are, has, will, was, were, gives, offers, provides, pays, covers"
        ))
        .first()
        .map(|hit| hit.start);
    verb.is_some_and(|at| {
        let in_clause = words.has_in(
            0..at,
            phrases!(
                "you, he, she, they, who, that, which, what, when, how, candidate*, applicant*, \
                 employee, individual, person, incumbent"
            ),
        );
        (1..=LONGEST_SUBJECT).contains(&at)
            && !in_clause
            && !is_action(words.get(0))
            && !words.opens_with(&ASKS)
            && !words.has(&DUTY_PHRASES)
    })
}

/// "Working knowledge of…", "Proven experience in…"
fn opens_with_qualification(words: &Words<'_>, first: usize) -> bool {
    let named = phrases!(
        "experience in, experience with, experience as, knowledge of, proficient, proficiency, \
         familiarity with, understanding of, expertise in, track record"
    );
    let opens = |phrases| words.phrase_at(first, phrases).is_some();
    words.has_after(first, 4, named)
        && (opens(&ASKS) || opens(&MAY_ASK))
        && !opens(phrases!("have, has, is, are, understand, understands"))
}

fn first_names_degree(words: &Words<'_>) -> bool {
    degree::find(words.source())
        .first()
        .is_some_and(|(_, range)| words.index_at(range.start) < 3)
}

/// Words that may stand before the telling one: "A proven…", "Accurately record…".
fn is_filler(word: &str) -> bool {
    matches!(word, "a" | "an" | "the" | "very" | "and" | "to")
        || word.len() > 5
            && word.ends_with("ly")
            && !matches!(word, "highly" | "currently" | "legally" | "friendly")
}
