//! What the rules tell the reader about each word of a requirement, each role and the row as a whole.
//!
//! Years only ever appear as a share of those that are asked, so a longer career cannot tell
//! against anyone.

use super::{OpenRow, named::SkillNeed, rules::Ground, years};
use crate::{
    fit::{
        Status,
        candidate::{ResumeLine, is_job},
        content_words::{ContentWord, RARE_WORD, rarity, weighted_share},
        signals::{flag, max, mean, signals, top_mean},
    },
    language::word_list,
    posting::Need,
    resume::ChunkKind,
    skills::SkillKind,
};

/// `nearest_lines` is the mean of this many.
const NEAREST_LINES: usize = 4;
/// The years that a row without a number is measured against.
const USUAL_YEARS: f32 = 2.0;

signals! {
    /// One content word of the requirement.
    WordSignals {
        is_content,
        rarity,
        is_capitalised,
        in_resume,
        in_a_title,
        /// How many lines have it.
        frequency,
        /// It is part of the name of a known skill.
        in_skill,
        in_product,
        in_credential,
        in_industry,
        is_one_of_several,
        /// That skill is shown, or another that would do in its place.
        skill_shown,
        need_shown,
        has_related_tool,
    }
}

signals! {
    /// One content word of the requirement against one line.
    MatchSignals {
        has_word,
        has_word_and_neighbour,
        shows_skill,
    }
}

signals! {
    /// One role against the requirement. All are 0 for the lines that belong to no role.
    RoleSignals {
        /// Its years as a share of those asked, or 0 if it is no job. The reader adds these up.
        share_of_years,
        is_job,
        is_dated,
        title_similarity,
        title_words,
        /// Cosines in the work space.
        title_to_ask,
        role_to_ask,
        role_to_job,
        is_related,
        family_asked,
        words,
        skills,
        has_every_product,
        /// The share of the retriever's weight that goes to its best line, and to all its lines.
        best_line,
        all_lines,
        best_similarity,
        length,
    }
}

signals! {
    /// The requirement against the whole resume.
    RowSignals {
        is_preferred,
        length,
        any_of,
        degree_asked,
        or_equivalent,
        related_field,
        licence_asked,
        obtainable,
        by_degree,
        by_credential,
        by_language,
        rules_say_met,
        rules_say_partial,
        rules_say_missing,
        rules_say_unknown,
        rules_settle,
        has_years,
        years_asked,
        /// Shares of the years that are asked.
        career,
        related_career,
        stated_years,
        nearest_line,
        nearest_lines,
        best_score,
        words_anywhere,
        rarest_absent_word,
        /// A capitalised name that neither the vocabulary nor the resume has.
        unknown_name,
        tools_shown,
        tools_lacking,
        practices_shown,
        practices_lacking,
        lacks_a_listed_product,
        incidental,
        /// Cosines in the work space.
        ask_to_resume,
        ask_to_job,
        job_to_resume,
        job_to_nearest_role,
        family,
    }
}

impl<'a> OpenRow<'a> {
    fn need_of(&self, word: &ContentWord) -> Option<&SkillNeed<'a>> {
        self.row
            .named
            .need_for(self.row.question.ask.mention_at(word)?.skill)
    }

    fn shows_skill(&self, word: &ContentWord, line: &ResumeLine) -> bool {
        let question = &self.row.question;
        question.ask.mention_at(word).is_some_and(|mention| {
            let mut skills = line.skills.iter();
            skills.any(|&have| question.vocabulary.shows(have, mention.skill))
        })
    }

    fn is_capitalised(&self, word: &ContentWord) -> bool {
        let core = &self.row.question.requirement.core;
        let before = core[..word.span.start].trim_end();
        core[word.span.clone()].starts_with(char::is_uppercase)
            && !before.is_empty()
            && !before.ends_with([':', '.'])
    }

    pub(super) fn word_signals(&self, word: &ContentWord) -> WordSignals {
        let question = &self.row.question;
        let with_word = || {
            question
                .lines()
                .filter(|line| line.stems.contains(&word.stem))
        };
        let is_title = |line: &ResumeLine| {
            matches!(line.chunk.kind, ChunkKind::Headline | ChunkKind::RoleHeader)
        };
        let kind = question
            .ask
            .mention_at(word)
            .map(|it| question.skill(it.skill).kind);
        let need = self.need_of(word);
        let mut showing_lines = need.iter().flat_map(|need| &need.lines);
        WordSignals {
            is_content: 1.0,
            rarity: rarity(&word.stem),
            is_capitalised: flag(self.is_capitalised(word)),
            in_resume: flag(with_word().next().is_some()),
            in_a_title: flag(with_word().any(is_title)),
            frequency: (with_word().count() as f32).ln_1p(),
            in_skill: flag(kind.is_some()),
            in_product: flag(kind == Some(SkillKind::Tool)),
            in_credential: flag(kind == Some(SkillKind::Credential)),
            in_industry: flag(kind == Some(SkillKind::Industry)),
            is_one_of_several: flag(need.is_some_and(|need| need.options.len() > 1)),
            skill_shown: flag(showing_lines.any(|line| self.shows_skill(word, line))),
            need_shown: flag(need.is_some_and(SkillNeed::is_shown)),
            has_related_tool: flag(need.is_some_and(|need| need.has_alternative)),
        }
    }

    pub(super) fn match_signals(&self, position: usize, line: &ResumeLine) -> MatchSignals {
        let words = &self.row.question.ask.words;
        let has = |at: usize| {
            words
                .get(at)
                .is_some_and(|it| line.stems.contains(&it.stem))
        };
        let has_neighbour = has(position + 1) || position.checked_sub(1).is_some_and(has);
        MatchSignals {
            has_word: flag(has(position)),
            has_word_and_neighbour: flag(has(position) && has_neighbour),
            shows_skill: flag(self.shows_skill(&words[position], line)),
        }
    }

    fn share_of_years(&self, years: f32) -> f32 {
        let asked = Some(self.row.question.years_asked()).filter(|&asked| asked > 0.0);
        (years / asked.unwrap_or(USUAL_YEARS)).min(1.0)
    }

    pub(super) fn role_signals(&self, role: usize) -> RoleSignals {
        let (question, named) = (&self.row.question, &self.row.named);
        let (ask, candidate) = (question.ask, question.candidate);
        let (years, is_job) = (
            candidate.years_in([role]),
            is_job(&candidate.resume.roles[role]),
        );
        let position = candidate.position_of(role);
        let ranked = || {
            self.ranked
                .iter()
                .filter(|it| it.line.chunk.role == Some(role))
        };
        let has = |line: &ResumeLine, word: &ContentWord| line.stems.contains(&word.stem);
        let header = candidate.header_of(role);
        RoleSignals {
            share_of_years: flag(is_job) * self.share_of_years(years),
            is_job: flag(is_job),
            is_dated: flag(years > 0.0),
            title_similarity: position.map_or(0.0, |it| {
                candidate.embedded.vector(it.text_id).cosine(&ask.vector)
            }),
            title_words: weighted_share(&ask.words, |word| {
                header.is_some_and(|line| has(line, word))
            }),
            title_to_ask: position.map_or(0.0, |it| it.title_work.cosine(&ask.work)),
            role_to_ask: position.map_or(0.0, |it| it.work.cosine(&ask.work)),
            role_to_job: position.map_or(0.0, |it| it.work.cosine(&question.job.work)),
            is_related: flag(question.standing.related_roles.contains(&role)),
            family_asked: position
                .and_then(|it| it.closeness(&ask.occupations))
                .unwrap_or(0.0),
            words: weighted_share(&ask.words, |word| ranked().any(|it| has(it.line, word))),
            skills: mean(named.needs.iter().map(|need| flag(need.is_used_in(role)))),
            has_every_product: flag(named.all_used_in(question, role)),
            best_line: max(ranked().map(|it| it.share)).sqrt(),
            all_lines: ranked().map(|it| it.share).sum::<f32>().sqrt(),
            best_similarity: max(ranked().map(|it| it.signals.similarity)),
            length: (ranked().count() as f32).ln_1p(),
        }
    }

    pub(super) fn row_signals(&self) -> RowSignals {
        let (question, named, ruling) = (&self.row.question, &self.row.named, &self.row.ruling);
        let (ask, candidate, requirement) =
            (question.ask, question.candidate, question.requirement);
        let (standing, degree) = (question.standing, requirement.degree.as_ref());
        // A word counts as present when it is part of a skill that is shown under any name.
        let present = |word: &ContentWord| {
            candidate.has_stem(&word.stem) || self.need_of(word).is_some_and(SkillNeed::is_shown)
        };
        let absent = || ask.words.iter().filter(|word| !present(word));
        let is_unknown_name = |word: &ContentWord| {
            self.is_capitalised(word)
                && rarity(&word.stem) > RARE_WORD
                && ask.mention_at(word).is_none()
        };
        let share = |exact: bool, shown: bool| {
            let needs = named.needs.iter().filter(|need| need.exact == exact);
            mean(needs.map(|need| flag(need.is_shown() == shown)))
        };
        let by = |ground| flag(ruling.as_ref().is_some_and(|it| it.ground == ground));
        let says = |status| flag(ruling.as_ref().is_some_and(|it| it.answer.status == status));
        let similarities = || self.ranked.iter().map(|it| it.signals.similarity);
        RowSignals {
            is_preferred: flag(requirement.need == Need::Preferred),
            length: (ask.words.len() as f32).ln_1p(),
            any_of: flag(question.wording.has(word_list!("assess.any_of"))),
            degree_asked: degree.map_or(0.0, |it| 1.0 + f32::from(it.level as u8)),
            or_equivalent: flag(degree.is_some_and(|it| it.or_equivalent)),
            related_field: flag(degree.is_some_and(|it| it.related_field)),
            licence_asked: flag(requirement.licence.is_some()),
            obtainable: flag(requirement.licence.is_some_and(|it| it.obtainable)),
            by_degree: by(Ground::Degree),
            by_credential: by(Ground::Credential),
            by_language: by(Ground::Language),
            rules_say_met: says(Status::Met),
            rules_say_partial: says(Status::Partial),
            rules_say_missing: says(Status::Missing),
            rules_say_unknown: says(Status::Unknown),
            rules_settle: flag(ruling.as_ref().is_some_and(|it| it.settles)),
            has_years: flag(question.years_asked() > 0.0),
            years_asked: question.years_asked().ln_1p(),
            career: self.share_of_years(standing.career_years.unwrap_or(0.0)),
            related_career: self.share_of_years(standing.related_years),
            stated_years: years::stated(question)
                .map_or(0.0, |(years, _)| self.share_of_years(years)),
            nearest_line: max(similarities()),
            nearest_lines: top_mean(similarities(), NEAREST_LINES),
            best_score: self.ranked.first().map_or(0.0, |it| it.score),
            words_anywhere: weighted_share(&ask.words, present),
            rarest_absent_word: max(absent().map(|word| rarity(&word.stem))),
            unknown_name: flag(absent().any(is_unknown_name)),
            tools_shown: share(true, true),
            tools_lacking: share(true, false),
            practices_shown: share(false, true),
            practices_lacking: share(false, false),
            lacks_a_listed_product: flag(named.lacking_from_list(question).next().is_some()),
            incidental: flag(named.needs.iter().any(|need| need.is_incidental(question))),
            ask_to_resume: ask.work.cosine(&candidate.work),
            ask_to_job: ask.work.cosine(&question.job.work),
            job_to_resume: standing.signals.work_of_resume,
            job_to_nearest_role: standing.signals.work_of_nearest_role,
            family: max(candidate
                .positions
                .iter()
                .filter_map(|it| it.closeness(&ask.occupations))),
        }
    }
}
