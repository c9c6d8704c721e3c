//! Reads how the skills of one requirement relate: all of them, any of them, or examples.

use std::mem;

use super::{
    Mention, SkillKind, Vocabulary,
    words::{self, Word},
};

/// Words that end a list, because what follows belongs to another phrase.
const PHRASE_STARTS: &[&str] = &[
    "with", "in", "of", "for", "to", "on", "using", "as", "at", "within", "across", "that",
    "which", "who", "plus", "but", "is", "are", "from", "through", "by", "while", "both", "via",
];
/// Words that restate the requirement after "or": "Tableau or experience with Looker".
const LEAD_INS: &[&str] = &[
    "experience",
    "knowledge",
    "familiarity",
    "proficiency",
    "background",
    "expertise",
    "certification",
    "a",
    "an",
    "strong",
    "prior",
    "working",
    "years",
];
const SIMILAR: &[&str] = &[
    "similar",
    "equivalent",
    "equivalents",
    "alternatives",
    "comparable",
    "other",
    "another",
    "related",
];
/// More unknown words than this in a row are prose rather than an item of the list.
const MAX_ITEM_WORDS: usize = 5;
/// How many words may stand between a category and its examples: "cloud platforms *and services*
/// such as".
const MAX_WORDS_AFTER_CATEGORY: usize = 3;
/// Lists nested deeper are read as part of the one around them, which keeps the time linear.
const MAX_DEPTH: usize = 8;

/// How many of a group's skills are asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupMode {
    AllOf,
    AnyOf,
}

/// Skills that a requirement asks for together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SkillGroup {
    /// Never empty.
    pub mentions: Vec<Mention>,
    pub mode: GroupMode,
    /// The mentions only illustrate: any one, or something of the same kind, will do.
    pub examples: bool,
    /// What they illustrate: the first words of "cloud platforms (AWS, GCP)".
    pub of: Option<Mention>,
}

impl Vocabulary {
    /// The skills of one requirement sentence, grouped, in order. Each mention is in exactly one
    /// group.
    pub fn groups(&self, text: &str) -> Vec<SkillGroup> {
        let words = words::split(text);
        let mut mentions = self.find_in(text, &words).into_iter().peekable();
        let mut reader = Reader {
            vocabulary: self,
            list: List::default(),
            outer: Vec::new(),
            groups: Vec::new(),
        };
        let mut at = 0;
        while let Some(word) = words.get(at) {
            reader.punctuation(word);
            if let Some(mention) = mentions.next_if(|mention| mention.span.start == word.span.start)
            {
                at += words[at..]
                    .iter()
                    .take_while(|word| word.span.start < mention.span.end)
                    .count();
                reader.list.mention(mention);
            } else {
                let limit = mentions
                    .peek()
                    .map_or(text.len(), |mention| mention.span.start);
                let (role, length) = role(&words, at);
                reader.word(word, role);
                at += words[at..at + length]
                    .iter()
                    .take_while(|word| word.span.start < limit)
                    .count();
            }
        }
        let mut groups = reader.finish();
        if let Some(last) = groups.last_mut()
            && last
                .mentions
                .last()
                .is_some_and(|mention| says_any_will_do(&text[mention.span.end..]))
        {
            last.mode = GroupMode::AnyOf;
        }
        groups
    }
}

/// Whether the words after a list say "any one is fine".
fn says_any_will_do(after: &str) -> bool {
    jobfit_base::text::regex!(r"(?i-u)\b((any|either|just|only) one|(any|either|one) of (these|them|those)|(any|either|whichever) (is|will|would|you))\b")
        .is_match(after)
}

/// What ties an item of a list to the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Link {
    #[default]
    Comma,
    Slash,
    And,
    Or,
}

/// What introduces a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Opening {
    #[default]
    Plain,
    /// A bracket or a colon.
    Aside,
    Including,
    OneOf,
    Examples,
}

/// What a word outside any mention does to the list.
#[derive(Clone, Copy)]
enum Role {
    Link(Link),
    Opens(Opening),
    Similar,
    Etcetera,
    StartsPhrase,
    Unknown,
}

/// The role of the words at `at`, and how many they are.
fn role(words: &[Word], at: usize) -> (Role, usize) {
    const LONGEST_MARKER: usize = 5;
    let keys: Vec<&str> = words[at..]
        .iter()
        .take(LONGEST_MARKER)
        .map(|word| &*word.key)
        .collect();
    let follows = |keys: &[&str]| words[..at].last().is_some_and(|word| word.is_any(keys));
    match keys[..] {
        ["including", "but", "not", "limited", "to"] => (Role::Opens(Opening::Examples), 5),
        ["such", "as", ..] | ["e", "g", ..] | ["for", "example" | "instance", ..] => {
            (Role::Opens(Opening::Examples), 2)
        }
        ["like", ..] if follows(&["would", "d", "you", "we"]) => (Role::Unknown, 1),
        ["like" | "eg" | "ex" | "preferably" | "ideally", ..] => {
            (Role::Opens(Opening::Examples), 1)
        }
        [
            "including" | "incl" | "especially" | "particularly" | "specifically",
            ..,
        ] => (Role::Opens(Opening::Including), 1),
        ["one" | "1", "or", "more", "year" | "years", ..] | ["one" | "1", "year", ..] => {
            (Role::Unknown, 1)
        }
        ["one" | "1" | "two", "or", "more", ..] => (Role::Opens(Opening::OneOf), 3),
        ["one" | "any" | "two" | "some", "of", ..] => (Role::Opens(Opening::OneOf), 2),
        ["one", ..] if follows(&["least"]) => (Role::Opens(Opening::OneOf), 1),
        ["either", ..] => (Role::Opens(Opening::OneOf), 1),
        ["and", "or", ..] => (Role::Link(Link::Or), 2),
        ["and", "so", "on", ..] | ["or" | "and", "the", "like", ..] => (Role::Etcetera, 3),
        ["and", "more" | "others", ..] | ["among", "others", ..] => (Role::Etcetera, 2),
        ["etc", ..] => (Role::Etcetera, 1),
        ["and", ..] => (Role::Link(Link::And), 1),
        ["or", ..] => (Role::Link(Link::Or), 1),
        _ if words[at].is_any(SIMILAR) => (Role::Similar, 1),
        _ if words[at].is_any(PHRASE_STARTS) => (Role::StartsPhrase, 1),
        _ => (Role::Unknown, 1),
    }
}

/// What stands between two links. An item without mentions is something outside the vocabulary.
#[derive(Default)]
struct Item {
    link: Link,
    mentions: Vec<Mention>,
    /// Unknown words since the last mention.
    words: usize,
    /// Has words that are more than a lead-in.
    names_something: bool,
    /// "or similar", "or another database".
    is_open_ended: bool,
}

#[derive(Default)]
struct List {
    items: Vec<Item>,
    current: Item,
    opening: Opening,
    /// The mention just before the opening, which the list may illustrate.
    head: Option<Mention>,
    has_mentions: bool,
    words_since_mention: usize,
}

impl List {
    fn mention(&mut self, mention: Mention) {
        self.current.mentions.push(mention);
        self.current.words = 0;
        self.has_mentions = true;
        self.words_since_mention = 0;
    }

    fn link(&mut self, link: Link) {
        if !self.current.mentions.is_empty() || self.current.words > 0 {
            self.items.push(mem::take(&mut self.current));
        }
        self.current.link = link;
    }

    /// The mention that a list opening here would be about.
    fn last_mention(&self) -> Option<&Mention> {
        let is_near = self.words_since_mention <= MAX_WORDS_AFTER_CATEGORY;
        let follows_link = self.current.link != Link::Comma && self.current.words == 0;
        let earlier = self
            .items
            .iter()
            .rev()
            .take(MAX_WORDS_AFTER_CATEGORY)
            .find_map(|item| item.mentions.last());
        self.current
            .mentions
            .last()
            .or(earlier.filter(|_| !follows_link))
            .filter(|_| is_near)
    }

    /// Removes `head` if it is the latest mention.
    fn give_up(&mut self, head: &Mention) {
        for item in self
            .items
            .iter_mut()
            .rev()
            .take(MAX_WORDS_AFTER_CATEGORY)
            .chain([&mut self.current])
        {
            item.mentions.pop_if(|mention| mention == head);
        }
    }

    /// Splits the items into runs of alternatives. "Or" binds tighter than "and"; a comma means
    /// what the next conjunction does.
    fn into_choices(mut self) -> Vec<Vec<Item>> {
        self.link(Link::Comma);
        let mut conjunction = Link::And;
        for item in self.items.iter_mut().rev() {
            match item.link {
                Link::Comma => item.link = conjunction,
                Link::Slash => item.link = Link::Or,
                link => conjunction = link,
            }
        }
        let is_one_choice = matches!(self.opening, Opening::OneOf | Opening::Examples);
        let mut choices: Vec<Vec<Item>> = Vec::new();
        for item in self.items {
            match choices.last_mut() {
                Some(choice) if is_one_choice || item.link == Link::Or => choice.push(item),
                _ => choices.push(vec![item]),
            }
        }
        choices
    }

    fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.items
            .iter()
            .chain([&self.current])
            .flat_map(|item| &item.mentions)
    }
}

struct Reader<'v> {
    vocabulary: &'v Vocabulary,
    list: List,
    /// The lists that an opening has interrupted, each with whether that was a bracket.
    outer: Vec<(List, bool)>,
    groups: Vec<SkillGroup>,
}

impl Reader<'_> {
    fn punctuation(&mut self, word: &Word) {
        for mark in word.gap.chars() {
            match mark {
                ',' | '|' | '•' => self.list.link(Link::Comma),
                '/' => self.list.link(Link::Slash),
                '+' => self.list.link(Link::And),
                '(' | '[' => self.interrupt(Opening::Aside, true),
                ')' | ']' => self.close_bracket(),
                ':' => self.open(Opening::Aside),
                ';' => self.end_phrase(),
                // The full stop of "e.g." comes before any mention, and so ends nothing.
                '.' if word.gap.len() > 1 && word.is_capitalised() && self.list.has_mentions => {
                    self.end_phrase()
                }
                _ => {}
            }
        }
    }

    fn word(&mut self, word: &Word, role: Role) {
        let item = &mut self.list.current;
        match role {
            Role::Link(link) => self.list.link(link),
            Role::Opens(opening) => self.open(opening),
            Role::Etcetera => self.list.opening = Opening::Examples,
            Role::StartsPhrase
                if item.link == Link::Or && item.mentions.is_empty() && !item.names_something => {}
            Role::StartsPhrase => self.end_phrase(),
            Role::Similar | Role::Unknown => {
                item.is_open_ended |= matches!(role, Role::Similar) && item.mentions.is_empty();
                item.names_something |= !word.is_any(LEAD_INS);
                item.words += 1;
                self.list.words_since_mention += 1;
                if item.words > MAX_ITEM_WORDS {
                    self.end_phrase();
                }
            }
        }
    }

    fn open(&mut self, opening: Opening) {
        if self.list.has_mentions {
            // "One language such as" and "one of these databases:" pass their choice on.
            let inherits = self.list.opening == Opening::OneOf && opening != Opening::Examples;
            self.interrupt(if inherits { Opening::OneOf } else { opening }, false);
        } else if opening != Opening::Aside {
            self.list = List {
                opening,
                head: self.list.head.take(),
                ..List::default()
            };
        }
    }

    fn interrupt(&mut self, mut opening: Opening, is_bracket: bool) {
        if self.outer.len() == MAX_DEPTH {
            return self.list.link(Link::Comma);
        }
        if is_bracket && self.list.opening == Opening::OneOf {
            opening = Opening::OneOf;
        }
        let inner = List {
            opening,
            head: self.list.last_mention().cloned(),
            ..List::default()
        };
        self.outer
            .push((mem::replace(&mut self.list, inner), is_bracket));
    }

    /// Ends the current list and goes back to the one it interrupted. Returns whether that was by a
    /// bracket.
    fn resume(&mut self) -> Option<bool> {
        let (outer, was_bracket) = self.outer.pop()?;
        let inner = mem::replace(&mut self.list, outer);
        let restates = |head: &Mention| inner.mentions().all(|mention| mention.skill == head.skill);
        if inner.head.as_ref().is_some_and(restates) {
            // "Certified Public Accountant (CPA)" is one item.
            self.list.current.mentions.extend(inner.mentions().cloned());
        } else if let Some(head) = self.emit(inner) {
            self.list.give_up(&head);
        }
        Some(was_bracket)
    }

    fn close_bracket(&mut self) {
        while self.resume() == Some(false) {}
    }

    fn end_phrase(&mut self) {
        if !self.list.has_mentions && self.list.opening != Opening::Plain {
            // The list is yet to come: "one of the following".
            self.list = List {
                opening: self.list.opening,
                head: self.list.head.take(),
                ..List::default()
            };
            return;
        }
        while self
            .outer
            .last()
            .is_some_and(|&(_, is_bracket)| !is_bracket)
        {
            self.resume();
        }
        let list = mem::take(&mut self.list);
        if let (Some(head), Some((outer, _))) = (self.emit(list), self.outer.last_mut()) {
            outer.give_up(&head);
        }
    }

    fn finish(mut self) -> Vec<SkillGroup> {
        while self.resume().is_some() {}
        let list = mem::take(&mut self.list);
        self.emit(list);
        self.groups
            .sort_by_key(|group| group.mentions.first().map(|mention| mention.span.start));
        self.groups
    }

    /// Turns a list into groups. Returns its head if one of them took it as its `of`.
    fn emit(&mut self, mut list: List) -> Option<Mention> {
        let head = list
            .head
            .take()
            .filter(|head| self.illustrates(&list, head));
        let is_conjoined = list
            .items
            .iter()
            .chain([&list.current])
            .any(|item| item.link == Link::And);
        if head.is_some() && list.opening == Opening::Aside && !is_conjoined {
            list.opening = Opening::Examples;
        }
        let opening = list.opening;
        let first_new = self.groups.len();
        let mut all_of = Vec::new();
        for choice in list.into_choices() {
            if choice.len() == 1 && opening != Opening::Examples {
                all_of.extend(choice.into_iter().flat_map(|item| item.mentions));
            } else {
                let group = self.any_of(choice, opening, &mut all_of);
                self.groups.extend(group);
            }
        }
        if !all_of.is_empty() {
            self.groups.push(SkillGroup {
                mentions: all_of,
                mode: GroupMode::AllOf,
                examples: false,
                of: None,
            });
        }
        let group = self
            .groups
            .get_mut(first_new)
            .filter(|group| group.of.is_none())?;
        group.of.clone_from(&head);
        head
    }

    /// The group for a run of alternatives. What they all share goes to `all_of`: the last word of
    /// "SaaS or fintech sales".
    fn any_of(
        &self,
        mut choice: Vec<Item>,
        opening: Opening,
        all_of: &mut Vec<Mention>,
    ) -> Option<SkillGroup> {
        let is_open_ended = choice.iter().skip(1).any(|item| item.is_open_ended);
        let has_examples = choice
            .iter()
            .rev()
            .skip(1)
            .any(|item| !item.mentions.is_empty());
        let is_category = |mention: &mut Mention| {
            self.vocabulary.skill(mention.skill).kind == SkillKind::Category
        };
        let last = choice.last_mut()?;
        let of = last
            .mentions
            .pop_if(|mention| last.is_open_ended && has_examples && is_category(mention));
        if let (Opening::Plain, [first, .., last]) = (opening, &mut choice[..]) {
            let inner = [first.mentions.last(), last.mentions.first()]
                .map(|mention| mention.map(|mention| mention.skill));
            for (item, kept) in [first, last].into_iter().zip(inner) {
                all_of.extend(
                    item.mentions
                        .extract_if(.., |mention| Some(mention.skill) != kept),
                );
            }
        }
        let mentions: Vec<_> = choice.into_iter().flat_map(|item| item.mentions).collect();
        let examples = is_open_ended || opening == Opening::Examples;
        (!mentions.is_empty()).then_some(SkillGroup {
            mentions,
            mode: GroupMode::AnyOf,
            examples,
            of,
        })
    }

    /// Whether `list` spells out `head`, rather than adding to it as in "Python (pandas, NumPy)".
    fn illustrates(&self, list: &List, head: &Mention) -> bool {
        let is_shown = list
            .mentions()
            .any(|mention| self.vocabulary.shows(mention.skill, head.skill));
        match self.vocabulary.skill(head.skill).kind {
            SkillKind::Category => is_shown || list.opening == Opening::Examples,
            SkillKind::Tool => is_shown && list.opening == Opening::Examples,
            _ => is_shown,
        }
    }
}
