//! The zip archive that a DOCX or ODT file is, unpacked within the limits.

use std::io::{Cursor, Read};

use encoding_rs::UTF_8;
use jobfit_base::error::{Error, Result};
use zip::{ZipArchive, result::ZipError};

use super::{
    damaged,
    limits::{MAX_UNPACKED_BYTES, unpacks_too_large},
    locked,
};

pub(super) struct OfficePackage<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    unpacked: usize,
}

pub(super) fn broken() -> Error {
    damaged("Word or OpenDocument")
}

impl<'a> OfficePackage<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| broken())?;
        Ok(Self { zip, unpacked: 0 })
    }

    pub fn names(&self) -> Vec<String> {
        self.zip.file_names().flatten().map(String::from).collect()
    }

    /// The text of a part, which is empty if there is no such part.
    pub fn text(&mut self, name: &str) -> Result<String> {
        let part = match self.zip.by_name(name) {
            Ok(part) => part,
            Err(ZipError::FileNotFound) => return Ok(String::new()),
            Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => return Err(locked()),
            Err(_) => return Err(broken()),
        };
        // The size that an archive declares may be false, so count what comes out.
        let allowed = MAX_UNPACKED_BYTES.saturating_sub(self.unpacked);
        let mut bytes = Vec::new();
        part.take(allowed as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|_| broken())?;
        self.unpacked += bytes.len();
        if bytes.len() > allowed {
            Err(unpacks_too_large())
        } else {
            // XML in a package is UTF-8, unless a byte order mark says that it is UTF-16.
            Ok(UTF_8.decode(&bytes).0.into_owned())
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        builders::{assert_refused, zip},
        limits::MAX_UNPACKED_BYTES,
        read,
    };

    #[test]
    fn a_zip_bomb_is_refused() {
        let bomb = zip(&[("word/document.xml", " ".repeat(MAX_UNPACKED_BYTES + 1))]);
        assert_refused(read(&bomb), "unpacks to more than 64 MB");
    }
}
