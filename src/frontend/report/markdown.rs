//! The report as Markdown.

use jobfit_base::text::{collapse_spaces, printable, regex};
use jobfit_engine::posting::Need;

use super::outline::{
    BLIND_NOTE, FOR_EVERYONE_NOTE, Finding, ReportOutline, SET_ASIDE_NOTE, flag_names, sign, tally,
};
use crate::app::{RankedCandidate, Ranking};

/// A document as paragraphs, lists and tables, to be joined by blank lines.
#[derive(Default)]
struct MarkdownBlocks(Vec<String>);

impl MarkdownBlocks {
    fn add(&mut self, block: impl Into<String>) {
        self.0.push(block.into());
    }

    /// Adds `lead` and a list of `items`, or nothing if there are no items.
    fn list(&mut self, lead: &str, items: impl IntoIterator<Item = String>) {
        let items: Vec<_> = items.into_iter().map(|item| format!("- {item}")).collect();
        if !items.is_empty() {
            self.0.extend([lead.to_owned(), items.join("\n")]);
        }
    }

    /// `header` pairs each column's name with its alignment, such as `--:`.
    fn table(&mut self, header: Vec<(&str, &str)>, rows: impl Iterator<Item = Vec<String>>) {
        let (names, alignments) = header
            .into_iter()
            .map(|(name, alignment)| (name.to_owned(), alignment.to_owned()))
            .unzip();
        let lines = [names, alignments]
            .into_iter()
            .chain(rows)
            .map(|cells| format!("| {} |", cells.join(" | ")));
        self.add(lines.collect::<Vec<_>>().join("\n"));
    }
}

pub(crate) fn markdown(ranking: &Ranking) -> String {
    let (outline, mut page) = (ReportOutline::of(ranking), MarkdownBlocks::default());
    page.add(format!("# {}", escape(&outline.title())));
    page.add(escape(&outline.byline()));
    page.add(format!("> {}", ranking.notice));
    page.0.extend(ranking.blind.then(|| BLIND_NOTE.to_owned()));

    page.add("## Summary");
    page.add(escape(&outline.summary().join(" ")));
    page.list(
        "By fit:",
        outline
            .buckets()
            .iter()
            .map(|(bucket, people)| format!("{bucket}: {people}")),
    );
    page.0.extend(
        ranking
            .summary
            .iter()
            .map(|summary| format!("**Written by the language model:** {}", escape(summary))),
    );
    page.list(
        "Warnings:",
        ranking.warnings.iter().map(|warning| escape(warning)),
    );
    let set_aside = ranking
        .unreadable
        .iter()
        .map(|file| format!("**{}**: {}", escape(&file.source), escape(&file.error)));
    page.list(&format!("## Set aside\n\n{SET_ASIDE_NOTE}"), set_aside);

    if !ranking.candidates.is_empty() {
        tables(&mut page, &outline);
        page.add("## Candidates");
        ranking
            .candidates
            .iter()
            .for_each(|candidate| person(&mut page, &outline, candidate));
    }
    page.0.join("\n\n") + "\n"
}

fn tables(page: &mut MarkdownBlocks, outline: &ReportOutline) {
    let candidates = || outline.ranking.candidates.iter();
    let lead =
        |candidate: &RankedCandidate| vec![candidate.rank.to_string(), escape(candidate.heading())];
    page.add("## Ranking");
    let header = [
        ("#", "--:"),
        ("Candidate", "---"),
        ("Score", "--:"),
        ("Fit", "---"),
        ("Required", "---"),
        ("Preferred", "---"),
        ("Flags", "---"),
    ];
    let row = |candidate: &RankedCandidate| {
        let [required, preferred] =
            [Need::Required, Need::Preferred].map(|need| tally(candidate, need));
        let flags = escape(&flag_names(candidate).join("; "));
        [
            lead(candidate),
            vec![
                format!("{:.1}", candidate.score),
                candidate.bucket.to_string(),
                required,
                preferred,
                flags,
            ],
        ]
        .concat()
    };
    page.table(header.into(), candidates().map(row));

    page.add("## Candidates by requirement");
    let columns = || outline.columns.iter();
    let legend = columns().map(|column| {
        format!(
            "**{}** {} (met by {})",
            column.code,
            escape(&column.requirement.text),
            column.met
        )
    });
    page.list(
        "R is required and P preferred. ✓ met, \\~ partly, ✗ not shown.",
        legend,
    );
    let codes = columns().map(|column| (column.code.as_str(), ":-:"));
    let signs = |candidate| {
        lead(candidate)
            .into_iter()
            .chain(columns().map(|column| sign(column.of(candidate).status).to_owned()))
            .collect()
    };
    page.table(
        header.into_iter().take(2).chain(codes).collect(),
        candidates().map(signs),
    );
    page.list(
        &format!("## To ask everyone\n\n{FOR_EVERYONE_NOTE}"),
        outline.for_everyone.iter().map(|item| escape(&item.text)),
    );
}

fn person(page: &mut MarkdownBlocks, outline: &ReportOutline, candidate: &RankedCandidate) {
    page.add(format!(
        "### {}. {}",
        candidate.rank,
        escape(candidate.heading())
    ));
    let file = if outline.ranking.blind {
        String::new()
    } else {
        format!(" · {}", escape(&candidate.source))
    };
    page.add(format!(
        "**{}, {:.1}**{file}",
        candidate.bucket, candidate.score
    ));
    page.add(escape(&format!(
        "{} {}",
        candidate.domain_match.rationale, candidate.scope_match.rationale
    )));
    page.list("**Flags**", candidate.flags.iter().map(|flag| escape(flag)));
    page.list(
        "**Strengths**",
        outline.strengths(candidate).iter().map(finding),
    );
    page.list("**Gaps**", outline.gaps(candidate).iter().map(finding));
    page.list(
        "**Questions to ask**",
        candidate.questions.iter().map(|question| escape(question)),
    );
    page.list("**Notes**", candidate.notes.iter().map(|note| escape(note)));
}

fn finding(Finding { code, row, quote }: &Finding) -> String {
    let cost = if row.gate {
        " This costs one bucket."
    } else {
        ""
    };
    let line = format!(
        "**{code}** {}. *{}*{cost}",
        escape(row.text.trim_end_matches('.')),
        escape(&row.reason)
    );
    match quote {
        Some((quote, Some(role))) => format!("{line}\n  > “{}” ({})", escape(quote), escape(role)),
        Some((quote, None)) => format!("{line}\n  > “{}”", escape(quote)),
        None => line,
    }
}

/// `raw` on one line, and escaped so that it makes no markup, link or table cell. Only what could
/// be markup is escaped, since people read the file unrendered too.
fn escape(raw: &str) -> String {
    let line = collapse_spaces(&printable(raw));
    let markup = regex!(
        r"[\\`*\[\]|~<]|(?-u:\b)_+|_+(?-u:\b)|&#?[0-9A-Za-z]+;|://|(?i-u:www\.)|^[#>+=-]|^[0-9]+[.)](\s|$)| #+$"
    );
    let backslashed = |found: &::regex::Captures| match &found[0] {
        "<" => "&lt;".to_owned(),
        marks => regex!("[[:punct:]]")
            .replace_all(marks, r"\$0")
            .into_owned(),
    };
    markup.replace_all(&line, backslashed).into_owned()
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    use super::escape;

    #[test]
    fn any_text_is_rendered_as_itself() {
        let hostile = [
            "<script>alert(1)</script> <a@b.example>",
            "![x](https://a.example/x) [y][z] `c` **b** _i_ __u__ ~~s~~ a|b \\* &lt; &#60;",
            "# heading #",
            "1. item",
            "> quote",
            "--- ",
            "+ item",
        ];
        for raw in hostile {
            let escaped = escape(raw);
            let rendered = Parser::new_ext(
                &escaped,
                Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH,
            )
            .map(|event| match event {
                Event::Text(text) => text.into_string(),
                Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => String::new(),
                markup => panic!("{markup:?} in {escaped}"),
            });
            assert_eq!(rendered.collect::<String>(), raw.trim());
        }
    }

    #[test]
    fn ordinary_text_stays_readable() {
        let plain = "ada_okafor-cv.pdf: C# & R&D, 5+ years (> 3)";
        assert_eq!(escape(plain), plain);
        assert_eq!(
            escape("a\nb\x1b www.a.example http://b"),
            r"a b www\.a.example http\:\/\/b"
        );
    }
}
