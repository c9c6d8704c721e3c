//! Layer 4: the workplace arrangement and the place, against the profile.

use jobfit_base::text::{count, fence};

use super::{
    Layer, Penalty,
    places::{self, Overlap},
    profile::Profile,
};
use crate::posting::{Posting, Workplace};

/// The worse of the two findings, with the reasons for both.
pub fn check(posting: &Posting, profile: &Profile) -> Layer<Penalty> {
    let findings = [arrangement(posting, profile), place(posting, profile)];
    let mut findings: Vec<_> = findings.into_iter().flatten().collect();
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.category));
    let reasons: Vec<_> = findings
        .iter()
        .map(|finding| finding.rationale.as_str())
        .collect();
    match findings.first() {
        Some(worst) => Layer::new(worst.category, reasons.join(" ")),
        None => Layer::new(
            Penalty::None,
            "The profile names no workplace or place, so neither was checked.",
        ),
    }
}

fn arrangement(posting: &Posting, profile: &Profile) -> Option<Layer<Penalty>> {
    let first_choice = *profile.workplace.first()?;
    let Some(offered) = posting.workplace else {
        let why = "The posting does not say whether it is remote, hybrid or on-site.";
        return Some(Layer::new(Penalty::None, why));
    };
    let office_days = posting
        .office_days
        .filter(|&days| days > 0 && offered == Workplace::Hybrid);
    let has_fixed_days = office_days.is_some() || offered == Workplace::Onsite;
    let first = first_choice.label();
    let acceptable = format!("which is acceptable, though the first choice is {first}");
    let (category, finding) = if offered == first_choice {
        (Penalty::None, "the first choice")
    } else if !profile.workplace.contains(&offered) {
        (Penalty::GateLike, "which the profile does not accept")
    } else if first_choice == Workplace::Remote && has_fixed_days {
        (Penalty::ModerateToLarge, "and the first choice is remote")
    } else {
        (Penalty::Small, acceptable.as_str())
    };
    let days = office_days
        .map(|days| format!(" with {} a week", count(days.into(), "office day")))
        .unwrap_or_default();
    let quote = office_days
        .and(posting.quotes.office_days.as_deref())
        .or(posting.quotes.workplace.as_deref());
    let source = quote
        .filter(|_| category.demotes())
        .map(|quote| format!(": {}", fence::quote(quote)));
    let (offered, source) = (offered.label(), source.unwrap_or_default());
    let why = format!("The job is {offered}{days}, {finding}{source}.");
    Some(Layer::new(category, why))
}

fn place(posting: &Posting, profile: &Profile) -> Option<Layer<Penalty>> {
    let wanted = places::read_list(&profile.locations);
    if wanted.is_empty() {
        return None;
    }
    if posting.workplace == Some(Workplace::Remote) {
        let why = "The place does not count for a remote job.";
        return Some(Layer::new(Penalty::None, why));
    }
    let written = match &posting.location {
        Some(location) if posting.locations.is_empty() => location.clone(),
        _ => posting.locations.join("; "),
    };
    let offered = places::read(&written);
    let best = offered
        .iter()
        .flat_map(|place| wanted.iter().map(|wanted| place.overlap(wanted)))
        .max();
    let quote = fence::quote(&written);
    let caveat = match posting.workplace {
        None => ", and remote work is not offered",
        Some(_) => "",
    };
    let why = match best {
        None => "The posting does not say where the job is.".to_owned(),
        Some(Overlap::Inside) => format!("{quote} matches the profile's locations."),
        Some(Overlap::Unknown) => {
            format!("It is not clear whether {quote} is one of the profile's locations.")
        }
        Some(Overlap::Apart) => format!("{quote} is not one of the profile's locations{caveat}."),
    };
    Some(match best {
        Some(Overlap::Apart) => Layer::new(Penalty::GateLike, why),
        _ => Layer::new(Penalty::None, why),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        fit::Penalty::{GateLike, ModerateToLarge, Small},
        posting::Workplace::{Hybrid, Onsite, Remote},
    };

    fn job(workplace: Option<Workplace>, office_days: Option<u8>, locations: &[&str]) -> Posting {
        let locations = locations.iter().map(|&place| place.to_owned()).collect();
        Posting {
            workplace,
            office_days,
            locations,
            ..Posting::default()
        }
    }

    #[test]
    fn the_arrangement_follows_the_rubric() {
        for (accepted, offered, days, category) in [
            (&[][..], Some(Onsite), None, Penalty::None),
            (&[Remote], None, None, Penalty::None),
            (&[Hybrid, Remote], Some(Hybrid), Some(3), Penalty::None),
            (&[Hybrid, Remote], Some(Remote), None, Small),
            (&[Hybrid, Onsite], Some(Onsite), Some(5), Small),
            (&[Remote, Hybrid], Some(Hybrid), None, Small),
            (&[Remote, Hybrid], Some(Hybrid), Some(2), ModerateToLarge),
            (&[Remote, Onsite], Some(Onsite), None, ModerateToLarge),
            (&[Remote], Some(Hybrid), Some(2), GateLike),
        ] {
            let profile = Profile {
                workplace: accepted.to_vec(),
                ..Profile::default()
            };
            let layer = check(&job(offered, days, &[]), &profile);
            assert_eq!(layer.category, category, "{accepted:?} {offered:?}");
        }
    }

    #[test]
    fn a_place_counts_unless_the_job_is_remote_or_does_not_say() {
        let profile = Profile {
            locations: vec!["Denver".into()],
            ..Profile::default()
        };
        let (tulsa, both) = (&["Tulsa, OK"][..], &["Tulsa, OK", "Denver, CO"][..]);
        let (country, vague) = (&["United States"][..], &["Multiple locations"][..]);
        for (workplace, places, category, why) in [
            (Some(Onsite), both, Penalty::None, "matches"),
            (Some(Hybrid), tulsa, GateLike, "“Tulsa, OK” is not one"),
            (None, tulsa, GateLike, "remote work is not offered"),
            (Some(Remote), tulsa, Penalty::None, "remote job"),
            (Some(Onsite), country, Penalty::None, "not clear"),
            (Some(Onsite), vague, Penalty::None, "does not say"),
        ] {
            let layer = check(&job(workplace, None, places), &profile);
            assert_eq!(layer.category, category, "{layer:?}");
            assert!(layer.rationale.contains(why), "{layer:?}");
        }
    }

    #[test]
    fn the_worse_finding_decides_and_comes_first() {
        let profile = Profile {
            workplace: vec![Hybrid],
            locations: vec!["Leeds".into()],
            ..Profile::default()
        };
        let layer = check(&job(Some(Hybrid), Some(1), &["Bristol"]), &profile);
        let rationale = "“Bristol” is not one of the profile's locations. The job is hybrid with \
                         1 office day a week, the first choice.";
        assert_eq!(layer, Layer::new(Penalty::GateLike, rationale));
    }
}
