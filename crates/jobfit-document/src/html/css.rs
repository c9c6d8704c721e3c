//! Reads CSS with cssparser, into the flat list of rules that apply on an ordinary screen.

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, Delimiter, ParseError, Parser, ParserState,
    QualifiedRuleParser, RuleBodyItemParser, RuleBodyParser, StyleSheetParser, Token,
    parse_important,
};
use jobfit_base::text::{collapse_spaces, regex};

use crate::cues::listed;

/// Properties that bear on what is seen or on where lines break. Others are dropped.
const PROPERTIES: &str = "display visibility opacity color background background-color \
                          background-image font font-size font-weight position left top right \
                          margin-left margin-top text-indent width height max-width max-height \
                          overflow clip clip-path transform float flex-direction white-space \
                          list-style list-style-type";
/// A value is copied to every element that it applies to, so only its start is kept.
const MAX_VALUE_BYTES: usize = 200;
/// A nested rule repeats its parents' selectors. Written out in full, all selectors together may be
/// this many times as long as the style sheet.
const MAX_SELECTOR_GROWTH: usize = 16;

type Parsed<T> = Result<T, ParseError<()>>;

/// A property and its value, in lower case.
#[derive(Clone)]
pub(super) struct Declaration {
    pub property: String,
    pub value: String,
    pub important: bool,
}

#[derive(Default)]
pub(super) struct StyleRule {
    /// Those of a nested rule include its parents'.
    pub selectors: Vec<String>,
    pub declarations: Vec<Declaration>,
}

/// The rules of a `<style>` element, in order. As in a browser, an invalid one is skipped.
pub(super) fn rules(css: &str) -> Vec<StyleRule> {
    let mut collector = RuleCollector {
        selector_bytes_left: MAX_SELECTOR_GROWTH * css.len(),
        ..RuleCollector::default()
    };
    StyleSheetParser::new(&mut Parser::new(css), &mut collector).for_each(drop);
    collector.finished
}

/// The declarations of a `style` attribute.
pub(super) fn declarations(css: &str) -> Vec<Declaration> {
    let mut collector = RuleCollector::default();
    RuleBodyParser::new(&mut Parser::new(css), &mut collector).for_each(drop);
    collector.current.declarations
}

#[derive(Default)]
struct RuleCollector {
    finished: Vec<StyleRule>,
    /// The rule whose block is being read. It has no selectors at the top of a style sheet.
    current: StyleRule,
    selector_bytes_left: usize,
}

impl RuleCollector {
    /// Writes out `selector` for each selector of the rule that it is nested in.
    fn resolve(&mut self, selector: String) -> Parsed<Vec<String>> {
        let parents = &self.current.selectors;
        if parents.is_empty() {
            return Ok(vec![selector]);
        }
        let selector = if selector.contains('&') {
            selector
        } else {
            format!("& {selector}")
        };
        let copies = selector.matches('&').count();
        let mut resolved = Vec::new();
        for parent in parents {
            let bytes = selector.len() + copies * parent.len();
            let left = self.selector_bytes_left.checked_sub(bytes);
            self.selector_bytes_left = left.ok_or_else(ParseError::unexpected_token)?;
            resolved.push(selector.replace('&', parent));
        }
        Ok(resolved)
    }
}

impl<'i> QualifiedRuleParser<'i> for RuleCollector {
    type Prelude = Vec<String>;
    type QualifiedRule = ();
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Parsed<Vec<String>> {
        let lists = input.parse_comma_separated(|input| self.resolve(source(input)?))?;
        Ok(lists.concat())
    }

    fn parse_block(
        &mut self,
        selectors: Vec<String>,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Parsed<()> {
        let parent = std::mem::take(&mut self.current);
        self.current.selectors = selectors;
        let position = self.finished.len();
        RuleBodyParser::new(input, self).for_each(drop);
        // A rule comes before those nested in it, so that they override it.
        self.finished
            .insert(position, std::mem::replace(&mut self.current, parent));
        Ok(())
    }
}

impl<'i> AtRuleParser<'i> for RuleCollector {
    type Prelude = ();
    type AtRule = ();
    type Error = ();

    /// Fails for an at-rule that does not apply, which makes cssparser skip its block.
    fn parse_prelude(&mut self, name: CowRcStr<'i>, input: &mut Parser<'i>) -> Parsed<()> {
        let condition = source(input)?.to_ascii_lowercase();
        let applies = match name.to_ascii_lowercase().as_str() {
            "layer" => true,
            // A current browser supports whatever a page tests for.
            "supports" => !condition.starts_with("not"),
            "media" => {
                matches!(condition.as_str(), "screen" | "only screen" | "all")
                    || (condition.contains("min-width") && !condition.contains("max-width"))
            }
            _ => false,
        };
        applies
            .then_some(())
            .ok_or_else(ParseError::unexpected_token)
    }

    fn parse_block(&mut self, (): (), _: &ParserState, input: &mut Parser<'i>) -> Parsed<()> {
        RuleBodyParser::new(input, self).for_each(drop);
        Ok(())
    }
}

impl<'i> DeclarationParser<'i> for RuleCollector {
    type Declaration = ();
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        _: &ParserState,
    ) -> Parsed<()> {
        let value = input.parse_until_before(Delimiter::Bang, source)?;
        let important = input.try_parse(parse_important).is_ok();
        input.expect_exhausted()?;
        let property = name.to_ascii_lowercase();
        if property.starts_with("--") || listed(PROPERTIES, &property) {
            let value = value[..value.floor_char_boundary(MAX_VALUE_BYTES)].to_ascii_lowercase();
            self.current.declarations.push(Declaration {
                property,
                value,
                important,
            });
        }
        Ok(())
    }
}

impl RuleBodyItemParser<'_, (), ()> for RuleCollector {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        true
    }
}

/// The rest of `input` as text, without comments. It fails at a `{`, which shows that what looked
/// like a declaration, as `li:first-child` does, is the selector of a nested rule.
fn source(input: &mut Parser<'_>) -> Parsed<String> {
    let start = input.position();
    while let Ok(token) = input.next() {
        if *token == Token::CurlyBracketBlock {
            return Err(ParseError::unexpected_token());
        }
    }
    let text = regex!(r"(?s)/\*.*?\*/").replace_all(input.slice_from(start), "");
    Ok(collapse_spaces(&text))
}
