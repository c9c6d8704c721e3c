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
        if page
            .tree
            .nodes()
            .next_back()
            .is_some_and(|newest| newest.ancestors().nth(MAX_HTML_NESTING).is_some())
        {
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
    for (count, tag) in markup
        .find_iter(text)
        .map(|found| found.as_str())
        .enumerate()
    {
        if count > MAX_HTML_NODES {
            return Err(too_many_elements());
        }
        let may_have_many =
            tag.len() > MAX_HTML_ATTRIBUTES && !regex!("(?i)^<(script|style|!--)").is_match(tag);
        if may_have_many && attribute.find_iter(tag).nth(MAX_HTML_ATTRIBUTES).is_some() {
            return Err(exceeded(format_args!(
                "has a tag with more than {MAX_HTML_ATTRIBUTES} attributes"
            )));
        }
    }
    Ok(())
}

fn too_many_elements() -> jobfit_base::error::Error {
    exceeded(format_args!(
        "has more than {} elements",
        grouped(MAX_HTML_NODES as f64)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_that_would_cost_too_much_is_refused() {
        let numbered = |pattern: &str, count| {
            (0..count)
                .map(|n| pattern.replace('N', &n.to_string()))
                .collect::<String>()
        };
        for (page, cause) in [
            ("<div>".repeat(5_000), "nested"),
            ("<div/>".repeat(5_000), "nested"),
            ("<div></x>".repeat(5_000), "nested"),
            ("</x>".repeat(MAX_HTML_NODES + 2), "elements"),
            (
                format!(
                    "<p>{}</p>{}",
                    numbered("<b id=N>", 500),
                    "<p>x</p>".repeat(1_000)
                ),
                "elements",
            ),
            (format!("<p {}>", numbered("aN ", 2_000)), "attributes"),
        ] {
            let error = parse(&page).unwrap_err();
            assert!(
                error.message().contains(cause),
                "{error} for {}",
                &page[..20]
            );
        }
    }

    #[test]
    fn scripts_drawings_and_unclosed_items_are_within_the_limits_and_steps_leave_no_seam() {
        let (numbers, items) = ("1 2 ".repeat(5_000), "<li>Zoë &amp; café\r\n".repeat(3_000));
        let page =
            format!("<script>a<b; {numbers}</script><svg><path d='{numbers}'/></svg><ul>{items}");
        assert_eq!(
            parse(&page).unwrap().html(),
            Html::parse_document(&page).html()
        );
    }
}
