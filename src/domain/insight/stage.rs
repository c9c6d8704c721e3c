//! What a status means, whatever the person calls it.

use std::collections::{BTreeMap, HashMap};

use jobfit_base::{labels::labelled_enum, text::fold};

labelled_enum! {
    /// Where an application stands: the steps forward in order, then the ways in which it can end early.
    #[non_exhaustive]
    pub enum Stage {
        /// Not applied for yet.
        Saved = "saved",
        /// Sent, with no answer yet.
        Applied = "applied",
        /// A first call or test.
        Screen = "screen",
        /// Any round of interviews.
        Interview = "interview",
        /// An offer that awaits an answer.
        Offer = "offer",
        /// The person took the job.
        Accepted = "accepted",
        /// The employer said no.
        Rejected = "rejected",
        /// The person let it go.
        Withdrawn = "withdrawn",
        /// The person gave up on an answer.
        Ghosted = "ghosted",
    }
}

/// The words that name each stage; `*` stands for any ending. The first stage with a match wins.
const CUES: [(Stage, &str); 11] = [
    (
        Stage::Withdrawn,
        "withdr*, not interested, no apply, not applying, discard*, skip*, abandon*, offer \
         declined, declined offer, declined by me, i declined",
    ),
    (
        Stage::Rejected,
        "reject*, declined, denied, unsuccessful, not selected, not accepted, not hired, not \
         moving, no offer, turned down, fail*, rescinded",
    ),
    (
        Stage::Ghosted,
        "ghost*, no response, no reply, no answer, never heard",
    ),
    (
        Stage::Saved,
        "not yet applied, not applied, to apply, not started, not sent, not submitted",
    ),
    (Stage::Withdrawn, "closed, expired, cancel*, filled"),
    (Stage::Accepted, "accepted, hired, signed"),
    (Stage::Offer, "offer*, negotiat*"),
    (
        Stage::Screen,
        "screen*, phone, recruiter call, responded, replied, assessment, take home, challenge, \
         test",
    ),
    (
        Stage::Interview,
        "interview*, onsite, on site, technical, round, panel, final, reference*",
    ),
    (
        Stage::Applied,
        "applied, submitted, sent, in review, under review, waiting, awaiting, followed up",
    ),
    (
        Stage::Saved,
        "saved, wishlist, wish list, bookmark*, interested, research*, evaluated, considering, \
         applying, draft*, planned, backlog, to do, todo",
    ),
];
const NEGATIONS: [&str; 5] = ["no", "not", "without", "before", "pre"];

/// What a status says about an application's progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StatusMeaning {
    pub stage: Stage,
    /// The furthest step forward that it proves: "Rejected after interview" proves an interview.
    pub reached: Stage,
}

impl From<Stage> for StatusMeaning {
    fn from(stage: Stage) -> Self {
        let reached = match stage {
            Stage::Rejected | Stage::Ghosted => Stage::Applied,
            // One can drop a job that one never applied for.
            Stage::Withdrawn => Stage::Saved,
            forward => forward,
        };
        Self { stage, reached }
    }
}

impl StatusMeaning {
    fn of_words(folded: &str) -> Option<Self> {
        let words: Vec<_> = jobfit_base::text::words(folded).collect();
        let (stage, _) = CUES.iter().find(|(_, cues)| find(&words, cues).is_some())?;
        let mut meaning = Self::from(*stage);
        if meaning.stage > Stage::Accepted {
            let is_affirmed = |at: usize| at == 0 || !NEGATIONS.contains(&words[at - 1]);
            let mut steps = CUES
                .iter()
                .filter(|(stage, _)| (Stage::Applied..=Stage::Offer).contains(stage));
            let named = steps.find(|(_, cues)| find(&words, cues).is_some_and(is_affirmed));
            meaning.reached = named.map_or(meaning.reached, |(stage, _)| *stage);
        }
        Some(meaning)
    }
}

/// The position among `words` of one of the comma-separated `cues`.
fn find(words: &[&str], cues: &str) -> Option<usize> {
    let fits = |(word, cue): (&&str, &&str)| {
        cue.strip_suffix('*')
            .map_or(word == cue, |stem| word.starts_with(stem))
    };
    cues.split(", ").find_map(|cue| {
        let cue: Vec<_> = cue.split(' ').collect();
        words
            .windows(cue.len())
            .position(|window| window.iter().zip(&cue).all(fits))
    })
}

/// Finds the meaning of a status: from the person's own definitions if there is one, and otherwise
/// from its words. Results are cached by spelling.
pub(crate) struct StatusReader<'a> {
    defined: HashMap<String, Stage>,
    seen: HashMap<&'a str, Option<StatusMeaning>>,
}

impl<'a> StatusReader<'a> {
    pub fn new(defined: &BTreeMap<String, Stage>) -> Self {
        let folded = defined.iter().map(|(status, stage)| (fold(status), *stage));
        Self {
            defined: folded.collect(),
            seen: HashMap::new(),
        }
    }

    pub fn read(&mut self, status: &'a str) -> Option<StatusMeaning> {
        *self.seen.entry(status).or_insert_with(|| {
            let folded = fold(status);
            let defined = self.defined.get(&folded).map(|&stage| stage.into());
            defined.or_else(|| StatusMeaning::of_words(&folded))
        })
    }

    /// The statuses read so far whose meaning is unknown, sorted.
    pub fn unknown(&self) -> Vec<&'a str> {
        let unknown = self.seen.iter().filter(|(_, meaning)| meaning.is_none());
        let mut statuses: Vec<_> = unknown.map(|(status, _)| *status).collect();
        statuses.sort_unstable();
        statuses
    }
}

#[cfg(test)]
mod tests {
    use super::{Stage::*, *};

    #[test]
    fn a_status_is_read_by_its_words() {
        let mut reader = StatusReader::new(&BTreeMap::new());
        for (status, stage, reached) in [
            ("Not yet applied", Saved, Saved),
            ("📝 To Apply", Saved, Saved),
            ("APPLIED", Applied, Applied),
            ("Recruiter screen", Screen, Screen),
            ("Take-home", Screen, Screen),
            ("Interviewing", Interview, Interview),
            ("Waiting after 2nd round", Interview, Interview),
            ("Offer", Offer, Offer),
            ("Offer accepted", Accepted, Accepted),
            ("Offer declined", Withdrawn, Offer),
            ("Not interested", Withdrawn, Saved),
            ("Rejected after interview", Rejected, Interview),
            ("Rejected without interview", Rejected, Applied),
            ("Interviewed, no offer", Rejected, Interview),
            ("Ghosted", Ghosted, Applied),
        ] {
            let expected = StatusMeaning { stage, reached };
            assert_eq!(reader.read(status), Some(expected), "{status}");
        }
    }

    #[test]
    fn the_persons_definition_wins_and_the_rest_is_not_guessed() {
        let defined = [("Beworben".into(), Applied), ("Declined".into(), Withdrawn)];
        let mut reader = StatusReader::new(&defined.into());
        assert_eq!(reader.read("beworben "), Some(Applied.into()));
        assert_eq!(reader.read("Declined"), Some(Withdrawn.into()));
        assert_eq!(reader.read("Latest"), None);
        assert_eq!(reader.read("On hold"), None);
        assert_eq!(reader.unknown(), ["Latest", "On hold"]);
    }
}
