//! A resume, prepared once for any number of postings.

use std::collections::HashSet;

use jiff::civil::Date;

use super::{
    claims::Claims,
    content_words::content_words,
    disclaimers,
    embedded::{EmbeddedTexts, TextId, Unembedded},
};
use crate::{
    embedding::Vector,
    language::Tokens,
    resume::{Chunk, ChunkKind, Resume, ResumeDate, Role, SectionKind, years_worked},
    skills::{Occupation, SkillId, Vocabulary},
};

/// This many items of skill lists get vectors of their own, since a list's vector blurs them.
const MAX_LIST_ITEMS: usize = 60;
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
}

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
    pub fn prepare(
        resume: Resume,
        chunks: Vec<(Chunk, Vector)>,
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
        let items: Vec<_> = list_items(&resume, &lines)
            .map(|chunk| (embedded.add(&chunk.text), chunk))
            .collect();
        let positions = positions(&resume, &mut embedded, today);
        let fields = resume
            .education
            .iter()
            .map(|study| embedded.add(study.field.as_ref().unwrap_or(&study.text)))
            .collect();
        Unembedded::new(embedded, move |embedded| {
            // An item gets no skills of its own: its list has them, read with their context.
            for (text_id, chunk) in items {
                let vector = embedded.vector(text_id).clone();
                lines.push(ResumeLine::with_skills(chunk, vector, Vec::new()));
            }
            Self {
                resume,
                today,
                lines,
                positions,
                fields,
                embedded,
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
        let mut jobs = self.positions.iter().filter(|held| held.role.is_some());
        let job = jobs.find(|job| job.role == line.chunk.role);
        job.map_or(UNDATED_RECENCY, |job| job.recency)
    }

    /// The line that names a role's title.
    pub(super) fn header_of(&self, role: usize) -> Option<&ResumeLine> {
        self.lines.iter().find(|line| line.chunk.role == Some(role))
    }
}

fn is_job(role: &Role) -> bool {
    !matches!(
        role.section,
        SectionKind::Projects | SectionKind::Volunteering
    )
}

fn list_items<'a>(resume: &'a Resume, lines: &'a [ResumeLine]) -> impl Iterator<Item = Chunk> {
    let lists: Vec<_> = lines
        .iter()
        .filter(|line| line.chunk.kind == ChunkKind::List && !line.disclaims)
        .collect();
    let item = move |item: &String| {
        let list = lists
            .iter()
            .find(|list| list.chunk.text.contains(item) && list.chunk.text != *item)?;
        Some(Chunk {
            text: item.clone(),
            ..list.chunk.clone()
        })
    };
    resume.skills.iter().take(MAX_LIST_ITEMS).filter_map(item)
}

fn positions(resume: &Resume, embedded: &mut EmbeddedTexts, today: Date) -> Vec<HeldTitle> {
    let mut position = |role, title: &str, years, recency| HeldTitle {
        role,
        title: title.to_owned(),
        text_id: embedded.add(title),
        occupations: Occupation::of_title(title),
        years,
        recency,
    };
    let mut positions = Vec::new();
    for (index, role) in resume.roles.iter().enumerate() {
        if let Some(title) = role.title.as_deref().filter(|_| is_job(role)) {
            let end = role.end.and_then(ResumeDate::year);
            let years_ago = end.map_or(0, |end| (today.year() - end).max(0));
            let recency = 0.5f32.powf(f32::from(years_ago) / HALF_LIFE_YEARS);
            let years = years_worked([role], today);
            positions.push(position(Some(index), title, years, recency));
        }
    }
    if let Some(headline) = &resume.headline
        && disclaimers::find(&Tokens::new(headline)).is_empty()
    {
        positions.push(position(None, headline, 0.0, 1.0));
    }
    positions
}
