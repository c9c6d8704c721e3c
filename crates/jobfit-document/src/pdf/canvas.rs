//! What was painted on a page, in order, and so which glyphs a person can see.

use super::geometry::{Outline, Point, Rect};
use crate::look::{Color, MIN_OPACITY, MIN_POINTS};

/// A shape no larger than this many points may be a bullet, and is no background.
const MAX_DOT_POINTS: f32 = 7.5;
const MAX_LETTER_POINTS: f32 = 100.0;
/// The most ems that the letters of one line reach over, from top to bottom.
const LINE_HEIGHT: f32 = 1.3;
/// The most backgrounds of one page that are compared with each glyph, which keeps the time linear.
const MAX_LAYERS: usize = 2_000;
/// A page whose pictures cover this share of it may be a scan.
const SCAN_COVERAGE: f32 = 0.4;
/// A scan's unseen text is OCR if it has this many glyphs for each visible one.
const OCR_RATIO: usize = 10;
/// Glyphs squeezed to less than this share of their height cannot be read.
const MIN_ASPECT: f32 = 0.2;

#[derive(Clone, Debug)]
pub(super) struct Glyph {
    pub text: String,
    /// The start of its baseline.
    pub origin: Point,
    pub width: f32,
    pub size: f32,
    /// Quarter turns clockwise from upright.
    pub turns: u8,
    pub face: Face,
}

impl Glyph {
    fn centre(&self) -> Point {
        let (dx, dy) = turn((self.width / 2.0, -self.size / 3.0), self.turns);
        (self.origin.0 + dx, self.origin.1 + dy)
    }
}

/// What sets text apart, besides its size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Face {
    pub font: usize,
    pub bold: bool,
    /// `None` is a pattern or a colour that is not known.
    pub color: Option<Color>,
}

/// How a glyph was painted.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub opacity: f32,
    pub clip: Rect,
    pub aspect: f32,
    pub is_drawn_as_shape: bool,
}

/// A filled shape or a picture.
pub(super) struct Layer {
    pub outline: Outline,
    pub even_odd: bool,
    pub bounds: Rect,
    pub color: Option<Color>,
    /// Nothing beneath shows through, anywhere inside the outline.
    pub is_opaque: bool,
}

#[derive(Default)]
pub(super) struct Page {
    pub height: f32,
    pub visible: Vec<Glyph>,
    /// Visible glyphs that run across the page's main direction.
    pub turned: Vec<Glyph>,
    pub hidden: Vec<Glyph>,
    /// Small shapes, which may be bullets.
    pub dots: Vec<Rect>,
    pub is_picture: bool,
    /// The text is the OCR layer of a scan.
    pub is_recognised: bool,
}

#[derive(Default)]
pub(super) struct Canvas {
    /// Each glyph, with the number of layers painted before it.
    pub glyphs: Vec<(Glyph, Ink, usize)>,
    layers: Vec<Layer>,
    dots: Vec<Rect>,
    /// Shapes that may be letters, with their colour and their number of contours.
    lettering: Vec<(Rect, Option<Color>, usize)>,
    picture_area: f32,
}

enum Sight {
    Seen,
    /// Not painted, or painted over by a picture, as OCR text is.
    Unpainted,
    Hidden,
}

impl Canvas {
    pub fn write(&mut self, glyph: Glyph, ink: Ink) {
        self.glyphs.push((glyph, ink, self.layers.len()));
    }

    pub fn paint(&mut self, layer: Layer) {
        let (width, height) = (layer.bounds.width(), layer.bounds.height());
        if height <= MAX_LETTER_POINTS
            && !layer.outline.is_rectangle()
            && self.lettering.len() < MAX_LAYERS
        {
            self.lettering
                .push((layer.bounds, layer.color, layer.outline.0.len()));
        }
        if width.max(height) <= MAX_DOT_POINTS {
            self.dots
                .extend((width > height / 2.0 && height > width / 2.0).then_some(layer.bounds));
        } else if width.min(height) > MIN_POINTS && self.layers.len() < MAX_LAYERS {
            self.layers.push(layer);
        }
    }

    pub fn paint_picture(&mut self, layer: Layer) {
        self.picture_area += layer.bounds.width() * layer.bounds.height();
        self.paint(layer);
    }

    /// Browsers and design tools draw emboldened or outlined letters as shapes, and lay clear text
    /// over them.
    fn reveal_lettering(&mut self) {
        for (glyph, ink, _) in self
            .glyphs
            .iter_mut()
            .filter(|(_, ink, _)| ink.opacity < MIN_OPACITY)
        {
            let is_letters = |&&(bounds, _, contours): &&(Rect, Option<Color>, usize)| {
                let is_word_or_letter = contours > 1 || bounds.width() < glyph.size;
                is_word_or_letter
                    && bounds.height() < LINE_HEIGHT * glyph.size
                    && bounds.grown(glyph.size / 3.0).contains(glyph.centre())
            };
            if let Some(&(_, color, _)) = self.lettering.iter().find(is_letters) {
                (glyph.face.color, glyph.face.bold, ink.opacity) = (color, true, 1.0);
                ink.is_drawn_as_shape = true;
            }
        }
    }

    fn sight(&self, glyph: &Glyph, ink: Ink, layers_before: usize) -> Sight {
        let centre = glyph.centre();
        if glyph.size < MIN_POINTS
            || ink.aspect < MIN_ASPECT
            || !ink.clip.grown(1.0).contains(centre)
        {
            return Sight::Hidden;
        }
        if ink.opacity < MIN_OPACITY {
            return Sight::Unpainted;
        }
        let is_here = |layer: &&Layer| {
            let is_own_shape =
                ink.is_drawn_as_shape && layer.bounds.height() < LINE_HEIGHT * glyph.size;
            !is_own_shape
                && layer.bounds.contains(centre)
                && layer.outline.contains(centre, layer.even_odd)
        };
        let (below, above) = self.layers.split_at(layers_before);
        if let Some(cover) = above.iter().filter(|layer| layer.is_opaque).find(is_here) {
            return if cover.color.is_none() {
                Sight::Unpainted
            } else {
                Sight::Hidden
            };
        }
        let stands_out = |behind: Option<Color>| {
            glyph
                .face
                .color
                .zip(behind)
                .is_none_or(|(a, b)| !a.blends_into(b))
        };
        for layer in below.iter().rev().filter(is_here) {
            if stands_out(layer.color) {
                return Sight::Seen;
            } else if layer.is_opaque {
                return Sight::Hidden;
            }
        }
        if stands_out(Some(Color::WHITE)) {
            Sight::Seen
        } else {
            Sight::Hidden
        }
    }

    pub fn finish(mut self, paper: Rect) -> Page {
        self.reveal_lettering();
        let sights: Vec<Sight> = self
            .glyphs
            .iter()
            .map(|(glyph, ink, layers)| self.sight(glyph, *ink, *layers))
            .collect();
        let seen = sights
            .iter()
            .filter(|sight| matches!(sight, Sight::Seen))
            .count();
        let unpainted = sights
            .iter()
            .filter(|sight| matches!(sight, Sight::Unpainted))
            .count();
        let is_picture = self.picture_area >= paper.width() * paper.height() * SCAN_COVERAGE;
        let is_recognised = is_picture && unpainted > seen * OCR_RATIO;
        let mut page = Page {
            dots: self.dots,
            is_picture,
            is_recognised,
            ..Page::default()
        };
        for ((glyph, ..), sight) in self.glyphs.into_iter().zip(sights) {
            match sight {
                Sight::Seen => page.visible.push(glyph),
                Sight::Unpainted if is_recognised => page.visible.push(glyph),
                _ => page.hidden.push(glyph),
            }
        }
        page.set_upright(paper);
        page
    }
}

impl Page {
    /// Turns the page so that most of its text is upright, with the origin at its top left.
    pub fn set_upright(&mut self, paper: Rect) {
        let count = |turns: &u8| {
            self.visible
                .iter()
                .filter(|glyph| glyph.turns == *turns)
                .count()
        };
        let main = (0..4).rev().max_by_key(count).unwrap_or(0);
        let back = |area: Rect| {
            Rect::around(
                &[(area.left, area.top), (area.right, area.bottom)].map(|p| turn(p, 4 - main)),
            )
        };
        let paper = back(paper);
        self.height = paper.height();
        for dot in &mut self.dots {
            let Rect {
                left,
                top,
                right,
                bottom,
            } = back(*dot);
            *dot = Rect::new(
                left - paper.left,
                top - paper.top,
                right - paper.left,
                bottom - paper.top,
            );
        }
        for glyph in self.visible.iter_mut().chain(&mut self.hidden) {
            let (x, y) = turn(glyph.origin, 4 - glyph.turns);
            glyph.origin = (x - paper.left, y - paper.top);
        }
        (self.visible, self.turned) = std::mem::take(&mut self.visible)
            .into_iter()
            .partition(|glyph| glyph.turns == main);
    }
}

fn turn(point: Point, quarters: u8) -> Point {
    (0..quarters % 4).fold(point, |(x, y), _| (-y, x))
}

/// The quarter turns nearest to the direction in which text advances.
pub(super) fn turns_of((x, y): Point) -> u8 {
    match (x.abs() >= y.abs(), x >= 0.0, y >= 0.0) {
        (true, true, _) => 0,
        (false, _, true) => 1,
        (true, false, _) => 2,
        (false, _, false) => 3,
    }
}
