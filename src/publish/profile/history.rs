//! The statements of a profile, each with its role and dates, and the searches that need no model.

use jobfit_base::{
    error::{Error, Result},
    text::fold,
};
use serde::Serialize;

use super::content::{ProfileContent, WorkDates, WorkEntry, skill_names};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Bullet {
    pub text: String,
    section: &'static str,
    /// The job title, or the project's name.
    role: Option<String>,
    company: Option<String>,
    dates: WorkDates,
}

pub(crate) struct WorkHistory {
    pub bullets: Vec<Bullet>,
    jobs: Vec<WorkEntry>,
}

impl WorkHistory {
    pub fn of(content: &ProfileContent) -> Self {
        let mut bullets = Vec::new();
        let mut add = |section, job: &WorkEntry, texts: Vec<&String>| {
            bullets.extend(texts.into_iter().map(|text| Bullet {
                text: text.clone(),
                section,
                role: job.role.clone(),
                company: job.company.clone(),
                dates: job.dates.clone(),
            }));
        };
        for (section, jobs) in [
            ("experience", &content.experience),
            ("volunteering", &content.volunteering),
        ] {
            for job in jobs {
                let mut texts: Vec<_> = job.description.iter().chain(&job.highlights).collect();
                if texts.is_empty() {
                    texts.extend(&job.role);
                }
                add(section, job, texts);
            }
        }
        for project in &content.projects {
            let named = WorkEntry {
                role: Some(project.name.clone()),
                ..WorkEntry::default()
            };
            let texts = project.description.iter().chain(&project.highlights);
            add("projects", &named, texts.collect());
        }
        let no_job = WorkEntry::default();
        for names in content.skills.values() {
            add("skills", &no_job, vec![&skill_names(names).join(", ")]);
        }
        let certifications = content.certifications.iter().collect();
        add("certifications", &no_job, certifications);
        Self {
            bullets,
            jobs: content.experience.clone(),
        }
    }

    /// The bullets that have every word of `query` in their text, role or company. Fails if `query`
    /// has no word.
    pub fn with_words(&self, query: &str) -> Result<Vec<&Bullet>> {
        let wanted = words(query)?;
        let has_all = |bullet: &&Bullet| {
            let texts = bullet
                .role
                .iter()
                .chain(&bullet.company)
                .chain([&bullet.text]);
            let own: Vec<_> = texts.flat_map(|text| words(text)).flatten().collect();
            wanted.iter().all(|word| own.contains(word))
        };
        Ok(self.bullets.iter().filter(has_all).collect())
    }

    /// The jobs at the company called `name`; either name may have more words than the other. Fails
    /// if there are none, so the list is never empty.
    pub fn at_company(&self, name: &str) -> Result<Vec<&WorkEntry>> {
        let wanted = words(name)?;
        let is_there = |job: &&WorkEntry| {
            words(job.company.as_deref().unwrap_or_default()).is_ok_and(|own| {
                wanted.iter().all(|word| own.contains(word))
                    || own.iter().all(|word| wanted.contains(word))
            })
        };
        let jobs: Vec<_> = self.jobs.iter().filter(is_there).collect();
        if jobs.is_empty() {
            let known = self.jobs.iter().filter_map(|job| job.company.as_deref());
            let mut known: Vec<_> = known.collect();
            known.dedup();
            let hint = format!("Try: {}.", known.join(", "));
            return Err(Error::invalid("there is no role at that company", hint));
        }
        Ok(jobs)
    }
}

/// `+` and `#` count as letters, so that C, C++ and C# stay apart.
fn words(text: &str) -> Result<Vec<String>> {
    let folded = fold(text);
    let words = folded
        .split(|c: char| !c.is_alphanumeric() && !"+#".contains(c))
        .filter(|word| !word.is_empty());
    let words: Vec<_> = words.map(str::to_owned).collect();
    if words.is_empty() {
        let hint = "Give at least one.";
        return Err(Error::invalid("there is no word to look for", hint));
    }
    Ok(words)
}
