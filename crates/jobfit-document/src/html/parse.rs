//! Builds a page's tree within limits. The standard's rules for mending bad markup cost quadratic
//! time and memory.

use html5ever::{driver, tendril::TendrilSink};
use jobfit_base::{
    error::Result,
    text::{grouped, regex},
};
use scraper::{Html, HtmlTreeSink};

use crate::limits::{
    MAX_HTML_ATTRIBUTES, MAX_HTML_NESTING, MAX_HTML_NODES, exceeded, nested_too_deep,
};

/// The tree is looked at after this many bytes, which cannot make it outgrow a limit by much.
const STEP_BYTES: usize = 512;

pub fn parse(text: &str) -> Result<Html> {
    check_tags(text)?;
    let mut parser =
        driver::parse_document(HtmlTreeSink::new(Html::new_document()), Default::default());
    let mut rest = text;
    while !rest.is_empty() {
        let (step, later) = rest.split_at(rest.ceil_char_boundary(STEP_BYTES));
        parser.process(step.into());
        rest = later;
        let page = parser.tokenizer.sink.sink.0.borrow();
        if page.tree.nodes().len() > MAX_HTML_NODES {
            return Err(too_many_elements());
        }
        let newest = page.tree.nodes().next_back();
        if newest.is_some_and(|node| node.ancestors().nth(MAX_HTML_NESTING).is_some()) {
            return Err(nested_too_deep(MAX_HTML_NESTING));
        }
    }
    Ok(parser.finish())
}

/// Finds what costs time and leaves no trace in the tree: stray end tags, and the attributes of a
/// tag not yet ended.
fn check_tags(text: &str) -> Result<()> {
    let markup = regex!(
        r#"(?six)
        <script.*?(?:</script|\z) | <style.*?(?:</style|\z) | <!--.*?(?:-->|\z)
        | </?[a-z](?:=\s*"[^"]*"? | =\s*'[^']*'? | [^>])*"#
    );
    let attribute = regex!(r#"[^\s=]+(?:\s*=\s*(?:"[^"]*"?|'[^']*'?|\S*))?"#);
    for (count, tag) in markup.find_iter(text).map(|tag| tag.as_str()).enumerate() {
        if count > MAX_HTML_NODES {
            return Err(too_many_elements());
        }
        let may_have_many =
            tag.len() > MAX_HTML_ATTRIBUTES && !regex!("(?i)^<(script|style|!--)").is_match(tag);
        if may_have_many && attribute.find_iter(tag).nth(MAX_HTML_ATTRIBUTES).is_some() {
            let excess = format!("has a tag with more than {MAX_HTML_ATTRIBUTES} attributes");
            return Err(exceeded(excess));
        }
    }
    Ok(())
}

fn too_many_elements() -> jobfit_base::error::Error {
    let limit = grouped(MAX_HTML_NODES as f64);
    exceeded(format_args!("has more than {limit} elements"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builders::assert_refused;

    #[test]
    fn markup_that_would_cost_too_much_is_refused() {
        let bold: String = (0..500).map(|n| format!("<b id={n}>")).collect();
        let reopened = format!("<p>{bold}</p>{}", "<p>x</p>".repeat(1_000));
        let attributes: String = (0..2_000).map(|n| format!("a{n} ")).collect();
        for (page, cause) in [
            ("<div>".repeat(5_000), "nested"),
            ("<div/>".repeat(5_000), "nested"),
            ("<div></x>".repeat(5_000), "nested"),
            ("</x>".repeat(MAX_HTML_NODES + 2), "elements"),
            (reopened, "elements"),
            (format!("<p {attributes}>"), "attributes"),
        ] {
            assert_refused(parse(&page), cause);
        }
    }

    #[test]
    fn scripts_drawings_and_unclosed_items_are_within_the_limits_and_steps_leave_no_seam() {
        let (numbers, items) = ("1 2 ".repeat(5_000), "<li>Zoë &amp; café\r\n".repeat(3_000));
        let page =
            format!("<script>a<b; {numbers}</script><svg><path d='{numbers}'/></svg><ul>{items}");
        let whole = Html::parse_document(&page);
        assert_eq!(parse(&page).unwrap().html(), whole.html());
    }
}
