//! Cuts a posting at its requirements, and a resume at its quotes.

use std::ops::Range;

use crate::frontend::joined;

#[derive(Debug, PartialEq)]
pub(super) enum PostingPart<'a> {
    Text(&'a str),
    /// The requirement at this position in the verdict.
    Requirement(usize),
}

/// `posting` with each requirement in its place. Those that cannot be found there come last.
pub(super) fn around_requirements<'a>(
    posting: &'a str,
    requirements: &[&str],
) -> Vec<PostingPart<'a>> {
    let mut placed: Vec<(Range<usize>, usize)> = Vec::new();
    let mut unplaced = Vec::new();
    for (number, text) in requirements.iter().enumerate() {
        let is_free = |span: &Range<usize>| {
            let mut taken = placed.iter().map(|(taken, _)| taken);
            taken.all(|taken| taken.end <= span.start || span.end <= taken.start)
        };
        let found = posting.match_indices(text);
        let spans = found.map(|(at, _)| at..at + text.len()).filter(is_free);
        // A short one, such as "SQL", may also stand inside an earlier sentence.
        let is_own_line = |span: &Range<usize>| {
            let before = posting[..span.start].rsplit('\n').next();
            before.is_none_or(is_marker)
        };
        match spans.min_by_key(|span| !is_own_line(span)) {
            Some(span) => placed.push((span, number)),
            None => unplaced.push(PostingPart::Requirement(number)),
        }
    }
    placed.sort_by_key(|(span, _)| span.start);
    let mut pieces = Vec::new();
    let mut done = 0;
    for (span, number) in placed {
        pieces.extend(between(&posting[done..span.start]));
        pieces.push(PostingPart::Requirement(number));
        done = span.end;
    }
    pieces.extend(between(&posting[done..]));
    pieces.extend(unplaced);
    pieces
}

/// Whether `text` is at most the bullet or number of a list item.
fn is_marker(text: &str) -> bool {
    !text.contains(char::is_alphabetic) && text.matches(char::is_numeric).count() <= 2
}

/// The text between two requirements, without the bullet that belongs to the second.
fn between(text: &str) -> Option<PostingPart<'_>> {
    let text = match text.rsplit_once('\n') {
        Some((before, last)) if is_marker(last) => before,
        _ => text,
    };
    (!is_marker(text)).then(|| PostingPart::Text(text.trim()))
}

#[derive(Debug, PartialEq)]
pub(super) struct ResumeSpan<'a> {
    pub text: &'a str,
    /// The numbers of the requirements that it is evidence for, with spaces between.
    pub shows: String,
}

/// All of `resume`, cut wherever one of the numbered quotes begins or ends.
pub(super) fn around_quotes<'a>(resume: &'a str, quotes: &[(usize, &str)]) -> Vec<ResumeSpan<'a>> {
    let mut spans = Vec::new();
    let mut cuts = vec![0, resume.len()];
    for &(number, quote) in quotes {
        if let Some(at) = resume.find(quote) {
            spans.push((number, at..at + quote.len()));
            cuts.extend([at, at + quote.len()]);
        }
    }
    cuts.sort_unstable();
    cuts.dedup();
    let stretch = |cut: &[usize]| {
        let here = spans.iter().filter(|(_, span)| span.contains(&cut[0]));
        ResumeSpan {
            text: &resume[cut[0]..cut[1]],
            shows: joined(here.map(|(number, _)| number), " "),
        }
    };
    cuts.windows(2).map(stretch).collect()
}

#[cfg(test)]
mod tests {
    use super::{PostingPart::*, *};

    #[test]
    fn each_requirement_stands_once_in_its_own_place() {
        let posting = "We love SQL.\nNeeds\n- SQL\n- Go\nCafé";
        let expected = [
            Text("We love SQL.\nNeeds"),
            Requirement(1),
            Requirement(0),
            Text("Café"),
            Requirement(2),
        ];
        let pieces = around_requirements(posting, &["Go", "SQL", "Gone"]);
        assert_eq!(pieces, expected);
    }

    #[test]
    fn overlapping_quotes_share_a_stretch() {
        let stretches = around_quotes("é Go, SQL", &[(0, "Go, SQL"), (1, "SQL"), (2, "gone")]);
        let stretches: Vec<_> = stretches
            .iter()
            .map(|one| (one.text, &*one.shows))
            .collect();
        assert_eq!(stretches, [("é ", ""), ("Go, ", "0"), ("SQL", "0 1")]);
    }
}
