//! The quotable pieces of a resume.

use serde::{Deserialize, Serialize};

use super::{Resume, SectionKind};
use crate::language::ends_sentence;

/// About how many bytes one chunk holds. A single sentence may run to twice this before it is cut.
const TARGET_LENGTH: usize = 300;

/// One bullet, short paragraph, list or header line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    /// An exact slice of [`Resume::text`].
    pub text: String,
    pub section: SectionKind,
    /// An index into [`Resume::roles`].
    pub role: Option<usize>,
    pub kind: ChunkKind,
}

/// What a chunk is, which decides how much it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChunkKind {
    /// The title line under the name.
    Headline,
    /// A role's title line. The employer's line, if it has its own, follows as a second one.
    RoleHeader,
    /// A bullet, or one or more sentences.
    Statement,
    /// A run of skills.
    List,
    /// A line that names a degree, a certificate or a licence.
    Credential,
}

impl Resume {
    /// Everything that can serve as evidence. Names, contact details, headings and personal data
    /// are left out.
    pub fn chunks(&self) -> Vec<Chunk> {
        let mut chunks = Vec::new();
        for section in &self.sections {
            for passage in &section.passages {
                chunks.extend(split(&passage.text).into_iter().map(|text| Chunk {
                    text: text.to_owned(),
                    section: section.kind,
                    role: passage.role,
                    kind: passage.kind,
                }));
            }
        }
        chunks
    }
}

fn split(text: &str) -> Vec<&str> {
    let (mut pieces, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let (piece, after) = rest.split_at(cut(rest));
        pieces.push(piece.trim_end());
        rest = after.trim_start();
    }
    pieces
}

/// Where the first chunk of `text` ends: after a sentence if possible, else after a list item, else
/// after a word.
fn cut(text: &str) -> usize {
    if text.len() <= TARGET_LENGTH {
        return text.len();
    }
    let window = &text[..text.floor_char_boundary(2 * TARGET_LENGTH)];
    let spaces = || {
        let spaces = window.match_indices([' ', '\t']);
        spaces.map(|(at, _)| at).filter(|&at| at > 0)
    };
    let within_target = |&at: &usize| at <= TARGET_LENGTH;
    let sentence_ends = || spaces().filter(|&at| ends_sentence(&text[..at], &text[at..]));
    let item_ends = || {
        spaces().filter(|&at| {
            text[..at].ends_with([',', ';', '|', '•', '·']) || text[at..].starts_with('\t')
        })
    };
    sentence_ends()
        .rfind(within_target)
        .or_else(|| sentence_ends().next())
        .or_else(|| (window.len() == text.len() && text.ends_with('.')).then_some(text.len()))
        .or_else(|| item_ends().rfind(within_target))
        .or_else(|| (window.len() == text.len()).then_some(text.len()))
        .or_else(|| spaces().rfind(within_target))
        .unwrap_or(window.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_paragraph_is_cut_between_sentences() {
        let paragraph = "Ran the night shift at Larkfield Inc. Bakery with Dr. Oduya and the U.S. \
                         Navy cooks. "
            .repeat(9);
        let pieces = split(&paragraph);
        assert_eq!(pieces.len(), 3);
        let is_whole = |piece: &&str| piece.starts_with("Ran") && piece.ends_with("cooks.");
        assert!(pieces.iter().all(is_whole), "{pieces:?}");
    }

    #[test]
    fn a_long_list_is_cut_between_items() {
        for piece in split(&"stock control, ".repeat(60)) {
            assert!(piece.starts_with("stock") && piece.len() <= TARGET_LENGTH);
        }
    }

    #[test]
    fn text_without_spaces_is_cut_and_kept() {
        let text = "é".repeat(2000);
        assert_eq!(split(&text).concat(), text);
    }
}
