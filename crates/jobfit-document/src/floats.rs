//! The reading order of floating text boxes, which files store in the order that they were drawn.

use super::flow::{Flow, Paragraph};

/// Boxes whose left edges are closer than this many points stand in one column.
const COLUMN_POINTS: f32 = 90.0;

#[derive(Clone)]
struct TextBox {
    x: f32,
    y: f32,
    paragraphs: Vec<Paragraph>,
}

#[derive(Default)]
pub(super) struct Floats {
    /// The boxes anchored in the paragraph being read.
    anchored: Vec<TextBox>,
    /// Sidebars, kept for the end so that they split no section of the body.
    deferred: Vec<Paragraph>,
}

impl Floats {
    pub fn add(&mut self, (x, y): (f32, f32), paragraphs: Vec<Paragraph>) {
        if !paragraphs.is_empty() {
            self.anchored.push(TextBox { x, y, paragraphs });
        }
    }

    /// Writes the boxes of the paragraph just ended: column by column, each from the top.
    pub fn place(&mut self, flow: &mut Flow) {
        let mut boxes = std::mem::take(&mut self.anchored);
        boxes.sort_by(|a, b| a.x.total_cmp(&b.x));
        let titles = |b: &TextBox| b.paragraphs.iter().filter(|p| p.is_title()).count();
        let mut columns: Vec<Vec<TextBox>> = Vec::new();
        for group in boxes.chunk_by(|a, b| b.x - a.x < COLUMN_POINTS) {
            match columns.last_mut() {
                // A column of boxes without a section title holds dates or a name, so it is merged
                // into the previous column.
                Some(last) if group.iter().all(|b| titles(b) == 0) => last.extend_from_slice(group),
                _ => columns.push(group.to_vec()),
            }
        }
        let is_in_section = !columns.is_empty() && flow.is_in_section();
        for mut column in columns {
            column.sort_by(|a, b| a.y.total_cmp(&b.y));
            for mut text_box in column {
                text_box.paragraphs[0].line.gap_before = true;
                if is_in_section && titles(&text_box) > 1 {
                    self.deferred.append(&mut text_box.paragraphs);
                } else {
                    flow.extend(text_box.paragraphs);
                }
            }
        }
    }

    pub fn finish(&mut self, flow: &mut Flow) {
        self.place(flow);
        flow.extend(std::mem::take(&mut self.deferred));
    }
}
