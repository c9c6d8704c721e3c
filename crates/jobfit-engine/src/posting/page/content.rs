//! The posting on a page that has no data for it: from the job's title to where other things begin.

use std::collections::HashSet;

use jobfit_base::text::collapse_spaces;
use jobfit_document::{Line, html};
use scraper::{ElementRef, Html};

use super::{Extract, elements};
use crate::language::{Tokens, word_list};

/// A description has at least this many bytes, so an "Apply" above it ends nothing.
const SHORTEST_DESCRIPTION: usize = 600;
/// Pages hide many labels of menus and fields; a hidden passage worth reporting has at least this
/// many words.
const SHORTEST_HIDDEN_PASSAGE: usize = 4;
const LONGEST_CONTROL: usize = 12;
/// A search box or a newsletter has fewer fields than an application.
const FEWEST_FIELDS: usize = 4;
/// How many bytes of the title of the browser's tab are searched for each line of the page.
const LONGEST_TAB: usize = 500;

pub(super) struct VisiblePosting {
    pub extract: Extract,
    /// The page asks for an applicant's details.
    pub has_form: bool,
}

pub(super) fn extract(page: &mut Html) -> VisiblePosting {
    let has_form = elements(page, "input").any(|input| input.attr("type") == Some("file"))
        || elements(page, "input")
            .filter(|input| matches!(input.attr("type"), Some("text" | "email" | "tel")))
            .count()
            >= FEWEST_FIELDS;
    let tab = meta(page, "og:title")
        .or_else(|| elements(page, "title").next().map(text_of))
        .unwrap_or_default();
    let full_tab = elements(page, "title")
        .next()
        .map(text_of)
        .unwrap_or_default();
    remove_boilerplate(page);
    let (rows, mut hidden_text) = html::lines(page.root_element());
    hidden_text.retain(|text| text.split_whitespace().count() >= SHORTEST_HIDDEN_PASSAGE);
    let lines: Vec<Line> = rows.into_iter().flat_map(cells).collect();
    let title = title(&tab, &lines);
    let start = title
        .as_ref()
        .and_then(|title| lines.iter().position(|line| line.text.contains(title)))
        .unwrap_or(0);
    let company = title
        .as_ref()
        .and_then(|title| company(&full_tab, title).or_else(|| company(&tab, title)));
    let mut length = 0;
    for line in &lines[..start] {
        tracing::debug!(line = line.text, "dropped: it stands above the job title");
    }
    let lines = lines.into_iter().skip(start).map_while(|line| {
        let words = Tokens::new(&line.text);
        let is_short = words.len() <= LONGEST_CONTROL && !line.bullet;
        let ends = is_short
            && (length > 0 && words.opens_with(word_list!("web_pages.other_jobs"))
                || length > SHORTEST_DESCRIPTION
                    && words.opens_with(word_list!("web_pages.after_posting")));
        let is_control = words.is(word_list!("web_pages.control"))
            || is_short && words.opens_with("apply for")
            || Some(&line.text) == title.as_ref();
        length += line.text.len();
        if ends {
            tracing::debug!(
                line = line.text,
                "dropped with all that follows: the posting ends here"
            );
        } else if is_control {
            tracing::debug!(
                line = line.text,
                "dropped: it is a button, a link or the title again"
            );
        }
        (!ends).then_some((!is_control).then_some(line))
    });
    let lines = lines.flatten().collect();
    VisiblePosting {
        extract: Extract {
            title,
            company,
            lines,
            hidden_text,
            locations: Vec::new(),
        },
        has_form,
    }
}

/// Things that stand side by side on the page, each as a line.
fn cells(row: Line) -> Vec<Line> {
    if row.bullet {
        return vec![row];
    }
    let texts = row
        .text
        .split('\t')
        .map(str::trim)
        .filter(|text| !text.is_empty());
    texts
        .map(|text| Line {
            text: text.to_owned(),
            heading: row.heading,
            ..Line::default()
        })
        .collect()
}

fn text_of(element: ElementRef<'_>) -> String {
    collapse_spaces(&element.text().collect::<String>())
}

fn meta(page: &Html, property: &str) -> Option<String> {
    let found = elements(page, "meta")
        .find(|meta| meta.attr("property").or(meta.attr("name")) == Some(property))?;
    found
        .attr("content")
        .map(collapse_spaces)
        .filter(|content| !content.is_empty())
}

/// Takes out menus, forms, dialogs and cookie notices, unless one of them wraps the whole posting.
fn remove_boilerplate(page: &mut Html) {
    let is_boilerplate = |element: &ElementRef<'_>| {
        let names = [element.attr("id"), element.attr("class")]
            .map(|name| name.unwrap_or("").to_ascii_lowercase());
        matches!(
            element.value().name(),
            "nav" | "footer" | "form" | "dialog" | "button" | "select"
        ) || matches!(
            element.attr("role"),
            Some("navigation" | "dialog" | "contentinfo" | "search")
        ) || names.iter().any(|name| {
            ["cookie", "consent", "modal"]
                .iter()
                .any(|word| name.contains(word))
        })
    };
    let is_heading = |text: &str| {
        text.len() < 40 && Tokens::new(text).has(word_list!("web_pages.section_heading"))
    };
    let mut holds_posting = HashSet::new();
    for node in page.root_element().descendants() {
        let is_main = node
            .value()
            .as_element()
            .is_some_and(|element| matches!(element.name(), "body" | "main"));
        if is_main || node.value().as_text().is_some_and(|text| is_heading(text)) {
            // Marks the ancestors, and stops at the first that is marked already.
            [node]
                .into_iter()
                .chain(node.ancestors())
                .find(|holder| !holds_posting.insert(holder.id()));
        }
    }
    let mut unwanted = Vec::new();
    let mut open = vec![page.root_element()];
    while let Some(element) = open.pop() {
        if is_boilerplate(&element) && !holds_posting.contains(&element.id()) {
            tracing::debug!(
                element = element.value().name(),
                "dropped: it is a menu, a form or a notice"
            );
            unwanted.push(element.id());
        } else {
            open.extend(element.child_elements());
        }
    }
    for id in unwanted {
        if let Some(mut node) = page.tree.get_mut(id) {
            node.detach();
        }
    }
}

/// The line of the page that its tab's text repeats; of several, the one that reads as a job.
fn title(tab: &str, lines: &[Line]) -> Option<String> {
    let tab = &tab[..tab.floor_char_boundary(LONGEST_TAB)];
    let is_job = |text: &str| Tokens::new(text).has(word_list!("posting.job_noun"));
    let repeated = lines
        .iter()
        .filter(|line| line.text.len() <= tab.len() && tab.contains(&line.text) && !line.bullet);
    let best = repeated
        .rev()
        .max_by_key(|line| (is_job(&line.text), line.heading, line.text.len()));
    let in_tab = || {
        tab.split('|')
            .flat_map(|part| part.split(" at "))
            .flat_map(|part| part.split(" - "))
            .map(str::trim)
            .find(|part| is_job(part) && lines.iter().any(|line| line.text.contains(part)))
    };
    let headed = || {
        lines
            .iter()
            .find(|line| line.heading && is_job(&line.text))
            .map(|line| line.text.as_str())
    };
    let best = best.map(|line| (line.text.as_str(), line.heading));
    let named_job = best.map(|(text, _)| text).filter(|text| is_job(text));
    named_job
        .or_else(in_tab)
        // A title with no known noun, rather than the heading of some other job further down.
        .or(best
            .map(|(text, _)| text)
            .filter(|text| tab.starts_with(text) && text.len() < tab.len() && text.contains(' ')))
        .or_else(headed)
        .or(best.filter(|(_, heading)| *heading).map(|(text, _)| text))
        .map(str::to_owned)
}

/// What is left of "Baker at Crumb Co" or "Crumb Co hiring Baker in Leeds" without the title.
fn company(tab: &str, title: &str) -> Option<String> {
    let (before, after) = tab.split_once(title)?;
    let is_mark = |c: char| c.is_whitespace() || "|-–—:@·".contains(c);
    let name = match before.strip_suffix(" hiring ") {
        Some(name) => name,
        None if before.is_empty() || before.ends_with("for ") => {
            after.strip_prefix(" at ").unwrap_or(after)
        }
        None => before,
    };
    let name = name.trim_matches(is_mark).split(" | ").next()?;
    let is_board = Tokens::new(name).has(word_list!("web_pages.job_board"));
    (!name.is_empty() && !is_board).then(|| name.to_owned())
}
