//! The skills, their names and what each one shows.

use std::{
    collections::{BTreeSet, HashSet},
    sync::LazyLock,
};

use jobfit_base::error::Result;

use super::{
    Skill, SkillId, SkillKind,
    format::{self, Guard, SkillLine, fault},
};
use crate::language::{Dictionary, Token, Tokens};

macro_rules! data_files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../data/skills/", $name, ".txt")))),*] };
}

pub(super) const BUILTIN: &[(&str, &str)] = data_files![
    "software",
    "data",
    "infrastructure",
    "security",
    "engineering",
    "trades",
    "logistics",
    "health",
    "science",
    "finance",
    "people",
    "sales",
    "marketing",
    "business",
    "community",
    "general",
];
/// Room for the built-in phrases, so that the table is not regrown at start-up.
const PHRASE_CAPACITY: usize = 14_000;
/// A shorter two-word name, written without its space, is often an unrelated word.
const MIN_UNSPACED_BYTES: usize = 6;
/// A phrase with one of these needs its capitals: "IT support" is not in "it supports".
const COMMON_WORD_ACRONYMS: [&str; 2] = ["IT", "OR"];

/// What a phrase stands for.
#[derive(Clone, Debug)]
pub(super) struct Alias {
    /// `None` for a phrase that only keeps its words from being read as a skill.
    pub(super) skill: Option<SkillId>,
    pub(super) guard: Guard,
    /// The capitals that the guard asks for; empty without a guard.
    pub(super) spelling: Box<str>,
    /// Starts with a verb that may stand a few words before its object: "reconciled all vendor
    /// accounts".
    pub(super) allows_gap: bool,
}

#[derive(Clone, Debug, Default)]
struct SkillLinks {
    shows: Vec<SkillId>,
    /// The narrow categories whose members can stand in for one another.
    categories: Vec<SkillId>,
}

/// The known skills.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    skills: Vec<Skill>,
    links: Vec<SkillLinks>,
    pub(super) aliases: Dictionary<Alias>,
    /// The first words of the aliases that allow a gap.
    pub(super) gapped_verbs: HashSet<String>,
}

impl Vocabulary {
    /// The vocabulary that ships with jobfit.
    pub fn builtin() -> &'static Self {
        static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
            Vocabulary::from_builtin_files().expect("the built-in vocabulary is valid")
        });
        &VOCABULARY
    }

    /// The built-in vocabulary with a user's entries, which may also add to existing skills.
    pub fn extended(user_text: &str) -> Result<Self> {
        let mut vocabulary = Self::builtin().clone();
        let entries = format::parse(user_text)?;
        let ids = vocabulary.define_all(&entries)?;
        vocabulary.link_all(&entries, &ids)?;
        Ok(vocabulary)
    }

    /// The skill with this id, which must come from this vocabulary or the built-in one.
    pub fn skill(&self, id: SkillId) -> &Skill {
        &self.skills[id.0]
    }

    /// Whether someone who has `have` thereby has `wanted`.
    pub fn shows(&self, have: SkillId, wanted: SkillId) -> bool {
        let mut seen = BTreeSet::new();
        let mut pending = vec![have];
        while let Some(skill) = pending.pop() {
            if skill == wanted {
                return true;
            }
            let shown = &self.links[skill.0].shows;
            pending.extend(shown.iter().filter(|&&next| seen.insert(next)));
        }
        false
    }

    /// `have`, and every skill that it shows.
    pub(crate) fn shown_by(&self, have: SkillId) -> BTreeSet<SkillId> {
        let (mut shown, mut pending) = (BTreeSet::from([have]), vec![have]);
        while let Some(skill) = pending.pop() {
            let direct = &self.links[skill.0].shows;
            pending.extend(direct.iter().filter(|&&next| shown.insert(next)));
        }
        shown
    }

    /// Whether `a` and `b` are different tools of one narrow category, so that either meets "or
    /// similar".
    pub(crate) fn alternatives(&self, a: SkillId, b: SkillId) -> bool {
        let (of_a, of_b) = (&self.links[a.0].categories, &self.links[b.0].categories);
        a != b && of_a.iter().any(|category| of_b.contains(category))
    }

    /// The skill that has `name` as its name or an alias, whatever the capitals.
    pub fn named(&self, name: &str) -> Option<SkillId> {
        self.aliases.get(&Tokens::new(name))?.skill
    }

    fn from_builtin_files() -> Result<Self> {
        let aliases = Dictionary::with_capacity(PHRASE_CAPACITY);
        let mut vocabulary = Self {
            skills: Vec::new(),
            links: Vec::new(),
            aliases,
            gapped_verbs: HashSet::new(),
        };
        let mut defined = Vec::new();
        for (file, text) in BUILTIN {
            let entries = format::parse(text).map_err(|error| error.about(file))?;
            let ids = vocabulary
                .define_all(&entries)
                .map_err(|error| error.about(file))?;
            defined.push((file, entries, ids));
        }
        for (file, entries, ids) in defined {
            vocabulary
                .link_all(&entries, &ids)
                .map_err(|error| error.about(file))?;
        }
        Ok(vocabulary)
    }

    fn define_all(&mut self, entries: &[SkillLine]) -> Result<Vec<Option<SkillId>>> {
        entries.iter().map(|entry| self.define(entry)).collect()
    }

    fn define(&mut self, entry: &SkillLine) -> Result<Option<SkillId>> {
        let skill = entry.kind.map(|kind| {
            self.named(entry.name)
                .unwrap_or_else(|| self.push(entry.name, kind))
        });
        if let Some(id) = skill {
            self.skills[id.0].incidental |= entry.incidental;
        }
        for (guard, pattern) in entry.aliases() {
            let allows_gap = pattern
                .split_once(' ')
                .is_some_and(|(first, _)| first.ends_with('*'));
            for form in format::expand(entry.line, pattern)? {
                let spelling = if guard == Guard::None { "" } else { &form };
                let alias = Alias {
                    skill,
                    guard,
                    spelling: spelling.into(),
                    allows_gap,
                };
                self.add_alias(entry.line, &form, alias)?;
            }
        }
        Ok(skill)
    }

    fn push(&mut self, name: &str, kind: SkillKind) -> SkillId {
        self.skills.push(Skill {
            name: name.to_owned(),
            kind,
            incidental: false,
        });
        self.links.push(SkillLinks::default());
        SkillId(self.skills.len() - 1)
    }

    fn add_alias(&mut self, line: usize, form: &str, mut alias: Alias) -> Result<()> {
        let phrase = Tokens::new(form);
        let Some(first) = phrase.first() else {
            let cause = format!("`{form}` has no letters or digits");
            return Err(fault(line, cause, "Remove it or spell it out."));
        };
        if !phrase[1..].iter().all(Token::continues_phrase) {
            let hint = "Separate aliases with commas, and leave other punctuation out.";
            let cause = format!("`{form}` has punctuation that ends a phrase");
            return Err(fault(line, cause, hint));
        }
        let is_common = |word: &Token| COMMON_WORD_ACRONYMS.contains(&word.text);
        if alias.guard == Guard::None && phrase.iter().any(is_common) {
            (alias.guard, alias.spelling) = (Guard::Case, form.into());
        }
        if alias.allows_gap {
            self.gapped_verbs.insert(first.singular().into_owned());
        } else if alias.skill.map(|id| self.skill(id).kind) == Some(SkillKind::Tool) {
            self.add_unspaced_alias(&phrase, &alias);
        }
        let slot = self.aliases.slot(&phrase);
        match slot.as_ref().and_then(|held| held.skill) {
            Some(owner) if alias.skill == Some(owner) => {}
            Some(owner) if alias.skill.is_some() => {
                let owner = &self.skills[owner.0].name;
                let hint =
                    format!("Remove it, or start the line with `{owner}` to add to that skill.");
                return Err(fault(line, format!("`{form}` already means {owner}"), hint));
            }
            _ => *slot = Some(alias),
        }
        Ok(())
    }

    /// Lets "PowerBI" and "NodeJS" stand for "Power BI" and "Node.js".
    fn add_unspaced_alias(&mut self, phrase: &[Token], alias: &Alias) {
        if let ([first, second], Guard::None) = (phrase, alias.guard) {
            let closed = [first.normalized(), second.normalized()].concat();
            if closed.len() >= MIN_UNSPACED_BYTES {
                self.aliases
                    .slot(&Tokens::new(&closed))
                    .get_or_insert_with(|| alias.clone());
            }
        }
    }

    fn link_all(&mut self, entries: &[SkillLine], ids: &[Option<SkillId>]) -> Result<()> {
        for (entry, id) in entries.iter().zip(ids) {
            let Some(SkillId(index)) = *id else { continue };
            for name in entry.shows().chain(entry.category) {
                let shown = self.named(name).ok_or_else(|| {
                    let hint = "Check the spelling, or give it a line of its own.";
                    fault(entry.line, format!("`{name}` is not a known skill"), hint)
                })?;
                self.links[index].shows.push(shown);
                if entry.category == Some(name) {
                    self.links[index].categories.push(shown);
                }
            }
        }
        Ok(())
    }
}
