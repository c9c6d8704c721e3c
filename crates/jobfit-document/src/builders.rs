//! Small files built in code, for tests of markup and damage that no program saves on request.

use std::{
    fmt::{Debug, Write as _},
    io::{Cursor, Write},
};

use jobfit_base::error::Result;
use zip::{ZipWriter, write::SimpleFileOptions};

/// Checks that `result` is an error whose message names `cause`.
#[track_caller]
pub fn assert_refused<T: Debug>(result: Result<T>, cause: &str) {
    let error = result.unwrap_err();
    assert!(error.message().contains(cause), "{cause}: {error}");
}

pub fn zip(parts: &[(&str, impl AsRef<str>)]) -> Vec<u8> {
    let options = SimpleFileOptions::default().compression_level(Some(1));
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        writer.start_file(*name, options).unwrap();
        writer.write_all(text.as_ref().as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A Word file with this body and further parts, each given without its root element. Every prefix
/// is `w`.
pub fn docx(body: &str, parts: &[(&str, &str)]) -> Vec<u8> {
    let wrap = |&(name, xml)| (name, format!("<w:root xmlns:w='urn:w'>{xml}</w:root>"));
    let main = [("word/document.xml", body)];
    zip(&main.iter().chain(parts).map(wrap).collect::<Vec<_>>())
}

/// An OpenDocument file. Every prefix is `t`.
pub fn odt(styles: &str, body: &str) -> Vec<u8> {
    let content = format!("<t:root xmlns:t='urn:t'>{styles}<t:body>{body}</t:body></t:root>");
    zip(&[
        ("mimetype", "application/vnd.oasis.opendocument.text"),
        ("content.xml", &content),
    ])
}

/// Operations that write `text` in Helvetica with its baseline `y` points below the top of the
/// page.
pub fn text(x: u32, y: u32, size: u32, text: &str) -> String {
    format!("BT /Plain {size} Tf {x} {} Td ({text}) Tj ET\n", 792 - y)
}

/// Lines of 10-point text, 13 points apart. An empty one leaves a gap.
pub fn column(x: u32, y: u32, lines: &[&str]) -> String {
    (0..)
        .zip(lines)
        .map(|(index, line)| text(x, y + 13 * index, 10, line))
        .collect()
}

/// A PDF of letter-size pages. They can use the fonts `Plain` and `Bold`, the graphics state
/// `Clear`, the image `Photo` and the form `Loop`, which draws itself.
pub fn pdf(pages: &[&str]) -> Vec<u8> {
    let font =
        |name| format!("<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>");
    let stream = |entries: &str, data: &str| {
        let length = data.len();
        format!("<<{entries}/Length {length}>>\nstream\n{data}\nendstream")
    };
    let kids: String = (0..pages.len())
        .map(|index| format!("{} 0 R ", 7 + 2 * index))
        .collect();
    let image = "/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8";
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}>>", pages.len()),
        font("Helvetica"),
        font("Helvetica-Bold"),
        stream(image, "0"),
        stream("/Subtype/Form/BBox[0 0 9 9]", "/Loop Do"),
    ];
    for content in pages {
        objects.push(format!(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {} 0 \
             R/Resources<</Font<</Plain 3 0 R/Bold 4 0 R>>/XObject<</Photo 5 0 R/Loop 6 0 \
             R>>/ExtGState<</Clear<</ca 0>>>>>>>>",
            objects.len() + 2
        ));
        objects.push(stream("", content));
    }
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), "0000000000 65535 f \n".to_owned());
    for (index, object) in objects.iter().enumerate() {
        writeln!(table, "{:010} 00000 n ", file.len()).unwrap();
        writeln!(file, "{} 0 obj\n{object}\nendobj", index + 1).unwrap();
    }
    let (size, start) = (objects.len() + 1, file.len());
    format!(
        "{file}xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 \
         R>>\nstartxref\n{start}\n%%EOF\n"
    )
    .into_bytes()
}
