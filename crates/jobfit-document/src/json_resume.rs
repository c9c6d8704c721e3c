//! JSON Resume (jsonresume.org), written out as the lines of a conventional resume.

use jobfit_base::error::{Error, Result};
use serde_json::Value;

use super::{
    Document, Format, Line,
    clean::{strip_marker, tag_message, tidy},
    limits::{MAX_JSON_VALUES, too_much},
};

const MONTHS: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];

/// A list of the schema, and the fields that make up each entry's first row. `a|b` is `a`, or else
/// its older name `b`.
struct SchemaSection {
    key: &'static str,
    title: &'static str,
    row: &'static [&'static str],
}

const SECTIONS: [SchemaSection; 11] = [
    SchemaSection {
        key: "work",
        title: "Experience",
        row: &["position", "name|company"],
    },
    SchemaSection {
        key: "volunteer",
        title: "Volunteer Experience",
        row: &["position", "organization"],
    },
    SchemaSection {
        key: "education",
        title: "Education",
        row: &["institution"],
    },
    SchemaSection {
        key: "projects",
        title: "Projects",
        row: &["name", "entity"],
    },
    SchemaSection {
        key: "certificates",
        title: "Certifications",
        row: &["name", "issuer"],
    },
    SchemaSection {
        key: "skills",
        title: "Skills",
        row: &["name"],
    },
    SchemaSection {
        key: "languages",
        title: "Languages",
        row: &["language", "fluency"],
    },
    SchemaSection {
        key: "awards",
        title: "Awards",
        row: &["title", "awarder"],
    },
    SchemaSection {
        key: "publications",
        title: "Publications",
        row: &["name", "publisher"],
    },
    SchemaSection {
        key: "interests",
        title: "Interests",
        row: &["name"],
    },
    SchemaSection {
        key: "references",
        title: "References",
        row: &["name"],
    },
];

pub(super) fn read(text: &str) -> Result<Document> {
    // Parsed, each value takes far more room than its text.
    if text.matches([',', '{']).count() > MAX_JSON_VALUES {
        return Err(too_much(format_args!("{MAX_JSON_VALUES} values")));
    }
    let resume: Value = serde_json::from_str(text).map_err(|cause| {
        Error::unreadable(
            format!("the JSON is cut off or malformed ({cause})"),
            "Correct it there, or export it again.",
        )
    })?;
    if !resume["basics"].is_object() && !resume["work"].is_array() {
        return Err(Error::unreadable(
            "the file is JSON but not a JSON Resume, as it has neither `basics` nor `work`",
            "Export it as JSON Resume, PDF, DOCX or text.",
        ));
    }
    let mut page = LineWriter::default();
    page.basics(&resume["basics"]);
    for section in &SECTIONS {
        for (index, entry) in items(&resume[section.key]).iter().enumerate() {
            if index == 0 {
                page.heading(section.title);
            }
            page.entry(section, entry);
        }
    }
    Ok(Document {
        format: Format::JsonResume,
        lines: page.lines,
        hidden_text: page.hidden,
        warnings: Vec::new(),
    })
}

#[derive(Default)]
struct LineWriter {
    lines: Vec<Line>,
    hidden: Vec<String>,
}

impl LineWriter {
    fn push(&mut self, text: &str, like: Line) {
        self.hidden.extend(tag_message(text));
        let text = tidy(text);
        if !text.is_empty() {
            self.lines.push(Line { text, ..like });
        }
    }

    fn heading(&mut self, title: &str) {
        self.push(
            title,
            Line {
                heading: true,
                bold: true,
                gap_before: true,
                ..Line::default()
            },
        );
    }

    fn prose(&mut self, text: &str, bullet: bool) {
        for line in text.lines() {
            let item = strip_marker(line);
            self.push(
                item.unwrap_or(line),
                Line {
                    bullet: bullet || item.is_some(),
                    ..Line::default()
                },
            );
        }
    }

    fn basics(&mut self, basics: &Value) {
        self.heading(&field(basics, "name"));
        self.prose(&field(basics, "label"), false);
        let place = joined(
            ["city", "region", "countryCode"].map(|key| field(&basics["location"], key)),
            ", ",
        );
        let profiles = items(&basics["profiles"])
            .iter()
            .map(|profile| field(profile, "url"));
        let contact = ["email", "phone", "url|website"].map(|key| field(basics, key));
        self.prose(
            &joined(contact.into_iter().chain([place]).chain(profiles), " | "),
            false,
        );
        let summary = field(basics, "summary");
        if !summary.is_empty() {
            self.heading("Summary");
            self.prose(&summary, false);
        }
    }

    fn entry(&mut self, section: &SchemaSection, entry: &Value) {
        let list = |key: &str| joined(items(&entry[key]).iter().map(scalar), ", ");
        let degree = joined([field(entry, "studyType"), field(entry, "area")], " in ");
        let cells = section.row.iter().map(|key| field(entry, key));
        let row = joined(
            [scalar(entry), degree]
                .into_iter()
                .chain(cells)
                .chain([dates(entry)]),
            "\t",
        );
        match section.key {
            "skills" | "interests" => {
                return self.prose(&joined([row, list("keywords")], ": "), false);
            }
            "languages" => return self.prose(&row.replace('\t', ": "), false),
            _ => self.push(
                &row,
                Line {
                    bold: true,
                    gap_before: true,
                    ..Line::default()
                },
            ),
        }
        // As bullets, so that a short summary is never taken for part of the row above.
        self.prose(&field(entry, "summary|description|reference"), true);
        for highlight in items(&entry["highlights"]) {
            self.prose(&scalar(highlight), true);
        }
        for (label, text) in [
            ("GPA", field(entry, "score|gpa")),
            ("Courses", list("courses")),
            ("Keywords", list("keywords")),
        ] {
            if !text.is_empty() {
                self.prose(&format!("{label}: {text}"), true);
            }
        }
    }
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn scalar(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

fn field(entry: &Value, keys: &str) -> String {
    keys.split('|')
        .map(|key| scalar(&entry[key]))
        .find(|text| !text.is_empty())
        .unwrap_or_default()
}

fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(separator)
}

fn dates(entry: &Value) -> String {
    let [start, end] =
        ["startDate", "endDate|date|releaseDate"].map(|key| spell(&field(entry, key)));
    match (start.is_empty(), end.is_empty()) {
        (true, _) => end,
        (false, true) => format!("{start} – Present"),
        (false, false) => format!("{start} – {end}"),
    }
}

/// "2021-03-15" as "Mar 2021"; anything else as it is.
fn spell(date: &str) -> String {
    let mut parts = date.split('-');
    let year = parts.next().filter(|year| year.len() == 4);
    let month = parts
        .next()
        .and_then(|month| MONTHS.get(month.parse::<usize>().ok()?.checked_sub(1)?));
    year.zip(month).map_or_else(
        || date.to_owned(),
        |(year, month)| format!("{month} {year}"),
    )
}

#[cfg(test)]
mod tests {
    use super::read;

    #[test]
    fn entries_become_rows_and_bullets() {
        let document = read(
            r#"{"basics": {"name": "Ida Brandt", "email": "ida@example.com"},
                "work": [{"name": "Saltbox", "position": "Chef", "startDate": "2019-04-01", "highlights": ["Fed 200"]},
                         {"company": "Rye", "position": "Cook", "startDate": 2016, "endDate": "2019-03"}],
                "education": [{"institution": "Elm College", "studyType": "Diploma", "area": "Cookery"}],
                "skills": [{"name": "Pastry", "keywords": ["Choux", "Puff"]}, "Bread"], "awards": null}"#,
        );
        let expected = "Ida Brandt\nida@example.com\nExperience\nChef\tSaltbox\tApr 2019 – \
                        Present\n- Fed 200\nCook\tRye\t2016 – Mar 2019\nEducation\nDiploma in \
                        Cookery\tElm College\nSkills\nPastry: Choux, Puff\nBread";
        assert_eq!(document.unwrap().text(), expected);
    }

    #[test]
    fn other_and_broken_json_are_refused() {
        assert!(
            read(r#"{"name": "a"}"#)
                .unwrap_err()
                .message()
                .contains("not a JSON Resume")
        );
        assert!(
            read("{\"basics\":\n{")
                .unwrap_err()
                .message()
                .contains("line 2")
        );
    }
}
