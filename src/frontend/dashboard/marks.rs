//! Cuts a posting at its requirements, and a resume at its quotes.

use std::ops::Range;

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
            placed
                .iter()
                .all(|(taken, _)| taken.end <= span.start || span.end <= taken.start)
        };
        let spans = posting
            .match_indices(text)
            .map(|(at, _)| at..at + text.len())
            .filter(is_free);
        // A short one, such as "SQL", may also stand inside an earlier sentence.
        let is_own_line = |span: &Range<usize>| {
            posting[..span.start]
                .rsplit('\n')
                .next()
                .is_none_or(is_marker)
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
    pieces
        .into_iter()
        .chain(between(&posting[done..]))
        .chain(unplaced)
        .collect()
}

/// Whether `text` is at most the bullet or number of a list item.
fn is_marker(text: &str) -> bool {
    !text.contains(char::is_alphabetic) && text.matches(char::is_numeric).count() <= 2
}

/// The text between two requirements, without the bullet that belongs to the second.
fn between(text: &str) -> Option<PostingPart<'_>> {
    let text = text
        .rsplit_once('\n')
        .filter(|(_, last)| is_marker(last))
        .map_or(text, |(before, _)| before);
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
    let found = quotes
        .iter()
        .filter_map(|&(number, quote)| resume.find(quote).map(|at| (number, at..at + quote.len())));
    let spans: Vec<_> = found.collect();
    let mut cuts: Vec<_> = spans
        .iter()
        .flat_map(|(_, span)| [span.start, span.end])
        .chain([0, resume.len()])
        .collect();
    cuts.sort_unstable();
    cuts.dedup();
    let stretch = |cut: &[usize]| {
        let numbers = spans
            .iter()
            .filter(|(_, span)| span.contains(&cut[0]))
            .map(|(number, _)| number.to_string());
        ResumeSpan {
            text: &resume[cut[0]..cut[1]],
            shows: numbers.collect::<Vec<_>>().join(" "),
        }
    };
    cuts.windows(2).map(stretch).collect()
}

#[cfg(test)]
mod tests {
    use super::{PostingPart::*, *};

    #[test]
    fn each_requirement_stands_once_in_its_own_place() {
        let pieces = around_requirements(
            "We love SQL.\nNeeds\n- SQL\n- Go\nCafé",
            &["Go", "SQL", "Gone"],
        );
        assert_eq!(
            pieces,
            [
                Text("We love SQL.\nNeeds"),
                Requirement(1),
                Requirement(0),
                Text("Café"),
                Requirement(2)
            ]
        );
    }

    #[test]
    fn overlapping_quotes_share_a_stretch() {
        let stretches = around_quotes("é Go, SQL", &[(0, "Go, SQL"), (1, "SQL"), (2, "gone")]);
        let stretches: Vec<_> = stretches
            .iter()
            .map(|stretch| (stretch.text, stretch.shows.as_str()))
            .collect();
        assert_eq!(stretches, [("é ", ""), ("Go, ", "0"), ("SQL", "0 1")]);
    }
}
