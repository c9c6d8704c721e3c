//! HTML as a browser would show it.

mod cascade;
mod css;
mod parse;
mod style;

use jobfit_base::{error::Result, text::regex};
use scraper::{ElementRef, Node};

pub use self::parse::parse;
use self::{
    cascade::Stylesheet,
    style::{ComputedStyle, Display},
};
use super::{
    Document, Format, Line,
    flow::{Flow, ParagraphKind},
    plain,
    table::LayoutCell,
};

/// Elements whose content is no part of the page's text.
const NOT_TEXT: [&str; 14] = [
    "head", "title", "script", "style", "template", "noscript", "svg", "iframe", "select",
    "textarea", "object", "canvas", "video", "audio",
];

/// The visible lines under `element`, and the passages hidden there. The whole page's styles apply.
pub fn lines(element: ElementRef<'_>) -> (Vec<Line>, Vec<String>) {
    let document = render(element);
    (document.lines, document.hidden_text)
}

pub(super) fn read(text: &str) -> Result<Document> {
    Ok(render(parse(text)?.root_element()))
}

/// The walk keeps its own stack, so that no page can overflow the thread's.
enum RenderStep<'a> {
    Enter(ElementRef<'a>, ComputedStyle),
    Text(&'a str, ComputedStyle),
    Leave(Display),
    OpenCell,
    CloseCell(usize),
}

#[derive(Default)]
struct Renderer {
    flow: Flow,
    /// The rows so far of each open table.
    tables: Vec<Vec<Vec<LayoutCell>>>,
}

fn render(element: ElementRef<'_>) -> Document {
    let ancestors: Vec<ElementRef<'_>> = element.ancestors().filter_map(ElementRef::wrap).collect();
    let sheet = Stylesheet::of(*ancestors.last().unwrap_or(&element));
    let mut inherited = ComputedStyle::default();
    for &ancestor in ancestors.iter().rev() {
        inherited = inherited.child(ancestor, &sheet);
    }
    let mut renderer = Renderer::default();
    let mut steps = vec![RenderStep::Enter(element, inherited)];
    while let Some(step) = steps.pop() {
        match step {
            RenderStep::Enter(element, _) if NOT_TEXT.contains(&element.value().name()) => {}
            RenderStep::Enter(element, parent) => {
                renderer.enter(element, parent.child(element, &sheet), &mut steps)
            }
            RenderStep::Text(text, style) => renderer.text(text, &style),
            RenderStep::Leave(display) => renderer.leave(display),
            RenderStep::OpenCell => renderer.flow.open(),
            RenderStep::CloseCell(span) => renderer.close_cell(span),
        }
    }
    renderer.flow.finish(Format::Html)
}

impl Renderer {
    fn enter<'a>(
        &mut self,
        element: ElementRef<'a>,
        style: ComputedStyle,
        steps: &mut Vec<RenderStep<'a>>,
    ) {
        match style.display {
            Display::Inline => {}
            Display::Break => self.flow.line_break(),
            Display::Apart => self.flow.text("\t", &style.look()),
            Display::Block => self.flow.flush(),
            Display::Spaced => {
                self.flow.flush();
                self.flow.gap();
            }
            Display::Heading => {
                self.flow.start(ParagraphKind {
                    bullet: false,
                    heading: true,
                });
                self.flow.gap();
            }
            Display::Item => self.flow.start(ParagraphKind {
                bullet: true,
                heading: false,
            }),
            Display::Table => self.tables.push(Vec::new()),
            Display::FlexRow => self.tables.push(vec![Vec::new()]),
            Display::Row => {
                if let Some(rows) = self.tables.last_mut() {
                    rows.push(Vec::new());
                }
            }
        }
        steps.push(RenderStep::Leave(style.display));
        let has_cells = matches!(style.display, Display::Row | Display::FlexRow);
        for child in element.children().rev() {
            let (step, span) = match (ElementRef::wrap(child), child.value()) {
                (Some(child), _) => (
                    RenderStep::Enter(child, style),
                    child.attr("colspan").and_then(|n| n.parse().ok()),
                ),
                (_, Node::Text(text)) if !has_cells || !text.trim().is_empty() => {
                    (RenderStep::Text(text, style), None)
                }
                _ => continue,
            };
            if has_cells {
                let close = RenderStep::CloseCell(span.unwrap_or(1));
                steps.extend([close, step, RenderStep::OpenCell]);
            } else {
                steps.push(step);
            }
        }
    }

    fn leave(&mut self, display: Display) {
        match display {
            Display::Inline | Display::Break | Display::Row => {}
            Display::Apart => self.flow.text("\t", &ComputedStyle::default().look()),
            Display::Block | Display::Spaced => self.flow.flush(),
            Display::Heading | Display::Item => self.flow.end(),
            Display::Table | Display::FlexRow => {
                self.flow.table(self.tables.pop().unwrap_or_default())
            }
        }
    }

    fn close_cell(&mut self, span: usize) {
        let paragraphs = self.flow.close();
        match self.tables.last_mut().and_then(|rows| rows.last_mut()) {
            Some(row) => LayoutCell::push(row, span, paragraphs),
            None => self.flow.extend(paragraphs),
        }
    }

    fn text(&mut self, text: &str, style: &ComputedStyle) {
        let look = style.look();
        if style.keeps_lines && text.trim().contains('\n') {
            for line in plain::lines(text) {
                self.flow.flush();
                if line.gap_before {
                    self.flow.gap();
                }
                self.flow.kind_mut().bullet |= line.bullet;
                self.flow.text(&line.text, &look);
            }
            return;
        }
        let collapsed = regex!(r"[ \t\n\x0C\r]{2,}|[\t\n\x0C\r]").replace_all(text, " ");
        self.flow.text(&collapsed, &look);
    }
}

#[cfg(test)]
mod tests {
    use scraper::Selector;

    use super::{lines, parse, read};

    #[test]
    fn blocks_lists_and_flex_rows_become_lines() {
        let document = read(
            "<title>CV</title><style>.row{display:flex}</style><h2>Jobs</h2><script>var a</script>
             <div class=row><b>Welder</b><span>2020</span></div><ul><li><p>Joined\n  <i>steel</i>work</p><li>Cut</ul>
             <p>Fitter<span style='float:right'>2018</span><br>Hull &amp; Keel",
        )
        .unwrap();
        assert_eq!(
            document.text(),
            "Jobs\nWelder\t2020\n- Joined steelwork\n- Cut\nFitter\t2018\nHull & Keel"
        );
        assert!(document.lines[0].heading && document.lines[1].bold && !document.lines[2].bold);
    }

    #[test]
    fn each_way_of_hiding_is_reported() {
        for attribute in [
            "hidden",
            "class=gone",
            "style='display: none !important'",
            "style='visibility:hidden'",
            "style='opacity:0'",
            "style='font-size:1px'",
            "style='font:0/0 a'",
            "style='color:#FEFEFE'",
            "style='color:rgba(0,0,0,0)'",
            "style='color:hsl(0,0%,100%)'",
            "style='color:var(--paper)'",
            "style='background:#000;color:black'",
            "style='position:absolute;left:-9999px'",
            "style='height:0;overflow:hidden'",
            "style='clip:rect(0,0,0,0)'",
        ] {
            let sheet = "<style>/* a */ :root{--paper:white} div .gone, x{display:none}</style>";
            let page = format!("{sheet}<div>Seen <p {attribute}>Unseen <b>words</b></p></div>");
            let document = read(&page).unwrap();
            assert_eq!(document.text(), "Seen", "{attribute}");
            assert_eq!(document.hidden_text, ["Unseen words"], "{attribute}");
        }
    }

    #[test]
    fn rules_apply_however_they_are_nested() {
        for css in [
            "@supports (display: grid) { .a { display: none } }",
            "@media screen { @layer base { p:not(.x, .y) { display: none } } }",
            "div { color: black; .a { display: none } }",
            "nav, div { p:first-of-type { display: none } }",
            "div { > p { &.a { display: none } } }",
            ".a { display: block; @supports (color: red) { display: none } }",
            "i::after { content: '}' } div\n/* b */ .a { display: /* c */ none }",
            ".a { display: none ! important } p.a { display: block }",
            ".a { color: navy; background: #000080 }",
        ] {
            let document =
                read(&format!("<style>{css}</style><div>Seen<p class=a>Unseen")).unwrap();
            assert_eq!(document.text(), "Seen", "{css}");
            assert_eq!(document.hidden_text, ["Unseen"], "{css}");
        }
    }

    #[test]
    fn nested_selectors_cannot_grow_without_bound() {
        let css = format!("a, b {{ {} }}", "& &, & & & { top: 0; ".repeat(1_000));
        let document = read(&format!("<style>{css}</style>Seen")).unwrap();
        assert_eq!(document.text(), "Seen");
    }

    #[test]
    fn text_that_only_seems_hidden_is_read() {
        let document = read(
            "<style>aside{background:#123;color:#fff} @media print{p{display:none}} #a{display:block} p.b{display:none}
             body{opacity:0} @supports not (display:grid){p{display:none}} nav{p{display:none}}</style><aside><p>Sidebar</aside><div style='background:url(a.png);color:white'>Banner</div>
             <div style='font-size:0'><p style='font-size:12pt'>Reset</div><p id=a class=b>Overridden",
        )
        .unwrap();
        assert_eq!(document.text(), "Sidebar\nBanner\nReset\nOverridden");
    }

    #[test]
    fn a_subtree_keeps_the_styles_of_its_page() {
        let page = "<style>i{display:none}</style><nav>Menu</nav><main>Job<i>trap</i></main>";
        let page = parse(page).unwrap();
        let main = Selector::parse("main").unwrap();
        let (lines, hidden) = lines(page.select(&main).next().unwrap());
        assert_eq!((lines.len(), lines[0].text.as_str()), (1, "Job"));
        assert_eq!(hidden, ["trap"]);
    }
}
