//! Rewords lines, and remembers where each new word came from.

use std::ops::Range;

use crate::language::ends_sentence;

/// Puts `with` in the place of a part of one line.
#[derive(Clone, Debug)]
pub(super) struct Edit {
    pub span: Range<usize>,
    pub with: String,
}

impl Edit {
    pub fn replace(span: Range<usize>, with: impl Into<String>) -> Self {
        Self {
            span,
            with: with.into(),
        }
    }

    /// Leaves the line as it would be had the words never stood there: no double space, and its
    /// capital kept.
    pub fn remove(line: &str, span: Range<usize>) -> Self {
        let (before, after) = (&line[..span.start], &line[span.end..]);
        let opens_line = before.is_empty();
        let rest = after.trim_start_matches(|c| c == ' ' || opens_line && ",.;:|".contains(c));
        if rest.len() == after.len() && !opens_line {
            return Self::replace(before.trim_end_matches([' ', ',']).len()..span.end, "");
        }
        let end = line.len() - rest.len();
        let had_capital = !line[span.clone()].starts_with(char::is_lowercase);
        match rest.chars().next() {
            Some(next)
                if next.is_lowercase() && had_capital && opens_sentence(line, span.start) =>
            {
                let capital = next.to_uppercase().to_string();
                Self::replace(span.start..end + next.len_utf8(), capital)
            }
            _ => Self::replace(span.start..end, ""),
        }
    }
}

/// Whether a sentence of `line` begins at the byte `at`.
pub(super) fn opens_sentence(line: &str, at: usize) -> bool {
    let before = line[..at].trim_end();
    before.is_empty() || ends_sentence(before, &line[before.len()..])
}

/// A whole text before and after its edits.
#[derive(Default)]
pub(super) struct Rewording {
    original: String,
    reworded: String,
    /// In order; together they make up both texts.
    pieces: Vec<TextPiece>,
}

struct TextPiece {
    original: Range<usize>,
    reworded: Range<usize>,
    kind: PieceChange,
}

#[derive(Clone, Copy, PartialEq)]
enum PieceChange {
    None,
    Edited,
    /// A whole line that is gone, and that no quote may reach into.
    Dropped,
}

impl Rewording {
    /// The line as `edits` leave it, unless they leave nothing. Of edits that overlap, the first
    /// and longest counts.
    pub fn add_line(&mut self, line: &str, bullet: bool, mut edits: Vec<Edit>) -> Option<String> {
        edits.sort_by_key(|edit| (edit.span.start, std::cmp::Reverse(edit.span.end)));
        let (mut parts, mut done) = (Vec::new(), 0);
        for Edit { span, with } in &edits {
            // Two removals may both claim the space between them.
            let start = if with.is_empty() && span.end > done {
                span.start.max(done)
            } else {
                span.start
            };
            if start >= done {
                parts.push((&line[done..start], &line[done..start], PieceChange::None));
                parts.push((&line[start..span.end], with.as_str(), PieceChange::Edited));
                done = span.end;
            }
        }
        parts.push((&line[done..], &line[done..], PieceChange::None));

        let reworded: String = parts.iter().map(|(_, new, _)| *new).collect();
        let marker = if bullet { "- " } else { "" };
        if !edits.is_empty() && !reworded.contains(char::is_alphanumeric) {
            self.push(&format!("{marker}{line}\n"), "", PieceChange::Dropped);
            return None;
        }
        self.push(marker, marker, PieceChange::None);
        parts
            .into_iter()
            .for_each(|(old, new, kind)| self.push(old, new, kind));
        self.push("\n", "\n", PieceChange::None);
        Some(reworded.trim().to_owned())
    }

    fn push(&mut self, old: &str, new: &str, kind: PieceChange) {
        let append = |text: &mut String, part: &str| {
            text.push_str(part);
            text.len() - part.len()..text.len()
        };
        if !old.is_empty() {
            self.pieces.push(TextPiece {
                original: append(&mut self.original, old),
                reworded: append(&mut self.reworded, new),
                kind,
            });
        }
    }

    /// The slice of the original text that became `quote`, with any words that were removed at its
    /// ends.
    pub fn original(&self, quote: &str) -> Option<&str> {
        let start = self.reworded.find(quote)?;
        let end = start + quote.len();
        let touches = |piece: &&TextPiece| match piece.kind {
            PieceChange::Dropped => false,
            _ if piece.reworded.is_empty() => (start..=end).contains(&piece.reworded.start),
            _ => piece.reworded.start < end && start < piece.reworded.end,
        };
        let mut touched = self.pieces.iter().filter(touches);
        let first = touched.next()?;
        let last = touched.next_back().unwrap_or(first);
        let inside = |piece: &TextPiece, at: usize| {
            (piece.kind == PieceChange::None)
                .then(|| piece.original.start + at - piece.reworded.start)
        };
        let from = inside(first, start).unwrap_or(first.original.start);
        let to = inside(last, end).unwrap_or(last.original.end);
        self.original.get(from..to)
    }
}
