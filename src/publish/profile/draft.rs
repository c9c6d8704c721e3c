//! A first profile from a resume, for its owner to review.

use jobfit_base::{error::Result, text::regex, yaml};
use jobfit_engine::resume::{Resume, Role, SectionKind};
use serde_json::{Value, json};

use super::{
    ProfileContent,
    content::{Basics, Contact, EducationEntry, NamedLinks, Project, WorkDates, WorkEntry},
    normalise, privacy,
};

const PREFACE: &str = "# A draft, read from your resume. Strangers will see all of it, so check \
                       each line.\n# Your phone number, street address and birth date were left \
                       out.\n# You can add `projects` and `writing`, and links called `resume`, \
                       `linkedin`, `github` or `website`.\n";

#[derive(serde::Serialize)]
#[serde(transparent)]
pub(crate) struct ProfileDraft(Value);

impl ProfileDraft {
    pub fn to_yaml(&self) -> Result<String> {
        Ok(format!("{PREFACE}{}", yaml::to_string(&self.0)?))
    }
}

pub(crate) fn draft(resume: &Resume) -> Result<ProfileDraft> {
    let mut bio = Vec::new();
    for section in &resume.sections {
        if section.kind == SectionKind::Summary {
            bio.extend(section.passages.iter().map(|passage| passage.text.as_str()));
        }
    }
    let email =
        regex!(r"(?-u)[A-Za-z0-9._%+-]+@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+").find(&resume.text);
    let project = |role: &Role| Project {
        name: role
            .title
            .clone()
            .or(role.employer.clone())
            .unwrap_or_default(),
        description: Some(role.bullets.join(" ")),
        ..Project::default()
    };
    let education = resume.education.iter().map(|study| EducationEntry {
        degree: Some(study.text.split('\t').next().unwrap_or_default().to_owned()),
        field: study
            .field
            .clone()
            .filter(|field| !study.text.contains(field)),
        institution: study.institution.clone(),
        dates: WorkDates {
            start: None,
            end: study.end.map(|end| end.to_string()),
        },
    });
    let content = ProfileContent {
        profile: Basics {
            name: resume.name.as_deref().unwrap_or("Your name").to_owned(),
            tagline: resume.headline.clone(),
            bio: Some(bio.join(" ")),
            links: links(&resume.text),
            contact: Contact {
                email: email.map(|found| found.as_str().to_owned()),
                ..Contact::default()
            },
            ..Basics::default()
        },
        experience: experience(resume),
        volunteering: roles(resume, SectionKind::Volunteering).map(job).collect(),
        projects: roles(resume, SectionKind::Projects).map(project).collect(),
        skills: [("skills".to_owned(), json!(resume.skills))]
            .into_iter()
            .filter(|_| !resume.skills.is_empty())
            .collect(),
        education: education.collect(),
        certifications: resume.certifications.clone(),
        languages: resume.languages.clone(),
        ..ProfileContent::default()
    };
    let content = privacy::withhold(content, &[])?;
    Ok(ProfileDraft(normalise::tidy(json!(content))))
}

pub(super) fn experience(resume: &Resume) -> Vec<WorkEntry> {
    roles(resume, SectionKind::Experience).map(job).collect()
}

fn roles(resume: &Resume, section: SectionKind) -> impl Iterator<Item = &Role> {
    let roles = resume.roles.iter();
    roles.filter(move |role| role.section == section)
}

fn job(role: &Role) -> WorkEntry {
    let [start, end] = [role.start, role.end].map(|date| date.map(|date| date.to_string()));
    WorkEntry {
        role: role.title.clone(),
        company: role.employer.clone(),
        current: end.as_deref() == Some("present"),
        dates: WorkDates { start, end },
        highlights: role.bullets.clone(),
        ..WorkEntry::default()
    }
}

/// The first link to a person's page on each of the sites that have a tool.
fn links(text: &str) -> NamedLinks {
    let pages =
        regex!(r"(?i-u)\b(?:(linkedin)\.com/in|(github)\.com)/[a-z0-9_%-]+").captures_iter(text);
    let mut links = NamedLinks::new();
    for page in pages {
        let site = page.get(1).or(page.get(2)).map_or("", |site| site.as_str());
        links
            .entry(site.to_lowercase())
            .or_insert_with(|| format!("https://{}", &page[0]));
    }
    links
}
