//! Rich Text Format, as Word, LibreOffice, WordPad and TextEdit write it.

mod code_page;
mod tokens;

use std::{collections::HashMap, mem::take};

use encoding_rs::{Encoding, WINDOWS_1252};
use jobfit_base::error::Result;

use self::tokens::{RtfToken, RtfTokens};
use super::{
    Document, Format,
    cues::listed,
    damaged,
    flow::{Flow, ParagraphKind},
    limits::{MAX_NESTING, nested_too_deep},
    table::LayoutCell,
    text_style::{Backdrop, Color, TextStyle},
};

/// Groups whose text is not on the first page or in the body.
const NOT_TEXT: &str = "stylesheet info pict object fldinst footer footerl footerr footerf \
                        headerl footnote annotation listtable listoverridetable revtbl nonshppict \
                        nonesttables shprslt sp xe tc";

/// Where the text of a group goes.
#[derive(Clone, Copy, Default, PartialEq)]
enum RtfDestination {
    #[default]
    Page,
    Colors,
    Fonts,
    Nowhere,
}

/// The state that a group inherits and its end restores.
#[derive(Clone, Copy, Default)]
struct Group {
    destination: RtfDestination,
    look: TextStyle,
    kind: ParagraphKind,
    run_shade: Option<Color>,
    paragraph_shade: Option<Color>,
    in_table: bool,
    deleted: bool,
    font: i32,
    /// How many bytes follow each `\u` character as a substitute for old readers. `None` means one.
    fallback_length: Option<usize>,
}

#[derive(Default)]
struct RtfReader {
    flow: Flow,
    group: Group,
    /// Text not yet decoded; at most one of the two holds any.
    bytes: Vec<u8>,
    units: Vec<u16>,
    fallback_left: usize,
    code_page: Option<&'static Encoding>,
    font_encodings: HashMap<i32, &'static Encoding>,
    colors: Vec<Option<Color>>,
    next_color: Option<[u8; 3]>,
    table: PendingTable,
}

#[derive(Default)]
struct PendingTable {
    rows: Vec<Vec<LayoutCell>>,
    row: Vec<LayoutCell>,
    is_cell_open: bool,
    /// The shade and right edge of each cell of the row.
    cells: Vec<(Option<Color>, usize)>,
    next_shade: Option<Color>,
}

pub(super) fn read(bytes: &[u8]) -> Result<Document> {
    let mut reader = RtfReader::default();
    let mut outer = Vec::new();
    let mut is_optional = false;
    for token in RtfTokens(bytes).skip_while(|&token| token != RtfToken::Open) {
        if !matches!(token, RtfToken::Byte(_) | RtfToken::Word("u", _)) {
            reader.write_pending();
            reader.fallback_left = 0;
        }
        match token {
            RtfToken::Open if outer.len() >= MAX_NESTING => {
                return Err(nested_too_deep(MAX_NESTING));
            }
            RtfToken::Open => outer.push(reader.group),
            RtfToken::Close if outer.len() == 1 => {
                reader.leave_table();
                return Ok(reader.flow.finish(Format::Rtf));
            }
            RtfToken::Close => reader.group = outer.pop().unwrap_or_default(),
            RtfToken::Byte(byte) => reader.byte(byte),
            // Of the groups that a reader may skip, only a shape holds text of the page.
            RtfToken::Word(word, _) if is_optional && word != "shpinst" => {
                reader.group.destination = RtfDestination::Nowhere
            }
            RtfToken::Word(word, number) => reader.word(word, number),
        }
        is_optional = token == RtfToken::Word("*", None);
    }
    Err(damaged("RTF"))
}

impl RtfReader {
    fn byte(&mut self, byte: u8) {
        match self.group.destination {
            RtfDestination::Page if self.fallback_left > 0 => self.fallback_left -= 1,
            RtfDestination::Page => {
                if !self.units.is_empty() {
                    self.write_pending();
                }
                self.bytes.push(byte);
            }
            RtfDestination::Colors if byte == b';' => self
                .colors
                .push(self.next_color.take().map(Color::from_bytes)),
            _ => {}
        }
    }

    fn write_pending(&mut self) {
        if !self.bytes.is_empty() {
            let of_font = self.font_encodings.get(&self.group.font).copied();
            let encoding = of_font.or(self.code_page).unwrap_or(WINDOWS_1252);
            let bytes = take(&mut self.bytes);
            self.write(&encoding.decode_without_bom_handling(&bytes).0);
        } else if !self.units.is_empty() {
            let text = String::from_utf16_lossy(&take(&mut self.units));
            // TextEdit writes a line break as U+2028.
            for (index, line) in text.split('\u{2028}').enumerate() {
                if index > 0 {
                    self.flow.line_break();
                }
                self.write(line);
            }
        }
    }

    fn write(&mut self, text: &str) {
        if self.group.deleted {
            return;
        }
        self.follow_table();
        let group = self.group;
        let cell = self.table.cells.get(self.table.row.len());
        let cell_shade = cell.filter(|_| group.in_table).and_then(|cell| cell.0);
        let shade = group.run_shade.or(group.paragraph_shade).or(cell_shade);
        let backdrop = shade.map_or(group.look.backdrop, Backdrop::Shade);
        self.flow.kind_mut().bullet |= group.kind.bullet;
        self.flow.kind_mut().heading |= group.kind.heading;
        self.flow.text(text, &group.look.on(backdrop));
    }

    /// RTF marks no table's start or end, only whether each paragraph is in one.
    fn follow_table(&mut self) {
        if !self.group.in_table {
            self.leave_table();
        } else if !std::mem::replace(&mut self.table.is_cell_open, true) {
            self.flow.open();
        }
    }

    fn end_cell(&mut self) {
        let paragraphs = if take(&mut self.table.is_cell_open) {
            self.flow.close()
        } else {
            Vec::new()
        };
        LayoutCell::push(&mut self.table.row, 1, paragraphs);
    }

    fn end_row(&mut self) {
        let mut row = take(&mut self.table.row);
        // There is no grid, so the cells' edges stand in for column numbers.
        let mut left = 0;
        for (cell, &(_, right)) in row.iter_mut().zip(&self.table.cells) {
            cell.columns = left..right;
            left = right;
        }
        self.table.rows.push(row);
    }

    fn leave_table(&mut self) {
        if self.table.is_cell_open {
            self.end_cell();
        }
        if !self.table.row.is_empty() {
            self.end_row();
        }
        if !self.table.rows.is_empty() {
            self.flow.table(take(&mut self.table.rows));
        }
    }

    fn word(&mut self, word: &str, number: Option<i32>) {
        let value = number.unwrap_or(0);
        match (self.group.destination, word) {
            (RtfDestination::Nowhere, _) => {}
            (RtfDestination::Colors, _) => {
                let channels = ["red", "green", "blue"];
                if let Some(channel) = channels.iter().position(|&name| name == word) {
                    self.next_color.get_or_insert_default()[channel] =
                        value.try_into().unwrap_or(u8::MAX);
                }
            }
            (_, "f") => self.group.font = value,
            (RtfDestination::Fonts, "fcharset") => self
                .font_encodings
                .extend(code_page::font_encoding(value).map(|e| (self.group.font, e))),
            (RtfDestination::Fonts, _) => {}
            (_, "colortbl") => self.group.destination = RtfDestination::Colors,
            (_, "fonttbl") => self.group.destination = RtfDestination::Fonts,
            (_, "ansicpg") => self.code_page = code_page::encoding(value),
            (_, "uc") => self.group.fallback_length = value.try_into().ok(),
            (_, "u") => {
                if !self.bytes.is_empty() {
                    self.write_pending();
                }
                // The number is a signed 16-bit code unit.
                self.units.push(value as u16);
                self.fallback_left = self.group.fallback_length.unwrap_or(1);
            }
            _ => {
                self.format(word, number);
                self.structure(word, value);
            }
        }
    }

    fn color(&self, index: i32) -> Option<Color> {
        *self.colors.get(usize::try_from(index).ok()?)?
    }

    fn format(&mut self, word: &str, number: Option<i32>) {
        let is_on = number != Some(0);
        let color = number.and_then(|index| self.color(index));
        let group = &mut self.group;
        match word {
            "plain" => {
                group.look = TextStyle::default();
                group.run_shade = None;
                group.deleted = false;
            }
            "pard" => {
                group.kind = ParagraphKind::default();
                group.paragraph_shade = None;
                group.in_table = false;
            }
            "b" => group.look.bold = is_on,
            "v" => group.look.marked_hidden = is_on,
            "deleted" => group.deleted = is_on,
            "fs" => {
                group.look.points = number.map_or(group.look.points, |halves| halves as f32 / 2.0)
            }
            "cf" => group.look.color = color,
            "cb" | "chcbpat" | "highlight" => group.run_shade = color,
            "cbpat" => group.paragraph_shade = color,
            "ls" => group.kind.bullet = is_on,
            "outlinelevel" => group.kind.heading = number != Some(9),
            "intbl" => group.in_table = true,
            "clcbpat" => self.table.next_shade = color,
            _ => {}
        }
    }

    fn structure(&mut self, word: &str, value: i32) {
        match word {
            "par" | "sect" | "page" | "nestrow" | "nestcell" if !self.group.deleted => {
                self.follow_table();
                self.flow.end_or_gap();
            }
            "line" => self.flow.line_break(),
            "cell" => self.end_cell(),
            "row" => self.end_row(),
            "trowd" => self.table.cells.clear(),
            "cellx" => self
                .table
                .cells
                .push((self.table.next_shade.take(), value.try_into().unwrap_or(0))),
            "shpfblwtxt" => self.flow.has_artwork |= value == 1,
            // A text box's fill is not read, so its text gets the benefit of the doubt.
            "shptxt" => self.flow.has_artwork = true,
            "listtext" | "pntext" => {
                self.write("•");
                self.group.destination = RtfDestination::Nowhere;
            }
            "tab" => self.write("\t"),
            "~" | "emspace" | "enspace" => self.write(" "),
            "_" => self.write("-"),
            "endash" => self.write("–"),
            "emdash" => self.write("—"),
            "bullet" => self.write("•"),
            "lquote" => self.write("‘"),
            "rquote" => self.write("’"),
            "ldblquote" => self.write("“"),
            "rdblquote" => self.write("”"),
            _ if listed(NOT_TEXT, word) => self.group.destination = RtfDestination::Nowhere,
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::read;
    use crate::builders::assert_refused;

    #[test]
    fn escapes_fields_lists_and_tables_are_read() {
        let document = read(
            br#"{\rtf1\ansi{\fonttbl{\f0 Arial;}{\f1\fcharset204 Arial;}}{\info{\title CV}}{\*\generator X;}
{\b Zo\'eb \u321?uk}\par {\f1 \'c8\'e4\'e0}\par
\trowd\cellx10\cellx20\pard\intbl Pilot\cell 2019\endash 2021\cell\row
\pard{\listtext\'b7\tab}Flew {\field{\*\fldinst HYPERLINK "x"}{\fldrslt cargo}}{\deleted  badly}\par}"#,
        )
        .unwrap();
        assert_eq!(
            document.text(),
            "Zoë Łuk\nИда\nPilot\t2019–2021\n- Flew cargo"
        );
        assert!(document.lines[0].bold);
    }

    #[test]
    fn hidden_text_is_reported_and_white_in_a_dark_cell_is_read() {
        let document = read(
            br"{\rtf1{\colortbl;\red255\green255\blue255;\red9\green9\blue60;}{\v Marked}\par{\cf1 White}\par{\fs2 Tiny}\par
\trowd\clcbpat2\cellx10\pard\intbl\cf1 Seen\cell\row}",
        )
        .unwrap();
        assert_eq!(document.text(), "Seen");
        assert_eq!(document.hidden_text, ["Marked", "White", "Tiny"]);
    }

    #[test]
    fn a_cut_off_or_endlessly_nested_file_is_refused() {
        assert_refused(read(br"{\rtf1 Ida {\b Bra"), "cut off");
        assert_refused(read(&[b'{'; 1000]), "nested");
    }
}
