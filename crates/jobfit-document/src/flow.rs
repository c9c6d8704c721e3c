//! Collects the runs, paragraphs and tables of a flowing format (DOCX, ODT, RTF, HTML) into lines.

use std::mem::take;

use super::{
    Document, Format, Line,
    clean::{strip_marker, tag_message, tidy},
    cues::is_section_title,
    table::{self, LayoutCell},
    text_style::TextStyle,
    wrap::{LineJoiner, reads_on},
};

/// Type this much larger than the body's is a heading.
const HEADING_RATIO: f32 = 1.15;
const MAX_HEADING_CHARS: usize = 80;
/// A line break after fewer characters is deliberate. After more, the author may only have wrapped
/// a long line by hand.
const MIN_WRAPPED_CHARS: usize = 45;
/// This many spaces in a row push text across the page as a tab would.
const SPACES_AS_TAB: &str = "     ";

/// A line and the size of its type.
#[derive(Clone, Debug, Default)]
pub(super) struct Paragraph {
    pub line: Line,
    pub points: f32,
}

impl Paragraph {
    pub fn is_title(&self) -> bool {
        is_section_title(&self.line.text)
    }
}

/// What the format says a paragraph is.
#[derive(Clone, Copy, Default)]
pub(super) struct ParagraphKind {
    pub bullet: bool,
    pub heading: bool,
}

/// The line being written.
#[derive(Default)]
struct PendingLine {
    text: String,
    kind: ParagraphKind,
    /// The smallest visible type, so that one large initial makes no heading.
    points: Option<f32>,
    has_light_text: bool,
    past_first_cell: bool,
    after_break: bool,
}

/// A story, in the word processors' sense: the body of the document, or the inside of a cell or
/// text box.
#[derive(Default)]
struct Story {
    paragraphs: Vec<Paragraph>,
    pending: PendingLine,
    gap: bool,
}

#[derive(Default)]
pub(super) struct Flow {
    story: Story,
    outer: Vec<Story>,
    hidden: Vec<String>,
    pending_hidden: String,
    /// A shape or picture floats behind the text, somewhere.
    pub has_artwork: bool,
    relied_on_artwork: bool,
}

impl Flow {
    /// Ends the current paragraph and starts one of the given kind.
    pub fn start(&mut self, kind: ParagraphKind) {
        self.end();
        self.story.pending.kind = kind;
    }

    /// Ends the current line. If it has no text yet, its kind passes to the next, as in `<li><p>`.
    pub fn flush(&mut self) {
        self.end_hidden();
        if self.story.pending.text.trim().is_empty() {
            self.story.pending.text.clear();
        } else {
            self.end();
        }
    }

    /// Ends a word processor's paragraph, where an empty one is a blank line.
    pub fn end_or_gap(&mut self) {
        self.story.gap |= self.story.pending.text.trim().is_empty();
        self.end();
    }

    pub fn gap(&mut self) {
        self.story.gap = true;
    }

    pub fn kind_mut(&mut self) -> &mut ParagraphKind {
        &mut self.story.pending.kind
    }

    pub fn text(&mut self, text: &str, style: &TextStyle) {
        let is_blank = text.trim().is_empty();
        if let Some(reason) = style.why_hidden(self.has_artwork) {
            self.pending_hidden.push_str(text);
            if is_blank {
                self.story.pending.text.push_str(text);
            } else {
                tracing::debug!(?text, "hidden text is left out: {reason}");
            }
            return;
        }
        if !is_blank {
            self.relied_on_artwork |= style.blends_in();
            self.end_hidden();
            self.hidden.extend(tag_message(text));
        } else if !self.pending_hidden.is_empty() {
            self.pending_hidden.push(' ');
        }
        let pending = &mut self.story.pending;
        for (index, cell) in text.split('\t').enumerate() {
            pending.past_first_cell |= index > 0 && pending.points.is_some();
            if !pending.past_first_cell && cell.contains(char::is_alphanumeric) {
                pending.has_light_text |= !style.bold;
                pending.points = Some(pending.points.unwrap_or(style.points).min(style.points));
            }
        }
        pending.text.push_str(text);
    }

    pub fn line_break(&mut self) {
        let heading = self.story.pending.kind.heading;
        if self.story.pending.text.trim().is_empty() {
            self.story.gap = true;
            self.story.pending.after_break = false;
            self.story.pending.text.clear();
        } else {
            self.end();
            self.story.pending.kind.heading = heading;
            self.story.pending.after_break = true;
        }
    }

    pub fn end(&mut self) {
        self.end_hidden();
        let pending = take(&mut self.story.pending);
        let item = strip_marker(&pending.text).filter(|_| !pending.kind.heading);
        let text = tidy(&item.unwrap_or(&pending.text).replace(SPACES_AS_TAB, "\t"));
        if text.is_empty() {
            return;
        }
        let bullet = item.is_some() || (pending.kind.bullet && !pending.kind.heading);
        let is_wrapped = |above: &&mut Paragraph| {
            let upper = &above.line.text;
            let is_long = upper.len() >= MIN_WRAPPED_CHARS;
            // Text pasted from a PDF has a new paragraph where a bullet wrapped.
            let may_wrap = if above.line.bullet {
                pending.after_break || is_long
            } else {
                pending.after_break && is_long
            };
            may_wrap
                && !bullet
                && !pending.kind.heading
                && !is_section_title(&text)
                && !upper.ends_with(['.', ':', ';'])
                && reads_on(upper, &text)
        };
        if let Some(above) = self.story.paragraphs.last_mut().filter(is_wrapped) {
            return LineJoiner::default().append(&mut above.line.text, &text);
        }
        let bold = pending.points.is_some() && !pending.has_light_text;
        let line = Line {
            text,
            bullet,
            heading: pending.kind.heading,
            bold,
            gap_before: take(&mut self.story.gap),
        };
        let points = pending.points.unwrap_or_default();
        self.story.paragraphs.push(Paragraph { line, points });
    }

    fn end_hidden(&mut self) {
        let passage = tidy(&take(&mut self.pending_hidden));
        if passage.contains(char::is_alphanumeric) {
            self.hidden.push(passage);
        }
    }

    /// Sets the current paragraph aside, to collect a cell or a text box until [`Self::close`].
    pub fn open(&mut self) {
        self.outer.push(take(&mut self.story));
    }

    pub fn close(&mut self) -> Vec<Paragraph> {
        self.end();
        let outer = self.outer.pop().unwrap_or_default();
        std::mem::replace(&mut self.story, outer).paragraphs
    }

    /// Adds finished paragraphs after the current one.
    pub fn extend(&mut self, mut paragraphs: Vec<Paragraph>) {
        self.flush();
        if let Some(first) = paragraphs.first_mut() {
            let kind = take(&mut self.story.pending).kind;
            first.line.bullet |= kind.bullet && !first.line.heading;
            first.line.heading |= kind.heading;
            first.line.gap_before |= take(&mut self.story.gap);
        }
        self.story.paragraphs.append(&mut paragraphs);
    }

    pub fn table(&mut self, rows: Vec<Vec<LayoutCell>>) {
        self.extend(table::linearize(rows));
    }

    /// Whether the lines so far have entered a section, which a sidebar should not interrupt.
    pub fn is_in_section(&self) -> bool {
        // The first title of a resume stands near its top.
        let mut top = self.story.paragraphs.iter().take(50);
        top.any(Paragraph::is_title)
    }

    pub fn finish(mut self, format: Format) -> Document {
        while !self.outer.is_empty() {
            let unclosed = self.close();
            self.extend(unclosed);
        }
        let lines = mark_headings(self.close());
        let doubt = "Some text has the colour of the page. It was read, because a shape or \
                     picture may lie behind it.";
        let mut document = Document::new(format, lines, self.hidden);
        if self.relied_on_artwork {
            document.warnings.push(doubt.to_owned());
        }
        document
    }
}

/// The size in which most of the text is set, given each piece's size and length.
pub(super) fn body_size(pieces: impl Iterator<Item = (f32, usize)>) -> f32 {
    let mut pieces: Vec<(f32, usize)> = pieces.collect();
    pieces.sort_by(|a, b| a.0.total_cmp(&b.0));
    let half = pieces.iter().map(|piece| piece.1).sum::<usize>() / 2;
    let mut seen = 0;
    let middle = pieces.iter().find(|piece| {
        seen += piece.1;
        seen > half
    });
    middle.map_or(0.0, |piece| piece.0)
}

/// The lines, with short ones in clearly larger type marked as headings.
pub(super) fn mark_headings(paragraphs: Vec<Paragraph>) -> Vec<Line> {
    let body = body_size(paragraphs.iter().map(|p| (p.points, p.line.text.len())));
    let mark = |Paragraph { mut line, points }| {
        let is_short = !line.bullet
            && !line.text.contains('\t')
            && line.text.chars().count() <= MAX_HEADING_CHARS;
        line.heading |= is_short && body > 0.0 && points >= body * HEADING_RATIO;
        line
    };
    paragraphs.into_iter().map(mark).collect()
}
