//! JSON Resume (jsonresume.org), written out as the lines of a conventional resume.

use jobfit_base::error::{Error, Result};
use serde_json::Value;

use super::{
    Document, Format, Line,
    clean::{joined, strip_marker, tag_message, tidy},
    limits::{MAX_JSON_VALUES, too_much},
};

const MONTHS: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];

/// Each list of the schema, its title, and the fields that make up each entry's first row. `a|b` is
/// `a`, or else its older name `b`.
const SECTIONS: [(&str, &str, &str); 11] = [
    ("work", "Experience", "position name|company"),
    ("volunteer", "Volunteer Experience", "position organization"),
    ("education", "Education", "institution"),
    ("projects", "Projects", "name entity"),
    ("certificates", "Certifications", "name issuer"),
    ("skills", "Skills", "name"),
    ("languages", "Languages", "language fluency"),
    ("awards", "Awards", "title awarder"),
    ("publications", "Publications", "name publisher"),
    ("interests", "Interests", "name"),
    ("references", "References", "name"),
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
    for (section, title, row_fields) in SECTIONS {
        for (index, entry) in items(&resume[section]).iter().enumerate() {
            if index == 0 {
                page.lead(title, true);
            }
            page.entry(section, row_fields, entry);
        }
    }
    Ok(Document::new(Format::JsonResume, page.lines, page.hidden))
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

    /// Writes the bold line that opens a section or an entry.
    fn lead(&mut self, text: &str, heading: bool) {
        let like = Line {
            heading,
            bold: true,
            gap_before: true,
            ..Line::default()
        };
        self.push(text, like);
    }

    fn prose(&mut self, text: &str, bullet: bool) {
        for line in text.lines() {
            let item = strip_marker(line);
            let like = Line {
                bullet: bullet || item.is_some(),
                ..Line::default()
            };
            self.push(item.unwrap_or(line), like);
        }
    }

    fn basics(&mut self, basics: &Value) {
        self.lead(&field(basics, "name"), true);
        self.prose(&field(basics, "label"), false);
        let place = ["city", "region", "countryCode"].map(|key| field(&basics["location"], key));
        let mut contact = Vec::from(["email", "phone", "url|website"].map(|k| field(basics, k)));
        contact.push(joined(place, ", "));
        contact.extend(items(&basics["profiles"]).iter().map(|p| field(p, "url")));
        self.prose(&joined(contact, " | "), false);
        let summary = field(basics, "summary");
        if !summary.is_empty() {
            self.lead("Summary", true);
            self.prose(&summary, false);
        }
    }

    fn entry(&mut self, section: &str, row_fields: &str, entry: &Value) {
        let list = |key: &str| joined(items(&entry[key]).iter().map(scalar), ", ");
        let degree = joined([field(entry, "studyType"), field(entry, "area")], " in ");
        let mut cells = vec![scalar(entry), degree];
        cells.extend(row_fields.split(' ').map(|key| field(entry, key)));
        cells.push(dates(entry));
        let row = joined(cells, "\t");
        match section {
            "skills" | "interests" => {
                return self.prose(&joined([row, list("keywords")], ": "), false);
            }
            "languages" => return self.prose(&row.replace('\t', ": "), false),
            _ => self.lead(&row, false),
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
    let mut texts = keys.split('|').map(|key| scalar(&entry[key]));
    texts.find(|text| !text.is_empty()).unwrap_or_default()
}

fn dates(entry: &Value) -> String {
    let start = spell(&field(entry, "startDate"));
    let end = spell(&field(entry, "endDate|date|releaseDate"));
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
    let name = |month: &str| MONTHS.get(month.parse::<usize>().ok()?.checked_sub(1)?);
    match (year, parts.next().and_then(name)) {
        (Some(year), Some(month)) => format!("{month} {year}"),
        _ => date.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::read;
    use crate::builders::assert_refused;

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
        assert_refused(read(r#"{"name": "a"}"#), "not a JSON Resume");
        assert_refused(read("{\"basics\":\n{"), "line 2");
    }
}
