//! A posting as a job board's API gives it: facts in fields, and the description in pieces of HTML.

use jobfit_base::error::Result;
use serde::{Deserialize, Serialize};

use super::{Extract, plain_line};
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
        let employment_line = |kind| format!("Employment type: {kind}");
        let facts = [
            self.workplace.map(workplace_line),
            self.employment_type.as_ref().map(employment_line),
            self.pay.as_ref().and_then(pay_line),
        ];
        let mut extract = Extract {
            title: self.title.clone(),
            company: self.company.clone(),
            locations: self.locations.clone(),
            lines: facts.into_iter().flatten().map(plain_line).collect(),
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
        let mut advert = advert(Workplace::Hybrid, "This is a fully remote position.");
        advert.pay = serde_json::from_str(r#"{"min": 41000, "currency": "EUR"}"#).unwrap();
        advert.locations = (1..=12).map(|n| format!("Mill {n}, Ghent")).collect();
        let posting = advert.read().unwrap();
        let period = Some(Period::Year);
        assert_eq!(posting.pay, advert.pay.map(|pay| Pay { period, ..pay }));
        assert_eq!(posting.workplace, Some(Workplace::Hybrid));
        assert_eq!(posting.locations.len(), 12);
        let quotes = posting.quotes;
        for quote in [quotes.pay, quotes.workplace, quotes.location] {
            assert!(posting.text.contains(&quote.unwrap()));
        }
    }

    #[test]
    fn office_days_in_the_text_beat_a_remote_tag() {
        let aside = "You are in the office three days a week.";
        let posting = advert(Workplace::Remote, aside).read().unwrap();
        assert_eq!(posting.workplace, Some(Workplace::Hybrid));
        assert_eq!(posting.office_days, Some(3));
    }
}
