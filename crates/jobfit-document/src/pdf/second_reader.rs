//! pdf-extract, for files that the first reader cannot open or finds no text in.

use std::panic::catch_unwind;

use pdf_extract::{Document, MediaBox, OutputDev, OutputError, Transform, output_doc};

use super::{
    ExtractedPages,
    canvas::{Canvas, Glyph, GlyphPaint, GlyphStyle, PdfPage, turns_of},
    geometry::Rect,
};
use crate::limits::{MAX_GLYPHS, MAX_PAGES};

const WARNING: &str =
    "The PDF is unusual and was read without its colours, so hidden text may have gone unnoticed.";

pub(super) fn read(bytes: &[u8]) -> Option<ExtractedPages> {
    let collect = || {
        let is_short = |pdf: &Document| pdf.get_pages().len() <= MAX_PAGES;
        let pdf = Document::load_mem(bytes).ok().filter(is_short)?;
        let mut collector = Collector::default();
        output_doc(&pdf, &mut collector).ok()?;
        Some(ExtractedPages {
            pages: collector.pages,
            splits_words: false,
            warnings: vec![WARNING.to_owned()],
        })
    };
    catch_unwind(collect).ok()?
}

#[derive(Default)]
struct Collector {
    pages: Vec<PdfPage>,
    canvas: Canvas,
    paper: Rect,
    glyphs: usize,
}

type OutputResult = Result<(), OutputError>;

impl OutputDev for Collector {
    fn begin_page(
        &mut self,
        _: u32,
        paper: &MediaBox,
        _: Option<(f64, f64, f64, f64)>,
    ) -> OutputResult {
        self.paper = Rect::around(&[
            (paper.llx as f32, -paper.ury as f32),
            (paper.urx as f32, -paper.lly as f32),
        ]);
        Ok(())
    }

    fn end_page(&mut self) -> OutputResult {
        self.pages
            .push(std::mem::take(&mut self.canvas).finish(self.paper));
        Ok(())
    }

    fn output_character(
        &mut self,
        matrix: &Transform,
        width: f64,
        _: f64,
        size: f64,
        text: &str,
    ) -> OutputResult {
        self.glyphs += 1;
        if self.glyphs > MAX_GLYPHS {
            return Err(OutputError::FormatError(std::fmt::Error));
        }
        let glyph = Glyph {
            text: text.to_owned(),
            origin: (matrix.m31 as f32, -matrix.m32 as f32),
            width: (width * size * matrix.m11.hypot(matrix.m12)) as f32,
            size: (size * matrix.m21.hypot(matrix.m22)) as f32,
            turns: turns_of((matrix.m11 as f32, -matrix.m12 as f32)),
            face: GlyphStyle::default(),
        };
        let ink = GlyphPaint {
            opacity: 1.0,
            clip: self.paper,
            aspect: 1.0,
            is_drawn_as_shape: false,
        };
        self.canvas.write(glyph, ink);
        Ok(())
    }

    fn begin_word(&mut self) -> OutputResult {
        Ok(())
    }

    fn end_word(&mut self) -> OutputResult {
        Ok(())
    }

    fn end_line(&mut self) -> OutputResult {
        Ok(())
    }
}
