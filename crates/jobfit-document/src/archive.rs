//! The zip archive and the XML inside DOCX and ODT files, read within the limits.

use std::io::{Cursor, Read};

use jobfit_base::{
    error::{Error, Result},
    text::{decode, regex},
};
use roxmltree::Node;
use zip::{ZipArchive, result::ZipError};

use super::{
    damaged,
    limits::{MAX_NESTING, MAX_UNPACKED_BYTES, nested_too_deep, unpacks_too_large},
    locked,
};

pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    unpacked: usize,
}

fn broken() -> Error {
    damaged("Word or OpenDocument")
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        Ok(Self {
            zip: ZipArchive::new(Cursor::new(bytes)).map_err(|_| broken())?,
            unpacked: 0,
        })
    }

    pub fn names(&self) -> Vec<String> {
        self.zip
            .file_names()
            .flatten()
            .map(|name| name.into_owned())
            .collect()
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
            Ok(decode(&bytes))
        }
    }
}

/// Parses a part; a missing one is an empty tree. The depth is bounded, so the tree may be walked
/// by recursion.
pub(super) fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>> {
    if is_nested_deeper(text, MAX_NESTING) {
        return Err(nested_too_deep(MAX_NESTING));
    }
    roxmltree::Document::parse(if text.is_empty() { "<none/>" } else { text }).map_err(|_| broken())
}

fn is_nested_deeper(xml: &str, limit: usize) -> bool {
    let mut depth = 0_usize;
    xml.split('<')
        .skip(1)
        .filter(|tag| !tag.starts_with(['!', '?']))
        .any(|tag| {
            if tag.starts_with('/') {
                depth = depth.saturating_sub(1);
            } else if !regex!(r#"^(?:"[^"]*"|'[^']*'|[^>"'])*/>"#).is_match(tag) {
                depth += 1;
            }
            depth > limit
        })
}

/// Access by local name, since namespaces differ between versions of one format.
pub(super) trait Xml<'a>: Sized {
    fn name(self) -> &'a str;
    fn get(self, attribute: &str) -> Option<&'a str>;
    fn child(self, name: &str) -> Option<Self>;
    fn find(self, name: &str) -> Option<Self>;
}

impl<'a> Xml<'a> for Node<'a, 'a> {
    fn name(self) -> &'a str {
        self.tag_name().name()
    }

    fn get(self, attribute: &str) -> Option<&'a str> {
        self.attributes()
            .find(|candidate| candidate.name() == attribute)
            .map(|found| found.value())
    }

    fn child(self, name: &str) -> Option<Self> {
        self.children().find(|node| node.name() == name)
    }

    fn find(self, name: &str) -> Option<Self> {
        self.descendants().find(|node| node.name() == name)
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        fixtures::{docx, zip},
        limits::MAX_UNPACKED_BYTES,
        read,
    };

    #[test]
    fn a_zip_bomb_is_refused() {
        let bomb = zip(&[("word/document.xml", &" ".repeat(MAX_UNPACKED_BYTES + 1))]);
        assert!(
            read(&bomb)
                .unwrap_err()
                .message()
                .contains("unpacks to more than 64 MB")
        );
    }

    #[test]
    fn endless_nesting_is_refused() {
        for tag in ["<w:sdt>", "<_a>", "<a b='/>'>"] {
            assert!(
                read(&docx(&tag.repeat(50_000), &[]))
                    .unwrap_err()
                    .message()
                    .contains("nested"),
                "{tag}"
            );
        }
    }
}
