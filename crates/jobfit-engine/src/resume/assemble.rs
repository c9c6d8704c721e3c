//! Reads each section in the way its kind calls for, and gathers the results.

use std::collections::HashSet;

use super::{
    ChunkKind, Passage, Resume, Section, SectionKind, contact, education, lists,
    outline::{Block, Row},
    period, place, roles,
    words::{self, TitleLikeness},
};
use crate::degree;

const MAX_HEADLINE_WORDS: usize = 20;
const MAX_HEADLINE_BYTES: usize = 500;
/// A headline stands this close to the top of the header.
const HEADLINE_ROWS: usize = 8;
const MAX_LETTERS_LENGTH: usize = 8;

impl Resume {
    pub(super) fn read_blocks(&mut self, blocks: &[Block<'_>]) {
        for block in blocks {
            let holds_roles = matches!(
                block.kind,
                SectionKind::Experience | SectionKind::Volunteering | SectionKind::Projects
            );
            let is_affiliation = block.heading.is_some_and(|heading| {
                words::mentions(
                    heading,
                    "affiliations memberships associations organizations",
                )
            });
            let stray = if holds_roles || is_affiliation {
                None
            } else {
                roles::stray_start(&block.rows, block.kind)
            };
            let (own, work) = block.rows.split_at(stray.unwrap_or(block.rows.len()));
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

    fn read_section(&mut self, mut kind: SectionKind, heading: Option<&str>, rows: &[Row<'_>]) {
        if kind == SectionKind::Languages
            && rows
                .first()
                .is_some_and(|row| lists::is_about_programming(row.text))
        {
            kind = SectionKind::Skills;
        }
        let content = || {
            rows.iter()
                .map(|row| row.text)
                .filter(|text| lists::is_content(text))
        };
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
            SectionKind::References => Vec::new(),
            _ => content().map(|text| self.read_other(text, kind)).collect(),
        };
        // What the header says besides the name is a summary without a heading.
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

    fn read_header(&mut self, rows: &[Row<'_>]) -> Vec<Passage> {
        let mut passages = Vec::new();
        // Designs set a name large, one word to a line.
        let is_name_word = |row: &&Row<'_>| {
            row.heading
                && row.text.chars().all(char::is_alphabetic)
                && !contact::is_document_title(row.text)
        };
        let name_words: Vec<_> = rows
            .iter()
            .take(2)
            .take_while(is_name_word)
            .map(|row| row.text)
            .filter(|_| self.name.is_none())
            .collect();
        if !name_words.is_empty() {
            self.name = Some(name_words.join(" "));
        }
        for (at, row) in rows.iter().enumerate().skip(name_words.len()) {
            let mut text = row.text;
            let name = contact::name(text);
            if let Some((name, rest)) = name.filter(|(name, _)| {
                self.name.as_deref().is_none_or(|known| known == *name) && at < HEADLINE_ROWS
            }) {
                self.name = Some(name.to_owned());
                text = self.read_letters(rest, &mut passages);
            }
            let is_private = |cell: &str| {
                contact::is_contact(cell)
                    || contact::is_personal(cell)
                    || place::is_place(cell)
                    || contact::is_document_title(cell)
            };
            let is_mixed = contact::cells(text).any(is_private);
            let is_telling = |cell: &&str| {
                contact::is_about_eligibility(cell)
                    || !is_private(cell)
                        && (words::is_prose(cell)
                            || words::title_likeness(cell) == TitleLikeness::Strong)
            };
            let kept = if is_mixed {
                contact::cells(text).filter(is_telling).collect()
            } else {
                vec![text]
            };
            for text in kept.into_iter().filter(|text| lists::is_content(text)) {
                passages.push(
                    if self.headline.is_none()
                        && at < HEADLINE_ROWS
                        && !row.bullet
                        && is_headline(text)
                    {
                        self.headline = Some(text.to_owned());
                        Passage::new(text, ChunkKind::Headline, None)
                    } else {
                        self.read_other(text, SectionKind::Header)
                    },
                );
            }
        }
        passages
    }

    /// Files the letters after a name ("RN, BSN") and returns what follows them.
    fn read_letters<'a>(&mut self, text: &'a str, passages: &mut Vec<Passage>) -> &'a str {
        let cell = contact::cells(text).next().unwrap_or_default();
        let are_letters = |item: &&str| {
            item.len() <= MAX_LETTERS_LENGTH
                && item.chars().filter(char::is_ascii_uppercase).count() > 1
                && !item.contains(['[', ' '])
        };
        let items = lists::items(cell);
        if items.is_empty() || !items.iter().all(are_letters) {
            return text;
        }
        let certificates = items.iter().filter(|item| {
            degree::find(item).is_empty() && !words::has("II III IV MS MA BS BA", item)
        });
        self.certifications
            .extend(certificates.map(|item| (*item).to_owned()));
        passages.push(Passage::new(cell, ChunkKind::Credential, None));
        words::tidy(&text[words::offset(text, cell) + cell.len()..])
    }

    fn read_roles(&mut self, rows: &[Row<'_>], kind: SectionKind) -> Vec<Passage> {
        let roles::Roles {
            roles,
            mut passages,
        } = roles::read(rows, kind);
        for passage in &mut passages {
            passage.role = passage.role.map(|role| role + self.roles.len());
            if passage.role.is_none()
                && let Some(education) = education::read_stray(&passage.text)
            {
                self.education.push(education);
                passage.kind = ChunkKind::Credential;
            }
        }
        self.roles.extend(roles);
        passages
    }

    fn read_education(&mut self, rows: &[Row<'_>], heading: Option<&str>) -> Vec<Passage> {
        self.education.extend(education::read(rows));
        let with_certificates = heading.is_some_and(|heading| {
            words::mentions(
                heading,
                "certifications certificates certification licenses licences credentials",
            )
        });
        let content = rows
            .iter()
            .map(|row| row.text)
            .filter(|text| lists::is_content(text) && !is_only_when_or_where(text));
        let passage = |text| {
            let is_degree = education::names_a_degree(text);
            let is_listed = with_certificates
                && !words::is_school(text)
                && !words::is_prose(text)
                && !text.contains(':');
            let is_certificate =
                !is_degree && text.contains(' ') && (lists::names_a_certificate(text) || is_listed);
            if is_certificate {
                self.certifications
                    .extend(lists::certificates(text).into_iter().map(str::to_owned));
            }
            let is_credential = is_certificate || education::names_a_qualification(text);
            Passage::new(
                text,
                if is_credential {
                    ChunkKind::Credential
                } else {
                    ChunkKind::Statement
                },
                None,
            )
        };
        content.map(passage).collect()
    }

    fn read_skills(&mut self, text: &str) -> Passage {
        if !lists::is_list(text) {
            return Passage::new(text, ChunkKind::Statement, None);
        }
        let languages = lists::languages(text);
        let spoken: std::collections::HashSet<_> = languages.iter().collect();
        for item in lists::items(text)
            .into_iter()
            .filter(|item| !spoken.contains(item))
        {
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
        if let Some(education) = education::read_stray(text) {
            self.education.push(education);
        } else if lists::is_list(text) || lists::names_a_certificate(text) || !words::is_prose(text)
        {
            self.certifications
                .extend(lists::certificates(text).into_iter().map(str::to_owned));
        } else {
            return Some(Passage::new(text, ChunkKind::Statement, None));
        }
        (!is_only_when_or_where(text)).then(|| Passage::new(text, ChunkKind::Credential, None))
    }

    /// A row under a heading that does not say what it holds.
    fn read_other(&mut self, text: &str, section: SectionKind) -> Passage {
        let is_open = matches!(
            section,
            SectionKind::Header | SectionKind::Summary | SectionKind::Other
        );
        let is_prose = words::is_prose(text);
        let kind = if let Some(education) = education::read_stray(text).filter(|_| is_open) {
            self.education.push(education);
            ChunkKind::Credential
        } else if is_open && lists::names_a_certificate(text) && !is_prose {
            self.certifications.push(text.to_owned());
            ChunkKind::Credential
        } else if is_open && !is_prose && lists::items(text).len() > 2 {
            return self.read_skills(text);
        } else {
            ChunkKind::Statement
        };
        Passage::new(text, kind, None)
    }
}

fn is_headline(text: &str) -> bool {
    let opening = text.split([',', '|', '\t']).next().unwrap_or(text);
    let opening = opening.split(" at ").next().unwrap_or(opening);
    text.len() <= MAX_HEADLINE_BYTES
        && text.split_whitespace().nth(MAX_HEADLINE_WORDS).is_none()
        && !text.ends_with('.')
        && !text.contains(':')
        && words::title_likeness(opening) > TitleLikeness::None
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
