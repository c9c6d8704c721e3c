//! The bytes of a resume or posting file, as clean lines in reading order.
//!
//! [`sniff`] names the format from the content. Formats made of paragraphs feed a [`flow::Flow`]; a
//! PDF has only glyphs at positions, so [`pdf`] rebuilds its paragraphs. Front ends read through
//! [`Isolation`].
//!
//! This crate is internal to `jobfit`, which re-exports the names that other programs may rely on.

mod clean;
mod cues;
mod docx;
mod floats;
mod flow;
pub mod html;
mod isolation;
mod json_resume;
mod limits;
mod markdown;
mod odt;
mod package;
mod pdf;
mod plain;
mod rtf;
mod sniff;
mod table;
mod text_style;
mod wrap;
mod xml;

#[cfg(test)]
mod builders;
#[cfg(test)]
mod properties;
#[cfg(test)]
mod saved_files;

pub use isolation::{Isolation, log_to_parent, on_thread, serve_child};
use jobfit_base::{
    error::{Error, Result},
    text::{as_typed, decode},
};
pub use limits::{MAX_BYTES, check_text, too_much};
use serde::{Deserialize, Serialize};
pub use sniff::sniff;

const TRACKED_CHANGES: &str =
    "The file has tracked changes. It was read as if all of them were accepted.";

/// What a file turned out to be, judged by its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Pdf,
    Docx,
    Odt,
    Rtf,
    Html,
    Markdown,
    JsonResume,
    Text,
}

/// One paragraph, bullet or header row, however many lines it took on the page.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// Never empty, and without its bullet marker. Cells and far-apart runs of one row are joined
    /// by a tab.
    pub text: String,
    pub bullet: bool,
    /// Marked or set as a heading: by style, by `#`, or in clearly larger type.
    pub heading: bool,
    /// The line, or at least its first cell, is bold.
    pub bold: bool,
    /// A blank line or a visible gap stands above it.
    pub gap_before: bool,
}

/// What a person sees in a file, and what was kept from their sight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    pub format: Format,
    pub lines: Vec<Line>,
    /// Passages that a reader of the page would not see. They are never among the `lines`.
    pub hidden_text: Vec<String>,
    pub warnings: Vec<String>,
}

impl Document {
    fn new(format: Format, lines: Vec<Line>, hidden_text: Vec<String>) -> Self {
        Self {
            format,
            lines,
            hidden_text,
            warnings: Vec::new(),
        }
    }

    /// Reads plain text or Markdown that is already in memory.
    pub fn from_text(text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let text = as_typed(&sniff::unwrap_text(&text));
        if markdown::is_markdown(&text) {
            markdown::read(&text)
        } else {
            plain::read(&text)
        }
    }

    /// The lines joined by `\n`, with `- ` before each bullet.
    pub fn text(&self) -> String {
        let marked = |line: &Line| format!("{}{}", if line.bullet { "- " } else { "" }, line.text);
        self.lines.iter().map(marked).collect::<Vec<_>>().join("\n")
    }
}

/// Reads a file of any supported format on this thread, unguarded: see [`Isolation`].
pub fn read(bytes: &[u8]) -> Result<Document> {
    let document = match sniff(bytes)? {
        Format::Pdf => pdf::read(bytes)?,
        Format::Docx => docx::read(bytes)?,
        Format::Odt => odt::read(bytes)?,
        Format::Rtf => rtf::read(bytes)?,
        format => read_text_file(bytes, format)?,
    };
    match (document.lines.is_empty(), document.hidden_text.is_empty()) {
        (false, _) => Ok(document),
        (true, true) => Err(Error::unreadable(
            "the file holds no text",
            "If it shows a picture of a page, use the document that the picture was made from, or \
             run OCR on it.",
        )),
        (true, false) => Err(Error::unreadable(
            "all of the file's text is hidden from a reader",
            "Make the text visible (dark on light, of a normal size) and save the file again.",
        )),
    }
}

fn read_text_file(bytes: &[u8], format: Format) -> Result<Document> {
    let decoded = decode(bytes)?;
    let text = sniff::unwrap_text(&decoded.text());
    let source = || limits::check_source(&text).map(|()| as_typed(&text));
    let mut document = match format {
        Format::Html => html::read(&text)?,
        Format::JsonResume => json_resume::read(&source()?)?,
        Format::Markdown => markdown::read(&source()?),
        _ => plain::read(&source()?),
    };
    document.warnings.extend(decoded.note());
    Ok(document)
}

/// The error for a file that ends early or is broken; `kind` is a name such as "PDF".
fn damaged(kind: &str) -> Error {
    Error::unreadable(
        format!("the {kind} file is cut off or damaged"),
        "Download or copy it again, or save a new copy from the program that made it.",
    )
}

fn locked() -> Error {
    Error::unreadable(
        "the file is locked with a password",
        "Open it with the password and save a copy without one.",
    )
}
