//! A posting as a job board's API gives it: facts in fields, and the description in pieces of HTML.

use jobfit_base::error::Result;
use jobfit_document::Line;
use serde::{Deserialize, Serialize};

use super::Extract;
use crate::posting::{
    Pay, Posting, Workplace,
    provenance::{SourceFields, pay_line, workplace_line},
    screen,
};

/// What a board says of one job. Each text but the description is a single line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Advert {
    pub title: Option<String>,
    pub company: Option<String>,
    pub locations: Vec<String>,
    pub workplace: Option<Workplace>,
    /// In the board's words, such as "Full-time".
    pub employment_type: Option<String>,
    pub pay: Option<Pay>,
    /// Empty where a board's list holds no text.
    pub description: Vec<AdvertSection>,
}

/// One piece of a description.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AdvertSection {
    pub heading: Option<String>,
    /// Markup, which may be escaped, or plain text.
    pub html: String,
}

impl Advert {
    pub fn location(&self) -> Option<String> {
        (!self.locations.is_empty()).then(|| self.locations.join("; "))
    }

    /// Each fact also becomes a line of the text, so that it can be quoted and is saved with it.
    pub fn read(&self) -> Result<Posting> {
        if self.description.is_empty() {
            return Err(screen::no_posting("the board gives no description"));
        }
        let workplace_line = self.workplace.map(workplace_line);
        let employment_line = self
            .employment_type
            .as_ref()
            .map(|kind| format!("Employment type: {kind}"));
        let pay_line = self.pay.as_ref().and_then(pay_line);
        let facts = [&workplace_line, &employment_line, &pay_line]
            .into_iter()
            .flatten();
        let mut extract = Extract {
            title: self.title.clone(),
            company: self.company.clone(),
            locations: self.locations.clone(),
            lines: facts
                .map(|text| Line {
                    text: text.clone(),
                    ..Line::default()
                })
                .collect(),
            hidden_text: Vec::new(),
        };
        for section in &self.description {
            extract.add([section.html.as_str()], section.heading.as_deref());
        }
        let fields = SourceFields {
            title: self.title.clone(),
            company: self.company.clone(),
            locations: self.locations.clone(),
            workplace: self.workplace,
            pay: self.pay.clone(),
        };
        Ok(fields.apply(extract.into_posting()?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::posting::Period;

    fn advert(workplace: Workplace, aside: &str) -> Advert {
        let html =
            format!("<p>{aside}</p><h2>Requirements</h2><ul><li>Two years of baking</li></ul>");
        Advert {
            title: Some("Baker".into()),
            workplace: Some(workplace),
            description: vec![AdvertSection {
                heading: None,
                html,
            }],
            ..Advert::default()
        }
    }

    #[test]
    fn the_boards_facts_beat_what_the_text_seems_to_say() {
        let pay = Pay {
            min: Some(41_000.0),
            max: None,
            currency: Some("EUR".into()),
            period: None,
        };
        let posting = Advert {
            pay: Some(pay.clone()),
            locations: (1..=12)
                .map(|number| format!("Mill {number}, Ghent"))
                .collect(),
            ..advert(Workplace::Hybrid, "This is a fully remote position.")
        };
        let posting = posting.read().unwrap();
        assert_eq!(
            posting.pay,
            Some(Pay {
                period: Some(Period::Year),
                ..pay
            })
        );
        assert_eq!(
            (posting.workplace, posting.locations.len()),
            (Some(Workplace::Hybrid), 12)
        );
        for quote in [
            posting.quotes.pay,
            posting.quotes.workplace,
            posting.quotes.location,
        ] {
            assert!(posting.text.contains(&quote.unwrap()));
        }
    }

    #[test]
    fn office_days_in_the_text_beat_a_remote_tag() {
        let posting = advert(
            Workplace::Remote,
            "You are in the office three days a week.",
        )
        .read()
        .unwrap();
        assert_eq!(
            (posting.workplace, posting.office_days),
            (Some(Workplace::Hybrid), Some(3))
        );
    }
}
