//! Puts other trackers' statuses into this tracker's words.

use std::collections::{BTreeMap, HashMap};

use jobfit_base::text::{collapse_spaces, fold};

use super::words;
use crate::domain::insight::{Stage, StatusReader};

/// Wordings that count only as the whole status, in the form that [`words`] gives. Each stage
/// starts with its built-in name. What is not here is read by its English words, as the funnel
/// reads it.
const WORDINGS: [(Stage, &str); 9] = [
    (
        Stage::Saved,
        "Not yet applied, saved, wishlist, to apply, new, lead, prospect, preparing, evaluada, \
         evaluar, verificar, condicional, guardado, degerlendirildi, geplant, a postuler",
    ),
    (
        Stage::Applied,
        "Applied, pending, application viewed, application received, no response yet, no reply \
         yet, beworben, enviada, enviado, aplicada, aplicado, postulado, postule, envoyee, \
         candidature envoyee, inviata, gesolliciteerd, basvuruldu",
    ),
    (
        Stage::Screen,
        "Recruiter screen, hr call, intro call, oa, respondido, yanit verildi, telefoninterview",
    ),
    (
        Stage::Interview,
        "Interviewing, interviews, gesprach, vorstellungsgesprach, gesprek, entrevista, \
         entretien, colloquio, mulakat",
    ),
    (
        Stage::Offer,
        "Offer, offers, angebot, oferta, offre, offerta, proposta, teklif",
    ),
    (
        Stage::Accepted,
        "Accepted, accept, zusage, angenommen, aceptada, contratado, contratada, kabul edildi, \
         ise alindi",
    ),
    (
        Stage::Rejected,
        "Rejected, rejections, absage, abgelehnt, refus, refuse, refusee, rechazado, rechazada, \
         rejeitado, rifiutato, afgewezen, reddedildi",
    ),
    (
        Stage::Withdrawn,
        "Withdrawn, no aplicar, descartado, descartada, cancelada, cerrada, zuruckgezogen, iptal \
         edildi, uygun degil",
    ),
    (
        Stage::Ghosted,
        "Ghosted, keine antwort, sans reponse, sin respuesta",
    ),
];

/// A status of another tracker.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ImportedStatus {
    /// This tracker's status for it, or else its own words.
    pub name: String,
    /// Whether `name` is one of this tracker's statuses.
    pub is_listed: bool,
    /// The original wording, if it differs from `name`.
    pub wording: Option<String>,
    pub stage: Option<Stage>,
    /// The furthest stage that the application must have reached to have this status.
    pub reached: Stage,
}

pub(crate) struct Statuses<'a> {
    listed: Vec<(&'a str, Option<Stage>)>,
    defined: &'a BTreeMap<String, Stage>,
    seen: HashMap<String, ImportedStatus>,
}

impl<'a> Statuses<'a> {
    /// `listed` are the tracker's statuses, and `defined` the stages that the person gave to some.
    pub fn new(listed: &'a [String], defined: &'a BTreeMap<String, Stage>) -> Self {
        let mut statuses = Self {
            listed: Vec::new(),
            defined,
            seen: HashMap::new(),
        };
        for status in listed {
            let (stage, _) = statuses.stages(status);
            statuses.listed.push((status, stage));
        }
        statuses
    }

    pub fn read(&mut self, text: &str) -> ImportedStatus {
        if !self.seen.contains_key(text) {
            self.seen.insert(text.to_owned(), self.read_anew(text));
        }
        self.seen[text].clone()
    }

    /// The status that a sheet or a heading is named after. "Research" or "Technical" is more
    /// likely a kind of job.
    pub fn named_by(&mut self, title: &str) -> Option<ImportedStatus> {
        Some(self.read(title)).filter(|status| {
            status.is_listed && (status.wording.is_none() || worded(title).is_some())
        })
    }

    /// What this tracker calls `stage`.
    pub fn name_of(&self, stage: Stage) -> &str {
        let built_in = WORDINGS.iter().find(|(listed, _)| *listed == stage);
        let built_in = built_in.and_then(|(_, wordings)| wordings.split(", ").next());
        self.listed_for(stage).or(built_in).unwrap_or(stage.label())
    }

    fn listed_for(&self, stage: Stage) -> Option<&'a str> {
        let (name, _) = self.listed.iter().find(|(_, at)| *at == Some(stage))?;
        Some(name)
    }

    fn read_anew(&self, text: &str) -> ImportedStatus {
        let own = undecorated(text);
        let key = |status: &str| match words(status).join(" ") {
            key if key.is_empty() => fold(status),
            key => key,
        };
        let mut names = self.listed.iter().map(|(name, _)| *name);
        let same = names.find(|name| key(name) == key(&own));
        let (stage, reached) = self.stages(same.unwrap_or(&own));
        let other = stage
            .and_then(|stage| self.listed_for(stage))
            .filter(|_| same.is_none());
        ImportedStatus {
            name: same.or(other).unwrap_or(&own).to_owned(),
            is_listed: same.or(other).is_some(),
            wording: other.map(|_| own),
            stage,
            reached,
        }
    }

    /// The stage that `status` is at, and the one that it has reached.
    fn stages(&self, status: &str) -> (Option<Stage>, Stage) {
        let is_defined = self.defined.keys().any(|own| fold(own) == fold(status));
        let worded = worded(status).filter(|_| !is_defined).map(Into::into);
        let meaning = worded.or_else(|| StatusReader::new(self.defined).read(status));
        meaning.map_or((None, Stage::Saved), |meaning| {
            (Some(meaning.stage), meaning.reached)
        })
    }
}

fn worded(status: &str) -> Option<Stage> {
    let key = words(status).join(" ");
    let is_key = |wording: &str| wording.eq_ignore_ascii_case(&key);
    WORDINGS
        .into_iter()
        .find_map(|(stage, wordings)| wordings.split(", ").any(is_key).then_some(stage))
}

/// `status` without the emoji and signs around its words. One that has no word stays whole.
fn undecorated(status: &str) -> String {
    let bare = status.trim_matches(|c: char| !(c.is_alphanumeric() || "()?".contains(c)));
    let has_word = bare.contains(char::is_alphanumeric);
    collapse_spaces(if has_word { bare } else { status })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(listed: &[&str], text: &str) -> (String, bool, Option<String>) {
        let listed: Vec<_> = listed.iter().map(|status| status.to_string()).collect();
        let status = Statuses::new(&listed, &BTreeMap::new()).read(text);
        (status.name, status.is_listed, status.wording)
    }

    #[test]
    fn other_wordings_become_the_trackers_own() {
        let built_in = WORDINGS.map(|(_, wordings)| wordings.split(", ").next().unwrap());
        // The first of each list is what all of them become.
        for texts in [
            "Not yet applied, ⭐ Wishlist, NOT_YET_APPLIED, Need to apply, Değerlendirildi",
            "Applied, 📨 applied, 2. Applied, Applied via referral, No response yet, Başvuruldu",
            "Recruiter screen, ☎️ Phone screen, HR screening",
            "Interviewing, 2nd round, On-site, Interview scheduled 🎉, Vorstellungsgespräch",
            "Accepted, Offer accepted ✅, Hired!",
            "Rejected, Rejected after interview, 🚫 Not selected, Absage",
            "Withdrawn, Offer declined, skip",
        ] {
            let (name, others) = texts.split_once(", ").unwrap();
            for text in others.split(", ") {
                assert_eq!(read(&built_in, text).0, name, "{text}");
            }
        }
    }

    #[test]
    fn the_persons_words_are_never_lost() {
        let listed = ["Beworben", "🟢 Offer"];
        let sent = read(&listed, "✉️ Sent");
        assert_eq!(sent, ("Beworben".into(), true, Some("Sent".into())));
        assert_eq!(read(&listed, "OFFER"), ("🟢 Offer".into(), true, None));
        let on_hold = read(&listed, "⏸️ On  hold (HR)");
        assert_eq!(on_hold, ("On hold (HR)".into(), false, None));
        assert_eq!(read(&listed, "Rejected"), ("Rejected".into(), false, None));
        assert_eq!(read(&listed, "✅"), ("✅".into(), false, None));
    }
}
