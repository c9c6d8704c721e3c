//! What rules a job out, however well it fits.

use jobfit_base::text::fence;

use super::profile::Profile;
use crate::posting::{Posting, Sponsorship};

pub fn find(posting: &Posting, profile: &Profile) -> Vec<String> {
    let mut blockers = Vec::new();
    if profile.needs_sponsorship == Some(true) && posting.sponsorship == Some(Sponsorship::Refused)
    {
        let finding = "Visa sponsorship is needed, and refused";
        blockers.push(quoting(finding, posting.quotes.sponsorship.as_deref()));
    }
    if profile.has_clearance == Some(false) && posting.clearance_held {
        let finding = "A security clearance must already be held";
        blockers.push(quoting(finding, posting.quotes.clearance.as_deref()));
    }
    blockers
}

fn quoting(finding: &str, quote: Option<&str>) -> String {
    quote.map_or_else(
        || finding.to_owned(),
        |quote| format!("{finding}: {}", fence::quote(quote)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blocker_takes_both_the_posting_and_the_profile() {
        let mut strict = Posting {
            sponsorship: Some(Sponsorship::Refused),
            clearance_held: true,
            ..Posting::default()
        };
        strict.quotes.sponsorship = Some("No visas.".into());
        let lenient = Posting {
            sponsorship: Some(Sponsorship::Offered),
            clearance: Some(true),
            ..Posting::default()
        };
        let person = |needs_sponsorship, has_clearance| Profile {
            needs_sponsorship,
            has_clearance,
            ..Profile::default()
        };

        assert_eq!(
            find(&strict, &person(Some(true), Some(false))),
            [
                "Visa sponsorship is needed, and refused: “No visas.”",
                "A security clearance must already be held"
            ]
        );
        assert!(find(&lenient, &person(Some(true), Some(false))).is_empty());
        assert!(find(&strict, &person(Some(false), Some(true))).is_empty());
        assert!(find(&strict, &person(None, None)).is_empty());
    }
}
