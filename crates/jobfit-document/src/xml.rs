//! The XML inside DOCX and ODT files.

use std::str::FromStr;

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
    let self_closing = regex!(r#"^(?:"[^"]*"|'[^']*'|[^>"'])*/>"#);
    let mut depth = 0_usize;
    for tag in xml.split('<').skip(1) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['!', '?']) && !self_closing.is_match(tag) {
            depth += 1;
        }
        if depth > limit {
            return true;
        }
    }
    false
}

/// Access by local name, since namespaces differ between versions of one format.
pub(super) trait XmlNode<'a>: Sized {
    fn name(self) -> &'a str;
    fn get(self, attribute: &str) -> Option<&'a str>;
    fn child(self, name: &str) -> Option<Self>;
    fn find(self, name: &str) -> Option<Self>;

    fn number<T: FromStr>(self, attribute: &str) -> Option<T> {
        self.get(attribute)?.parse().ok()
    }

    fn has_flag(self, attribute: &str) -> bool {
        matches!(self.get(attribute), Some("1" | "true"))
    }
}

impl<'a> XmlNode<'a> for Node<'a, 'a> {
    fn name(self) -> &'a str {
        self.tag_name().name()
    }

    fn get(self, attribute: &str) -> Option<&'a str> {
        Some(self.attributes().find(|a| a.name() == attribute)?.value())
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
        builders::{assert_refused, docx},
        read,
    };

    #[test]
    fn endless_nesting_is_refused() {
        for tag in ["<w:sdt>", "<_a>", "<a b='/>'>"] {
            assert_refused(read(&docx(&tag.repeat(50_000), &[])), "nested");
        }
    }
}
