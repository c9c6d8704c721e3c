//! What was painted on a page, in order, and so which glyphs a person can see.

use super::geometry::{Contours, Rect, Vector2};
use crate::text_style::{BLENDS_IN, Color, MIN_OPACITY, MIN_POINTS, TOO_SMALL};

/// A shape no larger than this many points may be a bullet, and is no background.
const MAX_DOT_POINTS: f32 = 7.5;
const MAX_LETTER_POINTS: f32 = 100.0;
/// The most ems that the letters of one line reach over, from top to bottom.
const LINE_HEIGHT: f32 = 1.3;
/// The most backgrounds of one page that are compared with each glyph, which keeps the time linear.
const MAX_AREAS: usize = 2_000;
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
    pub origin: Vector2,
    pub width: f32,
    pub size: f32,
    /// Quarter turns clockwise from upright.
    pub turns: u8,
    pub face: GlyphStyle,
}

impl Glyph {
    fn centre(&self) -> Vector2 {
        let (dx, dy) = turn((self.width / 2.0, -self.size / 3.0), self.turns);
        (self.origin.0 + dx, self.origin.1 + dy)
    }
}

/// What sets text apart, besides its size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct GlyphStyle {
    pub font: usize,
    pub bold: bool,
    /// `None` is a pattern or a colour that is not known.
    pub color: Option<Color>,
}

/// How a glyph was painted.
#[derive(Clone, Copy)]
pub(super) struct GlyphPaint {
    pub opacity: f32,
    pub clip: Rect,
    pub aspect: f32,
    pub is_drawn_as_shape: bool,
}

/// A filled shape or a picture.
pub(super) struct PaintedArea {
    pub outline: Contours,
    pub even_odd: bool,
    pub bounds: Rect,
    pub color: Option<Color>,
    /// Nothing beneath shows through, anywhere inside the outline.
    pub is_opaque: bool,
}

#[derive(Default)]
pub(super) struct PdfPage {
    pub height: f32,
    pub visible: Vec<Glyph>,
    /// Visible glyphs that run across the page's main direction.
    pub turned: Vec<Glyph>,
    pub hidden: Vec<Glyph>,
    /// Small shapes, which may be bullets.
    pub dots: Vec<Rect>,
    pub is_picture: bool,
    /// The text is the OCR layer of a scan.
    pub is_ocr: bool,
}

#[derive(Default)]
pub(super) struct Canvas {
    /// Each glyph, with the number of areas painted before it.
    pub glyphs: Vec<(Glyph, GlyphPaint, usize)>,
    areas: Vec<PaintedArea>,
    dots: Vec<Rect>,
    /// Shapes that may be letters, with their colour and their number of contours.
    lettering: Vec<(Rect, Option<Color>, usize)>,
    picture_area: f32,
}

#[derive(PartialEq)]
enum Visibility {
    Seen,
    /// Not painted, or painted over by a picture, as OCR text is.
    Unpainted,
    /// With the reason, for the log.
    Hidden(&'static str),
}

impl Canvas {
    pub fn write(&mut self, glyph: Glyph, ink: GlyphPaint) {
        self.glyphs.push((glyph, ink, self.areas.len()));
    }

    pub fn paint(&mut self, area: PaintedArea) {
        let (width, height) = (area.bounds.width(), area.bounds.height());
        let may_be_letters = height <= MAX_LETTER_POINTS && !area.outline.is_rectangle();
        if may_be_letters && self.lettering.len() < MAX_AREAS {
            let contours = area.outline.0.len();
            self.lettering.push((area.bounds, area.color, contours));
        }
        if width.max(height) <= MAX_DOT_POINTS {
            self.dots
                .extend((width > height / 2.0 && height > width / 2.0).then_some(area.bounds));
        } else if width.min(height) > MIN_POINTS && self.areas.len() < MAX_AREAS {
            self.areas.push(area);
        }
    }

    pub fn paint_picture(&mut self, area: PaintedArea) {
        self.picture_area += area.bounds.width() * area.bounds.height();
        self.paint(area);
    }

    /// Browsers and design tools draw emboldened or outlined letters as shapes, and lay clear text
    /// over them.
    fn reveal_lettering(&mut self) {
        let is_clear = |(_, ink, _): &&mut (Glyph, GlyphPaint, usize)| ink.opacity < MIN_OPACITY;
        for (glyph, ink, _) in self.glyphs.iter_mut().filter(is_clear) {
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

    fn visibility(&self, glyph: &Glyph, ink: GlyphPaint, areas_before: usize) -> Visibility {
        let centre = glyph.centre();
        if glyph.size < MIN_POINTS || ink.aspect < MIN_ASPECT {
            return Visibility::Hidden(TOO_SMALL);
        }
        if !ink.clip.grown(1.0).contains(centre) {
            return Visibility::Hidden("it is clipped or off the page");
        }
        if ink.opacity < MIN_OPACITY {
            return Visibility::Unpainted;
        }
        let is_here = |area: &&PaintedArea| {
            let is_own_shape =
                ink.is_drawn_as_shape && area.bounds.height() < LINE_HEIGHT * glyph.size;
            !is_own_shape
                && area.bounds.contains(centre)
                && area.outline.contains(centre, area.even_odd)
        };
        let (below, above) = self.areas.split_at(areas_before);
        if let Some(cover) = above.iter().filter(|area| area.is_opaque).find(is_here) {
            return match cover.color {
                None => Visibility::Unpainted,
                Some(_) => Visibility::Hidden("a shape covers it"),
            };
        }
        let stands_out = |behind: Option<Color>| {
            let colors = glyph.face.color.zip(behind);
            colors.is_none_or(|(ink, behind)| !ink.blends_into(behind))
        };
        for area in below.iter().rev().filter(is_here) {
            if stands_out(area.color) {
                return Visibility::Seen;
            } else if area.is_opaque {
                return Visibility::Hidden(BLENDS_IN);
            }
        }
        if stands_out(Some(Color::WHITE)) {
            Visibility::Seen
        } else {
            Visibility::Hidden(BLENDS_IN)
        }
    }

    pub fn finish(mut self, paper: Rect) -> PdfPage {
        self.reveal_lettering();
        let visibilities: Vec<Visibility> = self
            .glyphs
            .iter()
            .map(|(glyph, ink, areas)| self.visibility(glyph, *ink, *areas))
            .collect();
        let count = |wanted| visibilities.iter().filter(|v| **v == wanted).count();
        let (seen, unpainted) = (count(Visibility::Seen), count(Visibility::Unpainted));
        let is_picture = self.picture_area >= paper.width() * paper.height() * SCAN_COVERAGE;
        let is_ocr = is_picture && unpainted > seen * OCR_RATIO;
        let mut page = PdfPage {
            dots: self.dots,
            is_picture,
            is_ocr,
            ..PdfPage::default()
        };
        let mut hidden = Vec::new();
        for ((glyph, ..), visibility) in self.glyphs.into_iter().zip(visibilities) {
            match visibility {
                Visibility::Seen => page.visible.push(glyph),
                Visibility::Unpainted if is_ocr => page.visible.push(glyph),
                Visibility::Unpainted => {
                    hidden.push((glyph, "it is transparent or under a picture"))
                }
                Visibility::Hidden(reason) => hidden.push((glyph, reason)),
            }
        }
        for passage in hidden.chunk_by(|a, b| a.1 == b.1) {
            let text: String = passage.iter().map(|(glyph, _)| &*glyph.text).collect();
            tracing::debug!(?text, "hidden text is left out: {}", passage[0].1);
        }
        page.hidden = hidden.into_iter().map(|(glyph, _)| glyph).collect();
        page.set_upright(paper);
        page
    }
}

impl PdfPage {
    /// Turns the page so that most of its text is upright, with the origin at its top left.
    fn set_upright(&mut self, paper: Rect) {
        let count = |turns: &u8| self.visible.iter().filter(|g| g.turns == *turns).count();
        let main = (0..4).rev().max_by_key(count).unwrap_or(0);
        let back = |area: Rect| Rect::around(&area.corners().map(|corner| turn(corner, 4 - main)));
        let paper = back(paper);
        self.height = paper.height();
        let from_corner = |(x, y): Vector2| (x - paper.left, y - paper.top);
        for dot in &mut self.dots {
            let [(left, top), _, (right, bottom), _] = back(*dot).corners().map(from_corner);
            *dot = Rect::new(left, top, right, bottom);
        }
        for glyph in self.visible.iter_mut().chain(&mut self.hidden) {
            glyph.origin = from_corner(turn(glyph.origin, 4 - glyph.turns));
        }
        self.turned = self.visible.extract_if(.., |g| g.turns != main).collect();
    }
}

fn turn(point: Vector2, quarters: u8) -> Vector2 {
    (0..quarters % 4).fold(point, |(x, y), _| (-y, x))
}

/// The quarter turns nearest to the direction in which text advances.
pub(super) fn turns_of((x, y): Vector2) -> u8 {
    match (x.abs() >= y.abs(), x >= 0.0, y >= 0.0) {
        (true, true, _) => 0,
        (false, _, true) => 1,
        (true, false, _) => 2,
        (false, _, false) => 3,
    }
}
