//! The level that a job title names.

use crate::{
    language::{Tokens, word_list},
    posting::Seniority,
};

impl Seniority {
    /// The level that `title` names, if it names one. "Product Manager" and "Account Executive"
    /// name none.
    pub fn of_title(title: &str) -> Option<Self> {
        let words = Tokens::new(title);
        let counts = may_name_rank(&words);
        let names = |ranks| words.find(ranks).any(|hit| counts[hit.start]);
        let is_assistant = words.has(word_list!("seniority.assistant"));
        let is_staff = words
            .find("staff")
            .any(|hit| counts[hit.start] && hit.end < words.len())
            && words.has(word_list!("seniority.staff_ladder"));
        let is_executive = names(word_list!("seniority.executive"))
            && !words.has(word_list!("seniority.not_executive"));
        let is_director = names(word_list!("seniority.director"));
        let is_manager = names(word_list!("seniority.manager"))
            && !words.has(word_list!("seniority.not_manager"));
        // Of several levels, the first here is meant: a Senior Manager is a manager.
        let levels = [
            (Self::Intern, names(word_list!("seniority.intern"))),
            (Self::Executive, is_executive && !is_assistant),
            (Self::Director, is_director && !is_assistant),
            (Self::Manager, is_manager && !is_assistant),
            (Self::Lead, is_staff || names(word_list!("seniority.lead"))),
            (Self::Senior, names(word_list!("seniority.senior"))),
            (Self::Entry, names(word_list!("seniority.entry"))),
            (Self::Mid, names(word_list!("seniority.mid"))),
        ];
        levels
            .into_iter()
            .find_map(|(level, is_named)| is_named.then_some(level))
    }
}

/// For each word of a title, whether it may name the rank of this job.
fn may_name_rank(title: &Tokens<'_>) -> Vec<bool> {
    let mut counts = vec![true; title.len()];
    for hit in title.find(word_list!("seniority.no_rank")) {
        counts[hit].fill(false);
    }
    for hit in title.find(word_list!("seniority.manages_a_thing")) {
        counts[hit.end - 1] = false;
    }
    let mut others = title.find(word_list!("seniority.someone_else"));
    if let Some(hit) = others.find(|hit| hit.start > 0) {
        counts[hit.start..].fill(false);
    }
    counts
}

#[cfg(test)]
mod tests {
    use crate::posting::{Seniority, Seniority::*};

    #[test]
    fn titles_name_their_level() {
        for (title, level) in [
            ("Finance Intern", Intern),
            ("Jr. Welder", Entry),
            ("Analyst II", Mid),
            ("Senior Product Manager", Senior),
            ("Staff Software Engineer", Lead),
            ("Senior Engineering Manager", Manager),
            ("Head of Nursing", Director),
            ("VP, Sales", Executive),
        ] {
            assert_eq!(Seniority::of_title(title), Some(level), "{title}");
        }
    }

    #[test]
    fn a_word_of_rank_is_not_always_a_rank() {
        for title in [
            "Product Manager",
            "Account Executive",
            "Staff Accountant",
            "Executive Assistant to the CEO",
            "Data Entry Clerk",
            "Cook, Senior Living",
            "Lead Generation Specialist",
        ] {
            assert_eq!(Seniority::of_title(title), None, "{title}");
        }
    }
}
