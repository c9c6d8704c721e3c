//! Remote, hybrid or on site.
//!
//! Postings contradict themselves, so each mention is a claim with a weight, and the most specific
//! wins: a count of office days beats a "Remote" tag.

use std::ops::Range;

use super::{
    Stated, is_field,
    office_days::{self, WORKING_WEEK},
};
use crate::{
    language::{Pattern, Tokens, word_list},
    posting::{
        Workplace::{self, Hybrid, Onsite, Remote},
        lexicon::number,
        outline::PostingPassage,
    },
};

/// A field's value or a tag has no more words than this.
const LONGEST_TAG: usize = 10;
/// What a mention is said of stands within this many words before it.
const SUBJECT_REACH: usize = 8;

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

/// The arrangement and the office days. The first `header_length` passages are the posting's
/// header.
pub(super) fn read<'a>(
    passages: &[PostingPassage<'a>],
    header_length: usize,
) -> (Option<Stated<'a, Workplace>>, Option<Stated<'a, u8>>) {
    let (mut claims, mut days_stated) = (Vec::new(), None);
    for (index, passage) in passages.iter().enumerate() {
        if let Some(days) = office_days::read(&passage.words) {
            days_stated = days_stated.or(Some(Stated::new(days, passage)));
            let is_hybrid = days < WORKING_WEEK || passage.words.has("hybrid");
            let workplace = if is_hybrid { Hybrid } else { Onsite };
            claims.push((Weight::Days, Stated::new(workplace, passage)));
            continue;
        }
        let is_tag =
            index < header_length || is_field(passages, index, word_list!("workplace.field_name"));
        for (weight, workplace) in claims_of(passage, is_tag) {
            claims.push((weight, Stated::new(workplace, passage)));
        }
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
    (chosen.map(|(_, claim)| *claim), days_stated)
}

fn claims_of(passage: &PostingPassage<'_>, is_tag: bool) -> Vec<(Weight, Workplace)> {
    let words = &passage.words;
    let is_short = words.len() <= passage.label + LONGEST_TAG;
    let mut claims = Vec::new();
    for (named, names) in [
        (Hybrid, word_list!("workplace.hybrid")),
        (Remote, word_list!("workplace.remote")),
        (Onsite, word_list!("workplace.onsite")),
    ] {
        let mentions = words.find(names).map(|hit| WorkplaceMention {
            words,
            hit,
            named,
            is_tag,
            is_short,
        });
        claims.extend(mentions.filter_map(|mention| mention.claim()));
    }
    // "Remote or hybrid" leaves the choice to the candidate.
    if claims.iter().any(|(_, claim)| *claim == Remote)
        && words.has(word_list!("workplace.remote_is_a_choice"))
    {
        claims.retain(|(_, claim)| *claim == Remote);
    }
    claims
}

/// One name of an arrangement among the words of its passage.
struct WorkplaceMention<'w> {
    words: &'w Tokens<'w>,
    hit: Range<usize>,
    named: Workplace,
    /// The passage is in the header, or is a field such as "Location".
    is_tag: bool,
    is_short: bool,
}

impl WorkplaceMention<'_> {
    fn claim(&self) -> Option<(Weight, Workplace)> {
        let weight = self.weight()?;
        let hybrid = Some((weight.max(Weight::Company), Hybrid));
        let is_negated = self.words.is_negated(self.hit.start);
        match self.named {
            Remote if is_negated => Some((Weight::Company, Onsite)),
            _ if is_negated => None,
            Remote if self.is_partial() => hybrid,
            Onsite if self.is_partial() => None,
            Onsite if self.is_share_of_time() => hybrid,
            named => Some((weight, named)),
        }
    }

    fn weight(&self) -> Option<Weight> {
        // Recruiters tag postings "#LI-Remote" for job boards.
        let is_hashtag = self.follows(["li", "bi"]);
        if self.is_about_something_else() {
            None
        } else if self.is_tag && self.is_short || is_hashtag {
            Some(Weight::Tag)
        } else if self.is_said_of_the_job() {
            Some(Weight::Job)
        } else if self.is_company_rule() {
            Some(Weight::Company)
        } else if self.is_tag || self.stands_apart() && self.hit.start > 0 {
            Some(Weight::Tag)
        } else if self.stands_apart() {
            Some(Weight::Company)
        } else if self.names_a_way_of_working() {
            match self.words.has(word_list!("workplace.aptitude")) {
                true => Some(Weight::Passing),
                false => Some(Weight::Company),
            }
        } else {
            (self.follows_work_verb() || self.names_a_place()).then_some(Weight::Passing)
        }
    }

    /// "Hybrid cloud", "a remote work stipend", "experience in remote work".
    fn is_about_something_else(&self) -> bool {
        self.qualifies(word_list!("workplace.other_thing"))
            || self.precedes(word_list!("workplace.perk_or_interview"))
            || !self.is_tag && self.earlier_in_clause(word_list!("workplace.other_jobs"))
    }

    /// "A remote role", "this position is on site", "in the office every day".
    fn is_said_of_the_job(&self) -> bool {
        let names_the_job = self.qualifies(word_list!("workplace.job"))
            || self.precedes(word_list!("workplace.kind_of_job"));
        let has_job_as_subject = self.earlier_in_clause(word_list!("workplace.job"))
            || self.earlier_in_clause(word_list!("workplace.obligation"));
        let is_daily = self.named != Hybrid && self.qualifies(word_list!("workplace.every_day"));
        names_the_job
            || (has_job_as_subject || is_daily) && self.follows_work_verb()
            || is_daily && self.hit.start == 0
    }

    /// "Everyone works from home", "telework is not available", "split between home and office".
    fn is_company_rule(&self) -> bool {
        let rest_of_clause = self.hit.end..self.words.clause_at(self.hit.start).end;
        let denial = word_list!("negation.of_subject");
        let is_ruled_out =
            self.words.is_negated(self.hit.start) && self.words.has_in(rest_of_clause, denial);
        let divides_the_week = self.named == Hybrid
            && self.hit.len() > 1
            && self.words.has(word_list!("workplace.division"));
        self.follows(word_list!("workplace.everyone")) || is_ruled_out || divides_the_week
    }

    /// "Leeds (Hybrid)", or a line with little else.
    fn stands_apart(&self) -> bool {
        let gap = self.words.gap(self.hit.start);
        let opens = self.hit.start == 0 || gap.contains(['(', '|', ':', '-', '–', ',', '/']);
        let closes = !self.runs_on() || self.hit.end == self.words.len();
        opens && closes && self.is_short || self.words.len() <= self.hit.len() + 2
    }

    /// "A hybrid model", "fully remote". "On-site work" is often a task at a customer's.
    fn names_a_way_of_working(&self) -> bool {
        self.qualifies(word_list!("workplace.way_of_working"))
            && !(self.named == Onsite && self.qualifies("work"))
            || self.follows(word_list!("workplace.wholly"))
    }

    /// "On site in Leeds".
    fn names_a_place(&self) -> bool {
        self.named != Remote
            && self.qualifies(word_list!("workplace.before_place"))
            && (self.hit.start == 0 || self.words.key(self.hit.start) != "in")
    }

    /// "Partly remote", but not "part-time remote".
    fn is_partial(&self) -> bool {
        self.follows(word_list!("workplace.partly")) && !self.follows("time")
    }

    /// "On site 60% of the time".
    fn is_share_of_time(&self) -> bool {
        (self.hit.start.saturating_sub(2)..self.hit.end + 2).any(|index| {
            self.words.gap(index + 1).starts_with('%')
                && number(self.words.key(index)).is_some_and(|share| share < 100.0)
        })
    }

    fn follows_work_verb(&self) -> bool {
        self.follows(word_list!("workplace.work_verb"))
    }

    fn follows(&self, pattern: impl Pattern) -> bool {
        self.words.is_preceded_by(self.hit.start, pattern)
    }

    fn precedes(&self, pattern: impl Pattern) -> bool {
        self.words.has_at(self.hit.end, pattern)
    }

    /// Whether `pattern` comes next, with no punctuation between.
    fn qualifies(&self, pattern: impl Pattern) -> bool {
        self.runs_on() && self.precedes(pattern)
    }

    fn runs_on(&self) -> bool {
        let gap = self.words.gap(self.hit.end);
        gap.trim().is_empty() || gap == "-"
    }

    fn earlier_in_clause(&self, pattern: impl Pattern) -> bool {
        let at = self.hit.start;
        let reach = SUBJECT_REACH.min(at - self.words.clause_at(at).start);
        self.words.has_before(at, reach, pattern)
    }
}
