//! Keys for comparing what people type.

use unicode_normalization::UnicodeNormalization;

/// A key that is equal for texts that differ only in case, spacing or Unicode form.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return collapse_spaces(&text.to_ascii_lowercase());
    }
    let visible: String = text.chars().filter(|&c| !is_invisible(c)).nfkd().collect();
    // Folding the Turkish capital İ leaves a stray dot above the i.
    let folded = caseless::default_case_fold_str(&visible).replace("i\u{307}", "i");
    collapse_spaces(&folded.nfkc().collect::<String>())
}

/// `text` as it would be typed: ordinary spaces, accents in one piece, and no unseen marks inside
/// words.
pub fn as_typed(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let typed = |c| match c {
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => Some(' '),
        '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => None,
        _ => Some(c),
    };
    text.chars().filter_map(typed).nfc().collect()
}

/// Trims `text` and turns each run of white space into one space.
pub fn collapse_spaces(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Characters that take no room: soft hyphens, zero-width marks and byte order marks.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}')
}

#[cfg(test)]
mod tests {
    use super::fold;

    #[test]
    fn case_spacing_and_unicode_form_do_not_matter() {
        for (a, b) in [
            ("  Café\u{a0} Nord ", "CAFE\u{301} NORD"),
            ("Straße", "STRASSE"),
            ("ΟΔΟΣ", "οδος"),
            ("Яндекс", "ЯНДЕКС"),
            ("ＡＣＭＥ", "ac\u{200b}me"),
            ("İzmir", "izmir"),
        ] {
            assert_eq!(fold(a), fold(b), "{a} and {b}");
        }
    }

    #[test]
    fn different_names_stay_apart() {
        for (a, b) in [
            ("C++ Developer", "C# Developer"),
            ("株式会社青", "株式会社赤"),
            ("Côte", "Cote"),
        ] {
            assert_ne!(fold(a), fold(b));
        }
    }
}
