//! The plain text of a resume or posting, set with its headings and bullets.

use askama::Template;
use jobfit_engine::resume::Resume;

use super::marks::{self, ResumeSpan};

#[derive(Template)]
#[template(path = "dashboard/document.html")]
pub(super) struct DocumentView<'a> {
    lines: Vec<DocumentLine<'a>>,
}

struct DocumentLine<'a> {
    class: &'static str,
    stretches: Vec<ResumeSpan<'a>>,
}

impl<'a> DocumentView<'a> {
    pub fn plain(text: &'a str) -> Self {
        Self::new(text, &[], &[])
    }

    /// Highlights each of `quotes`, which come with the number of their requirement.
    pub fn resume(resume: &'a Resume, quotes: &[(usize, &str)]) -> Self {
        let sections = resume.sections.iter();
        let headings = sections.filter_map(|section| section.heading.as_deref());
        Self::new(&resume.text, quotes, &headings.collect::<Vec<_>>())
    }

    fn new(text: &'a str, quotes: &[(usize, &str)], headings: &[&str]) -> Self {
        let mut lines = vec![Vec::new()];
        for ResumeSpan { text, shows } in marks::around_quotes(text, quotes) {
            for (number, text) in text.split('\n').enumerate() {
                if number > 0 {
                    lines.push(Vec::new());
                }
                if let Some(line) = lines.last_mut() {
                    let shows = shows.clone();
                    line.push(ResumeSpan { text, shows });
                }
            }
        }
        let line = |mut stretches: Vec<ResumeSpan<'a>>| {
            let whole: String = stretches.iter().map(|stretch| stretch.text).collect();
            let first = stretches.first_mut().filter(|_| !whole.trim().is_empty())?;
            let (class, rest) = match first.text.trim_start().split_once(' ') {
                Some(("-" | "*" | "•", rest)) => ("bullet", rest),
                Some(("#" | "##" | "###" | "####", rest)) => ("heading", rest),
                _ if headings.contains(&whole.trim()) => ("heading", first.text),
                _ => ("", first.text),
            };
            first.text = rest;
            Some(DocumentLine { class, stretches })
        };
        Self {
            lines: lines.into_iter().filter_map(line).collect(),
        }
    }

    /// Shows the tabs between a table's cells as dots, and drops Markdown's bold marks.
    fn shown(text: &str) -> String {
        text.replace('\t', " · ").replace("**", "")
    }
}
