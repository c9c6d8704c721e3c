//! Keeps text from running as a formula, and reads the one formula that holds data.

use std::borrow::Cow;

use jobfit_base::text::regex;

/// Apostrophes that are already there count too, so that [`unescape`] gives every text back.
fn needs_escape(text: &str) -> bool {
    text.trim_start_matches('\'')
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Puts an apostrophe before trimmed text that a spreadsheet would run.
pub(super) fn escape(text: &str) -> Cow<'_, str> {
    if needs_escape(text) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

pub(super) fn unescape(text: &str) -> &str {
    text.strip_prefix('\'')
        .filter(|rest| needs_escape(rest))
        .unwrap_or(text)
}

/// The address in `HYPERLINK("address", ...)`.
pub(super) fn hyperlink(formula: &str) -> Option<String> {
    regex!(r#"(?i)^=?\s*HYPERLINK\(\s*"([^"]+)"\s*[,;)]"#)
        .captures(formula)
        .map(|found| found[1].to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escaping_is_undone_exactly() {
        for text in "=1+1|+44 20|-|@sam|＝A1|'=A1|''-x|'t Hoekje|'|a=b|".split('|') {
            let would_run = escape(text).starts_with(['=', '+', '-', '@', '＝']);
            assert!(!would_run, "{text}");
            assert_eq!(unescape(&escape(text)), text);
        }
        assert_eq!(escape("'t Hoekje"), "'t Hoekje");
    }
}
