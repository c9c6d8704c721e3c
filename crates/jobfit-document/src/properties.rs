//! What holds for every page layout, and for every damaged file.

use jobfit_base::testing::{accepted, repeatable, survives_damage};
use proptest::{collection::vec, option, prelude::*, sample::select};

use super::{
    Document,
    builders::{column, docx, odt, pdf, text},
    read,
};

const WORDS: [&str; 16] = [
    "Experience",
    "SKILLS",
    "Work",
    "2019 -",
    "Present",
    "2016 - 2018",
    "-",
    "1",
    "baked",
    "bread and",
    "co-",
    "Rye House",
    "Page 1 of 2",
    "A B C D E",
    "rolls,",
    "Tools:",
];

const WORD_BODY: &str = "<w:p><w:pPr><w:numPr><w:ilvl w:val='0'/><w:numId \
     w:val='1'/></w:numPr></w:pPr><w:ins><w:r><w:rPr><w:sz w:val='24'/><w:color \
     w:val='333333'/><w:b/></w:rPr><w:t>Ida</w:t><w:tab/></w:r></w:ins></w:p><w:tbl><w:tr><w:\
     tc><w:tcPr><w:gridSpan \
     w:val='2'/></w:tcPr><w:p><w:r><w:t>Zoë</w:t></w:r></w:p></w:tc></w:tr></w:tbl>";

proptest! {
    #![proptest_config(repeatable())]

    /// The page is a grid of 25 rows and 4 columns. A cell is empty, or holds words that steer the
    /// layout, slightly shifted, in one of three sizes and perhaps followed by a unique tag.
    #[test]
    fn no_layout_loses_or_repeats_a_word(
        cells in vec(option::weighted(0.7, (select(&WORDS[..]), any::<[bool; 3]>(), 9..12_u32)), 100)
    ) {
        let (mut page, mut tags) = (text(20, 110, 10, "Ida"), Vec::new());
        for (index, cell) in (0..).zip(cells) {
            let Some((words, [tagged, right, down], size)) = cell else { continue };
            let mut words = words.to_owned();
            if tagged {
                tags.push(format!("x{index}z"));
                words = format!("{words} x{index}z");
            }
            let x = 20 + 145 * (index % 4) + 9 * u32::from(right);
            let y = 130 + 16 * (index / 4) + 3 * u32::from(down);
            page += &text(x, y, size, &words);
        }
        let text = read(&pdf(&[&page])).unwrap().text();
        for tag in tags {
            prop_assert_eq!(text.matches(&tag).count(), 1, "{} in {}", tag, text);
        }
    }
}

/// Reads `bytes`, and checks that each line is one trimmed line with text in it.
fn clean_lines(bytes: &[u8]) -> Option<Document> {
    let document = accepted(read(bytes))?;
    for text in document.lines.iter().map(|line| &line.text) {
        assert!(
            !text.is_empty() && text.trim() == text && !text.contains(['\n', '\r', '\0']),
            "{text:?}"
        );
    }
    Some(document)
}

#[test]
fn damaged_text_files() {
    let samples = [
        "Zoë Brandt\nEXPERIENCE\nBaker   2019 - Present\n- Baked in a co-\nop\nS K I L L S",
        r"{\rtf1{\colortbl;\red9;}\trowd\cellx9\intbl\cf1\fs24 Zo\'eb \uc1\u321?\cell\row\pard{\listtext a}b\par}",
        "<html><style>@supports (a:b){p{&>b{top:0!important}}}p>b{color:#fffé;font:1px/2 a}</style><table><td \
         colspan=2>Zoë<td><li>a<br>b</table>",
        "# Zoë\n\n- **a** co-\n  op <span hidden>é</span>\n\n|a|b|\n|---|---|\n",
        r#"{"basics":{"name":"Zoë"},"work":[{"name":"a","startDate":"2019-01","highlights":["• b"]}]}"#,
    ];
    survives_damage(&samples, clean_lines);
}

#[test]
fn damaged_binary_files() {
    survives_damage(
        &[pdf(&[&column(40, 100, &WORDS)]), docx(WORD_BODY, &[])],
        clean_lines,
    );
}

// Damage to an archive or a cross-reference table stops most inputs before their readers, so the
// tests below damage the content and pack it afterwards.

#[test]
fn damaged_word_markup() {
    survives_damage(&[WORD_BODY], |xml| {
        clean_lines(&docx(&String::from_utf8_lossy(xml), &[]))
    });
}

#[test]
fn damaged_open_document_markup() {
    let body = "<t:list><t:list-item><t:p>Zoë<t:s t:c='2'/><t:frame><t:p>2019</t:p></t:frame>\
                </t:p></t:list-item></t:list>";
    survives_damage(&[body], |xml| {
        clean_lines(&odt("", &String::from_utf8_lossy(xml)))
    });
}

#[test]
fn damaged_pdf_operations() {
    let columns = column(40, 100, &WORDS[..8]) + &column(380, 100, &WORDS[8..]);
    let page = format!("q 1 0 0 1 5 5 cm 0.9 g 0 0 99 99 re f Q /Photo Do {columns}");
    survives_damage(&[page], |page| {
        clean_lines(&pdf(&[&String::from_utf8_lossy(page)]))
    });
}
