//! The short form of a role that results show.

use schemars::JsonSchema;
use serde::Serialize;

use super::Role;

/// One job on a resume.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RoleSummary {
    /// The job title.
    pub title: Option<String>,
    /// Who it was for.
    pub employer: Option<String>,
    /// YYYY-MM or YYYY.
    pub start: Option<String>,
    /// YYYY-MM, YYYY or "present".
    pub end: Option<String>,
}

impl RoleSummary {
    #[doc(hidden)]
    pub fn of(role: &Role) -> Self {
        let [start, end] =
            [&role.start, &role.end].map(|date| date.as_ref().map(ToString::to_string));
        Self {
            title: role.title.clone(),
            employer: role.employer.clone(),
            start,
            end,
        }
    }
}

impl std::fmt::Display for RoleSummary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let join = |parts: [&Option<String>; 2], between| {
            let parts: Vec<_> = parts.into_iter().flatten().cloned().collect();
            parts.join(between)
        };
        let names = join([&self.title, &self.employer], ", ");
        let dates = join([&self.start, &self.end], " to ");
        if dates.is_empty() {
            f.write_str(&names)
        } else {
            write!(f, "{names} ({dates})")
        }
    }
}
