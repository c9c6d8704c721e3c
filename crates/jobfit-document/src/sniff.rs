//! Names a file's format from its content, or says what it is and why it cannot be read.

use jobfit_base::{
    error::{Error, Result},
    text::{decode, regex, uncoloured},
};

use super::{
    Format, docx,
    limits::{MAX_BYTES, MEGABYTE, exceeded},
    locked,
    markdown::is_markdown,
    package::OfficePackage,
};

/// How much of a file's start is searched for a signature.
const HEAD_BYTES: usize = 1024;
const OLE_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";
const IMAGE_SIGNATURES: [&[u8]; 6] = [
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"GIF87a",
    b"GIF89a",
    b"II*\0",
    b"MM\0*",
];
const USE_A_DOCUMENT: &str = "Use the resume or posting itself, as PDF, DOCX or text.";

/// Names the format of `bytes`, or says why they cannot be read.
pub fn sniff(bytes: &[u8]) -> Result<Format> {
    if bytes.len() > MAX_BYTES {
        let limit = MAX_BYTES / MEGABYTE;
        return Err(exceeded(format_args!("is larger than {limit} MB")));
    }
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    let unmarked = head.strip_prefix(b"\xef\xbb\xbf").unwrap_or(head);
    let start = unmarked.trim_ascii_start();
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06") {
        sniff_archive(bytes)
    } else if start.starts_with(b"%PDF-")
        || (contains(head, b"%PDF-") && contains(bytes, b"endobj"))
    {
        Ok(Format::Pdf)
    } else if start.starts_with(b"{\\rtf") {
        Ok(Format::Rtf)
    } else if bytes.starts_with(OLE_SIGNATURE) {
        Err(old_office_file(bytes))
    } else if is_image(head) {
        Err(Error::unreadable(
            "the file is a picture, and jobfit does not read text from pictures",
            "Use the document that it was made from, or run OCR on it and save the result as PDF \
             or text.",
        ))
    } else {
        sniff_text(&unwrap_text(&decode(bytes)?.text()))
    }
}

/// `text` without what a terminal or a chat leaves around it: colour codes, or a code fence around
/// the whole.
pub(super) fn unwrap_text(text: &str) -> String {
    let text = uncoloured(text);
    let opened = text.trim().strip_prefix("```");
    match opened.and_then(|rest| rest.split_once('\n')?.1.strip_suffix("```")) {
        Some(inside) if !inside.contains("```") => inside.to_owned(),
        _ => text.into_owned(),
    }
}

pub(super) fn contains(bytes: &[u8], needle: &[u8]) -> bool {
    bytes.windows(needle.len()).any(|window| window == needle)
}

fn is_image(head: &[u8]) -> bool {
    let brand = head.get(4..12);
    IMAGE_SIGNATURES.iter().any(|start| head.starts_with(start))
        || matches!(brand, Some(b"ftypheic" | b"ftypmif1" | b"ftypavif"))
        || (head.starts_with(b"RIFF") && head.get(8..12) == Some(b"WEBP"))
}

fn spreadsheet() -> Error {
    Error::unreadable("the file is a spreadsheet", USE_A_DOCUMENT)
}

fn slides() -> Error {
    Error::unreadable(
        "the file is a slide presentation",
        "Export it as PDF and use that.",
    )
}

fn sniff_archive(bytes: &[u8]) -> Result<Format> {
    let mut archive = OfficePackage::open(bytes)?;
    let names = archive.names();
    let has = |prefix: &str| names.iter().any(|name| name.starts_with(prefix));
    let media_type = archive.text("mimetype")?;
    if docx::main_part(&names).is_some() {
        Ok(Format::Docx)
    } else if media_type.contains("opendocument.text") {
        Ok(Format::Odt)
    } else if has("xl/") || media_type.contains("spreadsheet") {
        Err(spreadsheet())
    } else if has("ppt/") || media_type.contains("presentation") {
        Err(slides())
    } else if has("Index/") || has("Index.zip") {
        Err(Error::unreadable(
            "the file is an Apple Pages, Numbers or Keynote document",
            "Export it as PDF or Word.",
        ))
    } else {
        Err(Error::unreadable(
            "the file is a zip archive",
            "Unpack it and name the document inside.",
        ))
    }
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Office's old container also wraps any new file that has a password. Its directory names the
/// streams in UTF-16.
fn old_office_file(bytes: &[u8]) -> Error {
    let has = |stream| contains(bytes, &utf16(stream));
    if has("EncryptedPackage") {
        locked()
    } else if !has("WordDocument") && has("Workbook") {
        spreadsheet()
    } else if !has("WordDocument") && has("PowerPoint Document") {
        slides()
    } else {
        Error::unreadable(
            "the file is in Word's old .doc format",
            "Open it and save it as .docx or PDF.",
        )
    }
}

fn sniff_text(text: &str) -> Result<Format> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\0');
    if text.is_empty() {
        return Err(Error::unreadable(
            "the file is empty",
            "Check that it was saved or downloaded in full.",
        ));
    }
    let head = text[..text.floor_char_boundary(HEAD_BYTES)].to_ascii_lowercase();
    if regex!(r#"^(?://.*\n)*\{[ \t\n]*["}/]"#).is_match(&head) {
        Ok(Format::JsonResume)
    } else if head.starts_with("<?xml") && !head.contains("html") {
        Err(Error::unreadable(
            "the file is XML, not a document",
            "Save it as DOCX, ODT or PDF.",
        ))
    } else if head.contains("mime-version:") && head.contains("multipart/related") {
        Err(Error::unreadable(
            "the file is a single-file web archive (MHTML)",
            "Save the page as HTML or PDF.",
        ))
    } else if head.starts_with('<') && is_html(&head, text) {
        Ok(Format::Html)
    } else if is_markdown(text) {
        Ok(Format::Markdown)
    } else {
        Ok(Format::Text)
    }
}

/// Markdown may open with a comment or a centred `<div>`, but then goes on to use its own headings.
fn is_html(head: &str, text: &str) -> bool {
    let is_page = regex!("<!doctype html|<html|<head>|<body").is_match(head);
    is_page || (text.contains("</") && !regex!(r"(?m)^(?:#{1,6} |\*\*)").is_match(text))
}

#[cfg(test)]
mod tests {
    use super::{Format, MAX_BYTES, OLE_SIGNATURE, sniff, utf16};
    use crate::{
        builders::{docx, zip},
        read,
    };

    #[test]
    fn content_decides_the_format() {
        for (text, format) in [
            ("Ida Brandt\n- Chef\n# of staff led: 9", Format::Text),
            ("<ida@example.com> writes about %PDF-1.7", Format::Text),
            ("<div align=center>Ida</div>\n\n## Jobs", Format::Markdown),
            ("\u{feff}\n<!DOCTYPE HTML><p>Ida", Format::Html),
            ("<p>Ida</p>", Format::Html),
            (" { \"basics\": {} }", Format::JsonResume),
            ("```json\n{\"basics\": {}}\n```\n", Format::JsonResume),
            ("\u{1b}[1m# Ida\u{1b}[0m", Format::Markdown),
            ("{\\rtf1 Ida}", Format::Rtf),
        ] {
            assert_eq!(sniff(text.as_bytes()).unwrap(), format, "{text}");
        }
    }

    #[test]
    fn a_text_file_that_is_not_utf8_gets_a_note() {
        let document = read(b"Zo\xeb Brandt").unwrap();
        assert_eq!(document.text(), "Zoë Brandt");
        assert!(document.warnings[0].contains("windows-1252"));
    }

    #[test]
    fn each_unreadable_kind_is_named_with_a_way_out() {
        let ole = |stream| [OLE_SIGNATURE, &utf16(stream)].concat();
        let word = docx("<w:p/>", &[]);
        for (bytes, cause) in [
            (b" \r\n".to_vec(), "empty"),
            (vec![b'a'; MAX_BYTES + 1], "larger than 32 MB"),
            (ole("WordDocument"), ".doc"),
            (ole("EncryptedPackage"), "password"),
            (ole("Workbook"), "spreadsheet"),
            (zip(&[("xl/workbook.xml", "")]), "spreadsheet"),
            (zip(&[("ppt/presentation.xml", "")]), "presentation"),
            (zip(&[("Index/Document.iwa", "")]), "Pages"),
            (zip(&[("cv.pdf", "")]), "zip archive"),
            (word[..word.len() / 2].to_vec(), "cut off"),
            (word, "no text"),
            (b"\x89PNG\r\n".to_vec(), "picture"),
            ((0..=255).cycle().take(4000).collect(), "binary"),
            (b"<p hidden>Ida</p>".to_vec(), "hidden"),
        ] {
            let error = read(&bytes).unwrap_err();
            assert!(error.message().contains(cause), "{cause}: {error}");
            assert!(error.hint().is_some(), "{error}");
        }
    }
}
