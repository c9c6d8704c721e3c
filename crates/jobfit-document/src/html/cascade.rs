//! Finds the CSS declarations that apply to an element, from the page's own `<style>` elements.

use std::{cell::OnceCell, collections::HashMap};

use jobfit_base::text::regex;
use scraper::{ElementRef, Selector};

use super::css::{self, Declaration, StyleRule};

/// The most rules tried on one element for one of its names, which keeps the time linear.
const MAX_RULES_PER_KEY: usize = 200;
/// Each declaration is copied to every element that it applies to, so a rule keeps only this many.
const MAX_DECLARATIONS: usize = 100;
/// On a larger page, rules that look at an element's neighbours are dropped: they take quadratic
/// time.
const MAX_NODES_FOR_NEIGHBOURS: usize = 20_000;

struct IndexedRule {
    source: String,
    /// Parsed only if some element might match, since most rules of a saved page match none.
    selector: OnceCell<Option<Selector>>,
    /// Specificity, then order in the page.
    rank: (usize, usize, usize),
    /// The index of its declarations in [`Stylesheet::blocks`].
    block: usize,
}

#[derive(Default)]
pub(super) struct Stylesheet {
    /// Rules by the [`index_key`] of their selector.
    rules: HashMap<String, Vec<IndexedRule>>,
    blocks: Vec<Vec<Declaration>>,
    variables: HashMap<String, String>,
    /// The page links a style sheet that cannot be seen from here.
    is_partial: bool,
    /// The page has more than [`MAX_NODES_FOR_NEIGHBOURS`] nodes.
    is_huge: bool,
}

impl Stylesheet {
    pub fn of(root: ElementRef<'_>) -> Self {
        let mut sheet = Self {
            is_huge: root.tree().nodes().len() > MAX_NODES_FOR_NEIGHBOURS,
            ..Self::default()
        };
        for element in root.descendent_elements() {
            let parent = element.parent().and_then(ElementRef::wrap);
            let in_noscript = parent.is_some_and(|parent| parent.value().name() == "noscript");
            match element.value().name() {
                "style" if element.attr("media") != Some("print") && !in_noscript => {
                    let rules = css::rules(&element.text().collect::<String>());
                    rules.into_iter().for_each(|rule| sheet.add(rule));
                }
                "link" if element.attr("rel") == Some("stylesheet") => {
                    sheet.is_partial |= !element.attr("href").unwrap_or_default().contains("font");
                }
                _ => {}
            }
        }
        sheet
    }

    fn add(&mut self, rule: StyleRule) {
        let is_root = |source: &String| matches!(source.as_str(), ":root" | "html" | "body");
        let is_global = rule.selectors.iter().any(is_root);
        let mut block = rule.declarations;
        for variable in block.extract_if(.., |declared| declared.property.starts_with("--")) {
            if is_global {
                self.variables.insert(variable.property, variable.value);
            }
        }
        block.truncate(MAX_DECLARATIONS);
        if block.is_empty() {
            return;
        }
        for source in rule.selectors {
            if self.is_huge && regex!(r":nth-|:has\(|-of-type|~").is_match(&source) {
                continue;
            }
            let rank = (
                source.matches('#').count(),
                source.matches(['.', '[', ':']).count(),
                self.blocks.len(),
            );
            let rules = self.rules.entry(index_key(&source)).or_default();
            if rules.len() < MAX_RULES_PER_KEY {
                rules.push(IndexedRule {
                    source,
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
        let classes = value.classes().map(|class| format!(".{class}"));
        let names = classes.chain(value.id().map(|id| format!("#{id}")));
        let keys = names.chain([value.name().to_owned(), String::new()]);
        let candidates = keys.filter_map(|key| self.rules.get(&key)).flatten();
        let mut rules: Vec<&IndexedRule> = candidates.collect();
        rules.retain(|rule| {
            let parse = || Selector::parse(&rule.source).ok();
            matches!(rule.selector.get_or_init(parse), Some(selector) if selector.matches(&element))
        });
        rules.sort_by_key(|rule| rule.rank);

        let blocks = rules.iter().flat_map(|rule| &self.blocks[rule.block]);
        let mut cascade: Vec<Declaration> = blocks.cloned().collect();
        if self.is_partial {
            // The background that goes with a themed colour may be in the sheet that is missing.
            cascade.retain(|declaration| declaration.property != "color");
        }
        cascade.extend(css::declarations(element.attr("style").unwrap_or_default()));
        cascade.sort_by_key(|declaration| declaration.important);
        for Declaration { value, .. } in &mut cascade {
            if let Some(rest) = value.strip_prefix("var(")
                && let Some(name) = rest.split([',', ')']).next()
                && let Some(defined) = self.variables.get(name.trim())
            {
                value.clone_from(defined);
            }
        }
        cascade
    }
}

/// The `#id`, `.class` or tag that an element must have to match `selector`. It is empty if any
/// element may match.
fn index_key(selector: &str) -> String {
    let outline = regex!(r"\([^()]*\)|\[[^\]]*\]|\*").replace_all(selector, "");
    let last = outline.rsplit([' ', '>', '+', '~']).next();
    let subject = last.and_then(|last| last.split(':').next()).unwrap_or("");
    let start = subject.rfind(['.', '#']);
    start.map_or_else(|| subject.to_lowercase(), |at| subject[at..].to_owned())
}
