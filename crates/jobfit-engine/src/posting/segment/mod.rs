//! Cuts a posting into headings, list items and sentences, each an exact slice of it.

mod boundary;
mod glue;
mod marker;

use std::ops::Range;

use crate::language::{is_blank, word_list};

/// A line shorter than this was ended by its writer, not by the edge of the page.
const SHORTEST_WRAPPED_LINE: usize = 40;

/// An item without a bullet that has more bytes or sentences than this is prose.
const LONGEST_BARE_ITEM: usize = 320;
const MOST_BARE_SENTENCES: usize = 2;
/// No sentence is this long. Cutting what is keeps the time linear, since the rules compare a
/// segment's words in pairs.
const LONGEST_SEGMENT: usize = 2_000;

/// How the item that a segment belongs to is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ItemLayout {
    /// With a bullet or a number.
    Bulleted,
    /// Run together with its neighbours.
    Glued,
    /// On a short line of its own, as when a browser drops the bullets.
    Line,
    Prose,
}

/// A heading, a sentence, or a list item that is no sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Segment {
    pub range: Range<usize>,
    /// The number of its paragraph. A wrapped paragraph has one number.
    pub paragraph: usize,
    /// It is a later sentence of the item or paragraph before it.
    pub continues: bool,
    pub layout: ItemLayout,
    /// It is set as a heading or wholly in bold, in Markdown.
    pub emphasised: bool,
    /// The white space before its paragraph.
    pub indent: usize,
}

impl Segment {
    pub(super) fn is_bulleted(&self) -> bool {
        self.layout == ItemLayout::Bulleted
    }

    pub(super) fn is_listed(&self) -> bool {
        self.layout != ItemLayout::Prose
    }
}

pub(super) fn split(text: &str) -> Vec<Segment> {
    let names = glue::Names::of(text);
    let mut segments = Vec::new();
    for (paragraph, range) in paragraphs(text).into_iter().enumerate() {
        let body = &text[range.clone()];
        let indent = body.chars().take_while(|c| c.is_whitespace()).count();
        let mut cuts = boundary::find(body, &names);
        let bare = if cuts.iter().any(|cut| cut.new_item) {
            ItemLayout::Glued
        } else {
            ItemLayout::Line
        };
        cuts.push(boundary::Cut {
            at: body.len(),
            new_item: true,
        });
        let (mut start, mut continues, mut bulleted) = (0, false, false);
        for cut in bounded(body, cuts) {
            let piece = marker::strip(&body[start..cut.at]);
            bulleted |= piece.bulleted;
            if body[start..cut.at][piece.range.clone()].contains(char::is_alphanumeric) {
                let offset = range.start + start;
                segments.push(Segment {
                    range: offset + piece.range.start..offset + piece.range.end,
                    paragraph,
                    continues: continues && !piece.bulleted,
                    layout: if bulleted { ItemLayout::Bulleted } else { bare },
                    emphasised: piece.emphasised,
                    indent,
                });
                continues = !cut.new_item;
                bulleted &= continues;
            }
            start = cut.at;
        }
    }
    for item in segments.chunk_by_mut(|_, next| next.continues) {
        let length: usize = item.iter().map(|segment| segment.range.len()).sum();
        let most = match item[0].layout {
            ItemLayout::Line => 1,
            _ => MOST_BARE_SENTENCES,
        };
        if !item[0].is_bulleted() && (length > LONGEST_BARE_ITEM || item.len() > most) {
            item.iter_mut()
                .for_each(|segment| segment.layout = ItemLayout::Prose);
        }
    }
    segments
}

/// `cuts`, and more of them wherever two are too far apart.
fn bounded(body: &str, cuts: Vec<boundary::Cut>) -> Vec<boundary::Cut> {
    let (mut all, mut start) = (Vec::with_capacity(cuts.len()), 0);
    for cut in cuts {
        while cut.at - start > LONGEST_SEGMENT {
            let most = &body[start..body.floor_char_boundary(start + LONGEST_SEGMENT)];
            let space = most.rfind(' ').filter(|&at| at > LONGEST_SEGMENT / 2);
            start += space.unwrap_or(most.len());
            all.push(boundary::Cut {
                at: start,
                new_item: false,
            });
        }
        start = cut.at;
        all.push(cut);
    }
    all
}

/// The lines of `text`, with those that were wrapped at the edge of a page joined again.
fn paragraphs(text: &str) -> Vec<Range<usize>> {
    let mut paragraphs: Vec<Range<usize>> = Vec::new();
    let (mut start, mut previous) = (0, "");
    for raw in text.split_inclusive([
        '\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}',
    ]) {
        let range = start..start + raw.len();
        start = range.end;
        if raw == "\n" && text[..range.start].ends_with('\r') {
            continue;
        }
        let line = raw.trim_matches(is_blank);
        // A long title is often followed by a company whose name is written in lower case.
        let under_title = paragraphs.len() == 1 && !line.contains(char::is_whitespace);
        match paragraphs.last_mut() {
            _ if line.is_empty() => {}
            Some(last) if !under_title && is_wrapped(previous, line) => last.end = range.end,
            _ => paragraphs.push(range),
        }
        previous = line;
    }
    paragraphs
}

fn is_wrapped(above: &str, line: &str) -> bool {
    if above.chars().nth(SHORTEST_WRAPPED_LINE).is_none()
        || above.starts_with('#')
        || marker::strip(line).bulleted
    {
        return false;
    }
    let last_word = above.rsplit(is_blank).next().unwrap_or("");
    let first_word = line.split(is_blank).next().unwrap_or("");
    let hangs = last_word.ends_with([',', '&', '/', '-', '–'])
        || (last_word.starts_with(char::is_lowercase)
            && word_list!("posting.linking_word").contains(last_word));
    let runs_on = first_word.starts_with(|c: char| c.is_lowercase() || c == '(')
        && (first_word.starts_with('(') || !first_word.contains(char::is_uppercase))
        && !above.ends_with(['.', ':', '!', '?', ';']);
    hangs || runs_on
}

#[cfg(test)]
mod tests {
    fn split(text: &str) -> Vec<&str> {
        let segments = super::split(text).into_iter();
        segments.map(|segment| &text[segment.range]).collect()
    }

    /// Joins the `items`, which a bar separates, with `glue`.
    fn assert_comes_apart(items: &str, glue: &str) {
        assert_eq!(split(&items.replace('|', glue)).join("|"), items);
    }

    #[test]
    fn an_endless_sentence_or_word_is_cut_and_loses_no_letter() {
        for text in ["bake rye ".repeat(1_000), "é".repeat(5_000)] {
            let segments = split(&text);
            let longest = segments.iter().map(|segment| segment.len()).max();
            assert!(longest <= Some(super::LONGEST_SEGMENT));
            assert_eq!(segments.concat().replace(' ', ""), text.replace(' ', ""));
        }
    }

    #[test]
    fn glued_items_come_apart() {
        assert_comes_apart(
            "WHAT WE NEED|Two seasons of pruning|Skill with SQL|Valid permit (class B)|3+ years \
             on a farm.|Calm manner",
            "",
        );
        assert_comes_apart("Fluent in Excel|Ability to weld", "");
        let items = split("Needs:• Tact• Speed.- Care");
        assert_eq!(items, ["Needs:", "Tact", "Speed.", "Care"]);
    }

    #[test]
    fn a_list_that_runs_on_comes_apart_at_its_dashes() {
        let items = [
            "Diploma in baking or pastry",
            "Two years at a deck oven",
            "Skill with pre-ferments",
        ];
        for (heading, dash) in [("**Needs:**", "- "), ("Needs:", " - ")] {
            let text = format!("{heading}{dash}{}", items.join(dash));
            assert_eq!(split(&text), [&["Needs:"], &items[..]].concat(), "{text}");
        }
        assert_eq!(split(&items.join("- ")), items);
        for whole in [
            "- Baker - Nights - Leeds",
            "Pastry chef for the summer - Harbour Hotel and Spa - Whitby, North Yorkshire",
        ] {
            assert_eq!(split(whole).len(), 1, "{whole}");
        }
    }

    #[test]
    fn items_parted_only_by_a_space_come_apart() {
        let items = "Two years in a busy bakery|Ability to lift flour sacks|Strong sense of timing";
        assert_comes_apart(items, " ");
    }

    #[test]
    fn names_and_abbreviations_stay_whole() {
        for text in [
            "Uses JavaScript, PowerPoint, macOS, iPhone, ASP.NET, Node.js, RESTful APIs and \
             OAuth2 at McAllister",
            "A Ph.D. or B.Sc. from a U.S. College, e.g. St. Olaf",
            "Our new Customer Experience team meets at 8:30 and earns $19.50",
            "Has a Working Knowledge of kilns",
        ] {
            assert_eq!(split(text), [text]);
        }
    }

    #[test]
    fn wrapped_lines_are_one_item() {
        let text = "Baker\r\n- Three years of laminating dough in a bakery or\r\n  Michelin \
                    kitchen\r\n- Early starts";
        assert_eq!(split(text).len(), 3);
    }

    #[test]
    fn markers_are_left_out() {
        let items = split("## **Needs**\n1. Tact\n(b) Care\n✅ Speed\no Calm");
        assert_eq!(items, ["Needs", "Tact", "Care", "Speed", "Calm"]);
    }
}
