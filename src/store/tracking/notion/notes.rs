//! Shares one text property between jobfit's notes and the person's.
//!
//! jobfit's notes stand between `[jobfit]` and `[/jobfit CHECKSUM]`. The checksum proves, on any
//! machine, that nobody has typed in between, and only then is the whole block replaced. Of an
//! edited block, only the lines that jobfit remembers writing are removed.

use std::{collections::HashSet, ops::Range};

use jobfit_base::text::{hex, regex};
use sha2::{Digest, Sha256};

use super::rich_text::{MAX_ITEM_UNITS, MAX_ITEMS, RichText, prefix};

const OPEN: &str = "[jobfit]";
/// In UTF-16 code units. Even at three bytes each, this leaves a request well under Notion's 500
/// KB.
const MAX_UNITS: usize = 50 * MAX_ITEM_UNITS;
/// Kept free for the markers, and for items that end early before an emoji.
const SPARE_UNITS: usize = 200;

fn marker() -> &'static regex::Regex {
    regex!(r"\[jobfit\]\n?|\n?\[/jobfit ([0-9a-f]{8})\]")
}

/// Ignores white space, which an editor may change without the person typing anything.
fn checksum(notes: &str) -> String {
    hex(&Sha256::digest(notes.split_whitespace().collect::<String>())[..4])
}

/// The property's text as other back ends would hold it.
pub(super) fn without_markers(text: &str) -> String {
    marker().replace_all(text, "").into_owned()
}

pub(super) struct Merged {
    pub text: RichText,
    /// jobfit's part, as it is stored.
    pub notes: String,
    pub warning: Option<&'static str>,
}

/// Replaces jobfit's earlier notes in `current` with `notes`, or appends them if there are none.
/// `remembered` is what this machine last wrote. Fails if the person's text leaves no room.
pub(super) fn merge(
    current: &RichText,
    notes: &str,
    remembered: Option<&str>,
) -> Result<Merged, &'static str> {
    let outline = current.outline();
    let (ours, edited) = own_parts(&outline, remembered);
    let place = ours.first().map_or(outline.len(), |first| first.start);
    let (mut text, mut after) = (current.slice(0..place), RichText::default());
    for (index, own) in ours.iter().enumerate() {
        let next_start = ours.get(index + 1).map_or(outline.len(), |next| next.start);
        after.append(current.slice(own.end..next_start));
    }

    let free_items = MAX_ITEMS.saturating_sub(text.items().len() + after.items().len());
    let room = (free_items * MAX_ITEM_UNITS)
        .min(MAX_UNITS)
        .checked_sub(SPARE_UNITS);
    let room = room.ok_or("your own notes leave no room in it")?;
    // A posting can put anything into a verdict, a marker included.
    let whole = notes
        .replace(OPEN, "(jobfit)")
        .replace("[/jobfit ", "(/jobfit ");
    let notes = prefix(&whole, room);

    let starts_line = place == 0 || outline[..place].ends_with('\n');
    let ends_line = matches!(after.outline().chars().next(), None | Some('\n'));
    let lead = if starts_line { "" } else { "\n" };
    let trail = if ends_line { "" } else { "\n" };
    let sum = checksum(notes);
    let block = format!("{lead}{OPEN}\n{notes}\n[/jobfit {sum}]{trail}");
    text.append(RichText::plain(&block));
    text.append(after);
    let warning = if notes.len() < whole.len() {
        Some("the notes were cut to fit Notion's limit")
    } else {
        edited.then_some(
            "the earlier notes were edited in Notion, so what may be yours is kept below the new \
             ones",
        )
    };
    Ok(Merged {
        text,
        notes: notes.to_owned(),
        warning,
    })
}

/// The ranges of `text` that jobfit wrote, in order and apart, and whether a block of them was
/// edited.
fn own_parts(text: &str, remembered: Option<&str>) -> (Vec<Range<usize>>, bool) {
    let (mut blocks, mut strays) = (Vec::new(), Vec::<Range<usize>>::new());
    let mut open: Option<Range<usize>> = None;
    for found in marker().captures_iter(text) {
        let range = found.get_match().range();
        match (open.take(), found.get(1)) {
            (Some(open), Some(sum)) if checksum(&text[open.end..range.start]) == sum.as_str() => {
                blocks.push(open.start..range.end);
            }
            (open, Some(_)) => strays.extend(open.into_iter().chain([range])),
            (earlier, None) => {
                strays.extend(earlier);
                open = Some(range);
            }
        }
    }
    strays.extend(open);
    let edited = !strays.is_empty();
    if edited {
        strays.extend(remembered_lines(text, remembered.unwrap_or_default()));
    }
    blocks.extend(strays);
    (joined(blocks), edited)
}

fn remembered_lines(text: &str, remembered: &str) -> Vec<Range<usize>> {
    let mut known: HashSet<&str> = remembered.lines().map(str::trim).collect();
    known.remove("");
    let mut end = 0;
    let lines = text.split_inclusive('\n').filter_map(|line| {
        end += line.len();
        known.contains(line.trim()).then_some(end - line.len()..end)
    });
    lines.collect()
}

fn joined(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        if touches {
            last.end = last.end.max(next.end);
        }
        touches
    });
    ranges
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const OLD: &str = "Close.\nRed flag: Nights";

    fn push(text: &str, notes: &str, remembered: Option<&str>) -> String {
        let merged = merge(&RichText::plain(text), notes, remembered).unwrap();
        merged.text.outline()
    }

    #[test]
    fn untouched_notes_are_replaced_in_place_with_nothing_remembered() {
        for (before, after, expected) in [
            ("", "", "New."),
            ("Ask Ada.", "", "Ask Ada.\nNew."),
            ("Ask Ada.\n", "\nCall Bo.", "Ask Ada.\nNew.\nCall Bo."),
            ("", " Call Bo.", "New.\n Call Bo."),
        ] {
            let second = push(&(push(before, OLD, None) + after), "New.", None);
            assert_eq!(without_markers(&second), expected);
            assert_eq!(push(&second, "New.", None), second);
        }
    }

    #[test]
    fn what_is_typed_among_the_notes_survives() {
        let first = push("", OLD, None);
        for (old, typed, expected) in [
            ("Close.", "Close.\nAsk Ada.", "New.\nAsk Ada.\n"),
            (
                "Nights",
                "Nights, which suit me",
                "New.\nRed flag: Nights, which suit me",
            ),
            ("[jobfit]\n", "Mine\n", "Mine\nNew."),
        ] {
            let edited = first.replace(old, typed);
            assert_eq!(without_markers(&push(&edited, "New.", Some(OLD))), expected);
        }
    }

    #[test]
    fn an_edited_block_from_another_machine_is_kept_whole() {
        let edited = push("", OLD, None).replace("Close.", "Close. Ask Ada.");
        let merged = merge(&RichText::plain(&edited), "New.", None).unwrap();
        let text = without_markers(&merged.text.outline());
        assert_eq!(text, "New.\nClose. Ask Ada.\nRed flag: Nights");
        assert!(merged.warning.is_some());
    }

    #[test]
    fn markers_inside_a_verdict_mark_nothing() {
        let first = push("Mine", &format!("a{}b", push("", OLD, None)), None);
        assert_eq!(without_markers(&push(&first, "New.", None)), "Mine\nNew.");
    }

    #[test]
    fn only_jobfits_part_gives_way_when_room_runs_out() {
        let runs = |count| {
            let items =
                (0..count).map(|n| json!({"plain_text": "x", "annotations": {"bold": n % 2 == 0}}));
            RichText::parse(&items.collect()).unwrap()
        };
        let merged = merge(&runs(98), &"🙂".repeat(5000), None).unwrap();
        assert!(merged.text.items().len() <= MAX_ITEMS && merged.warning.is_some());
        assert!(merged.text.outline().starts_with(&"x".repeat(98)));
        assert!(merge(&runs(100), "New.", None).is_err());
    }
}
