//! Runs a page's drawing operations onto a [`Canvas`].
//!
//! pdf_oxide parses the file, its operations and its fonts. Its own text spans do not say how text
//! was painted or what lies over and under it, which is what decides whether it can be seen.

use std::{
    collections::{HashMap, HashSet},
    mem::take,
    rc::Rc,
};

use jobfit_base::error::Result;
use pdf_oxide::{
    PdfDocument,
    content::{Operator as Op, TextElement, parse_content_stream},
    fonts::FontInfo,
    object::Object,
    optional_content::{
        compute_default_off_ocgs, decode_pdf_text_string, resolve_and_check_ocg_excluded,
    },
};

use super::{
    canvas::{Canvas, Glyph, GlyphPaint, GlyphStyle, PdfPage, turns_of},
    font::Font,
    forms::StreamKey,
    geometry::{Contours, Matrix, Rect, Vector2},
    state::{GraphicsState, device_color, numbers},
};
use crate::{
    limits::{
        MAX_FORM_NESTING, MAX_GLYPHS, MAX_OPERATIONS, MAX_UNPACKED_BYTES, exceeded,
        nested_too_deep, unpacks_too_large,
    },
    text_style::MIN_OPACITY,
};

/// `ActualText` is trusted for a ligature or an accent, but not for words, which may differ from
/// those shown.
const MAX_ACTUAL_TEXT_CHARS: usize = 3;

/// An open marked-content sequence.
struct MarkedContent {
    first_glyph: usize,
    actual_text: Option<String>,
    /// This sequence, or one that encloses it, is in an optional layer that is switched off.
    is_off: bool,
}

pub(super) struct Interpreter<'a> {
    pdf: &'a PdfDocument,
    key: StreamKey,
    layers_off: HashSet<String>,
    fonts: HashMap<u32, Option<Rc<Font>>>,
    operations: usize,
    glyphs: usize,
    unpacked: usize,
    canvas: Canvas,
    state: GraphicsState,
    marks: Vec<MarkedContent>,
    path: Contours,
    text_matrix: Matrix,
    line_matrix: Matrix,
}

impl<'a> Interpreter<'a> {
    pub fn new(pdf: &'a PdfDocument) -> Self {
        Self {
            pdf,
            key: StreamKey::of(pdf),
            layers_off: compute_default_off_ocgs(pdf),
            fonts: HashMap::new(),
            operations: 0,
            glyphs: 0,
            unpacked: 0,
            canvas: Canvas::default(),
            state: GraphicsState::new(Rect::default()),
            marks: Vec::new(),
            path: Contours::default(),
            text_matrix: Matrix::IDENTITY,
            line_matrix: Matrix::IDENTITY,
        }
    }

    /// `None` if the page is damaged; an error if the file is beyond a limit.
    pub fn page(&mut self, index: usize) -> Result<Option<PdfPage>> {
        let (Ok((left, bottom, right, top)), Ok(page), Ok(content)) = (
            self.pdf.get_page_visible_box(index),
            self.pdf.get_page(index),
            self.pdf.get_page_content_data(index),
        ) else {
            return Ok(None);
        };
        let paper = Rect::around(&[(left, -top), (right, -bottom)]);
        self.state = GraphicsState::new(paper);
        self.marks.clear();
        let resources = self.get(&page, "Resources").unwrap_or(Object::Null);
        self.play(&content, &resources, 0)?;
        Ok(Some(take(&mut self.canvas).finish(paper)))
    }

    fn get(&self, object: &Object, key: &str) -> Option<Object> {
        self.pdf.resolve_object(object.as_dict()?.get(key)?).ok()
    }

    fn resource(&self, resources: &Object, kind: &str, name: &str) -> Option<Object> {
        self.get(&self.get(resources, kind)?, name)
    }

    fn play(&mut self, content: &[u8], resources: &Object, depth: usize) -> Result<()> {
        self.unpacked += content.len();
        if self.unpacked > MAX_UNPACKED_BYTES {
            return Err(unpacks_too_large());
        }
        let mut saved = Vec::new();
        let mut fonts = HashMap::new();
        let mut clips = false;
        for op in parse_content_stream(content).unwrap_or_default() {
            self.operations += 1;
            if self.operations > MAX_OPERATIONS || self.glyphs > MAX_GLYPHS {
                return Err(exceeded("holds millions of letters or shapes"));
            }
            match op {
                Op::SaveState => saved.push(self.state.clone()),
                Op::RestoreState => self.state = saved.pop().unwrap_or_else(|| self.state.clone()),
                Op::Tf { font, size } => {
                    let next_id = fonts.len();
                    let (id, font) = fonts
                        .entry(font)
                        .or_insert_with_key(|name| self.font(resources, name, next_id));
                    (self.state.font, self.state.font_id, self.state.size) =
                        (font.clone(), *id, size);
                }
                Op::SetExtGState { dict_name } => {
                    if let Some(settings) = self.resource(resources, "ExtGState", &dict_name) {
                        self.state.set_transparency(&settings);
                    }
                }
                Op::SetFillColorSpace { name } => {
                    let space = self.resource(resources, "ColorSpace", &name);
                    let family = space
                        .as_ref()
                        .and_then(|s| s.as_array()?.first()?.as_name());
                    self.state.has_named_inks =
                        matches!(family, Some("Separation" | "DeviceN" | "Indexed" | "Lab"));
                    self.state.fill = device_color(&[0.0]);
                }
                Op::Do { name } => self.draw_object(resources, &name, depth)?,
                Op::BeginMarkedContent { .. } => self.begin_mark(None, false),
                Op::BeginMarkedContentDict { tag, properties } => {
                    let is_off = tag == "OC"
                        && resolve_and_check_ocg_excluded(
                            &properties,
                            Some(resources),
                            Some(self.pdf),
                            &self.layers_off,
                        );
                    let actual = self.get(&properties, "ActualText");
                    let actual =
                        actual.and_then(|text| text.as_string().map(decode_pdf_text_string));
                    self.begin_mark(actual, is_off);
                }
                Op::EndMarkedContent => self.end_mark(),
                Op::ClipNonZero | Op::ClipEvenOdd => clips = true,
                op => {
                    self.state.apply(&op);
                    self.text(&op);
                    if self.shape(&op) {
                        let path = take(&mut self.path);
                        if take(&mut clips) {
                            self.state.clip_to(&path);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// The font called `name`, with a number that tells it from the others.
    fn font(
        &mut self,
        resources: &Object,
        name: &str,
        unnumbered: usize,
    ) -> (usize, Option<Rc<Font>>) {
        let pdf = self.pdf;
        let fonts = self.get(resources, "Font");
        let Some(entry) = fonts.as_ref().and_then(|fonts| fonts.as_dict()?.get(name)) else {
            return (0, None);
        };
        let load = || {
            let info = FontInfo::from_dict(&pdf.resolve_object(entry).ok()?, pdf).ok()?;
            Some(Rc::new(Font::new(info)))
        };
        match entry.as_reference().map(|reference| reference.id) {
            Some(id) => (
                id as usize,
                self.fonts.entry(id).or_insert_with(load).clone(),
            ),
            None => (usize::MAX - unnumbered, load()),
        }
    }

    fn is_off(&self) -> bool {
        self.marks.last().is_some_and(|mark| mark.is_off)
    }

    fn begin_mark(&mut self, actual_text: Option<String>, is_off: bool) {
        let actual_text =
            actual_text.filter(|text| (1..=MAX_ACTUAL_TEXT_CHARS).contains(&text.chars().count()));
        self.marks.push(MarkedContent {
            first_glyph: self.canvas.glyphs.len(),
            actual_text,
            is_off: is_off || self.is_off(),
        });
    }

    fn end_mark(&mut self) {
        if let Some(mark) = self.marks.pop()
            && let Some(text) = mark.actual_text
            && !self.state.font.as_ref().is_some_and(|font| font.is_icons)
            && let Some(marked @ [_, ..]) = self.canvas.glyphs.get_mut(mark.first_glyph..)
        {
            marked[0].0.width = marked.iter().map(|(glyph, ..)| glyph.width).sum();
            marked[0].0.text = text.replace('\u{ad}', "-");
            self.canvas.glyphs.truncate(mark.first_glyph + 1);
        }
    }

    fn draw_object(&mut self, resources: &Object, name: &str, depth: usize) -> Result<()> {
        let objects = self.get(resources, "XObject");
        let entry = objects.and_then(|objects| objects.as_dict()?.get(name)?.as_reference());
        let Some((reference, Ok(object))) = entry.map(|id| (id, self.pdf.load_object(id))) else {
            return Ok(());
        };
        let pdf = self.pdf;
        let get = |key: &str| pdf.resolve_object(object.as_dict()?.get(key)?).ok();
        if get("Subtype").is_some_and(|subtype| subtype.as_name() == Some("Image")) {
            let masks = ["SMask", "Mask", "ImageMask"];
            self.picture(masks.iter().all(|key| get(key).is_none()));
            return Ok(());
        }
        if depth >= MAX_FORM_NESTING {
            return Err(nested_too_deep(MAX_FORM_NESTING));
        }
        let outer = self.state.clone();
        if let Some(matrix) = get("Matrix").and_then(|matrix| numbers(&matrix)) {
            self.state.matrix = Matrix(matrix).then(self.state.matrix);
        }
        if let Some([left, top, right, bottom]) = get("BBox").and_then(|area| numbers(&area)) {
            let area = Rect::new(left, top, right, bottom);
            self.state.clip_to(&Contours::of(area, self.state.matrix));
        }
        if get("Group").is_some() {
            self.state.enter_group();
        }
        let own = get("Resources");
        let content = self.key.content(&object, reference).unwrap_or_default();
        self.play(&content, own.as_ref().unwrap_or(resources), depth + 1)?;
        self.state = outer;
        Ok(())
    }

    fn picture(&mut self, is_solid: bool) {
        let outline = Contours::of(Rect::new(0.0, 0.0, 1.0, 1.0), self.state.matrix);
        let mut layer = self.state.layer(outline, false);
        layer.color = None;
        layer.is_opaque &= is_solid;
        self.canvas.paint_picture(layer);
    }

    /// Builds or paints the path, and tells whether `op` ended it.
    fn shape(&mut self, op: &Op) -> bool {
        let matrix = self.state.matrix;
        let mut extend = |points: &[Vector2]| {
            self.path
                .extend(points.iter().map(|&point| matrix.apply(point)))
        };
        match *op {
            Op::LineTo { x, y } => extend(&[(x, y)]),
            Op::CurveTo {
                x1,
                y1,
                x2,
                y2,
                x3,
                y3,
            } => extend(&[(x1, y1), (x2, y2), (x3, y3)]),
            Op::CurveToV { x2, y2, x3, y3 } => extend(&[(x2, y2), (x3, y3)]),
            Op::CurveToY { x1, y1, x3, y3 } => extend(&[(x1, y1), (x3, y3)]),
            Op::MoveTo { x, y } => self.path.0.push(vec![matrix.apply((x, y))]),
            Op::Rectangle {
                x,
                y,
                width,
                height,
            } => self
                .path
                .0
                .push(matrix.corners(Rect::new(x, y, x + width, y + height))),
            Op::InlineImage { .. } => self.picture(false),
            Op::PaintShading { .. } => self
                .canvas
                .paint(GraphicsState::veil(self.state.clip, None)),
            Op::Fill | Op::FillStroke | Op::CloseFillStroke => return self.fill(false),
            Op::FillEvenOdd | Op::FillStrokeEvenOdd | Op::CloseFillStrokeEvenOdd => {
                return self.fill(true);
            }
            Op::Stroke | Op::CloseAndStroke => {
                if let Some(layer) = self.state.stroked(&self.path) {
                    self.canvas.paint(layer);
                }
                return true;
            }
            Op::EndPath => return true,
            _ => {}
        }
        false
    }

    fn fill(&mut self, even_odd: bool) -> bool {
        if self.state.opacity() >= MIN_OPACITY && !self.is_off() {
            self.canvas
                .paint(self.state.layer(self.path.clone(), even_odd));
        }
        true
    }

    fn text(&mut self, op: &Op) {
        match op {
            Op::BeginText => self.start_line(Matrix::IDENTITY),
            &Op::Tm { a, b, c, d, e, f } => self.start_line(Matrix([a, b, c, d, e, f])),
            &Op::Td { tx, ty } | &Op::TD { tx, ty } => {
                self.start_line(Matrix::shift(tx, ty).then(self.line_matrix))
            }
            Op::TStar => {
                self.start_line(Matrix::shift(0.0, -self.state.leading).then(self.line_matrix))
            }
            Op::Tj { text } => self.show(text),
            Op::Quote { text } | Op::DoubleQuote { text, .. } => {
                self.text(&Op::TStar);
                self.show(text);
            }
            Op::TJ { array } => array.iter().for_each(|element| match element {
                TextElement::String(text) => self.show(text),
                TextElement::Offset(thousandths) => {
                    self.advance(-thousandths / 1000.0 * self.state.size)
                }
            }),
            _ => {}
        }
    }

    fn start_line(&mut self, matrix: Matrix) {
        (self.text_matrix, self.line_matrix) = (matrix, matrix);
    }

    fn advance(&mut self, distance: f32) {
        self.text_matrix = Matrix::shift(distance * self.state.stretch, 0.0).then(self.text_matrix);
    }

    fn show(&mut self, codes: &[u8]) {
        let Some(font) = self.state.font.clone() else {
            return;
        };
        for bytes in codes.chunks_exact(font.code_length()).take(MAX_GLYPHS + 1) {
            let code = bytes
                .iter()
                .fold(0, |high, &low| high << 8 | u16::from(low));
            let state = &self.state;
            let matrix = self.text_matrix.then(state.matrix);
            let along = matrix.turn((state.size * state.stretch, 0.0));
            let up = matrix.turn((0.0, state.size));
            let (em_width, em_height) = (along.0.hypot(along.1), up.0.hypot(up.1));
            let (color, opacity) = state.text_paint();
            let glyph = Glyph {
                text: font.text(code),
                origin: matrix.apply((0.0, state.rise)),
                width: font.width(code) * em_width,
                size: em_height * font.scale,
                turns: turns_of(along),
                face: GlyphStyle {
                    font: state.font_id,
                    bold: font.bold || state.is_thickened(),
                    color,
                },
            };
            let ink = GlyphPaint {
                opacity: if self.is_off() { 0.0 } else { opacity },
                clip: state.clip,
                aspect: em_width / em_height,
                is_drawn_as_shape: false,
            };
            let mut spacing = state.char_spacing;
            if bytes == b" " {
                spacing += state.word_spacing;
            }
            self.advance(font.width(code) * state.size + spacing);
            self.glyphs += 1;
            if (glyph.origin.0 + glyph.origin.1 + glyph.width + glyph.size).is_finite() {
                self.canvas.write(glyph, ink);
            }
        }
    }
}
