//! Remote, hybrid or on site, and the fixed days in the office.
//!
//! Postings contradict themselves, so each mention is a claim with a weight, and the most specific
//! wins: a count of office days beats a "Remote" tag.

use std::ops::Range;

use super::{Stated, is_field};
use crate::posting::{
    Workplace::{self, Hybrid, Onsite, Remote},
    lexicon::number,
    outline::Passage,
    words::{Phrases, Words, phrases},
};

const WORKING_WEEK: u8 = 5;
/// A field's value or a tag is no longer than this.
const LONGEST_TAG: usize = 10;

static REMOTE: Phrases = Phrases::new(
    "remote, remotely, work from home, working from home, work at home, wfh, home based, \
     telecommut*, telework*, work from anywhere, fully distributed, works from home",
);
static ONSITE: Phrases = Phrases::new(
    "on site, onsite, in person, in office, in the office, in our office, office based, site \
     based, on premises, on campus, from the office, from our office, from office, in studio",
);
static PREMISES: Phrases = Phrases::new(
    "office, offices, on site, onsite, in person, hq, headquarters, studio, campus, irl, hybrid, \
     on premises",
);
static JOB: Phrases = Phrases::new(
    "role, roles, position, positions, job, opportunity, internship, contract, post, vacancy",
);
static WAY_OF_WORKING: Phrases = Phrases::new(
    "work, working, workplace, schedule, model, arrangement, setup, set up, policy, culture, \
     company, team, first, organization, organisation, startup, environment, presence, basis, \
     office, friendly, remote, only, workforce, attendance",
);
/// After the word, these show that it describes something other than the job.
static OTHER_THINGS: Phrases = Phrases::new(
    "cloud, procedure, access, desktop, support, sensing, monitoring, patient*, control, server*, \
     device*, site, sites, locations, areas, clients, customers, vehicle*, app, apps, mobile, \
     search, infrastructure, system*, network*, interview*, meeting*, training, event*, visit*, \
     gym, fitness, parking, perks, lunch*, meals, cafe*, childcare, staff, stipend, allowance, \
     budget, equipment, retreat*, onboarding, demo*, installation*, inspection*, teams, \
     employees, workers, users, of, between, management, administration, experience, tools, and \
     on, and over, and via, and by, or by, or via, or over, chapters, classes, workshops, \
     sessions, conferences",
);
static WEEKDAYS: Phrases = Phrases::new(
    "monday*, tuesday*, wednesday*, thursday*, friday*, mon, tue, tues, wed, thu, thur, thurs, fri",
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// Said in passing: "able to work remotely".
    Passing,
    /// Said of the company: "we are remote-first".
    Company,
    /// A tag or a field: "Location: Remote".
    Tag,
    /// Said of this job: "this role is hybrid".
    Job,
    /// A count of days.
    Days,
}

pub(super) fn read<'a>(
    passages: &[Passage<'a>],
    header: usize,
) -> (Option<Stated<'a, Workplace>>, Option<Stated<'a, u8>>) {
    let (mut claims, mut office_days) = (Vec::new(), None);
    for (index, passage) in passages.iter().enumerate() {
        let words = &passage.words;
        if let Some(days) = days_in_office(words) {
            office_days = office_days.or(Some(Stated::new(days, passage)));
            let claim = if days < WORKING_WEEK || words.has(phrases!("hybrid")) {
                Hybrid
            } else {
                Onsite
            };
            claims.push((Weight::Days, Stated::new(claim, passage)));
            continue;
        }
        let is_tag = index < header
            || is_field(
                passages,
                index,
                phrases!(
                    "location*, workplace, setting, type, arrangement, where, work model, work \
                     mode, policy, schedule"
                ),
            );
        claims.extend(
            mentions(words, is_tag, passage.label)
                .into_iter()
                .map(|(weight, claim)| (weight, Stated::new(claim, passage))),
        );
    }
    let best = claims
        .iter()
        .rev()
        .max_by_key(|(weight, claim)| (*weight, claim.value == Hybrid));
    // "On site" is also true of the office days of a hybrid job.
    let hybrid = claims
        .iter()
        .find(|(weight, claim)| claim.value == Hybrid && *weight >= Weight::Company);
    let chosen = match best {
        Some((weight, claim)) if claim.value == Onsite && *weight < Weight::Days => hybrid.or(best),
        _ => best,
    };
    (chosen.map(|(_, claim)| *claim), office_days)
}

fn mentions(words: &Words<'_>, is_tag: bool, label: usize) -> Vec<(Weight, Workplace)> {
    let kinds = [
        (
            Hybrid,
            phrases!("hybrid, office and home, home and office, home and the office"),
        ),
        (Remote, &REMOTE),
        (Onsite, &ONSITE),
    ];
    let mut claims = Vec::new();
    for (kind, phrases) in kinds {
        for hit in words.find(phrases) {
            let Some(weight) = weigh(words, &hit, kind, is_tag, label) else {
                continue;
            };
            let denied = words.has_before(
                hit.start,
                4,
                phrases!("not, no, isn't, cannot, can't, don't, non"),
            ) || words.has_after(
                hit.end,
                5,
                phrases!(
                    "not available, not offered, not possible, not an option, not permitted, not \
                     be considered"
                ),
            ) || words.get(hit.end) == "no" && hit.end + 1 == words.len();
            let partly = words.has_before(
                hit.start,
                2,
                phrases!("part, partly, partial*, some, occasional*"),
            ) && words.get(hit.start - 1) != "time";
            claims.extend(match kind {
                Remote if denied => Some((Weight::Company, Onsite)),
                _ if denied => None,
                Remote if partly => Some((weight.max(Weight::Company), Hybrid)),
                Onsite if partly => None,
                Onsite if is_share_of_time(words, &hit) => {
                    Some((weight.max(Weight::Company), Hybrid))
                }
                _ => Some((weight, kind)),
            });
        }
    }
    // "Remote or hybrid" leaves the choice to the candidate.
    if words.has(phrases!(
        "remote or, or remote, or fully remote, or remotely, remote and hybrid"
    )) && claims.iter().any(|(_, kind)| *kind == Remote)
    {
        claims.retain(|(_, kind)| *kind == Remote);
    }
    claims
}

fn weigh(
    words: &Words<'_>,
    hit: &Range<usize>,
    kind: Workplace,
    is_tag: bool,
    label: usize,
) -> Option<Weight> {
    let runs_on = words.gap(hit.end).trim().is_empty() || words.gap(hit.end) == "-";
    let next_is = |phrases| runs_on && words.phrase_at(hit.end, phrases).is_some();
    let after_work = words.has_before(
        hit.start,
        3,
        phrases!("work, works, working, be, is, are, we're, being, based, fully, 100"),
    );
    if next_is(&OTHER_THINGS)
        || words.has_after(
            hit.end,
            3,
            phrases!("stipend, allowance, interview*, reimbursement"),
        )
    {
        return None;
    }
    let of_others = words.has_before(
        hit.start,
        10,
        phrases!(
            "experience, experienced, some roles, some teams, many teams, few roles, other roles, \
             submitted, apply"
        ),
    );
    if of_others && !is_tag {
        return None;
    }
    let is_short = words.len() <= label + LONGEST_TAG;
    let of_job = words.has_after(hit.end, 3, &JOB)
        && (next_is(&JOB) || words.has_after(hit.end, 2, phrases!("time, based, contract, w2")))
        || words.has_before(hit.start, 7, &JOB) && after_work
        || words.has_before(
            hit.start,
            5,
            phrases!("must be, must work, required to, expected to, you will work, you'll work"),
        ) && after_work;
    if is_tag && is_short || words.has_just_before(hit.start, phrases!("li, bi")) {
        return Some(Weight::Tag);
    }
    let every_day = phrases!("every day, each day, daily, full time, all week, at all times");
    if of_job || kind != Hybrid && next_is(every_day) && (after_work || hit.start == 0) {
        return Some(Weight::Job);
    }
    let of_everyone = words.has_just_before(
        hit.start,
        phrases!("everyone, everybody, we all, all staff, whole team"),
    );
    let is_refused = words.has_after(
        hit.end,
        4,
        phrases!("not available, not offered, not an option, not permitted"),
    );
    if of_everyone
        || is_refused
        || kind == Hybrid && hit.len() > 1 && words.has(phrases!("split*, between, mix"))
    {
        return Some(Weight::Company);
    }
    let stands_apart = (hit.start == 0
        || words
            .gap(hit.start)
            .contains(['(', '|', ':', '-', '–', ',', '/']))
        && (!runs_on || hit.end == words.len());
    if is_tag || stands_apart && is_short || words.len() <= hit.len() + 2 {
        return Some(if is_tag || hit.start > 0 {
            Weight::Tag
        } else {
            Weight::Company
        });
    }
    if next_is(&WAY_OF_WORKING) && !(kind == Onsite && words.get(hit.end) == "work")
        || words.has_before(hit.start, 2, phrases!("fully, 100, all, entirely"))
    {
        let of_skill = words.has(phrases!("comfortable, ability to, adept, thrive*"));
        return Some(if of_skill {
            Weight::Passing
        } else {
            Weight::Company
        });
    }
    let at_a_place = next_is(phrases!("in, at, out of, from")) && kind != Remote;
    (after_work || at_a_place && (hit.start == 0 || words.get(hit.start) != "in"))
        .then_some(Weight::Passing)
}

/// "on site 60% of the time"
fn is_share_of_time(words: &Words<'_>, hit: &Range<usize>) -> bool {
    (hit.start.saturating_sub(2)..hit.end + 2).any(|index| {
        words.gap(index + 1).starts_with('%')
            && number(words.get(index)).is_some_and(|share| share < 100.0)
    })
}

fn days_in_office(words: &Words<'_>) -> Option<u8> {
    if !words.has(&PREMISES) && !words.has(&REMOTE) && !is_home_otherwise(words)
        || words.has(phrases!("lunch*, catered, interview*, meals"))
    {
        return None;
    }
    counted_days(words).or_else(|| named_days(words))
}

/// "...and at home the rest of the week", which makes the named days office days.
fn is_home_otherwise(words: &Words<'_>) -> bool {
    let home = phrases!("at home, from home, remote, remotely");
    words
        .find(phrases!("the rest, other days, remaining days, otherwise"))
        .iter()
        .any(|hit| words.has_in(hit.start.saturating_sub(3)..hit.end + 6, home))
}

/// "three days a week in the office", "2 days from home"
fn counted_days(words: &Words<'_>) -> Option<u8> {
    const REACH: usize = 12;
    (0..words.len()).find_map(|at| {
        let word = words.get(at);
        let (count, unit_end) = match word {
            "once" => (1.0, at + 1),
            "twice" => (2.0, at + 1),
            _ if word.ends_with('x') => (number(word.trim_end_matches('x'))?, at + 1),
            _ => {
                let count = number(word)?;
                let unit = (at + 1..at + 5).find(|&index| {
                    !phrases!(
                        "to, or, full, more, set, anchor, office, in, remote, onsite, 2, 3, 4, 5, \
                         two, three, four, five"
                    )
                    .lists(words.get(index))
                })?;
                matches!(words.get(unit), "day" | "days" | "times" | "x")
                    .then_some((count, unit + 1))?
            }
        };
        let other_period = words.has_after(
            unit_end,
            4,
            phrases!("month*, quarter*, year*, annually, off, of pto, notice"),
        );
        let weekly = words.has_after(unit_end, 7, phrases!("week, weekly, wk"));
        let beside = |phrases| words.has_in(at..unit_end + 3, phrases);
        if other_period
            || !(1.0..=f32::from(WORKING_WEEK)).contains(&count)
            || !weekly && !beside(&PREMISES) && !beside(&REMOTE) && !words.has(phrases!("hybrid"))
        {
            return None;
        }
        let distance = |phrases| {
            let after = (1..REACH).find(|&reach| words.has_in(at..unit_end + reach, phrases));
            // What follows a count is more often its subject than what precedes it.
            let before = (1..REACH)
                .find(|&reach| words.has_before(at, reach, phrases))
                .map(|reach| reach + 3);
            after.into_iter().chain(before).min()
        };
        let at_home = distance(phrases!(
            "remote, remotely, from home, at home, wfh, telework*"
        ));
        let count = count as u8;
        match (distance(&PREMISES), at_home) {
            (Some(office), home) if home.is_none_or(|home| office <= home) => Some(count),
            (_, Some(_)) => Some(WORKING_WEEK - count).filter(|&days| days > 0),
            _ => None,
        }
    })
}

/// "in the office Tuesday to Thursday", "on site Mondays and Fridays"
fn named_days(words: &Words<'_>) -> Option<u8> {
    let named = words.find(&WEEKDAYS);
    let first = named.first()?.start;
    let at_work = phrases!(
        "in office, in the office, in our, from the, from our, at our, at the, on site, onsite, \
         in person, hybrid, office days, into the, to the office, come in, office monday*"
    );
    if !(words.has_in(first.saturating_sub(12)..first + 10, at_work) && words.has(&PREMISES)
        || is_home_otherwise(words))
        || words.has(phrases!("office hours, am, pm, 00, deadline"))
    {
        return None;
    }
    let day = |index: usize| {
        ["mo", "tu", "we", "th", "fr"]
            .iter()
            .position(|name| words.get(index).starts_with(name))
    };
    let mut days = [false; WORKING_WEEK as usize];
    let mut previous: Option<usize> = None;
    for at in named.iter().map(|hit| hit.start) {
        if previous.is_some_and(|previous| at > previous + 2) {
            break;
        }
        let is_range = matches!(words.get(at.wrapping_sub(1)), "to" | "through" | "thru")
            || words.gap(at).contains(['-', '–']);
        let from = previous
            .filter(|_| is_range)
            .and_then(day)
            .unwrap_or(day(at)?)
            .min(day(at)?);
        days[from..=day(at)?].fill(true);
        previous = Some(at);
    }
    let count = days.iter().filter(|&&day| day).count() as u8;
    let at_home = words.has_before(first, 3, &REMOTE);
    Some(if at_home { WORKING_WEEK - count } else { count }).filter(|&days| days > 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::posting::tests::posting_with;

    #[test]
    fn each_arrangement_is_read_with_its_days() {
        for (text, workplace, days) in [
            ("This is a fully remote position.", Remote, None),
            ("Work location: In person", Onsite, None),
            ("This is not a remote job.", Onsite, None),
            ("We follow a hybrid model.", Hybrid, None),
            (
                "Your time is split between home and the office.",
                Hybrid,
                None,
            ),
            (
                "Everybody works from home here, and always has done.",
                Remote,
                None,
            ),
            ("This is not a remote or hybrid role.", Onsite, None),
            (
                "We regret to say that telework is not available to bakers.",
                Onsite,
                None,
            ),
            (
                "We are together in Leeds on Tuesdays and Fridays, and at home on other days.",
                Hybrid,
                Some(2),
            ),
            (
                "In the office every day with the rest of the crew.",
                Onsite,
                None,
            ),
            (
                "You are in our Oslo office 2-3 days a week.",
                Hybrid,
                Some(2),
            ),
            ("You may work from home one day per week.", Hybrid, Some(4)),
            (
                "The crew is on site Monday through Friday.",
                Onsite,
                Some(5),
            ),
            (
                "Location: Remote\nWe meet in the office on Mondays and Thursdays.",
                Hybrid,
                Some(2),
            ),
        ] {
            let posting = posting_with(text);
            assert_eq!(
                (posting.workplace, posting.office_days),
                (Some(workplace), days),
                "{text}"
            );
        }
    }

    #[test]
    fn the_same_words_about_other_things_say_nothing() {
        for text in [
            "You will service hybrid vehicles and fit remote sensing gear.",
            "There is an on-site gym.",
            "You greet guests by phone and in person.",
            "The last step is an in-person interview.",
            "Experience leading a remote team helps.",
        ] {
            assert_eq!(posting_with(text).workplace, None, "{text}");
        }
    }
}
