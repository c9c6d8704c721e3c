//! Groups glyphs into runs. A run is a part of one line that has no wide gap in it. Distances are
//! in ems.

use super::{
    canvas::{Glyph, GlyphStyle, PdfPage},
    font::UNKNOWN,
    geometry::Rect,
};
use crate::{
    clean::{strip_marker, tidy},
    cues::has_date,
};

/// A gap wider than this, beyond the letter-spacing, separates two words.
const WORD_GAP: f32 = 0.13;
/// A gap wider than this separates two runs.
const RUN_GAP: f32 = 0.95;
/// Pieces that were not drawn one after the other must be closer than this to be one run.
const PIECE_GAP: f32 = 0.6;
/// Justified text stretches its spaces no wider than this.
const JUSTIFIED_GAP: f32 = 3.0;
/// Baselines closer than this are one row.
const ROW_TOLERANCE: f32 = 0.45;
/// How far left of its text a bullet may stand.
const BULLET_REACH: f32 = 3.6;
const MAX_DATE_BYTES: usize = 40;
/// Accents that TeX draws as glyphs of their own, with their combining forms.
const ACCENTS: [(&str, char); 7] = [
    ("´", '\u{301}'),
    ("`", '\u{300}'),
    ("¨", '\u{308}'),
    ("ˆ", '\u{302}'),
    ("˜", '\u{303}'),
    ("ˇ", '\u{30c}'),
    ("¸", '\u{327}'),
];

#[derive(Clone, Debug, Default)]
pub(super) struct TextRun {
    pub text: String,
    /// Where the run starts, with its bullet.
    pub left: f32,
    pub text_left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    pub page: usize,
    /// The faces of its first and last glyphs.
    pub face: GlyphStyle,
    pub last_face: GlyphStyle,
    pub bold: bool,
    pub bullet: bool,
    pub dated: bool,
    /// It is a section title.
    pub title: bool,
    /// Text that was moved here from a rail (a narrow side column of dates or titles). It goes
    /// before the run, after it, or on a line of its own above it.
    pub before: Vec<String>,
    pub after: Vec<String>,
    pub above: Vec<TextRun>,
}

impl TextRun {
    fn absorb(&mut self, next: &Self) {
        if next.left - self.right > WORD_GAP * self.size.min(next.size) {
            self.text.push(' ');
        }
        if next.text.len() > self.text.len() {
            (self.size, self.baseline) = (next.size, next.baseline);
        }
        self.text.push_str(&next.text);
        self.right = self.right.max(next.right);
        self.bold &= next.bold;
        self.last_face = next.last_face;
    }
}

/// The runs that share a baseline.
pub(super) type Row = Vec<TextRun>;

/// Groups runs into rows from the top, each from the left.
pub(super) fn rows(mut runs: Vec<TextRun>) -> Vec<Row> {
    runs.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut rows: Vec<Row> = Vec::new();
    for run in runs {
        let is_level =
            |top: &TextRun| run.baseline - top.baseline <= ROW_TOLERANCE * run.size.min(top.size);
        match rows.last_mut() {
            Some(row) if is_level(&row[0]) => row.push(run),
            _ => rows.push(vec![run]),
        }
    }
    rows.iter_mut()
        .for_each(|row| row.sort_by(|a, b| a.left.total_cmp(&b.left)));
    rows
}

pub(super) fn of_page(page: &PdfPage, index: usize) -> Vec<TextRun> {
    let mut dots = page.dots.clone();
    dots.sort_by(|a, b| a.centre().1.total_cmp(&b.centre().1));
    let mut runs = Vec::new();
    for row in rows(pieces(&page.visible)) {
        let mut previous_right = f32::MIN;
        for mut run in attach_markers(merge(row)) {
            run.text = tidy(&run.text);
            run.page = index;
            run.dated = has_date(&run.text);
            if let Some(dot) = bullet_shape(&run, &dots).filter(|dot| dot.left > previous_right) {
                (run.bullet, run.left) = (true, dot.left);
            }
            previous_right = run.right;
            if !run.text.is_empty() {
                runs.push(run);
            }
        }
    }
    runs
}

/// The lines that `glyphs` spell, for hidden or sideways text, which takes no part in the layout.
pub(super) fn passages(glyphs: &[Glyph]) -> Vec<String> {
    let texts = pieces(glyphs).into_iter().map(|piece| tidy(&piece.text));
    texts
        .filter(|text| text.chars().filter(|c| c.is_alphanumeric()).count() > 1)
        .collect()
}

fn gap(a: &Glyph, b: &Glyph) -> f32 {
    (b.origin.0 - a.origin.0 - a.width) / a.size.max(b.size).max(f32::EPSILON)
}

/// Runs of glyphs that were drawn one after the other.
fn pieces(glyphs: &[Glyph]) -> Vec<TextRun> {
    // Each glyph with ink, and whether a space was drawn before it.
    let mut inked: Vec<(&Glyph, bool)> = Vec::new();
    let mut spaced = false;
    for glyph in glyphs.iter().filter(|glyph| !glyph.text.is_empty()) {
        let is_overprint = |(last, _): &(&Glyph, bool)| {
            last.text == glyph.text
                && (glyph.origin.0 - last.origin.0).hypot(glyph.origin.1 - last.origin.1)
                    < glyph.width / 4.0
        };
        if glyph.text.trim().is_empty() {
            spaced = true;
        } else if !inked.last().is_some_and(is_overprint) {
            inked.push((glyph, std::mem::take(&mut spaced)));
        }
    }
    let follows = |(a, _): &(&Glyph, bool), (b, _): &(&Glyph, bool)| {
        (a.origin.1 - b.origin.1).abs() <= ROW_TOLERANCE * a.size.max(b.size)
            && (-1.0..JUSTIFIED_GAP).contains(&gap(a, b))
    };
    inked.chunk_by(follows).flat_map(words).collect()
}

/// The letter-spacing of glyphs in one font, and whether it was typed as a space after each letter.
fn tracking(glyphs: &[(&Glyph, bool)]) -> (f32, bool) {
    const MIN_LETTERS: usize = 4;
    let is_letter = |glyph: &Glyph| glyph.text.starts_with(char::is_alphanumeric);
    let are_letters = |pair: &&[(&Glyph, bool)]| is_letter(pair[0].0) && is_letter(pair[1].0);
    let pairs = || glyphs.windows(2).filter(are_letters);
    let mut gaps: Vec<f32> = pairs().map(|pair| gap(pair[0].0, pair[1].0)).collect();
    if gaps.len() + 1 < MIN_LETTERS {
        return (0.0, false);
    }
    gaps.sort_by(f32::total_cmp);
    let median = gaps[(gaps.len() - 1) / 2];
    (median.clamp(0.0, RUN_GAP), pairs().all(|pair| pair[1].1))
}

fn words(glyphs: &[(&Glyph, bool)]) -> Vec<TextRun> {
    let fonts = glyphs.chunk_by(|a, b| a.0.face.font == b.0.face.font);
    let trackings = fonts.flat_map(|part| std::iter::repeat_n(tracking(part), part.len()));
    let is_justified = is_justified(glyphs);
    let mut runs: Vec<TextRun> = Vec::new();
    let mut sizes = Vec::new();
    let mut previous: Option<&Glyph> = None;
    for (&(glyph, spaced), (tracking, is_typed)) in glyphs.iter().zip(trackings) {
        let distance = previous.map_or(f32::MAX, |previous| gap(previous, glyph) - tracking);
        // A rail of dates may stand closer to its entries than other columns do.
        let is_date = |run: &TextRun| run.text.len() < MAX_DATE_BYTES && has_date(&run.text);
        let ends_date = distance > PIECE_GAP
            && matches!(runs.last(), Some(run) if run.last_face != glyph.face && is_date(run));
        if previous.is_none() || ends_date || (distance > RUN_GAP && !is_justified) {
            let (left, face) = (glyph.origin.0, glyph.face);
            runs.push(TextRun {
                left,
                text_left: left,
                face,
                bold: true,
                ..TextRun::default()
            });
            sizes.push(Vec::new());
        }
        let (Some(run), Some(sizes)) = (runs.last_mut(), sizes.last_mut()) else {
            continue;
        };
        let is_marker = run.text.len() <= 4 && strip_marker(&run.text) == Some("");
        let accent = previous
            .filter(|_| distance < -0.2)
            .and_then(|last| ACCENTS.iter().find(|(mark, _)| *mark == last.text));
        if let Some(&(_, combining)) = accent {
            run.text.pop();
            run.text
                .extend(glyph.text.replace('ı', "i").chars().chain([combining]));
        } else {
            let is_apart =
                distance > WORD_GAP || (spaced && !is_typed && distance > WORD_GAP / 4.0);
            if is_apart && !run.text.is_empty() {
                run.text.push(' ');
            }
            run.text.push_str(&glyph.text);
        }
        if is_marker {
            (run.text_left, run.face) = (glyph.origin.0, glyph.face);
        }
        run.bold &= glyph.face.bold || !glyph.text.starts_with(char::is_alphanumeric);
        (run.right, run.last_face) = (glyph.origin.0 + glyph.width, glyph.face);
        sizes.push((glyph.size, glyph.origin.1));
        previous = Some(glyph);
    }
    for (run, mut sizes) in runs.iter_mut().zip(sizes) {
        sizes.sort_by(|a, b| a.0.total_cmp(&b.0));
        (run.size, run.baseline) = sizes[sizes.len() / 2];
    }
    runs
}

/// Whether a line's wide gaps are stretched spaces: all equal, and between words of running text.
fn is_justified(glyphs: &[(&Glyph, bool)]) -> bool {
    let (mut narrowest, mut widest) = (f32::MAX, 0.0_f32);
    let (mut spaces, mut lowercase) = (0, 0);
    for pair in glyphs.windows(2) {
        let gap = gap(pair[0].0, pair[1].0);
        if gap > WORD_GAP {
            (narrowest, widest) = (gap.min(narrowest), gap.max(widest));
            spaces += 1;
            lowercase += usize::from(pair[1].0.text.starts_with(char::is_lowercase));
        }
    }
    spaces >= 2 && widest - narrowest < WORD_GAP && lowercase * 2 > spaces
}

/// Joins the pieces of a row that touch, and drops copies that were drawn as a shadow or to imitate
/// bold.
fn merge(row: Vec<TextRun>) -> Vec<TextRun> {
    let mut merged: Vec<TextRun> = Vec::new();
    for run in row {
        match merged.last_mut() {
            Some(last)
                if last.text.ends_with(&run.text)
                    && (run.right - last.right).abs() < (run.right - run.left) / 4.0 => {}
            Some(last)
                if run.left - last.right < PIECE_GAP * run.size.min(last.size)
                    && !is_lone_marker(last) =>
            {
                last.absorb(&run)
            }
            _ => merged.push(run),
        }
    }
    merged
}

fn is_lone_marker(run: &TextRun) -> bool {
    run.text.len() <= 4
        && (run.text == UNKNOWN || strip_marker(&format!("{} A", run.text)) == Some("A"))
}

fn attach_markers(row: Vec<TextRun>) -> Vec<TextRun> {
    let mut runs: Vec<TextRun> = Vec::new();
    for mut run in row {
        let after_unknown = run.text.strip_prefix(UNKNOWN);
        if let Some(marker) = runs
            .pop_if(|last| is_lone_marker(last) && run.left - last.left < BULLET_REACH * run.size)
        {
            match runs.last_mut() {
                // A dash between two dates, or a dot between two contact details.
                Some(last)
                    if marker.left - last.right < 1.5 * (run.left - marker.right)
                        && !last.bullet =>
                {
                    last.absorb(&marker);
                    last.absorb(&run);
                    continue;
                }
                _ => (run.bullet, run.left) = (true, marker.left),
            }
        } else if !is_lone_marker(&run)
            && let Some(rest) =
                strip_marker(&run.text).or(after_unknown.filter(|rest| rest.starts_with(' ')))
        {
            (run.bullet, run.text) = (true, rest.to_owned());
        }
        runs.push(run);
    }
    runs.retain(|run| !is_lone_marker(run) || run.text.starts_with(char::is_alphanumeric));
    runs
}

/// The dot drawn just left of `run`. Those of a timeline, beside titles and dates, are not bullets.
fn bullet_shape(run: &TextRun, dots: &[Rect]) -> Option<Rect> {
    const MAX_DOTS_IN_ROW: usize = 64;
    let is_header = run.bold || (run.dated && run.text.split(' ').count() <= 6);
    let from = dots.partition_point(|dot| dot.centre().1 < run.baseline - 0.7 * run.size);
    let level = dots[from..]
        .iter()
        .take_while(|dot| dot.centre().1 < run.baseline)
        .take(MAX_DOTS_IN_ROW);
    let mut near = level.filter(|dot| (0.0..2.0 * run.size).contains(&(run.left - dot.right)));
    near.find(|dot| (0.12..0.6).contains(&(dot.width() / run.size)))
        .copied()
        .filter(|_| !run.bullet && !is_header)
}
