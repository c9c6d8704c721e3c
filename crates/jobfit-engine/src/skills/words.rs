//! Splits text into words that compare equal across case, plurals and spelling variants.

use std::{borrow::Cow, ops::Range};

use jobfit_base::text::fold;

/// British endings and the American ones that stand for both in a key.
const SPELLINGS: [(&str, &str); 13] = [
    ("isation", "ization"),
    ("ising", "izing"),
    ("ised", "ized"),
    ("licence", "license"),
    ("licences", "licenses"),
    ("delling", "deling"),
    ("selling", "seling"),
    ("sellor", "selor"),
    ("viour", "vior"),
    ("vioural", "vioral"),
    ("labour", "labor"),
    ("centre", "center"),
    ("lysed", "lyzed"),
];
const MIN_RESPELLED_LEN: usize = 6;
/// Shorter words that end in "s" are rarely plurals: AWS, iOS, gas.
const MIN_PLURAL_LEN: usize = 4;
/// A securities licence is not a security licence.
const DISTINCT_PLURALS: [&str; 1] = ["securities"];

/// One word of a text.
#[derive(Clone, Debug)]
pub(super) struct Word<'a> {
    /// As written.
    pub(super) text: &'a str,
    /// In lower case and American spelling, without a possessive; "and" for "&".
    pub(super) key: Cow<'a, str>,
    /// What stands between the previous word and this one.
    pub(super) gap: &'a str,
    pub(super) span: Range<usize>,
}

impl Word<'_> {
    /// The key without a plural ending.
    pub(super) fn stem(&self) -> Cow<'_, str> {
        let key = &*self.key;
        let Some(singular) = key.strip_suffix('s') else {
            return key.into();
        };
        if self.text.strip_suffix('s').is_some_and(is_acronym) {
            singular.into()
        } else if key.len() < MIN_PLURAL_LEN
            || singular.ends_with('s')
            || DISTINCT_PLURALS.contains(&key)
        {
            key.into()
        } else if let Some(root) = key.strip_suffix("ies") {
            format!("{root}y").into()
        } else if ["sses", "xes", "ches", "shes"]
            .iter()
            .any(|ending| key.ends_with(ending))
        {
            key[..key.len() - "es".len()].into()
        } else {
            singular.into()
        }
    }

    /// Whether this word can belong to the same phrase as the one before it.
    pub(super) fn continues_phrase(&self) -> bool {
        if self.gap == " " {
            return true;
        }
        if self.gap.contains(['\n', '\r']) {
            // A wrapped line goes on in lower case; the next item of a list does not.
            return matches!(self.gap.trim_matches([' ', '\r']), "\n" | "-\n")
                && !self.is_capitalised();
        }
        match self.gap.trim_matches([' ', '\u{a0}', '®', '™']) {
            "" | "/" | "'" | "’" => true,
            "." | "(" | "_" => self.gap.len() == 1,
            _ => self.is_hyphenated(),
        }
    }

    /// Whether a hyphen ties this word to the one before it.
    pub(super) fn is_hyphenated(&self) -> bool {
        matches!(self.gap, "-" | "\u{2010}" | "\u{2011}" | "–")
    }

    pub(super) fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    pub(super) fn is_any(&self, keys: &[&str]) -> bool {
        keys.contains(&&*self.key)
    }
}

/// Whether `text` is two or more capitals or digits.
pub(super) fn is_acronym(text: &str) -> bool {
    text.len() > 1
        && text
            .bytes()
            .all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
}

/// The words of `text`, in order. The marks in C++, C#, Security+ and .NET belong to the word.
pub(super) fn split(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let mut done = 0;
    while let Some(offset) = text[done..].find(|c: char| c.is_alphanumeric() || c == '&') {
        let mut start = done + offset;
        let (key_end, end) = word_ends(text, start);
        let stands_free = offset > 1 || done == 0 || text[..done].ends_with(['#', '+']);
        if stands_free
            && text[done..start].ends_with('.')
            && text[start..key_end].eq_ignore_ascii_case("net")
        {
            start -= 1;
        }
        let key = key_of(&text[start..key_end]);
        words.push(Word {
            text: &text[start..end],
            key,
            gap: &text[done..start],
            span: start..end,
        });
        done = end;
    }
    words
}

/// Where the word at `start` ends, without and with its possessive.
fn word_ends(text: &str, start: usize) -> (usize, usize) {
    if text[start..].starts_with('&') {
        return (start + 1, start + 1);
    }
    let is_inner = |c: char| c.is_alphanumeric() || matches!(c, '\u{ad}' | '\u{300}'..='\u{36f}');
    let end = text[start..]
        .find(|c| !is_inner(c))
        .map_or(text.len(), |length| start + length);
    if !text[end..].starts_with(['+', '#', '\'', '’']) {
        return (end, end);
    }
    let closes_with = |mark: &str| {
        text[end..]
            .strip_prefix(mark)
            .is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    let is_letter = end - start == 1;
    if let Some(mark) = ["++", "#", "+"]
        .into_iter()
        .find(|&mark| closes_with(mark) && (is_letter || mark != "#"))
    {
        return (end + mark.len(), end + mark.len());
    }
    let possessive = ["'s", "’s", "'S", "’S"]
        .into_iter()
        .find(|mark| closes_with(mark));
    (end, end + possessive.map_or(0, str::len))
}

fn key_of(word: &str) -> Cow<'_, str> {
    let key: Cow<str> = if word == "&" {
        "and".into()
    } else if !word.is_ascii() {
        fold(word).into()
    } else if word.bytes().any(|byte| byte.is_ascii_uppercase()) {
        word.to_ascii_lowercase().into()
    } else {
        word.into()
    };
    if key.len() < MIN_RESPELLED_LEN {
        return key;
    }
    let respelled = SPELLINGS
        .iter()
        .find_map(|(british, american)| Some([key.strip_suffix(british)?, american].concat()));
    respelled.map_or(key, Cow::Owned)
}

#[cfg(test)]
mod tests {
    use super::split;

    fn stems(text: &str) -> Vec<String> {
        split(text)
            .iter()
            .map(|word| word.stem().into_owned())
            .collect()
    }

    #[test]
    fn marks_that_are_part_of_a_name_stay_with_it() {
        assert_eq!(
            stems("C/C++17, C#.NET, ASP.NET"),
            ["c", "c++", "17", "c#", ".net", "asp", "net"]
        );
        assert_eq!(
            stems("Vue+Vite, Security+ (.Net)"),
            ["vue", "vite", "security+", ".net"]
        );
    }

    #[test]
    fn plurals_possessives_and_spellings_fall_together() {
        assert_eq!(
            stems("RNs & Driver’s Licences"),
            stems("RN and drivers license")
        );
        assert_eq!(
            stems("policies processes optimisation"),
            stems("policy process optimization")
        );
        assert_eq!(stems("AWS class"), ["aws", "class"]);
    }
}
