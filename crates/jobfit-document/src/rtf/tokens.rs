//! Splits RTF into groups, control words and text.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RtfToken<'a> {
    Open,
    Close,
    /// A control word or symbol, with its number.
    Word(&'a str, Option<i32>),
    /// One byte of text in the current code page.
    Byte(u8),
}

pub(super) struct RtfTokens<'a>(pub &'a [u8]);

/// How many of the first `bytes` pass `test`.
fn leading(bytes: &[u8], test: fn(&u8) -> bool) -> usize {
    bytes.iter().take_while(|byte| test(byte)).count()
}

impl<'a> RtfTokens<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(count.min(self.0.len()));
        self.0 = rest;
        taken
    }

    fn take_text(&mut self, count: usize) -> &'a str {
        std::str::from_utf8(self.take(count)).unwrap_or_default()
    }

    fn control(&mut self) -> RtfToken<'a> {
        let letters = leading(self.0, u8::is_ascii_alphabetic);
        if letters == 0 {
            return match self.take_text(1) {
                "'" => RtfToken::Byte(u8::from_str_radix(self.take_text(2), 16).unwrap_or(b' ')),
                symbol @ ("\\" | "{" | "}") => RtfToken::Byte(symbol.as_bytes()[0]),
                "\n" | "\r" => RtfToken::Word("par", None),
                symbol => RtfToken::Word(symbol, None),
            };
        }
        let word = self.take_text(letters);
        let sign = usize::from(self.0.starts_with(b"-"));
        let digits = leading(&self.0[sign..], u8::is_ascii_digit);
        let number = if digits > 0 {
            self.take_text(sign + digits).parse().ok()
        } else {
            None
        };
        self.take(usize::from(self.0.starts_with(b" ")));
        if word == "bin" {
            self.take(number.map_or(0, |length: i32| length.try_into().unwrap_or(0)));
        }
        RtfToken::Word(word, number)
    }
}

impl<'a> Iterator for RtfTokens<'a> {
    type Item = RtfToken<'a>;

    fn next(&mut self) -> Option<RtfToken<'a>> {
        loop {
            return Some(match *self.take(1).first()? {
                b'\r' | b'\n' => continue,
                b'{' => RtfToken::Open,
                b'}' => RtfToken::Close,
                b'\\' => self.control(),
                byte => RtfToken::Byte(byte),
            });
        }
    }
}
