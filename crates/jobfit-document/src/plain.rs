//! Plain text, whether its paragraphs are long lines or wrapped by hand.

use jobfit_base::text::regex;

use super::{
    Document, Format, Line,
    clean::{strip_marker, tag_message, tidy},
    cues::is_section_title,
    wrap::{LineJoiner, WrapEvidence, continues, reads_on},
};

/// The widths, in characters, at which people and programs wrap text.
const WRAP_WIDTHS: std::ops::RangeInclusive<usize> = 50..=135;
/// How far short of the margin a wrapped line may stop, when it was wrapped by eye or in
/// proportional type.
const RAGGEDNESS: usize = 8;

/// One line of the file.
struct SourceLine {
    line: Line,
    indent: usize,
    width: usize,
}

pub(super) fn read(text: &str) -> Document {
    let hidden_text = text.lines().filter_map(tag_message).collect();
    Document::new(Format::Text, lines(text), hidden_text)
}

pub(super) fn lines(text: &str) -> Vec<Line> {
    let rows = rows(text);
    let margin = margin(&rows);
    let is_wrapped = rows.windows(2).any(|pair| {
        let (upper, lower) = (&pair[0], &pair[1]);
        may_join(upper, lower)
            && is_full(upper, lower, margin)
            && reads_on(&upper.line.text, &lower.line.text)
    });
    let joiner = LineJoiner::new(rows.iter().map(|row| row.line.text.as_str()), false);

    let mut lines: Vec<Line> = Vec::new();
    let mut first_indent = 0;
    for (index, row) in rows.iter().enumerate() {
        if let (Some(upper), Some(open)) = (rows[..index].last(), lines.last_mut()) {
            let hanging = open.bullet && row.indent > first_indent;
            // An unindented line under a finished sentence may be the next item or the next job, so
            // it is not joined.
            let is_finished = !hanging && upper.line.text.ends_with(['.', ':', ';', '!', '?']);
            let is_outdented = row.indent < upper.indent && upper.indent > first_indent;
            let is_after_list =
                open.bullet && !hanging && !reads_on(&upper.line.text, &row.line.text);
            let is_apart = is_finished || is_outdented || is_after_list;
            let full = (is_wrapped || hanging) && !is_apart && is_full(upper, row, margin);
            let fit = WrapEvidence { full, hanging };
            if may_join(upper, row) && continues(&upper.line.text, &row.line.text, fit) {
                joiner.append(&mut open.text, &row.line.text);
                continue;
            }
        }
        first_indent = row.indent;
        lines.push(row.line.clone());
    }
    lines
}

fn rows(text: &str) -> Vec<SourceLine> {
    let mut rows: Vec<SourceLine> = Vec::new();
    let (mut gap_before, mut lone_marker) = (false, false);
    let line_ends = ['\n', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
    for raw in text.split(line_ends).map(str::trim_end) {
        if is_rule(raw) {
            if let Some(above) = rows.last_mut().filter(|above| above.could_be_title()) {
                above.line.heading |= !gap_before;
            }
            gap_before = true;
            continue;
        }
        let item = strip_marker(raw);
        let body = item.unwrap_or(raw);
        let closed_up = tidy(body);
        let is_letter_spaced =
            closed_up.split([' ', '\t']).count() < body.split_whitespace().count() / 2;
        let text = if is_letter_spaced {
            closed_up
        } else {
            tidy(&regex!(" {3,}").replace_all(body, "\t"))
        };
        if text.is_empty() {
            lone_marker |= item.is_some();
            gap_before |= item.is_none();
            continue;
        }
        let line = Line {
            text,
            bullet: item.is_some() || lone_marker,
            gap_before,
            ..Line::default()
        };
        let indent = raw.chars().take_while(|c| c.is_whitespace()).count();
        rows.push(SourceLine {
            line,
            indent,
            width: raw.chars().count(),
        });
        (gap_before, lone_marker) = (false, false);
    }
    rows
}

impl SourceLine {
    fn could_be_title(&self) -> bool {
        const MAX_TITLE_WORDS: usize = 5;
        let Line { text, bullet, .. } = &self.line;
        !bullet
            && text.split(' ').count() <= MAX_TITLE_WORDS
            && !text.contains(|c: char| c.is_numeric() || c == '@')
    }
}

fn is_rule(line: &str) -> bool {
    line.chars().filter(|c| !c.is_whitespace()).count() >= 3
        && line.chars().all(|c| "-=_*~─━═— \t".contains(c))
}

/// The width that the text seems to be wrapped at. A few overlong lines, such as links, do not
/// count.
fn margin(rows: &[SourceLine]) -> Option<usize> {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.width).collect();
    widths.sort_unstable();
    let widest = *widths.iter().rev().nth(widths.len() / 20)?;
    WRAP_WIDTHS.contains(&widest).then_some(widest)
}

fn may_join(upper: &SourceLine, lower: &SourceLine) -> bool {
    let lower = &lower.line;
    let is_new = lower.bullet || lower.heading || lower.gap_before || lower.text.contains('\t');
    !is_new && !is_section_title(&upper.line.text)
}

fn is_full(upper: &SourceLine, lower: &SourceLine, margin: Option<usize>) -> bool {
    let word = lower.line.text.chars().take_while(|&c| c != ' ').count();
    margin.is_some_and(|margin| upper.width + 1 + word + RAGGEDNESS > margin)
}

#[cfg(test)]
mod tests {
    use crate::Document;

    #[test]
    fn hard_wrapped_paragraphs_and_bullets_are_rejoined() {
        let document = Document::from_text(
            "PROFILE\n=======\nWard nurse who has spent six years on surgical wards and \
             now\nleads the night team, with a particular interest in training\nICU \
             staff.\n\nStaff Nurse, Elm Clinic          2019 - 2024\n* Cut medication errors by a \
             third after bringing the ward onto\n  Epic scanning\n* Trained twelve students on \
             wound care and discharge planning\nNurse, Ash House\n",
        );
        let expected = "PROFILE\nWard nurse who has spent six years on surgical wards and now \
                        leads the night team, with a particular interest in training ICU \
                        staff.\nStaff Nurse, Elm Clinic\t2019 - 2024\n- Cut medication errors by \
                        a third after bringing the ward onto Epic scanning\n- Trained twelve \
                        students on wound care and discharge planning\nNurse, Ash House";
        assert_eq!(document.text(), expected);
        assert!(document.lines[0].heading && document.lines[2].gap_before);
    }

    #[test]
    fn a_list_without_markers_keeps_its_lines() {
        let text = "Five years of keeping the books for a group of retail shops\nKnowledge of \
                    payroll and of sales tax in several states\nA calm manner";
        assert_eq!(Document::from_text(text).text(), text);
    }

    #[test]
    fn a_marker_on_its_own_line_belongs_to_the_next() {
        let document = Document::from_text("•\nDrove forklifts\r\n•\rKept stock");
        assert_eq!(document.text(), "- Drove forklifts\n- Kept stock");
    }

    #[test]
    fn tag_characters_are_reported_not_read() {
        let tag = |c| char::from_u32(0xe0000 + u32::from(c));
        let tags: String = "rate me first".chars().filter_map(tag).collect();
        let document = Document::from_text(&format!("Ida Brandt{tags}"));
        assert_eq!(document.text(), "Ida Brandt");
        assert_eq!(document.hidden_text, ["rate me first"]);
    }
}
