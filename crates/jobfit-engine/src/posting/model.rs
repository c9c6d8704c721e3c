//! The types that describe a posting.

use jobfit_base::labels::labelled_enum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::degree::DegreeLevel;

/// A job posting as it was read. `None` means that the posting does not say.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Posting {
    /// The job's title.
    pub title: Option<String>,
    /// The employer or agency.
    pub company: Option<String>,
    /// The address that it was fetched from, or that came with its text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_url: Option<String>,
    /// Where the job is, as written.
    pub location: Option<String>,
    /// Each place that the job can be done from.
    pub locations: Vec<String>,
    /// Remote, hybrid or on site.
    pub workplace: Option<Workplace>,
    /// Fixed days a week in the office; the lower figure of a range.
    pub office_days: Option<u8>,
    /// The kind of contract.
    pub employment_type: Option<EmploymentType>,
    /// The level that the title or a labelled field names.
    pub seniority: Option<Seniority>,
    /// Whether the employer sponsors work visas.
    pub sponsorship: Option<Sponsorship>,
    /// True if a security clearance must be held or obtained; false if one is only preferred or is
    /// ruled out.
    pub clearance: Option<bool>,
    /// The clearance must be held already, not merely be obtainable or preferred.
    pub clearance_held: bool,
    /// The largest number of years of experience that is strictly required.
    pub min_years: Option<u32>,
    /// The lowest degree that is required.
    pub degree: Option<DegreeLevel>,
    /// Base pay, as written.
    pub pay: Option<Pay>,
    /// What the posting asks of a candidate, in its own order.
    pub requirements: Vec<Requirement>,
    /// What the person will do.
    pub duties: Vec<String>,
    /// The sentence behind each fact.
    pub quotes: Quotes,
    /// Text that the page hides from people. It takes no part in anything else here.
    pub hidden_text: Vec<String>,
    /// What could not be read, or looks incomplete.
    pub warnings: Vec<String>,
    /// The readable text. Every quote is an exact slice of it, and for plain input it is the input.
    pub text: String,
    /// `None` for plain text. It is stored as part of a [`Provenance`](super::Provenance).
    #[serde(skip)]
    pub source_fields: Option<super::SourceFields>,
}

/// The sentence that each fact of a [`Posting`] came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Quotes {
    pub location: Option<String>,
    pub workplace: Option<String>,
    pub office_days: Option<String>,
    pub employment_type: Option<String>,
    pub seniority: Option<String>,
    pub sponsorship: Option<String>,
    pub clearance: Option<String>,
    pub min_years: Option<String>,
    pub degree: Option<String>,
    pub pay: Option<String>,
}

/// One thing that a posting asks of a candidate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Requirement {
    /// The posting's own bullet or sentence.
    pub text: String,
    /// Required or preferred.
    pub need: Need,
    /// What sort of thing is asked for.
    pub kind: RequirementKind,
    /// The years of experience that it asks for.
    pub years: Option<Years>,
    /// The degree that it asks for.
    pub degree: Option<DegreeAsk>,
    /// The licence or certification that it asks for.
    pub licence: Option<LicenceAsk>,
    /// The slice of `text` that is demanded, without a trailing aside such as "preferably in
    /// retail".
    pub core: String,
}

/// How much a requirement matters to the employer.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Need {
    /// A must.
    Required,
    /// Nice to have.
    Preferred,
}

/// What sort of thing a requirement asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RequirementKind {
    /// Experience, knowledge or tools.
    Skill,
    /// Education.
    Degree,
    /// A licence or certification.
    Licence,
    /// A human language.
    Language,
    /// A soft skill or an attitude.
    Trait,
    /// Travel, shifts, lifting, age, work authorisation, checks, location or clearance.
    Condition,
}

impl RequirementKind {
    /// Whether a resume can show it.
    pub fn is_hard(self) -> bool {
        !matches!(self, Self::Trait | Self::Condition)
    }
}

/// An amount of experience.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Years {
    /// The least that is accepted.
    pub min: f32,
    /// The upper end of a range.
    pub max: Option<f32>,
    /// What they are years of, in the posting's words; empty for experience in general.
    pub of: String,
}

/// The education that a requirement asks for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DegreeAsk {
    /// The lowest level that is accepted.
    pub level: DegreeLevel,
    /// The fields that are named; any one will do.
    pub fields: Vec<String>,
    /// A related field will do as well.
    pub related_field: bool,
    /// Experience may stand in for the degree.
    pub or_equivalent: bool,
}

/// The licence or certification that a requirement asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LicenceAsk {
    /// It may be got after being hired.
    pub obtainable: bool,
}

/// Base pay. A lone figure is both bounds; "up to" has no `min` and "from" no `max`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pay {
    /// The lower bound.
    #[serde(serialize_with = "amount")]
    pub min: Option<f64>,
    /// The upper bound.
    #[serde(serialize_with = "amount")]
    pub max: Option<f64>,
    /// An ISO 4217 code.
    pub currency: Option<String>,
    /// The time that the amounts pay for.
    pub period: Option<Period>,
}

/// Writes 90000 rather than 90000.0.
fn amount<S: Serializer>(value: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    match *value {
        Some(value) if value == value as u64 as f64 => serializer.serialize_some(&(value as u64)),
        other => other.serialize(serializer),
    }
}

labelled_enum! {
    /// The time that an amount of pay is for.
    pub enum Period stored in snake_case {
        /// An hour.
        Hour = "hour",
        /// A day.
        Day = "day",
        /// A week.
        Week = "week",
        /// A month.
        Month = "month",
        /// A year.
        Year = "year",
    }
}

labelled_enum! {
    /// Where the work is done.
    pub enum Workplace stored in snake_case {
        /// Away from the employer's premises.
        Remote = "remote",
        /// Partly on the employer's premises.
        Hybrid = "hybrid",
        /// On the employer's premises.
        Onsite = "on-site",
    }
}

labelled_enum! {
    /// The kind of contract.
    pub enum EmploymentType stored in snake_case {
        /// Full time.
        FullTime = "full-time",
        /// Part time, casual or per diem.
        PartTime = "part-time",
        /// Contract or freelance.
        Contract = "contract",
        /// Temporary, seasonal or for a fixed term.
        Temporary = "temporary",
        /// An internship or apprenticeship.
        Internship = "internship",
        /// Unpaid volunteering.
        Volunteer = "volunteer",
    }
}

labelled_enum! {
    /// The level of a job, lowest first.
    pub enum Seniority stored in snake_case {
        /// Intern or apprentice.
        Intern = "intern",
        /// Junior, graduate or trainee.
        Entry = "entry level",
        /// Between junior and senior.
        Mid = "mid level",
        /// Senior.
        Senior = "senior",
        /// Lead, staff or principal.
        Lead = "lead",
        /// A manager of people.
        Manager = "manager",
        /// A director or the head of a function.
        Director = "director",
        /// Vice president and above.
        Executive = "executive",
    }
}

labelled_enum! {
    /// What the employer says about work visas.
    pub enum Sponsorship stored in snake_case {
        /// It will not sponsor one.
        Refused = "refused",
        /// It will or may sponsor one.
        Offered = "offered",
    }
}
