//! Keeps a result small enough for a model. What does not fit is left for the next call, never
//! dropped.

use jobfit_base::text::fence::{self, Trust};
use serde::Serialize;

/// The most JSON that a page's items may take. It leaves room for the rest of the result.
const PAGE_BYTES: usize = 14_000;
/// The most JSON that an excerpt may take. It leaves room on a page for its path and warnings.
const TEXT_BYTES: usize = 12_500;

/// The room that is left on one page.
#[derive(Default)]
pub(super) struct PageBudget {
    used: usize,
}

impl PageBudget {
    /// Whether `item` fits, counting it if so. The first always does, so that every call gets
    /// further.
    pub fn admits(&mut self, item: &impl Serialize) -> bool {
        // The file tools fence only their `Untrusted` fields, so this is the size that is sent.
        let size = fence::render(item, |_| Trust::Own).map_or(0, |json| json.to_string().len()) + 1;
        let fits = self.used == 0 || self.used + size <= PAGE_BYTES;
        self.used += if fits { size } else { 0 };
        fits
    }
}

/// Where the next page starts, if there is one.
pub(super) fn next_offset(reached: usize, total: usize) -> Option<usize> {
    (reached < total).then_some(reached)
}

/// As much of `text` as fits on a page, from character `offset` on. It ends at a line break,
/// unless that would leave more than half of the page empty.
pub(super) fn excerpt(text: &str, offset: usize) -> &str {
    let start = text.char_indices().nth(offset);
    let rest = start.map_or("", |(start, _)| &text[start..]);
    let mut room = TEXT_BYTES;
    for (end, c) in rest.char_indices() {
        let Some(left) = room.checked_sub(size_when_sent(c)) else {
            let last_break = rest[..end].rfind('\n').filter(|&at| at > end / 2);
            return &rest[..last_break.map_or(end, |at| at + 1)];
        };
        room = left;
    }
    rest
}

/// The most bytes that `c` can take once it is escaped for a fence and for JSON.
fn size_when_sent(c: char) -> usize {
    match c {
        '"' | '\\' | '\n' | '\r' | '\t' => 2,
        '<' => "&lt;".len(),
        '＜' | '﹤' => "&#xFF1C;".len(),
        '&' => "&amp;".len(),
        '\0'..' ' => "\\u0000".len(),
        _ => c.len_utf8(),
    }
}

#[cfg(test)]
mod tests {
    use jobfit_base::text::fence::Untrusted;
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 16,
            rng_seed: RngSeed::Fixed(7),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn excerpts_fit_and_add_up_to_the_text(
            unit in "a|[word \n]{1,9}|[<\"\\\\\u{1}\r\n]{1,9}|[é職😀＜\n]{1,9}|&lt;untrusted>",
        ) {
            let text = unit.repeat(30_000 / unit.len());
            let mut read = String::new();
            while read.len() < text.len() {
                let part = excerpt(&text, read.chars().count());
                prop_assert!(!part.is_empty());
                for sent in [Untrusted::file(part).to_string(), fence::escape_tags(part)] {
                    prop_assert!(serde_json::to_vec(&sent).unwrap().len() < PAGE_BYTES);
                }
                read.push_str(part);
            }
            prop_assert_eq!(excerpt(&text, text.chars().count()), "");
            prop_assert_eq!(read, text);
        }
    }
}
