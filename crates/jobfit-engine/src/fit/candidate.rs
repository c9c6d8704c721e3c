//! A resume, prepared once for any number of postings.

use std::collections::HashSet;

use jiff::civil::Date;

use super::{
    claims::Claims,
    content_words::content_words,
    disclaimers,
    embedded::{EmbeddedTexts, TextId, Unembedded},
    work_space::WorkVector,
};
use crate::{
    embedding::Vector,
    language::Tokens,
    resume::{Chunk, Resume, ResumeDate, Role, SectionKind, years_worked},
    skills::{Occupation, SkillId, Vocabulary},
};

/// What was done this many years ago counts half as much.
const HALF_LIFE_YEARS: f32 = 10.0;
/// The recency of a line that belongs to no job.
const UNDATED_RECENCY: f32 = 0.5;

pub struct Candidate {
    pub resume: Resume,
    pub today: Date,
    /// What can be quoted.
    pub(super) lines: Vec<ResumeLine>,
    /// The jobs held, and the headline as one more.
    pub(super) positions: Vec<HeldTitle>,
    /// The field of each entry of `resume.education`.
    pub(super) fields: Vec<TextId>,
    pub(super) embedded: EmbeddedTexts,
    /// The mean of the lines' vectors, and the kind of work that it speaks of.
    pub(super) meaning: Vector,
    pub(super) work: WorkVector,
    /// Changes a line before any model reads it.
    pub(super) reword: Reword,
}

pub type Reword = fn(&str) -> String;

/// A piece of the resume, with what it claims.
pub(super) struct ResumeLine {
    pub chunk: Chunk,
    pub vector: Vector,
    pub stems: HashSet<String>,
    pub skills: Vec<SkillId>,
    /// Part of it is a wish or a denial. Its vector includes that part, so only `stems` and
    /// `skills` are evidence.
    pub disclaims: bool,
}

/// A job title that the person has held, or their headline.
pub(super) struct HeldTitle {
    /// An index into `resume.roles`; none for the headline.
    pub role: Option<usize>,
    pub title: String,
    pub text_id: TextId,
    pub occupations: Vec<Occupation>,
    pub years: f32,
    /// 1 for a current job, falling with the years since it ended.
    pub recency: f32,
    /// The kind of work that the title names, and that the title and the role's lines describe.
    pub title_work: WorkVector,
    pub work: WorkVector,
}

impl HeldTitle {
    /// From 1 for a current job down to a half, since even old work counts for something.
    pub fn recency_weight(&self) -> f32 {
        0.5 + 0.5 * self.recency
    }

    /// How near this is to the nearest of `wanted`; none unless both sides have a known family.
    pub fn closeness(&self, wanted: &[Occupation]) -> Option<f32> {
        wanted
            .iter()
            .flat_map(|wanted| self.occupations.iter().map(|held| held.closeness(*wanted)))
            .reduce(f32::max)
    }
}

impl ResumeLine {
    fn new(chunk: Chunk, vector: Vector, vocabulary: &Vocabulary) -> Self {
        let claims = Claims::read(&chunk.text, chunk.kind, vocabulary);
        Self {
            stems: claims.stems,
            skills: claims.skills,
            disclaims: claims.is_partial,
            chunk,
            vector,
        }
    }

    /// A line that shows just `skills`, whatever its words name.
    pub fn with_skills(chunk: Chunk, vector: Vector, skills: Vec<SkillId>) -> Self {
        let words = content_words(&chunk.text).into_iter();
        Self {
            stems: words.map(|word| word.stem).collect(),
            chunk,
            vector,
            skills,
            disclaims: false,
        }
    }

    /// Whether it tells of something done, rather than naming it in a list or a summary.
    pub fn shows_use(&self) -> bool {
        self.chunk.role.is_some()
            || matches!(
                self.chunk.section,
                SectionKind::Experience | SectionKind::Projects | SectionKind::Volunteering
            )
    }

    pub fn similarity(&self, to: &Vector) -> f32 {
        if self.disclaims {
            0.0
        } else {
            self.vector.cosine(to)
        }
    }
}

impl Candidate {
    /// `chunks` are all of the resume's, with the vectors of their texts after `reword`.
    pub fn prepare(
        resume: Resume,
        chunks: Vec<(Chunk, Vector)>,
        reword: Reword,
        vocabulary: &Vocabulary,
        today: Date,
    ) -> Unembedded<Self> {
        let mut embedded = EmbeddedTexts::default();
        let mut lines = Vec::new();
        for (chunk, vector) in chunks {
            if chunk.section == SectionKind::Interests {
                tracing::debug!(line = ?chunk.text, "a resume line is not evidence: it is an interest");
            } else {
                lines.push(ResumeLine::new(chunk, vector, vocabulary));
            }
        }
        let titles: Vec<_> = titles(&resume)
            .map(|(role, title)| (role, title.to_owned(), embedded.add(title)))
            .collect();
        let fields = resume
            .education
            .iter()
            .map(|study| embedded.add(study.field.as_ref().unwrap_or(&study.text)))
            .collect();
        Unembedded::new(embedded, move |embedded| {
            let meaning = Vector::mean(lines.iter().map(|line| &line.vector));
            let position = |(role, title, text_id): (Option<usize>, String, TextId)| {
                let title_work = WorkVector::of(embedded.vector(text_id));
                let own = lines
                    .iter()
                    .filter(|line| role.is_some() && line.chunk.role == role);
                let content = Vector::mean(own.map(|line| &line.vector));
                let content = role.map(|_| WorkVector::of(&content));
                let job = role.map(|role| &resume.roles[role]);
                HeldTitle {
                    occupations: Occupation::of_title(&title),
                    years: years_worked(job, today),
                    recency: job.map_or(1.0, |job| recency(job, today)),
                    work: title_work.with(content.as_ref()),
                    role,
                    title,
                    text_id,
                    title_work,
                }
            };
            Self {
                positions: titles.into_iter().map(position).collect(),
                work: WorkVector::of(&meaning),
                resume,
                today,
                lines,
                fields,
                embedded,
                meaning,
                reword,
            }
        })
    }

    /// The years spent in these roles, overlaps counted once.
    pub(super) fn years_in(&self, roles: impl IntoIterator<Item = usize>) -> f32 {
        let roles = roles.into_iter().filter_map(|at| self.resume.roles.get(at));
        years_worked(roles, self.today)
    }

    /// Every skill that a line names, once for each mention.
    pub(super) fn skills(&self) -> impl Iterator<Item = SkillId> {
        self.lines.iter().flat_map(|line| &line.skills).copied()
    }

    pub(super) fn has_stem(&self, stem: &str) -> bool {
        self.lines.iter().any(|line| line.stems.contains(stem))
    }

    /// The indexes of the roles that were jobs.
    pub(super) fn jobs(&self) -> impl Iterator<Item = usize> {
        (0..self.resume.roles.len()).filter(|&index| is_job(&self.resume.roles[index]))
    }

    /// 1 for a line of a current job, falling with the years since it ended.
    pub(super) fn recency_of(&self, line: &ResumeLine) -> f32 {
        let job = line.chunk.role.and_then(|role| self.position_of(role));
        job.map_or(UNDATED_RECENCY, |job| job.recency)
    }

    pub(super) fn position_of(&self, role: usize) -> Option<&HeldTitle> {
        self.positions.iter().find(|held| held.role == Some(role))
    }

    pub(super) fn lines_of(&self, role: usize) -> impl Iterator<Item = &ResumeLine> {
        self.lines
            .iter()
            .filter(move |line| line.chunk.role == Some(role))
    }

    /// The line that names a role's title.
    pub(super) fn header_of(&self, role: usize) -> Option<&ResumeLine> {
        self.lines_of(role).next()
    }
}

pub(super) fn is_job(role: &Role) -> bool {
    !matches!(
        role.section,
        SectionKind::Projects | SectionKind::Volunteering
    )
}

/// The title of each job, with its index among the roles, and then the headline.
fn titles(resume: &Resume) -> impl Iterator<Item = (Option<usize>, &str)> {
    let jobs = resume
        .roles
        .iter()
        .enumerate()
        .filter(|(_, role)| is_job(role));
    let jobs = jobs.filter_map(|(index, role)| Some((Some(index), role.title.as_deref()?)));
    let is_claimed = |headline: &&str| disclaimers::find(&Tokens::new(headline)).is_empty();
    let headline = resume.headline.as_deref().filter(is_claimed);
    jobs.chain(headline.map(|headline| (None, headline)))
}

fn recency(job: &Role, today: Date) -> f32 {
    let end = job.end.and_then(ResumeDate::year);
    let years_ago = end.map_or(0, |end| (today.year() - end).max(0));
    0.5f32.powf(f32::from(years_ago) / HALF_LIFE_YEARS)
}
