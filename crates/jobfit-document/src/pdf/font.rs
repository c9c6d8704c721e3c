//! A font's codes as letters and widths.

use pdf_oxide::fonts::FontInfo;

use crate::clean::{is_marker, is_private_use};

/// Stands for a glyph whose letter the file does not give.
pub(super) const UNKNOWN: &str = "\u{fffd}";
/// Fonts of pictures, whose codes read as random letters.
const ICON_FONTS: &str =
    "awesome icons icomoon fontello materialsymbols marvosym phosphor webdings";
const BULLET_FONTS: [&str; 2] = ["wingding", "dingbat"];
const BOLD_NAMES: [&str; 7] = ["bold", "black", "heavy", "demi", "cmbx", "sfbx", "-medi"];
const USUAL_WIDTH: f32 = 0.5;

pub(super) struct Font {
    info: FontInfo,
    name: String,
    pub is_icons: bool,
    pub bold: bool,
    /// The height of the letters at size 1, which only a Type 3 font sets to anything but 1.
    pub scale: f32,
}

impl Font {
    pub fn new(info: FontInfo) -> Self {
        let name = info.base_font.to_lowercase();
        // Medium is the bold of Nimbus Roman, but the body weight of many other families.
        let is_named_bold = BOLD_NAMES
            .iter()
            .any(|part| name.contains(part) && (*part != "-medi" || name.contains("nimbus")));
        let bold = is_named_bold || info.font_weight.is_some_and(|weight| weight >= 600);
        let widths = || info.widths.iter().flatten().filter(|&&width| width > 0.0);
        let mean =
            widths().sum::<f32>() / widths().count().max(1) as f32 * info.font_matrix_a.abs();
        let is_odd = info.subtype == "Type3" && mean > 0.0 && !(0.15..1.5).contains(&mean);
        let scale = if is_odd { mean / USUAL_WIDTH } else { 1.0 };
        Self {
            is_icons: ICON_FONTS.split(' ').any(|part| name.contains(part)),
            name,
            info,
            bold,
            scale,
        }
    }

    pub fn code_length(&self) -> usize {
        if self.info.subtype == "Type0" { 2 } else { 1 }
    }

    /// The advance of a glyph at size 1.
    pub fn width(&self, code: u16) -> f32 {
        self.info.get_glyph_width(code) * self.info.font_matrix_a
    }

    /// The letters of a glyph; none for an icon.
    pub fn text(&self, code: u16) -> String {
        let text = self.info.char_to_unicode(code.into()).unwrap_or_default();
        match text.chars().next() {
            _ if self.is_icons => String::new(),
            Some(first) if first.is_whitespace() => " ".to_owned(),
            _ if BULLET_FONTS.iter().any(|part| self.name.contains(part)) => "•".to_owned(),
            None | Some('\0'..='\u{1f}' | '\u{fffd}') if self.name.contains("symbol") => "•".into(),
            None | Some('\0'..='\u{1f}') => UNKNOWN.to_owned(),
            // A glyph is drawn, so a soft hyphen here is a visible one.
            Some('\u{ad}') => "-".to_owned(),
            Some(first) if is_private_use(first) && is_marker(first) => "•".to_owned(),
            Some(first) if is_private_use(first) => String::new(),
            // Word gives these letters for Calibri's ligatures.
            Some('Ɵ') if self.name.contains("calibri") => "ti".to_owned(),
            Some('Ʃ') if self.name.contains("calibri") => "tt".to_owned(),
            Some('ƞ') if self.name.contains("calibri") => "tf".to_owned(),
            Some('ƫ') if self.name.contains("calibri") => "tti".to_owned(),
            Some(_) => text,
        }
    }
}
