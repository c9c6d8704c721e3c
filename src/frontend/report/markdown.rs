//! The report as Markdown.

use jobfit_base::text::{collapse_spaces, printable, regex};
use jobfit_engine::posting::Need;

use super::outline::{
    BLIND_NOTE, FOR_EVERYONE_NOTE, Finding, ReportOutline, SET_ASIDE_NOTE, flag_names, sign, tally,
};
use crate::{
    app::{RankedCandidate, Ranking},
    frontend::{doubt, joined},
};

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

    /// A list of texts that are not escaped yet.
    fn texts(&mut self, lead: &str, texts: &[String]) {
        self.list(lead, texts.iter().map(|text| escape(text)));
    }

    /// `header` pairs each column's name with its alignment, such as `--:`.
    fn table(&mut self, header: &[(&str, &str)], rows: impl Iterator<Item = Vec<String>>) {
        let names = joined(header.iter().map(|(name, _)| name), " | ");
        let alignments = joined(header.iter().map(|(_, alignment)| alignment), " | ");
        let rows = rows.map(|cells| cells.join(" | "));
        let lines = [names, alignments].into_iter().chain(rows);
        self.add(joined(lines.map(|line| format!("| {line} |")), "\n"));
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
    let buckets = outline.buckets().into_iter();
    let buckets = buckets.map(|(bucket, people)| format!("{bucket}: {people}"));
    page.list("By fit:", buckets);
    if let Some(summary) = ranking.summary.as_deref().map(escape) {
        page.add(format!("**Written by the language model:** {summary}"));
    }
    page.texts("Warnings:", &ranking.warnings);
    let set_aside = ranking
        .unreadable
        .iter()
        .map(|file| format!("**{}**: {}", escape(&file.source), escape(&file.error)));
    page.list(&format!("## Set aside\n\n{SET_ASIDE_NOTE}"), set_aside);

    if !ranking.candidates.is_empty() {
        tables(&mut page, &outline);
        page.add("## Candidates");
        for candidate in &ranking.candidates {
            person(&mut page, &outline, candidate);
        }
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
        let mut cells = lead(candidate);
        cells.push(format!("{:.1}", candidate.score));
        cells.push(candidate.bucket.to_string());
        cells.extend([Need::Required, Need::Preferred].map(|need| tally(candidate, need)));
        cells.push(escape(&flag_names(candidate).join("; ")));
        cells
    };
    page.table(&header, candidates().map(row));

    page.add("## Candidates by requirement");
    let columns = || outline.columns.iter();
    let legend = columns().map(|column| {
        let text = escape(&column.requirement.text);
        format!("**{}** {text} (met by {})", column.code, column.met)
    });
    let key = "R is required and P preferred. ✓ met, \\~ partly, ✗ not shown. A question mark after a sign means that it is in doubt.";
    page.list(key, legend);
    let codes = columns().map(|column| (column.code.as_str(), ":-:"));
    let signs = |candidate| {
        let signs = columns().map(|column| column.of(candidate));
        let signs = signs.map(|row| format!("{}{}", sign(row.status), doubt::mark(row)));
        lead(candidate).into_iter().chain(signs).collect()
    };
    let header: Vec<_> = header.into_iter().take(2).chain(codes).collect();
    page.table(&header, candidates().map(signs));
    let asks = outline.for_everyone.iter().map(|item| escape(&item.text));
    page.list(&format!("## To ask everyone\n\n{FOR_EVERYONE_NOTE}"), asks);
}

fn person(page: &mut MarkdownBlocks, outline: &ReportOutline, candidate: &RankedCandidate) {
    let name = escape(candidate.heading());
    page.add(format!("### {}. {name}", candidate.rank));
    let mut fit = format!("**{}, {:.1}**", candidate.bucket, candidate.score);
    if !outline.ranking.blind {
        fit += &format!(" · {}", escape(&candidate.source));
    }
    page.add(fit);
    let (domain, scope) = (&candidate.domain_match, &candidate.scope_match);
    page.add(escape(&format!("{} {}", domain.rationale, scope.rationale)));
    page.texts("**Flags**", &candidate.flags);
    let strengths = outline.strengths(candidate);
    page.list("**Strengths**", strengths.iter().map(finding));
    page.list("**Gaps**", outline.gaps(candidate).iter().map(finding));
    page.texts("**Questions to ask**", &candidate.questions);
    page.texts("**Notes**", &candidate.notes);
}

fn finding(Finding { code, row, quotes }: &Finding) -> String {
    let text = escape(row.text.trim_end_matches('.'));
    let mut line = format!(
        "**{code}** {text}. *{}*{}",
        escape(&row.reason),
        doubt::remarks(row)
    );
    for (quote, role) in quotes {
        line += &format!("\n  > “{}”", escape(quote));
        line.extend(role.iter().map(|role| format!(" ({})", escape(role))));
    }
    line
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
            let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
            let rendered = Parser::new_ext(&escaped, options).map(|event| match event {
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
