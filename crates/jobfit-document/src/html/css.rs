//! Finds the CSS declarations that apply to an element, from the page's own `<style>` elements.

use std::{cell::OnceCell, collections::HashMap};

use jobfit_base::text::regex;
use scraper::{ElementRef, Selector};

/// Properties that bear on what is seen or on where lines break. Rules with none of them are
/// dropped.
const PROPERTIES: &str = "display visibility opacity color background background-color \
                          background-image font font-size font-weight position left top right \
                          margin-left margin-top text-indent width height max-width max-height \
                          overflow clip clip-path transform float flex-direction white-space \
                          list-style list-style-type";
/// The most rules tried on one element for one of its names, which keeps the time linear.
const MAX_RULES_PER_KEY: usize = 200;
/// Each is copied to every element that it applies to. What decides visibility is short, and stands
/// at a value's start.
const MAX_DECLARATIONS: usize = 100;
const MAX_VALUE_BYTES: usize = 200;
/// On a larger page, rules that look at an element's neighbours are dropped: they take quadratic
/// time.
const MAX_NODES_FOR_NEIGHBOURS: usize = 20_000;

/// A property and its value, in lower case.
pub(super) type Declaration = (String, String);

struct IndexedRule {
    source: String,
    /// Parsed only if some element might match, since most rules of a saved page match none.
    selector: OnceCell<Option<Selector>>,
    /// Specificity, then order in the page.
    rank: (usize, usize, usize),
    block: usize,
}

#[derive(Default)]
pub(super) struct Stylesheet {
    /// Rules by the last `#id`, `.class` or tag of their selector.
    rules: HashMap<String, Vec<IndexedRule>>,
    blocks: Vec<Vec<Declaration>>,
    variables: HashMap<String, String>,
    /// The page links a style sheet that cannot be seen from here.
    is_partial: bool,
    is_huge: bool,
}

impl Stylesheet {
    pub fn of(root: ElementRef<'_>) -> Self {
        let mut sheet = Self {
            is_huge: root.tree().nodes().len() > MAX_NODES_FOR_NEIGHBOURS,
            ..Self::default()
        };
        for element in root.descendent_elements() {
            let in_noscript = || {
                element
                    .parent()
                    .and_then(ElementRef::wrap)
                    .is_some_and(|p| p.value().name() == "noscript")
            };
            match element.value().name() {
                "style" if element.attr("media") != Some("print") && !in_noscript() => {
                    sheet.add(&element.text().collect::<String>());
                }
                "link" => {
                    sheet.is_partial |=
                        element.attr("rel") == Some("stylesheet") && !is_font_link(element)
                }
                _ => {}
            }
        }
        sheet
    }

    fn add(&mut self, css: &str) {
        let css = regex!(r"(?s)/\*.*?(?:\*/|\z)|<!--|-->").replace_all(css, "");
        // For each open brace, whether the rules inside apply on an ordinary screen.
        let mut applies = vec![true];
        let mut selectors = "";
        for piece in css.split_inclusive(['{', '}']) {
            let active = applies.last() == Some(&true);
            if let Some(prelude) = piece.strip_suffix('{') {
                selectors = prelude.rsplit(';').next().unwrap_or_default().trim();
                let is_unconditional = matches!(selectors, "@media screen" | "@media all");
                let is_wide = selectors.starts_with("@media") && selectors.contains("min-width");
                let is_open = is_unconditional || (is_wide && !selectors.contains("max-width"));
                applies.push(
                    active
                        && (!selectors.starts_with('@')
                            || is_open
                            || selectors.starts_with("@layer")),
                );
            } else if let Some(body) = piece.strip_suffix('}') {
                if active {
                    self.add_rule(selectors, body);
                }
                selectors = "";
                applies.truncate(applies.len().saturating_sub(1).max(1));
            }
        }
    }

    fn add_rule(&mut self, selectors: &str, body: &str) {
        let (variables, mut block): (Vec<_>, Vec<_>) =
            declarations(body).partition(|(name, _)| name.starts_with("--"));
        block.truncate(MAX_DECLARATIONS);
        if matches!(selectors, ":root" | "html" | "body") {
            self.variables.extend(variables);
        }
        if block.is_empty() {
            return;
        }
        for source in selectors
            .split(',')
            .map(str::trim)
            .filter(|source| !source.is_empty())
        {
            if self.is_huge
                && [":nth-", ":has(", "-of-type", "~"]
                    .iter()
                    .any(|part| source.contains(part))
            {
                continue;
            }
            let subject = source
                .rsplit([' ', '>', '+', '~'])
                .next()
                .unwrap_or_default();
            let subject = subject.split([':', '[']).next().unwrap_or_default();
            let key = subject
                .rfind(['.', '#'])
                .map_or_else(|| subject.to_lowercase(), |at| subject[at..].to_owned());
            let rank = (
                source.matches('#').count(),
                source.matches(['.', '[', ':']).count(),
                self.blocks.len(),
            );
            let rules = self.rules.entry(key.replace('*', "")).or_default();
            if rules.len() < MAX_RULES_PER_KEY {
                rules.push(IndexedRule {
                    source: source.to_owned(),
                    selector: OnceCell::new(),
                    rank,
                    block: self.blocks.len(),
                });
            }
        }
        self.blocks.push(block);
    }

    /// The declarations for `element`, weakest first.
    pub fn cascade(&self, element: ElementRef<'_>) -> Vec<Declaration> {
        let value = element.value();
        let names = value
            .classes()
            .map(|class| format!(".{class}"))
            .chain(value.id().map(|id| format!("#{id}")));
        let keys = names.chain([value.name().to_owned(), String::new()]);
        let mut rules: Vec<&IndexedRule> = keys
            .filter_map(|key| self.rules.get(&key))
            .flatten()
            .collect();
        rules.retain(|rule| {
            let selector = rule
                .selector
                .get_or_init(|| Selector::parse(&rule.source).ok());
            selector
                .as_ref()
                .is_some_and(|selector| selector.matches(&element))
        });
        rules.sort_by_key(|rule| rule.rank);

        let mut cascade: Vec<Declaration> = rules
            .iter()
            .flat_map(|rule| self.blocks[rule.block].clone())
            .collect();
        if self.is_partial {
            // The background that goes with a themed colour may be in the sheet that is missing.
            cascade.retain(|(name, _)| name != "color");
        }
        cascade.extend(declarations(element.attr("style").unwrap_or_default()));
        cascade.sort_by_key(|(_, value)| value.ends_with("important"));
        for (_, value) in &mut cascade {
            let plain = value.split('!').next().unwrap_or_default().trim();
            let variable = plain
                .strip_prefix("var(")
                .and_then(|rest| rest.split([',', ')']).next());
            *value = variable
                .and_then(|name| self.variables.get(name.trim()))
                .map_or(plain, String::as_str)
                .to_owned();
        }
        cascade
    }
}

fn is_font_link(link: ElementRef<'_>) -> bool {
    link.attr("href")
        .is_some_and(|address| address.contains("font"))
}

fn declarations(body: &str) -> impl Iterator<Item = Declaration> {
    body.split(';').filter_map(|declaration| {
        let (name, value) = declaration.split_once(':')?;
        let name = name.trim().to_ascii_lowercase();
        let is_known = name.starts_with("--") || PROPERTIES.split(' ').any(|known| known == name);
        let value = value.trim();
        is_known.then(|| {
            (
                name,
                value[..value.floor_char_boundary(MAX_VALUE_BYTES)].to_ascii_lowercase(),
            )
        })
    })
}
