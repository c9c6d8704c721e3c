//! The graphics state: the settings with which the next glyph or shape is painted.

use std::rc::Rc;

use pdf_oxide::{content::Operator as Op, object::Object};

use super::{
    canvas::PaintedArea,
    font::Font,
    geometry::{Contours, Matrix, Rect},
};
use crate::text_style::{Color, MIN_OPACITY};

/// A line at least this many points thick can be a background.
const MIN_BAND_POINTS: f32 = 6.0;

#[derive(Clone)]
pub(super) struct GraphicsState {
    pub matrix: Matrix,
    pub clip: Rect,
    /// The clip is not a plain box, so a shape may cover less than its outline says.
    has_odd_clip: bool,
    is_masked: bool,
    is_blended: bool,
    pub fill: Option<Color>,
    /// The fill uses a spot colour or an indexed palette, so its numbers cannot be read as RGB.
    pub has_named_inks: bool,
    stroke: Option<Color>,
    fill_opacity: f32,
    stroke_opacity: f32,
    group_opacity: f32,
    line_width: f32,
    pub font: Option<Rc<Font>>,
    pub font_id: usize,
    pub size: f32,
    pub char_spacing: f32,
    pub word_spacing: f32,
    pub stretch: f32,
    pub leading: f32,
    pub rise: f32,
    render_mode: u8,
}

fn number(object: &Object) -> Option<f32> {
    let integer = object.as_integer().map(|integer| integer as f32);
    object.as_real().map(|real| real as f32).or(integer)
}

pub(super) fn numbers<const N: usize>(array: &Object) -> Option<[f32; N]> {
    let numbers: Vec<f32> = array.as_array()?.iter().filter_map(number).collect();
    numbers.try_into().ok()
}

pub(super) fn device_color(components: &[f32]) -> Option<Color> {
    match *components {
        [grey] => Some(Color([grey; 3])),
        [red, green, blue] => Some(Color([red, green, blue])),
        [cyan, magenta, yellow, black] => Some(Color(
            [cyan, magenta, yellow].map(|ink| (1.0 - ink) * (1.0 - black)),
        )),
        _ => None,
    }
}

impl GraphicsState {
    pub fn new(paper: Rect) -> Self {
        Self {
            matrix: Matrix([1.0, 0.0, 0.0, -1.0, 0.0, 0.0]),
            clip: paper,
            has_odd_clip: false,
            is_masked: false,
            is_blended: false,
            fill: Some(Color::BLACK),
            has_named_inks: false,
            stroke: Some(Color::BLACK),
            fill_opacity: 1.0,
            stroke_opacity: 1.0,
            group_opacity: 1.0,
            line_width: 1.0,
            font: None,
            font_id: 0,
            size: 0.0,
            char_spacing: 0.0,
            word_spacing: 0.0,
            stretch: 1.0,
            leading: 0.0,
            rise: 0.0,
            render_mode: 0,
        }
    }

    /// Takes the settings that `op` makes, if any.
    pub fn apply(&mut self, op: &Op) {
        match *op {
            Op::Cm { a, b, c, d, e, f } => {
                self.matrix = Matrix([a, b, c, d, e, f]).then(self.matrix)
            }
            Op::SetFillGray { gray } => self.fill = device_color(&[gray]),
            Op::SetFillRgb { r, g, b } => self.fill = device_color(&[r, g, b]),
            Op::SetFillCmyk { c, m, y, k } => self.fill = device_color(&[c, m, y, k]),
            Op::SetFillColor { ref components } | Op::SetFillColorN { ref components, .. } => {
                self.fill = device_color(components).filter(|_| !self.has_named_inks);
            }
            Op::SetStrokeGray { gray } => self.stroke = device_color(&[gray]),
            Op::SetStrokeRgb { r, g, b } => self.stroke = device_color(&[r, g, b]),
            Op::SetStrokeCmyk { c, m, y, k } => self.stroke = device_color(&[c, m, y, k]),
            Op::SetStrokeColor { .. } | Op::SetStrokeColorN { .. } => self.stroke = None,
            Op::SetLineWidth { width } => self.line_width = width,
            Op::Tc { char_space } => self.char_spacing = char_space,
            Op::Tw { word_space } => self.word_spacing = word_space,
            Op::DoubleQuote {
                word_space,
                char_space,
                ..
            } => (self.word_spacing, self.char_spacing) = (word_space, char_space),
            Op::Tz { scale } => self.stretch = scale / 100.0,
            Op::TL { leading } => self.leading = leading,
            Op::TD { ty, .. } => self.leading = -ty,
            Op::Ts { rise } => self.rise = rise,
            Op::Tr { render } => self.render_mode = render,
            _ => {}
        }
    }

    pub fn set_transparency(&mut self, settings: &Object) {
        let get = |key: &str| settings.as_dict()?.get(key);
        self.fill_opacity = get("ca").and_then(number).unwrap_or(self.fill_opacity);
        self.stroke_opacity = get("CA").and_then(number).unwrap_or(self.stroke_opacity);
        self.is_masked = get("SMask").map_or(self.is_masked, |mask| mask.as_name() != Some("None"));
        self.is_blended =
            get("BM").map_or(self.is_blended, |mode| mode.as_name() != Some("Normal"));
    }

    /// Starts a transparency group. Its content is painted with default settings, and the present
    /// ones then apply to the group as a whole.
    pub fn enter_group(&mut self) {
        self.group_opacity = self.opacity();
        self.has_odd_clip |= self.is_masked || self.is_blended;
        (self.fill_opacity, self.stroke_opacity) = (1.0, 1.0);
    }

    pub fn clip_to(&mut self, outline: &Contours) {
        self.clip = self.clip.within(outline.bounds());
        self.has_odd_clip |= !outline.is_rectangle();
    }

    pub fn opacity(&self) -> f32 {
        self.fill_opacity * self.group_opacity
    }

    /// The colour and opacity of text.
    pub fn text_paint(&self) -> (Option<Color>, f32) {
        // Modes 4 to 7 repeat 0 to 3 and also clip.
        match self.render_mode % 4 {
            0 => (self.fill, self.opacity()),
            1 => (self.stroke, self.stroke_opacity * self.group_opacity),
            2 if self.fill == self.stroke => (self.fill, self.opacity()),
            2 => (None, self.opacity()),
            _ => (self.fill, 0.0),
        }
    }

    /// Whether text is both filled and outlined, which is how programs imitate bold for a font that
    /// has no bold face.
    pub fn is_thickened(&self) -> bool {
        self.render_mode == 2
    }

    pub fn layer(&self, outline: Contours, even_odd: bool) -> PaintedArea {
        let is_plain = !(self.has_odd_clip || self.is_masked || self.is_blended)
            && self.opacity() > 1.0 - MIN_OPACITY;
        let is_opaque = is_plain && self.fill.is_some();
        PaintedArea {
            bounds: outline.bounds().within(self.clip),
            outline,
            even_odd,
            color: self.fill,
            is_opaque,
        }
    }

    /// An area whose exact shape is not known. It may be the background of text anywhere in
    /// `bounds`, and is never taken to cover text.
    pub fn veil(bounds: Rect, color: Option<Color>) -> PaintedArea {
        PaintedArea {
            outline: Contours::of(bounds, Matrix::IDENTITY),
            even_odd: false,
            bounds,
            color,
            is_opaque: false,
        }
    }

    /// The area that stroking `path` leaves, if it is a band thick enough to write on or a ring for
    /// a bullet.
    pub fn stroked(&self, path: &Contours) -> Option<PaintedArea> {
        let (x, y) = self.matrix.turn((self.line_width, 0.0));
        let (thickness, bounds) = (x.hypot(y), path.bounds());
        let is_ring = bounds.width().max(bounds.height()) < MIN_BAND_POINTS;
        (thickness >= MIN_BAND_POINTS || is_ring)
            .then(|| Self::veil(bounds.grown(thickness / 2.0).within(self.clip), self.stroke))
    }
}
