//! Bytes to text, however an editor saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::error::{Error, Result};

/// Tells chardetng to expect Western European text. Left to itself, it takes a Windows-1252 file
/// whose only special character is `£` for Polish, and reads `£40,000` as `Ł40,000`. The price is
/// that most Central European files are misread, which [`Decoded::note`] lets the user see.
const EXPECTED_REGION: &[u8] = b"uk";
/// chardetng is slow, so it sees only this much, counted from the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 64 << 10;
/// Text has at most one control character in this many characters.
const CONTROL_ONE_IN: usize = 20;

/// The text of a file, and the encoding that it was read in.
#[derive(Debug)]
pub struct Decoded {
    /// With the line ends that the file has.
    pub verbatim: String,
    encoding: &'static Encoding,
    /// Some bytes mean nothing in that encoding, and were replaced by U+FFFD.
    malformed: bool,
}

impl Decoded {
    /// The text with `\n` line ends.
    pub fn text(&self) -> String {
        self.verbatim.replace("\r\n", "\n").replace('\r', "\n")
    }

    /// A line for the user if the file was not UTF-8, since another encoding is mostly a guess.
    pub fn note(&self) -> Option<String> {
        (self.encoding != UTF_8 || self.malformed).then(|| {
            format!(
                "The file is not valid UTF-8 and was read as {}. If letters look wrong, save it as UTF-8.",
                self.encoding.name()
            )
        })
    }
}

/// Reads `bytes` in the encoding that their byte order mark names, or else that chardetng guesses.
pub fn decode(bytes: &[u8]) -> Result<Decoded> {
    decode_as(bytes, None)
}

/// Like [`decode`], but an encoding that the source declares, such as the charset of an HTTP
/// header, takes the place of the guess.
pub fn decode_as(bytes: &[u8], declared: Option<&str>) -> Result<Decoded> {
    let declared = declared.and_then(|label| Encoding::for_label(label.as_bytes()));
    let encoding = declared.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let sampled = (Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES).min(bytes.len());
        detector.feed(&bytes[..sampled], sampled == bytes.len());
        detector.guess(Some(EXPECTED_REGION), Utf8Detection::Allow)
    });
    let (text, encoding, malformed) = encoding.decode(bytes);
    refuse_binary(&text)?;
    // A program that reads one byte order mark as text and saves the file again adds a second.
    let verbatim = text.trim_start_matches('\u{feff}').to_owned();
    Ok(Decoded {
        verbatim,
        encoding,
        malformed,
    })
}

/// Any bytes decode to something, but only binary data is full of control characters. A terminal's
/// colour codes and zeros that pad the end of a file do not count.
fn refuse_binary(text: &str) -> Result<()> {
    let text = text.trim_end_matches('\0');
    let is_control = |c: char| c.is_control() && !c.is_whitespace() && c != '\u{1b}';
    let controls = text.matches(is_control).count();
    if controls > 1 && controls * CONTROL_ONE_IN > text.chars().count() {
        return Err(Error::unreadable(
            "the file is binary data, or text in UTF-16 without a byte order mark",
            "Check that it is the right file. If it is text, save it as UTF-8.",
        ));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[test]
    fn every_usual_encoding_gives_the_same_text_and_all_but_utf8_a_note() {
        let marked = "\u{feff}Zoë – café\r\nnext";
        for (bytes, noted) in [
            ("Zoë – café\nnext".into(), None),
            (marked.into(), None),
            (utf16(marked, u16::to_le_bytes), Some("UTF-16LE")),
            (utf16(marked, u16::to_be_bytes), Some("UTF-16BE")),
            (b"Zo\xeb \x96 caf\xe9\rnext".to_vec(), Some("windows-1252")),
        ] {
            let decoded = decode(&bytes).unwrap();
            assert_eq!(decoded.text(), "Zoë – café\nnext", "{bytes:?}");
            let note = decoded.note();
            assert_eq!(note.is_some(), noted.is_some(), "{bytes:?}");
            assert!(note.unwrap_or_default().contains(noted.unwrap_or("")));
        }
    }

    #[test]
    fn a_few_special_characters_are_enough() {
        for (encoding, text) in [
            (WINDOWS_1252, "Pay: £40,000 a year"),
            (WINDOWS_1252, "Pay: 40 000 € a year"),
            (WINDOWS_1252, "• Loïc’s “best” loaf"),
            (WINDOWS_1251, "Company,Role\nПекарня Север,Пекарь"),
            (SHIFT_JIS, "Company,Role\n株式会社青,エンジニア"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0).unwrap().text(), text);
        }
    }

    #[test]
    fn a_late_special_character_is_read_or_noted() {
        let filler = "a ".repeat(SAMPLE_BYTES);
        let late_accent = decode(&[filler.as_bytes(), b"caf\xe9"].concat()).unwrap();
        assert!(late_accent.text().ends_with("café"));

        let stray_byte = decode(&[format!("Zoë {filler}").as_bytes(), b"\xff"].concat()).unwrap();
        assert!(stray_byte.text().starts_with("Zoë") && stray_byte.note().is_some());
    }

    #[test]
    fn a_declared_encoding_replaces_the_guess() {
        let bytes = WINDOWS_1250.encode("Baker in Łódź").0;
        assert!(decode(&bytes).unwrap().note().is_some());
        let decoded = decode_as(&bytes, Some("Windows-1250")).unwrap();
        assert_eq!(decoded.text(), "Baker in Łódź");
    }

    #[test]
    fn utf16_without_a_mark_is_refused_with_the_fix() {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let error = decode(&utf16("A=é\n", order)).unwrap_err().to_string();
            assert!(error.contains("UTF-16"), "{error}");
            assert!(error.contains("save it as UTF-8"), "{error}");
        }
    }
}
