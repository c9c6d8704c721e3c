//! Reads how the skills of one requirement relate: all of them, any of them, or examples.

use std::mem;

use super::{Mention, SkillKind, Vocabulary};
use crate::language::{Token, Tokens, word_list};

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

impl SkillGroup {
    /// What is illustrated, if anything, and then the mentions.
    pub(crate) fn every_mention(&self) -> impl Iterator<Item = &Mention> {
        self.of.iter().chain(&self.mentions)
    }
}

impl Vocabulary {
    /// The skills of one requirement sentence, grouped, in order. Each mention is in exactly one
    /// group.
    pub fn groups(&self, text: &str) -> Vec<SkillGroup> {
        let words = Tokens::new(text);
        let mut mentions = self.find_in(&words).into_iter().peekable();
        let mut reader = GroupReader {
            vocabulary: self,
            list: SkillList::default(),
            outer: Vec::new(),
            groups: Vec::new(),
        };
        let mut at = 0;
        while let Some(word) = words.get(at) {
            // A capital after "etc.," starts a new list, though no sentence ends there.
            let is_new_list = words.key_before(at) == "etc" && word.is_capitalised();
            reader.punctuation(word.gap, is_new_list || words.follows_sentence(at));
            if let Some(mention) = mentions.next_if(|mention| mention.span.start == word.span.start)
            {
                at += words[at..].partition_point(|word| word.span.start < mention.span.end);
                reader.list.mention(mention);
            } else {
                let limit = mentions.peek().map_or(text.len(), |next| next.span.start);
                let (list_word, length) = classify(&words, at);
                reader.word(word, list_word);
                at += words[at..at + length].partition_point(|word| word.span.start < limit);
            }
        }
        let mut groups = reader.finish();
        if let Some(last) = groups.last_mut()
            && let Some(mention) = last.mentions.last()
        {
            let rest = words.index_at(mention.span.end)..words.len();
            if words.has_in(rest, word_list!("skill_lists.any_will_do")) {
                last.mode = GroupMode::AnyOf;
            }
        }
        groups
    }
}

/// What ties an item of a list to the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Connector {
    #[default]
    Comma,
    Slash,
    And,
    Or,
}

/// What introduces a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum ListOpening {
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
enum ListWord {
    Connector(Connector),
    Opens(ListOpening),
    Similar,
    Etcetera,
    StartsPhrase,
    Unknown,
}

/// What the words at `at` do to the list, and how many words that takes.
fn classify(words: &Tokens, at: usize) -> (ListWord, usize) {
    use ListOpening::{Examples, Including, OneOf};
    use ListWord::{Etcetera, Opens, Similar, StartsPhrase, Unknown};

    let is_verb =
        words[at].is("like") && words.is_preceded_by(at, word_list!("skill_lists.wisher"));
    if is_verb || words.has_at(at, word_list!("skill_lists.duration")) {
        return (Unknown, 1);
    }
    let markers = [
        (word_list!("skill_lists.examples"), Opens(Examples)),
        (word_list!("skill_lists.including"), Opens(Including)),
        (word_list!("skill_lists.one_of"), Opens(OneOf)),
        (word_list!("skill_lists.etcetera"), Etcetera),
        (word_list!("skill_lists.similar"), Similar),
        (word_list!("skill_lists.phrase_start"), StartsPhrase),
    ];
    let marker = markers
        .into_iter()
        .find_map(|(list, meaning)| Some((meaning, words.match_end(at, list)? - at)));
    marker.unwrap_or_else(|| match words.key(at) {
        "one" if words.key_before(at) == "least" => (Opens(OneOf), 1),
        "and" if words.key(at + 1) == "or" => (ListWord::Connector(Connector::Or), 2),
        "and" => (ListWord::Connector(Connector::And), 1),
        "or" => (ListWord::Connector(Connector::Or), 1),
        _ => (Unknown, 1),
    })
}

/// What stands between two links. An item without mentions is something outside the vocabulary.
#[derive(Default)]
struct ListItem {
    link: Connector,
    mentions: Vec<Mention>,
    /// Unknown words since the last mention.
    words: usize,
    /// Has words that are more than a lead-in.
    names_something: bool,
    /// "or similar", "or another database".
    is_open_ended: bool,
}

#[derive(Default)]
struct SkillList {
    items: Vec<ListItem>,
    current: ListItem,
    opening: ListOpening,
    /// The mention just before the opening, which the list may illustrate.
    head: Option<Mention>,
    has_mentions: bool,
    words_since_mention: usize,
}

impl SkillList {
    fn opened(opening: ListOpening, head: Option<Mention>) -> Self {
        Self {
            opening,
            head,
            ..Self::default()
        }
    }

    fn mention(&mut self, mention: Mention) {
        self.current.mentions.push(mention);
        self.current.words = 0;
        self.has_mentions = true;
        self.words_since_mention = 0;
    }

    fn link(&mut self, link: Connector) {
        if !self.current.mentions.is_empty() || self.current.words > 0 {
            self.items.push(mem::take(&mut self.current));
        }
        self.current.link = link;
    }

    /// The mention that a list opening here would be about.
    fn last_mention(&self) -> Option<&Mention> {
        let is_near = self.words_since_mention <= MAX_WORDS_AFTER_CATEGORY;
        let follows_link = self.current.link != Connector::Comma && self.current.words == 0;
        let mut recent = self.items.iter().rev().take(MAX_WORDS_AFTER_CATEGORY);
        let earlier = recent.find_map(|item| item.mentions.last());
        let own = self.current.mentions.last();
        own.or(earlier.filter(|_| !follows_link))
            .filter(|_| is_near)
    }

    /// Removes `head` from this list, once an inner list has taken it as the thing that it
    /// illustrates.
    fn remove_head(&mut self, head: &Mention) {
        let recent = self.items.iter_mut().rev().take(MAX_WORDS_AFTER_CATEGORY);
        for item in recent.chain([&mut self.current]) {
            item.mentions.pop_if(|mention| mention == head);
        }
    }

    /// Splits the items into runs of alternatives. "Or" binds tighter than "and"; a comma means
    /// what the next conjunction does.
    fn into_choices(mut self) -> Vec<Vec<ListItem>> {
        self.link(Connector::Comma);
        let mut conjunction = Connector::And;
        for item in self.items.iter_mut().rev() {
            match item.link {
                Connector::Comma => item.link = conjunction,
                Connector::Slash => item.link = Connector::Or,
                link => conjunction = link,
            }
        }
        let is_one_choice = matches!(self.opening, ListOpening::OneOf | ListOpening::Examples);
        let mut choices: Vec<Vec<ListItem>> = Vec::new();
        for item in self.items {
            match choices.last_mut() {
                Some(choice) if is_one_choice || item.link == Connector::Or => choice.push(item),
                _ => choices.push(vec![item]),
            }
        }
        choices
    }

    fn mentions(&self) -> impl Iterator<Item = &Mention> {
        let items = self.items.iter().chain([&self.current]);
        items.flat_map(|item| &item.mentions)
    }
}

struct GroupReader<'v> {
    vocabulary: &'v Vocabulary,
    list: SkillList,
    /// The lists that enclose the current one, each with whether a bracket opened the next.
    outer: Vec<(SkillList, bool)>,
    groups: Vec<SkillGroup>,
}

impl GroupReader<'_> {
    fn punctuation(&mut self, gap: &str, stop_ends_list: bool) {
        for mark in gap.chars() {
            match mark {
                ',' | '|' | '•' => self.list.link(Connector::Comma),
                '/' => self.list.link(Connector::Slash),
                '+' => self.list.link(Connector::And),
                '(' | '[' => self.interrupt(ListOpening::Aside, true),
                ')' | ']' => self.close_bracket(),
                ':' => self.open(ListOpening::Aside),
                ';' => self.end_phrase(),
                '.' if stop_ends_list && self.list.has_mentions => self.end_phrase(),
                _ => {}
            }
        }
    }

    fn word(&mut self, word: &Token, list_word: ListWord) {
        let item = &mut self.list.current;
        match list_word {
            ListWord::Connector(link) => self.list.link(link),
            ListWord::Opens(opening) => self.open(opening),
            ListWord::Etcetera => self.list.opening = ListOpening::Examples,
            ListWord::StartsPhrase
                if item.link == Connector::Or
                    && item.mentions.is_empty()
                    && !item.names_something => {}
            ListWord::StartsPhrase => self.end_phrase(),
            ListWord::Similar | ListWord::Unknown => {
                item.is_open_ended |=
                    matches!(list_word, ListWord::Similar) && item.mentions.is_empty();
                item.names_something |= !word.is(word_list!("skill_lists.lead_in"));
                item.words += 1;
                self.list.words_since_mention += 1;
                if item.words > MAX_ITEM_WORDS {
                    self.end_phrase();
                }
            }
        }
    }

    fn open(&mut self, opening: ListOpening) {
        if self.list.has_mentions {
            // "One language such as" and "one of these databases:" pass their choice on.
            let inherits =
                self.list.opening == ListOpening::OneOf && opening != ListOpening::Examples;
            self.interrupt(if inherits { self.list.opening } else { opening }, false);
        } else if opening != ListOpening::Aside {
            self.list = SkillList::opened(opening, self.list.head.take());
        }
    }

    fn interrupt(&mut self, mut opening: ListOpening, is_bracket: bool) {
        if self.outer.len() == MAX_DEPTH {
            return self.list.link(Connector::Comma);
        }
        if is_bracket && self.list.opening == ListOpening::OneOf {
            opening = ListOpening::OneOf;
        }
        let inner = SkillList::opened(opening, self.list.last_mention().cloned());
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
            self.list.remove_head(&head);
        }
        Some(was_bracket)
    }

    fn close_bracket(&mut self) {
        while self.resume() == Some(false) {}
    }

    fn end_phrase(&mut self) {
        if !self.list.has_mentions && self.list.opening != ListOpening::Plain {
            // The list is yet to come: "one of the following".
            self.list = SkillList::opened(self.list.opening, self.list.head.take());
            return;
        }
        while matches!(self.outer.last(), Some((_, is_bracket)) if !is_bracket) {
            self.resume();
        }
        let list = mem::take(&mut self.list);
        if let (Some(head), Some((outer, _))) = (self.emit(list), self.outer.last_mut()) {
            outer.remove_head(&head);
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
    fn emit(&mut self, mut list: SkillList) -> Option<Mention> {
        let head = list.head.take();
        let head = head.filter(|head| self.illustrates(&list, head));
        let is_and = |item: &ListItem| item.link == Connector::And;
        let is_conjoined = list.items.iter().any(is_and) || is_and(&list.current);
        if head.is_some() && list.opening == ListOpening::Aside && !is_conjoined {
            list.opening = ListOpening::Examples;
        }
        let opening = list.opening;
        let first_new = self.groups.len();
        let mut all_of = Vec::new();
        for choice in list.into_choices() {
            if choice.len() == 1 && opening != ListOpening::Examples {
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
        let first = self.groups.get_mut(first_new);
        let group = first.filter(|group| group.of.is_none())?;
        group.of.clone_from(&head);
        head
    }

    /// The group for a run of alternatives. A skill that applies to all of them goes to `all_of`,
    /// as "sales" does in "SaaS or fintech sales".
    fn any_of(
        &self,
        mut choice: Vec<ListItem>,
        opening: ListOpening,
        all_of: &mut Vec<Mention>,
    ) -> Option<SkillGroup> {
        let is_open_ended = choice.iter().skip(1).any(|item| item.is_open_ended);
        let mut before_last = choice.iter().rev().skip(1);
        let has_examples = before_last.any(|item| !item.mentions.is_empty());
        let is_category = |mention: &mut Mention| {
            self.vocabulary.skill(mention.skill).kind == SkillKind::Category
        };
        let last = choice.last_mut()?;
        let of = last
            .mentions
            .pop_if(|mention| last.is_open_ended && has_examples && is_category(mention));
        if let (ListOpening::Plain, [first, .., last]) = (opening, &mut choice[..]) {
            let inner = [first.mentions.last(), last.mentions.first()]
                .map(|mention| mention.map(|mention| mention.skill));
            for (item, kept) in [first, last].into_iter().zip(inner) {
                let applies_to_all = |mention: &mut Mention| Some(mention.skill) != kept;
                all_of.extend(item.mentions.extract_if(.., applies_to_all));
            }
        }
        let mentions: Vec<_> = choice.into_iter().flat_map(|item| item.mentions).collect();
        let examples = is_open_ended || opening == ListOpening::Examples;
        (!mentions.is_empty()).then_some(SkillGroup {
            mentions,
            mode: GroupMode::AnyOf,
            examples,
            of,
        })
    }

    /// Whether `list` spells out `head`, rather than adding to it as in "Python (pandas, NumPy)".
    fn illustrates(&self, list: &SkillList, head: &Mention) -> bool {
        let is_shown = list
            .mentions()
            .any(|mention| self.vocabulary.shows(mention.skill, head.skill));
        match self.vocabulary.skill(head.skill).kind {
            SkillKind::Category => is_shown || list.opening == ListOpening::Examples,
            SkillKind::Tool => is_shown && list.opening == ListOpening::Examples,
            _ => is_shown,
        }
    }
}
