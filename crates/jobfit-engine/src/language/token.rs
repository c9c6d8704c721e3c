//! One word of a text: where it begins and ends, and the forms in which it is compared.

use std::{borrow::Cow, ops::Range};

use jobfit_base::text::{fold, is_invisible};
use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

const APOSTROPHES: [char; 5] = ['\'', '’', '‘', '`', '´'];
/// British endings and the American ones that stand for both.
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
const SHORTEST_RESPELLED: usize = 6;
/// Shorter words that end in "s" are rarely plurals: AWS, iOS, gas.
const SHORTEST_PLURAL: usize = 4;

/// One word or number.
///
/// Contractions ("can't"), decimals ("1.5"), dotted initials ("U.S") and the marks of names (C++,
/// C#, Security+, .NET) stay in one token. "Node.js" and "on-site" are two tokens with a mark as
/// their gap, so that they equal "Node JS" and "on site"; see [`Self::continues_phrase`].
#[derive(Clone, Debug)]
pub struct Token<'a> {
    /// As written.
    pub text: &'a str,
    /// Without case, accents or the dots of initials. The key of "&" is "and".
    pub key: Cow<'a, str>,
    /// The spaces and punctuation between the previous token and this one.
    pub gap: &'a str,
    /// The bytes of the source that `text` is.
    pub span: Range<usize>,
    /// The [`bucket`] of the key.
    pub(super) bucket: u8,
}

impl<'a> Token<'a> {
    pub(super) fn new(
        source: &'a str,
        gap_start: usize,
        span: Range<usize>,
        key: Cow<'a, str>,
    ) -> Self {
        Self {
            text: &source[span.clone()],
            gap: &source[gap_start..span.start],
            bucket: bucket(&key),
            key,
            span,
        }
    }

    /// The key in American spelling and without a possessive: "license" for "Licence's".
    pub fn normalized(&self) -> Cow<'_, str> {
        let key = self.key.strip_suffix("'s").unwrap_or(&self.key);
        if key.len() < SHORTEST_RESPELLED {
            return key.into();
        }
        SPELLINGS
            .iter()
            .find_map(|(british, american)| Some([key.strip_suffix(british)?, american].concat()))
            .map_or(key.into(), Cow::Owned)
    }

    /// [`Self::normalized`] without a plural ending. Use it for names, which a stem would blur.
    pub fn singular(&self) -> Cow<'_, str> {
        let word = self.normalized();
        let Some(bare) = word.strip_suffix('s') else {
            return word;
        };
        if self.text.strip_suffix('s').is_some_and(is_acronym) {
            return bare.to_owned().into();
        }
        // A securities licence is not a security licence.
        if word.len() < SHORTEST_PLURAL || bare.ends_with('s') || word == "securities" {
            return word;
        }
        if let Some(root) = word.strip_suffix("ies") {
            return format!("{root}y").into();
        }
        let takes_es = |root: &&str| {
            ["ss", "x", "ch", "sh"]
                .iter()
                .any(|end| root.ends_with(end))
        };
        let root = word.strip_suffix("es").filter(takes_es);
        root.unwrap_or(bare).to_owned().into()
    }

    /// The Snowball stem, which "reconciled" and "reconciling" share. It is computed on each call.
    pub fn stem(&self) -> Cow<'_, str> {
        // "ASP.NET" and ".NET" share a stem, as do "Security" and "Security+".
        let key = self.key.trim_start_matches('.');
        let word = key.strip_suffix('+').filter(|word| !word.ends_with('+'));
        Stemmer::create(Algorithm::English).stem(word.unwrap_or(key))
    }

    /// The pieces of `text` between its marks: "O" and "Neil" of "O'Neil", "03" and "2019" of
    /// "03.2019".
    pub fn pieces(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text
            .split(|c| ".+#&".contains(c) || APOSTROPHES.contains(&c))
            .filter(|piece| !piece.is_empty())
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    /// Whether a hyphen ties this token to the one before it.
    pub fn is_hyphenated(&self) -> bool {
        matches!(self.gap, "-" | "\u{2010}" | "\u{2011}" | "–")
    }

    /// Whether this token can belong to the same name as the one before it: "CI/CD", "Node.js".
    pub fn continues_phrase(&self) -> bool {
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

    /// Whether a reader would pause before this token: at a comma, colon, bracket or dash.
    pub fn follows_pause(&self) -> bool {
        const MARKS: [char; 11] = [',', ';', ':', '(', ')', '[', ']', '|', '—', '–', '-'];
        self.gap != " " && !self.is_hyphenated() && self.gap.contains(MARKS)
    }
}

/// Whether `text` is two or more capitals or digits.
pub fn is_acronym(text: &str) -> bool {
    let is_capital_or_digit = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit();
    text.len() > 1 && text.bytes().all(is_capital_or_digit)
}

/// White space, visible or not.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_ascii_control() || is_invisible(c)
}

/// A hash of a key's first two bytes, by which a word list passes over most tokens unread.
pub(super) fn bucket(key: &str) -> u8 {
    match *key.as_bytes() {
        [] => 0,
        [only] => only,
        [first, second, ..] => first.wrapping_mul(29).wrapping_add(second),
    }
}

pub(super) fn key_of(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9')) {
        return word.into();
    }
    if word == "&" {
        return "and".into();
    }
    let mut key = if word.is_ascii() && !word.contains('`') {
        word.to_ascii_lowercase()
    } else {
        let folded = fold(&word.replace(APOSTROPHES, "'"));
        let is_kept = |&c: &char| !is_combining_mark(c) && c != ' ';
        folded.nfd().filter(is_kept).collect()
    };
    if matches!(key.as_bytes(), [b'a'..=b'z', b'.', b'a'..=b'z', ..]) {
        key.retain(|c| c != '.');
    }
    key.into()
}

/// The tokens of `source`, in order.
pub(super) fn tokenize(source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut done) = (Vec::new(), 0);
    while let Some(offset) = source[done..].find(|c: char| c.is_alphanumeric() || c == '&') {
        let mut start = done + offset;
        let end = start + word_length(&source[start..]);
        // The dot of ".NET", but not that of "ASP.NET".
        if source[start..end].eq_ignore_ascii_case("net")
            && source[done..start].ends_with('.')
            && !source[..start - 1].ends_with(char::is_alphanumeric)
        {
            start -= 1;
        }
        let key = key_of(&source[start..end]);
        tokens.push(Token::new(source, done, start..end, key));
        done = end;
    }
    tokens
}

/// The length in bytes of the token that opens `text`.
fn word_length(text: &str) -> usize {
    if text.starts_with('&') {
        return 1;
    }
    let (mut end, mut previous) = (0, ' ');
    for (at, c) in text.char_indices() {
        // "5years" is two words, but a template's "20YY" is one.
        if previous.is_ascii_digit() && matches!(c, 'y' | 'Y') && !text[at + 1..].starts_with(c) {
            break;
        }
        let next = at + c.len_utf8();
        if c.is_alphanumeric() || !c.is_ascii() && is_combining_mark(c) && !is_invisible(c) {
            (end, previous) = (next, c);
        } else if c == ' ' || !joins(&text[..at], c, &text[next..]) {
            break;
        }
    }
    end + name_mark(&text[..end], &text[end..]).len()
}

/// Whether `mark` stands inside a word that begins with `before`.
fn joins(before: &str, mark: char, after: &str) -> bool {
    let between = |test: fn(char) -> bool| before.ends_with(test) && after.starts_with(test);
    match mark {
        '.' => {
            let opens_with_initial = !after.chars().nth(1).is_some_and(char::is_alphanumeric);
            let are_initials = opens_with_initial
                && before.len() < "a.b.c.d.e.f".len()
                && before.split('.').all(|part| part.len() == 1);
            between(char::is_numeric) || between(|c| c.is_ascii_alphabetic()) && are_initials
        }
        _ if APOSTROPHES.contains(&mark) => between(char::is_alphabetic),
        _ => is_invisible(mark),
    }
}

/// The mark that closes a name or a count: "C++", "C#", "Security+", "5+", but not "Vue+Vite".
fn name_mark(word: &str, after: &str) -> &'static str {
    match after.as_bytes() {
        [b'+', b'+', ..] => "++",
        [b'#', ..] if word.len() == 1 => "#",
        [b'+', ..] if word.ends_with(char::is_numeric) => "+",
        [b'+', ..] if !after[1..].starts_with(char::is_alphabetic) => "+",
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn forms(text: &str, form: fn(&Token<'_>) -> String) -> String {
        let forms: Vec<_> = tokenize(text).iter().map(form).collect();
        forms.join(" ")
    }

    #[test]
    fn keys_level_the_spelling_and_keep_the_marks_of_names() {
        let check = |text, keys| assert_eq!(forms(text, |token| token.key.to_string()), keys);
        check("You’ll  need 1.5\u{a0}yrs", "you'll need 1.5 yrs");
        check("3+years or 5years", "3+ years or 5 years");
        check("(café) of ﬁl\u{ad}ing.", "cafe of filing");
        check("C/C++17, C#.NET, ASP.NET", "c c++ 17 c# .net asp net");
        check("Vue+Vite, Node.js", "vue vite node js");
        check("Security+ (.Net)", "security+ .net");
        check("The U.S. A.I. lab, e.g. R&D", "the us ai lab eg r and d");
        check("Plan B.Then ｐａy", "plan b then pay");
    }

    #[test]
    fn plurals_possessives_and_spellings_fall_together() {
        let singulars = |text| forms(text, |token| token.singular().into_owned());
        assert_eq!(singulars("RNs & Driver’s"), "rn and driver");
        assert_eq!(singulars("Licences optimisation"), "license optimization");
        assert_eq!(singulars("policies processes"), "policy process");
        assert_eq!(singulars("AWS class securities"), "aws class securities");
        let stems = |text| forms(text, |token| token.stem().into_owned());
        assert_eq!(stems("reconciling ledgers"), stems("Reconciled ledger"));
    }
}
