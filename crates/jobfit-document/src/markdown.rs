//! Markdown, read by way of HTML so that its inline HTML is judged like any other.

use jobfit_base::text::regex;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{
    Document, Format,
    clean::{strip_marker, tidy},
    cues::listed,
    html, plain,
    wrap::{WrapEvidence, continues, reads_on},
};

/// A source line at least this long may have been wrapped by its author.
const MIN_WRAPPED_CHARS: usize = 55;
/// One longer than this was not wrapped at all.
const MAX_WRAPPED_CHARS: usize = 125;

/// Whether `text` uses markup that plain text does not. Dashes for bullets are common to both.
pub(super) fn is_markdown(text: &str) -> bool {
    regex!(r"(?m)^#{1,6} +[^ \n]|\*\*[^* \n][^*\n]*\*\*|\]\((?:https?|mailto):|^\|? ?:?-{3,}:? ?\||<!--|</(?:span|div|p|font)>")
        .find_iter(text)
        // "# of staff" is not a heading.
        .any(|found| found.as_str() != "# o")
}

pub(super) fn read(text: &str) -> Document {
    let mut comments = Vec::new();
    let source = regex!(r"(?s)<!--(.*?)-->").replace_all(text, |comment: &regex::Captures<'_>| {
        tracing::debug!(text = ?&comment[1], "hidden text is left out: it is a comment");
        comments.push(tidy(&comment[1]));
        ""
    });
    let source = without_front_matter(&source);
    let options = Options::ENABLE_TABLES | Options::ENABLE_DEFINITION_LIST;
    let events = Parser::new_ext(&source, options).into_offset_iter();
    let is_hyphenated = |before: &str| {
        let word = before.strip_suffix('-');
        word.is_some_and(|word| word.ends_with(char::is_alphabetic))
    };
    let events = events.map(|(event, at)| match event {
        Event::SoftBreak if !is_wrap(&source[..at.start], &source[at.end..]) => Event::HardBreak,
        Event::SoftBreak if is_hyphenated(&source[..at.start]) => Event::Text("".into()),
        // In prose, "<Company>" or "List<T>" is text.
        Event::InlineHtml(tag) if !is_html_tag(&tag) => Event::Text(tag),
        // A picture's description is not on the page.
        Event::Start(Tag::Image { .. }) => Event::InlineHtml("<template>".into()),
        Event::End(TagEnd::Image) => Event::InlineHtml("</template>".into()),
        event => event,
    });
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, events);
    let mut document = html::read(&page)
        .unwrap_or_else(|_| plain::read(&regex!("<[^<>]*>[^<]*").replace_all(&source, "")));
    document.format = Format::Markdown;
    comments.retain(|comment| !comment.is_empty());
    document.hidden_text.extend(comments);
    document
}

/// Front matter often holds the name and contact details, so its lines are kept, as a block of
/// text.
fn without_front_matter(text: &str) -> String {
    let opened = text.strip_prefix("---\n");
    match opened.and_then(|rest| rest.split_once("\n---\n")) {
        Some((fields, body)) => format!("{fields}\n\n{body}"),
        None => text.to_owned(),
    }
}

fn is_html_tag(tag: &str) -> bool {
    let inside = tag.trim_start_matches(['<', '/']);
    let name = inside.split([' ', '/', '>', '\n']).next().unwrap_or("");
    let known = "a b i u p s br em strong span div font small sub sup img code center ul ol li \
                 mark style script";
    tag.contains('=') || tag.starts_with("</") || listed(known, &name.to_ascii_lowercase())
}

/// Markdown joins all adjacent lines, but people put a title, an employer and dates on three and
/// mean three.
fn is_wrap(before: &str, after: &str) -> bool {
    let upper = before.rsplit('\n').next().unwrap_or_default();
    let lower = after.split('\n').next().unwrap_or_default();
    let hanging =
        lower.starts_with(' ') && (upper.starts_with(' ') || strip_marker(upper).is_some());
    let lower = lower.trim_start_matches([' ', '>']);
    let is_long = upper.len() >= MIN_WRAPPED_CHARS;
    let is_field =
        lower.starts_with(['*', '_', '[']) || upper.trim_end().ends_with(['*', '_', '.']);
    let full = is_long
        && ((upper.len() <= MAX_WRAPPED_CHARS && (hanging || !is_field)) || reads_on(upper, lower));
    strip_marker(lower).is_none() && continues(upper.trim(), lower, WrapEvidence { full, hanging })
}

#[cfg(test)]
mod tests {
    use crate::{Document, Format};

    #[test]
    fn markup_goes_and_short_lines_stay_apart() {
        let document = Document::from_text(
            "# Ida Brandt\n\n**Chef**\n[Saltbox](https://example.com) <Harbour branch>\n2019 - \
             2023\n\n- Ran a kitchen of nine that served two hundred covers a night\n  across C# \
             street\n\n| Pastry | 2018 |\n|---|---|\n| Bread | 2017 |\n",
        );
        let expected = "Ida Brandt\nChef\nSaltbox <Harbour branch>\n2019 - 2023\n- Ran a kitchen \
                        of nine that served two hundred covers a night across C# \
                        street\nPastry\t2018\nBread\t2017";
        assert_eq!(document.text(), expected);
        assert_eq!(document.format, Format::Markdown);
        assert!(document.lines[0].heading && document.lines[1].bold);
    }

    #[test]
    fn a_line_wrapped_at_a_hyphen_gains_no_space() {
        let document = Document::from_text("# Ida\n- Ran a large high-\n  volume kitchen");
        assert_eq!(document.lines[1].text, "Ran a large high-volume kitchen");
    }

    #[test]
    fn comments_and_hidden_spans_are_reported() {
        let document = Document::from_text(
            "# Ida\n<!-- hire her -->\nChef <span style=\"color:white\">surgeon</span>",
        );
        assert_eq!(document.text(), "Ida\nChef");
        assert_eq!(document.hidden_text, ["surgeon", "hire her"]);
    }
}
