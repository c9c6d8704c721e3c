//! Notion's rich text: read as runs, and written back within its limits with the formatting intact.

use std::ops::Range;

use serde_json::{Value, json};

/// Notion counts a text item's length in UTF-16 code units.
pub(super) const MAX_ITEM_UNITS: usize = 2000;
pub(super) const MAX_ITEMS: usize = 100;
/// A page's reply is complete only up to this many mentions in one property.
const MAX_MENTIONS_READ: usize = 25;
/// Stands for a mention or an equation in [`RichText::outline`].
const OBJECT: &str = "\u{fffc}";

#[derive(Clone, Debug, Default, PartialEq)]
struct TextStyle {
    link: Option<String>,
    annotations: Option<Value>,
}

#[derive(Clone, Debug)]
enum RichTextRun {
    Text(String, TextStyle),
    /// A mention or an equation, in the shape that Notion accepts.
    Object(Value),
}

impl RichTextRun {
    fn parse(item: &Value) -> Self {
        let annotations = item.get("annotations").filter(|it| is_styled(it)).cloned();
        let object = match item["type"].as_str() {
            Some("equation") => Some(json!({ "type": "equation", "equation": item["equation"] })),
            Some("mention") => mention(&item["mention"])
                .map(|mention| json!({ "type": "mention", "mention": mention })),
            _ => None,
        };
        if let Some(object) = object {
            return Self::Object(styled(object, annotations.as_ref()));
        }
        // Links within Notion are read as bare paths, and refused when written so.
        let link = item["text"]["link"]["url"].as_str();
        let link = link.or(item["href"].as_str()).map(|url| {
            if url.starts_with('/') {
                format!("https://www.notion.so{url}")
            } else {
                url.into()
            }
        });
        Self::Text(shown(item).to_owned(), TextStyle { link, annotations })
    }

    fn outline(&self) -> &str {
        match self {
            Self::Text(text, _) => text,
            Self::Object(_) => OBJECT,
        }
    }
}

/// A mention in the shape that Notion accepts in a write. `None` for a link preview, which Notion
/// refuses, so that it is written as a plain link.
fn mention(read: &Value) -> Option<Value> {
    let kind = read["type"].as_str()?;
    let target = match kind {
        "user" | "page" | "database" | "custom_emoji" => json!({ "id": read[kind]["id"] }),
        "date" | "template_mention" => read[kind].clone(),
        _ => return None,
    };
    Some(json!({ "type": kind, kind: target }))
}

fn is_styled(annotations: &Value) -> bool {
    let mut values = annotations.as_object().into_iter().flatten();
    values.any(|(_, value)| value != false && value != "default")
}

fn styled(mut item: Value, annotations: Option<&Value>) -> Value {
    if let Some(annotations) = annotations {
        item["annotations"] = annotations.clone();
    }
    item
}

fn shown(item: &Value) -> &str {
    item["plain_text"]
        .as_str()
        .or(item["text"]["content"].as_str())
        .unwrap_or_default()
}

/// The text of an array of rich-text items.
pub(super) fn plain_text(items: &Value) -> String {
    items.as_array().into_iter().flatten().map(shown).collect()
}

#[derive(Clone, Debug, Default)]
pub(super) struct RichText(Vec<RichTextRun>);

impl RichText {
    pub fn plain(text: &str) -> Self {
        let run = RichTextRun::Text(text.to_owned(), TextStyle::default());
        Self(vec![run])
    }

    /// `None` if Notion may have left some of it out, so that writing it back would lose that part.
    pub fn parse(items: &Value) -> Option<Self> {
        let items = items.as_array()?;
        let mentions = items.iter().filter(|item| item["type"] == "mention");
        let is_whole = mentions.count() < MAX_MENTIONS_READ;
        is_whole.then(|| Self(items.iter().map(RichTextRun::parse).collect()))
    }

    /// The text, with one placeholder character for each mention or equation.
    pub fn outline(&self) -> String {
        self.0.iter().map(RichTextRun::outline).collect()
    }

    /// The part at `range` of the outline.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let mut end = 0;
        let runs = self.0.iter().filter_map(|run| {
            let start = end;
            end += run.outline().len();
            let (from, to) = (range.start.max(start), range.end.min(end));
            (from < to).then(|| match run {
                RichTextRun::Text(text, style) => {
                    RichTextRun::Text(text[from - start..to - start].to_owned(), style.clone())
                }
                RichTextRun::Object(_) => run.clone(),
            })
        });
        Self(runs.collect())
    }

    /// Adds `more`, joining runs that look alike so that repeated edits use up no items.
    pub fn append(&mut self, more: Self) {
        for run in more.0 {
            match (self.0.last_mut(), run) {
                (Some(RichTextRun::Text(text, style)), RichTextRun::Text(next, next_style))
                    if *style == next_style =>
                {
                    text.push_str(&next)
                }
                (_, run) => self.0.push(run),
            }
        }
    }

    /// The items to write. The caller checks that they are no more than [`MAX_ITEMS`].
    pub fn items(&self) -> Vec<Value> {
        let mut items = Vec::new();
        for run in &self.0 {
            match run {
                RichTextRun::Object(item) => items.push(item.clone()),
                RichTextRun::Text(text, style) => items.extend(pieces(text).map(|piece| {
                    let mut item = json!({ "type": "text", "text": { "content": piece } });
                    if let Some(url) = &style.link {
                        item["text"]["link"] = json!({ "url": url });
                    }
                    styled(item, style.annotations.as_ref())
                })),
            }
        }
        items
    }
}

/// The longest start of `text` that has at most `units` UTF-16 code units.
pub(super) fn prefix(text: &str, units: usize) -> &str {
    let mut used = 0;
    let beyond = text.char_indices().find(|(_, c)| {
        used += c.len_utf16();
        used > units
    });
    &text[..beyond.map_or(text.len(), |(at, _)| at)]
}

fn pieces(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let piece = prefix(rest, MAX_ITEM_UNITS);
        rest = &rest[piece.len()..];
        (!piece.is_empty()).then_some(piece)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_split_by_utf16_units_and_never_inside_a_character() {
        let text = format!("a{}", "🙂".repeat(1500));
        let items = RichText::plain(&text).items();
        let units = items.iter().map(|item| shown(item).encode_utf16().count());
        assert_eq!(units.collect::<Vec<_>>(), [1999, 1002]);
        assert_eq!(plain_text(&items.into()), text);
    }

    #[test]
    fn what_was_read_is_written_in_the_shape_that_notion_accepts() {
        let read = json!([
            {"type": "mention", "mention": {"type": "user", "user": {"id": "u", "name": "Ada"}}, "plain_text": "@Ada"},
            {"type": "mention", "mention": {"type": "link_preview"}, "plain_text": "Site", "href": "https://example.com"},
            {"type": "text", "text": {"content": "CV", "link": {"url": "/abc"}}, "annotations": {"bold": true}},
            {"type": "equation", "equation": {"expression": "x^2"}, "annotations": {"bold": false, "color": "default"}},
        ]);
        let written = json!([
            {"type": "mention", "mention": {"type": "user", "user": {"id": "u"}}},
            {"type": "text", "text": {"content": "Site", "link": {"url": "https://example.com"}}},
            {"type": "text", "text": {"content": "CV", "link": {"url": "https://www.notion.so/abc"}}, "annotations": {"bold": true}},
            {"type": "equation", "equation": {"expression": "x^2"}},
        ]);
        let items = RichText::parse(&read).unwrap().items();
        assert_eq!(Value::from(items), written);
    }
}
