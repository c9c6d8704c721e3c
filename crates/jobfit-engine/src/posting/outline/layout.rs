//! Whether a passage is a heading, by its wording, how it is set and what follows it.

use super::{LONGEST_LABEL, PostingPassage, cue, heading};
use crate::{language::word_list, posting::segment::ItemLayout};

/// In words. A lead-in is a sentence that introduces a list: "You will need:".
const LONGEST_HEADING: usize = 9;
const LONGEST_LEAD_IN: usize = 30;

pub(super) fn is_heading(passage: &PostingPassage<'_>, next: Option<&PostingPassage<'_>>) -> bool {
    let PostingPassage { segment, words, .. } = passage;
    let (text, Some(next)) = (passage.text(), next) else {
        return false;
    };
    let leads_in = text.ends_with([':', '…'])
        || text.ends_with("...")
        || !segment.is_bulleted() && words.key(words.len().wrapping_sub(1)) == "if";
    let asks_itself = || {
        let names_something = words.has(word_list!("headings.asks_itself"));
        names_something
            && cue::weigh(words).requirement >= cue::STRONG / 2
            && !heading::is_worded_as_heading(words)
    };
    if leads_in {
        return words.word_count() <= LONGEST_LEAD_IN && !asks_itself();
    }
    if words.is(["or", "and"])
        || words.word_count() > LONGEST_HEADING
        || passage.label > 0 && !segment.emphasised
        || segment.continues && next.segment.continues
    {
        return false;
    }
    if segment.is_bulleted() {
        return (next.segment.indent > segment.indent || !next.segment.is_bulleted())
            && heading::is_worded_as_heading(words);
    }
    let is_sentence = text.ends_with(['.', ',', ';']);
    let opens_list = next.segment.is_bulleted() && !is_sentence && !asks_itself();
    let has_topic = heading::topic(words).is_some();
    let shouts = !text.contains(char::is_lowercase)
        && (has_topic || segment.layout == ItemLayout::Line && words.word_count() > 2)
        && !asks_itself();
    let opens_glued_list = has_topic
        && !is_sentence
        && words.word_count() <= LONGEST_LABEL
        && words.has(word_list!("headings.above_glued_list"))
        && !words.opens_with(word_list!("posting.requirement_opener"))
        && (text
            .split_whitespace()
            .all(|word| word.len() < 4 || !word.starts_with(char::is_lowercase))
            || segment.layout == ItemLayout::Line
                && !text.contains(',')
                && (next.segment.layout == ItemLayout::Glued || words.word_count() <= 4));
    segment.emphasised && !is_sentence
        || opens_list
        || heads_prose(passage, next)
        || shouts
        || opens_glued_list
        || heading::is_worded_as_heading(words) && (!is_sentence || words.word_count() < 4)
}

/// Whether a few capitalised words stand on their own line above a paragraph: "The Neighbourhood".
fn heads_prose(passage: &PostingPassage<'_>, next: &PostingPassage<'_>) -> bool {
    let text = passage.text();
    let is_capitalised = text
        .split_whitespace()
        .all(|word| word.len() <= 4 || word.starts_with(char::is_uppercase));
    let is_paragraph = matches!(next.segment.layout, ItemLayout::Prose | ItemLayout::Glued)
        || next.words.word_count() > 2 * LONGEST_HEADING;
    passage.segment.layout == ItemLayout::Line
        && passage.words.word_count() <= LONGEST_LABEL
        && is_capitalised
        && is_paragraph
        && !text.ends_with(['.', ',', ';', ')'])
        && !text.contains(char::is_numeric)
        && cue::weigh(&passage.words).requirement == 0
}
