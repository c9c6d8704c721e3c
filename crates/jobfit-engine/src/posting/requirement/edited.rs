//! Requirements that a person has listed, so that nothing need be picked out of prose.

use jobfit_base::text::as_typed;

use super::describe;
use crate::posting::{Need, Posting, Requirement, Seniority, outline::kind_of};

impl Requirement {
    /// All of `text` is asked for.
    pub fn listed(text: &str, need: Need) -> Self {
        let text = &as_typed(text);
        describe(text, text, need, kind_of(text))
    }
}

impl Posting {
    /// A posting that says these things and no more.
    pub fn listed(
        title: Option<String>,
        seniority: Option<Seniority>,
        requirements: Vec<Requirement>,
        duties: Vec<String>,
    ) -> Self {
        let with_need = |need| requirements.iter().filter(move |item| item.need == need);
        let mut lines: Vec<_> = title.iter().cloned().collect();
        let texts = |need| with_need(need).map(|item| &item.text).collect::<Vec<_>>();
        for (heading, items) in [
            ("Duties", duties.iter().collect()),
            ("Required", texts(Need::Required)),
            ("Preferred", texts(Need::Preferred)),
        ] {
            lines.extend(items.first().map(|_| format!("\n{heading}")));
            lines.extend(items.iter().map(|item| format!("- {item}")));
        }
        Self {
            seniority: seniority.or_else(|| Seniority::of_title(title.as_ref()?)),
            min_years: with_need(Need::Required)
                .filter_map(|item| Some(item.years.as_ref()?.min as u32))
                .max(),
            degree: with_need(Need::Required)
                .filter_map(|item| Some(item.degree.as_ref()?.level))
                .min(),
            text: lines.join("\n"),
            title,
            requirements,
            duties,
            ..Self::default()
        }
    }
}
