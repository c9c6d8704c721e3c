//! Bytes to text, however an editor saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 (with or without a byte order mark) or Windows-1252, with `\n` line ends.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    text.trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // Latin text in UTF-16 has a zero in every other byte.
    let zeros = |offset| {
        bytes
            .iter()
            .skip(offset)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    let (even, odd) = (zeros(0), zeros(1));
    if odd > bytes.len() / 4 && odd > 8 * even {
        return UTF_16LE;
    }
    if even > bytes.len() / 4 && even > 8 * odd {
        return UTF_16BE;
    }
    // One stray byte must not garble every accent of a UTF-8 file.
    let (mut sound, mut broken) = (0, 0);
    for run in bytes.utf8_chunks() {
        sound += run.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += usize::from(!run.invalid().is_empty());
    }
    if broken > sound { WINDOWS_1252 } else { UTF_8 }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "Zoë – café\r\nnext";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            text.as_bytes().to_vec(),
            [b"\xef\xbb\xbf", text.as_bytes()].concat(),
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xfe\xff", &big[..]].concat(),
            little,
            big,
            b"Zo\xeb \x96 caf\xe9\rnext".to_vec(),
        ] {
            assert_eq!(decode(&bytes), "Zoë – café\nnext", "{bytes:?}");
        }
    }

    #[test]
    fn a_stray_byte_spoils_only_itself() {
        assert_eq!(
            decode(&["Zoë café ".as_bytes(), b"\xff"].concat()),
            "Zoë café \u{fffd}"
        );
    }
}
