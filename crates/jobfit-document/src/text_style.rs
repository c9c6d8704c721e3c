//! How text looks, and so whether a person can see it.

/// Type below this many points cannot be read.
pub(super) const MIN_POINTS: f32 = 3.5;
/// Ink more transparent than this cannot be seen.
pub(super) const MIN_OPACITY: f32 = 0.1;
/// Ink that differs from its background by less than this, in every channel, cannot be seen.
const MIN_CONTRAST: f32 = 0.09;

// Reasons for leaving text out, as the log gives them.
pub(super) const TOO_SMALL: &str = "it is too small to read";
pub(super) const BLENDS_IN: &str = "it has the colour of its background";

/// Red, green and blue, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Color(pub [f32; 3]);

impl Color {
    pub const WHITE: Self = Self([1.0; 3]);
    pub const BLACK: Self = Self([0.0; 3]);

    pub fn from_bytes(channels: [u8; 3]) -> Self {
        Self(channels.map(|channel| f32::from(channel) / 255.0))
    }

    /// Reads `RRGGBB` or `RGB`, with or without a `#`.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text.trim().trim_start_matches('#');
        let [_, high, middle, low] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        match digits.len() {
            6 => Some(Self::from_bytes([high, middle, low])),
            3 => Some(Self::from_bytes(
                [middle, low >> 4, low & 15].map(|n| n * 17),
            )),
            _ => None,
        }
    }

    pub fn blends_into(self, background: Self) -> bool {
        std::iter::zip(self.0, background.0).all(|(ink, paper)| (ink - paper).abs() < MIN_CONTRAST)
    }
}

/// What lies behind text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Backdrop {
    /// The bare page, over which a shape may still float.
    Page(Color),
    /// The shading of a cell, box, paragraph or run.
    Shade(Color),
    /// A picture, a gradient or a colour that is not known.
    Picture,
}

/// The formatting of a run of text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TextStyle {
    pub bold: bool,
    pub points: f32,
    /// `None` is the automatic colour, which always stands out.
    pub color: Option<Color>,
    pub backdrop: Backdrop,
    pub marked_hidden: bool,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            bold: false,
            points: 12.0,
            color: None,
            backdrop: Backdrop::Page(Color::WHITE),
            marked_hidden: false,
        }
    }
}

impl TextStyle {
    pub fn on(self, backdrop: Backdrop) -> Self {
        Self { backdrop, ..self }
    }

    /// The default style on a bare page, which is white unless `paper` says otherwise.
    pub fn on_page(paper: Option<Color>) -> Self {
        Self::default().on(Backdrop::Page(paper.unwrap_or(Color::WHITE)))
    }

    /// Why a reader would not see this text, if so. Text in the colour of the page gets the benefit
    /// of the doubt if the document `has_artwork`, since a shape may lie behind it.
    pub fn why_hidden(&self, has_artwork: bool) -> Option<&'static str> {
        let may_be_on_artwork = has_artwork && matches!(self.backdrop, Backdrop::Page(_));
        match () {
            () if self.marked_hidden => Some("its style hides it"),
            () if self.points < MIN_POINTS => Some(TOO_SMALL),
            () if self.blends_in() && !may_be_on_artwork => Some(BLENDS_IN),
            () => None,
        }
    }

    pub fn blends_in(&self) -> bool {
        match (self.color, self.backdrop) {
            (Some(ink), Backdrop::Page(paper) | Backdrop::Shade(paper)) => ink.blends_into(paper),
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Color;

    #[test]
    fn near_white_blends_into_white_but_light_grey_does_not() {
        let on_white = |hex| Color::from_hex(hex).unwrap().blends_into(Color::WHITE);
        assert!(on_white("#fff") && on_white("FAFAF5"));
        assert!(!on_white("#ccc") && !on_white("FFFF00"));
    }
}
