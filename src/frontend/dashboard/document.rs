//! The plain text of a resume or posting, set with its headings and bullets.

use askama::Template;
use jobfit_engine::resume::Resume;

use super::marks::{self, Stretch};

#[derive(Template)]
#[template(path = "dashboard/document.html")]
pub(super) struct Document<'a> {
    lines: Vec<Line<'a>>,
}

struct Line<'a> {
    class: &'static str,
    stretches: Vec<Stretch<'a>>,
}

impl<'a> Document<'a> {
    pub fn plain(text: &'a str) -> Self {
        Self::new(text, &[], &[])
    }

    /// With each of the numbered `quotes` marked.
    pub fn resume(resume: &'a Resume, quotes: &[(usize, &str)]) -> Self {
        let headings: Vec<_> = resume
            .sections
            .iter()
            .filter_map(|section| section.heading.as_deref())
            .collect();
        Self::new(&resume.text, quotes, &headings)
    }

    fn new(text: &'a str, quotes: &[(usize, &str)], headings: &[&str]) -> Self {
        let mut lines = vec![Vec::new()];
        for Stretch { text, shows } in marks::around_quotes(text, quotes) {
            for (number, text) in text.split('\n').enumerate() {
                lines.extend((number > 0).then(Vec::new));
                lines.last_mut().into_iter().for_each(|line| {
                    line.push(Stretch {
                        text,
                        shows: shows.clone(),
                    })
                });
            }
        }
        let line = |mut stretches: Vec<Stretch<'a>>| {
            let whole: String = stretches.iter().map(|stretch| stretch.text).collect();
            let first = stretches.first_mut().filter(|_| !whole.trim().is_empty())?;
            let (class, rest) = match first.text.trim_start().split_once(' ') {
                Some(("-" | "*" | "•", rest)) => ("bullet", rest),
                Some(("#" | "##" | "###" | "####", rest)) => ("heading", rest),
                _ if headings.contains(&whole.trim()) => ("heading", first.text),
                _ => ("", first.text),
            };
            first.text = rest;
            Some(Line { class, stretches })
        };
        Self {
            lines: lines.into_iter().filter_map(line).collect(),
        }
    }

    /// Cells of one row are joined by tabs, and Markdown's bold marks are noise here.
    fn shown(text: &str) -> String {
        text.replace('\t', " · ").replace("**", "")
    }
}
