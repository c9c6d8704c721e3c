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
            let in_noscript = || {
                element
                    .parent()
                    .and_then(ElementRef::wrap)
                    .is_some_and(|p| p.value().name() == "noscript")
            };
            match element.value().name() {
                "style" if element.attr("media") != Some("print") && !in_noscript() => {
                    let rules = css::rules(&element.text().collect::<String>());
                    rules.into_iter().for_each(|rule| sheet.add(rule));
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

    fn add(
        &mut self,
        StyleRule {
            selectors,
            declarations,
        }: StyleRule,
    ) {
        let (variables, mut block): (Vec<_>, Vec<_>) = declarations
            .into_iter()
            .partition(|declaration| declaration.property.starts_with("--"));
        block.truncate(MAX_DECLARATIONS);
        if selectors
            .iter()
            .any(|source| matches!(source.as_str(), ":root" | "html" | "body"))
        {
            let values = variables
                .into_iter()
                .map(|variable| (variable.property, variable.value));
            self.variables.extend(values);
        }
        if block.is_empty() {
            return;
        }
        for source in selectors {
            if self.is_huge
                && [":nth-", ":has(", "-of-type", "~"]
                    .iter()
                    .any(|part| source.contains(part))
            {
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
            cascade.retain(|declaration| declaration.property != "color");
        }
        cascade.extend(css::declarations(element.attr("style").unwrap_or_default()));
        cascade.sort_by_key(|declaration| declaration.important);
        for Declaration { value, .. } in &mut cascade {
            let variable = value
                .strip_prefix("var(")
                .and_then(|rest| rest.split([',', ')']).next());
            if let Some(defined) = variable.and_then(|name| self.variables.get(name.trim())) {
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
    let subject = outline
        .rsplit([' ', '>', '+', '~'])
        .next()
        .unwrap_or_default();
    let subject = subject.split(':').next().unwrap_or_default();
    subject
        .rfind(['.', '#'])
        .map_or_else(|| subject.to_lowercase(), |at| subject[at..].to_owned())
}

fn is_font_link(link: ElementRef<'_>) -> bool {
    link.attr("href")
        .is_some_and(|address| address.contains("font"))
}
