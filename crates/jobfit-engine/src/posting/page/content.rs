//! The posting on a page that has no data for it: from the job's title to where other things begin.

use std::collections::HashSet;

use jobfit_base::text::collapse_spaces;
use jobfit_document::{Line, html};
use scraper::{ElementRef, Html};

use super::{Extract, elements, plain_line};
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

/// Whether the page asks for an applicant's details.
pub(super) fn has_form(page: &Html) -> bool {
    let types = || elements(page, "input").filter_map(|input| input.attr("type"));
    let fields = types().filter(|kind| matches!(*kind, "text" | "email" | "tel"));
    types().any(|kind| kind == "file") || fields.count() >= FEWEST_FIELDS
}

pub(super) fn extract(page: &mut Html) -> Extract {
    let full_tab = elements(page, "title").next().map(text_of);
    let full_tab = full_tab.unwrap_or_default();
    let tab = meta(page, "og:title").unwrap_or_else(|| full_tab.clone());
    remove_boilerplate(page);
    let (rows, mut hidden_text) = html::lines(page.root_element());
    hidden_text.retain(|text| text.split_whitespace().count() >= SHORTEST_HIDDEN_PASSAGE);
    let lines: Vec<Line> = rows.into_iter().flat_map(cells).collect();
    let title = title(&tab, &lines);
    let company_of = |title| company(&full_tab, title).or_else(|| company(&tab, title));
    Extract {
        company: title.as_deref().and_then(company_of),
        lines: posting_lines(lines, title.as_deref()),
        title,
        hidden_text,
        locations: Vec::new(),
    }
}

/// The lines from the title to the end of the posting, without buttons and links.
fn posting_lines(mut lines: Vec<Line>, title: Option<&str>) -> Vec<Line> {
    let log_dropped = |line: &Line, why| tracing::debug!(line = line.text, "dropped{why}");
    let start = title.and_then(|title| lines.iter().position(|line| line.text.contains(title)));
    for line in lines.drain(..start.unwrap_or(0)) {
        log_dropped(&line, ": it stands above the job title");
    }
    let (mut kept, mut length) = (Vec::new(), 0);
    for line in lines {
        let words = Tokens::new(&line.text);
        let is_short = words.len() <= LONGEST_CONTROL && !line.bullet;
        let ends = length > 0 && words.opens_with(word_list!("web_pages.other_jobs"))
            || length > SHORTEST_DESCRIPTION
                && words.opens_with(word_list!("web_pages.after_posting"));
        if is_short && ends {
            log_dropped(&line, " with all that follows: the posting ends here");
            break;
        }
        length += line.text.len();
        if words.is(word_list!("web_pages.control"))
            || is_short && words.opens_with("apply for")
            || title == Some(&line.text)
        {
            log_dropped(&line, ": it is a button, a link or the title again");
        } else {
            kept.push(line);
        }
    }
    kept
}

/// Things that stand side by side on the page, each as a line.
fn cells(row: Line) -> Vec<Line> {
    if row.bullet {
        return vec![row];
    }
    let cell = |text: &str| Line {
        heading: row.heading,
        ..plain_line(text)
    };
    let texts = row.text.split('\t').map(str::trim);
    texts.filter(|text| !text.is_empty()).map(cell).collect()
}

fn text_of(element: ElementRef<'_>) -> String {
    collapse_spaces(&element.text().collect::<String>())
}

fn meta(page: &Html, property: &str) -> Option<String> {
    let found = elements(page, "meta")
        .find(|meta| meta.attr("property").or(meta.attr("name")) == Some(property))?;
    Some(collapse_spaces(found.attr("content")?)).filter(|content| !content.is_empty())
}

fn is_boilerplate(element: &ElementRef<'_>) -> bool {
    const TAGS: [&str; 6] = ["nav", "footer", "form", "dialog", "button", "select"];
    const ROLES: [&str; 4] = ["navigation", "dialog", "contentinfo", "search"];
    const NAMES: [&str; 3] = ["cookie", "consent", "modal"];
    let attr = |name| element.attr(name).unwrap_or("");
    let names = format!("{} {}", attr("id"), attr("class")).to_ascii_lowercase();
    TAGS.contains(&element.value().name())
        || ROLES.contains(&attr("role"))
        || NAMES.iter().any(|name| names.contains(name))
}

/// Takes out menus, forms, dialogs and cookie notices, unless one of them wraps the whole posting.
fn remove_boilerplate(page: &mut Html) {
    let is_heading = |text: &str| {
        text.len() < 40 && Tokens::new(text).has(word_list!("web_pages.section_heading"))
    };
    let mut holds_posting = HashSet::new();
    for node in page.root_element().descendants() {
        let tag = node.value().as_element().map(|element| element.name());
        let is_main = matches!(tag, Some("body" | "main"));
        if is_main || node.value().as_text().is_some_and(|text| is_heading(text)) {
            // Marks the ancestors, and stops at the first that is marked already.
            let mut holders = [node].into_iter().chain(node.ancestors());
            holders.find(|holder| !holds_posting.insert(holder.id()));
        }
    }
    let mut unwanted = Vec::new();
    let mut open = vec![page.root_element()];
    while let Some(element) = open.pop() {
        if is_boilerplate(&element) && !holds_posting.contains(&element.id()) {
            let tag = element.value().name();
            tracing::debug!(element = tag, "dropped: it is a menu, a form or a notice");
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
    let headed = || lines.iter().find(|line| line.heading && is_job(&line.text));
    let best_text = best.map(|line| line.text.as_str());
    // A title with no known noun, rather than the heading of some other job further down.
    let opens_tab =
        |text: &&str| tab.starts_with(text) && text.len() < tab.len() && text.contains(' ');
    let named = best_text.filter(|text| is_job(text)).or_else(in_tab);
    let title = named
        .or(best_text.filter(opens_tab))
        .or_else(|| Some(&headed().or(best.filter(|line| line.heading))?.text));
    title.map(str::to_owned)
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
