//! The XML inside DOCX and ODT files.

use jobfit_base::{error::Result, text::regex};
use roxmltree::Node;

use super::{
    limits::{MAX_NESTING, nested_too_deep},
    package::broken,
};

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
pub(super) trait XmlNode<'a>: Sized {
    fn name(self) -> &'a str;
    fn get(self, attribute: &str) -> Option<&'a str>;
    fn child(self, name: &str) -> Option<Self>;
    fn find(self, name: &str) -> Option<Self>;
}

impl<'a> XmlNode<'a> for Node<'a, 'a> {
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
    use crate::{builders::docx, read};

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
