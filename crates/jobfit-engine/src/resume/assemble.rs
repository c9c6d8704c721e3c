//! Reads each section in the way its kind calls for, and gathers the results.

use std::collections::HashSet;

use super::{
    ChunkKind, Passage, Resume, Section, SectionKind, contact, education, lists,
    outline::{Block, OutlineRow},
    period, place,
    prose::is_prose,
    roles,
    titles::is_school,
};
use crate::language::word_list;

/// Fewer items than this are a phrase with a comma in it, not a list of skills.
const MIN_LIST_ITEMS: usize = 3;

impl Resume {
    pub(super) fn read_blocks(&mut self, blocks: &[Block<'_>]) {
        for block in blocks {
            let holds_roles = matches!(
                block.kind,
                SectionKind::Experience | SectionKind::Volunteering | SectionKind::Projects
            );
            let is_affiliation = block.heading.is_some_and(|heading| {
                word_list!("resume_sections.memberships").occurs_in(heading)
            });
            let history_start = if holds_roles || is_affiliation {
                None
            } else {
                roles::unheaded_history_start(&block.rows, block.kind)
            };
            let (own, work) = block
                .rows
                .split_at(history_start.unwrap_or(block.rows.len()));
            self.read_section(block.kind, block.heading, own);
            if !work.is_empty() {
                self.read_section(SectionKind::Experience, None, work);
            }
        }
        for list in [
            &mut self.skills,
            &mut self.languages,
            &mut self.certifications,
        ] {
            let mut seen = HashSet::new();
            list.retain(|item| seen.insert(item.to_lowercase()));
        }
    }

    fn read_section(
        &mut self,
        mut kind: SectionKind,
        heading: Option<&str>,
        rows: &[OutlineRow<'_>],
    ) {
        let mut texts = rows.iter().map(|row| row.text);
        if kind == SectionKind::Languages && texts.next().is_some_and(lists::is_about_programming) {
            kind = SectionKind::Skills;
        }
        let content = || content(rows);
        let mut passages: Vec<Passage> = match kind {
            SectionKind::Header | SectionKind::Personal => self.read_header(rows),
            SectionKind::Experience | SectionKind::Volunteering | SectionKind::Projects => {
                self.read_roles(rows, kind)
            }
            SectionKind::Education => self.read_education(rows, heading),
            SectionKind::Skills => content().map(|text| self.read_skills(text)).collect(),
            SectionKind::Languages => content().map(|text| self.read_languages(text)).collect(),
            SectionKind::Certifications => content()
                .filter_map(|text| self.read_certificates(text))
                .collect(),
            SectionKind::References => {
                tracing::debug!(lines = rows.len(), "references are not evidence");
                Vec::new()
            }
            _ => content().map(|text| self.read_other(text, kind)).collect(),
        };
        // Sentences and lists in the header are filed as a summary that has no heading.
        let is_header = matches!(kind, SectionKind::Header | SectionKind::Personal);
        let summary: Vec<_> = passages
            .extract_if(.., |passage| {
                is_header && matches!(passage.kind, ChunkKind::Statement | ChunkKind::List)
            })
            .collect();
        self.sections.push(Section {
            kind,
            heading: heading.map(str::to_owned),
            passages,
        });
        if !summary.is_empty() {
            self.sections.push(Section {
                kind: SectionKind::Summary,
                heading: None,
                passages: summary,
            });
        }
    }

    fn read_roles(&mut self, rows: &[OutlineRow<'_>], kind: SectionKind) -> Vec<Passage> {
        let mut found = roles::read(rows, kind);
        for passage in &mut found.passages {
            passage.role = passage.role.map(|role| role + self.roles.len());
            if passage.role.is_none()
                && let Some(education) = education::read_outside_section(&passage.text)
            {
                self.education.push(education);
                passage.kind = ChunkKind::Credential;
            }
        }
        self.roles.extend(found.roles);
        found.passages
    }

    fn read_education(&mut self, rows: &[OutlineRow<'_>], heading: Option<&str>) -> Vec<Passage> {
        self.education.extend(education::read(rows));
        let with_certificates = heading.is_some_and(|heading| {
            word_list!("resume_sections.with_certificates").occurs_in(heading)
        });
        let content = content(rows).filter(|text| !is_only_when_or_where(text));
        let passage = |text| {
            let is_degree = education::names_a_degree(text);
            let is_listed =
                with_certificates && !is_school(text) && !is_prose(text) && !text.contains(':');
            let is_certificate =
                !is_degree && text.contains(' ') && (lists::names_a_certificate(text) || is_listed);
            if is_certificate {
                self.certifications
                    .extend(lists::certificates(text).into_iter().map(str::to_owned));
            }
            if is_certificate || education::names_a_qualification(text) {
                Passage::new(text, ChunkKind::Credential, None)
            } else {
                Passage::new(text, ChunkKind::Statement, None)
            }
        };
        content.map(passage).collect()
    }

    fn read_skills(&mut self, text: &str) -> Passage {
        if !lists::is_list(text) {
            return Passage::new(text, ChunkKind::Statement, None);
        }
        let languages = lists::languages(text);
        let spoken: HashSet<_> = languages.iter().collect();
        let items = lists::items(text).into_iter();
        for item in items.filter(|item| !spoken.contains(item)) {
            if lists::names_a_certificate(item) {
                self.certifications.push(item.to_owned());
            }
            self.skills.push(item.to_owned());
        }
        self.languages
            .extend(languages.into_iter().map(str::to_owned));
        Passage::new(text, ChunkKind::List, None)
    }

    fn read_languages(&mut self, text: &str) -> Passage {
        self.languages
            .extend(lists::languages(text).into_iter().map(str::to_owned));
        Passage::new(text, ChunkKind::List, None)
    }

    fn read_certificates(&mut self, text: &str) -> Option<Passage> {
        if let Some(education) = education::read_outside_section(text) {
            self.education.push(education);
        } else if lists::is_list(text) || lists::names_a_certificate(text) || !is_prose(text) {
            self.certifications
                .extend(lists::certificates(text).into_iter().map(str::to_owned));
        } else {
            return Some(Passage::new(text, ChunkKind::Statement, None));
        }
        (!is_only_when_or_where(text)).then(|| Passage::new(text, ChunkKind::Credential, None))
    }

    /// Reads a row under a heading that does not say what kind of thing it lists.
    pub(super) fn read_other(&mut self, text: &str, section: SectionKind) -> Passage {
        let may_hold_anything = matches!(
            section,
            SectionKind::Header | SectionKind::Summary | SectionKind::Other
        );
        let is_prose = is_prose(text);
        let kind = if let Some(education) =
            education::read_outside_section(text).filter(|_| may_hold_anything)
        {
            self.education.push(education);
            ChunkKind::Credential
        } else if may_hold_anything && lists::names_a_certificate(text) && !is_prose {
            self.certifications.push(text.to_owned());
            ChunkKind::Credential
        } else if may_hold_anything && !is_prose && lists::items(text).len() >= MIN_LIST_ITEMS {
            return self.read_skills(text);
        } else {
            ChunkKind::Statement
        };
        Passage::new(text, kind, None)
    }
}

/// The texts of the rows that can be evidence.
fn content<'a>(rows: &[OutlineRow<'a>]) -> impl Iterator<Item = &'a str> {
    let texts = rows.iter().map(|row| row.text);
    texts.filter(|text| lists::is_content(text))
}

fn is_only_when_or_where(text: &str) -> bool {
    let whole = |cell: &str| {
        period::find(cell)
            .first()
            .is_some_and(|period| period.span.len() == cell.len())
    };
    contact::cells(text)
        .all(|cell| whole(cell) || place::is_place(cell) && !education::names_a_degree(cell))
}
