//! The encodings that an RTF file names by number.

use encoding_rs::Encoding;

/// The encoding of a Windows code page, such as the one in `\ansicpg`.
pub(super) fn encoding(code_page: i32) -> Option<&'static Encoding> {
    let label = match code_page {
        932 => "shift_jis",
        936 => "gbk",
        949 => "euc-kr",
        950 => "big5",
        10000 => "macintosh",
        65001 => "utf-8",
        _ => &format!("windows-{code_page}"),
    };
    Encoding::for_label(label.as_bytes())
}

/// The encoding of a font's `\fcharset`.
pub(super) fn font_encoding(charset: i32) -> Option<&'static Encoding> {
    encoding(match charset {
        77 => 10000,
        128 => 932,
        129 => 949,
        134 => 936,
        136 => 950,
        161 => 1253,
        162 => 1254,
        163 => 1258,
        177 => 1255,
        178 => 1256,
        186 => 1257,
        204 => 1251,
        222 => 874,
        238 => 1250,
        _ => return None,
    })
}
