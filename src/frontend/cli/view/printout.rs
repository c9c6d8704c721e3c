//! Lays text out for a terminal. Control codes are removed from everything that goes in, because it
//! may come from a posting.

use anstyle::{AnsiColor, Style};
use jobfit_base::text::printable;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const DEFAULT_WIDTH: usize = 100;
const MIN_TEXT_WIDTH: usize = 20;
const MIN_COLUMN_WIDTH: usize = 12;
const COLUMN_GAP: usize = 2;

/// The style of a piece of text. Colour only repeats what a word or a sign says, so nothing is lost
/// without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Strong,
    Faint,
    Quote,
    Good,
    Doubtful,
    Bad,
}

impl Tone {
    pub fn paint(self, text: &str) -> String {
        let style = match self {
            Self::Plain => Style::new(),
            Self::Strong => Style::new().bold(),
            Self::Faint => Style::new().dimmed(),
            Self::Quote => AnsiColor::Cyan.on_default(),
            Self::Good => AnsiColor::Green.on_default().bold(),
            Self::Doubtful => AnsiColor::Yellow.on_default().bold(),
            Self::Bad => AnsiColor::Red.on_default().bold(),
        };
        format!("{style}{text}{style:#}")
    }
}

pub(super) type TableCell = (Tone, String);

pub(super) fn plain(value: impl ToString) -> TableCell {
    (Tone::Plain, value.to_string())
}

pub(super) fn or_dash(value: Option<impl ToString>) -> TableCell {
    value.map_or((Tone::Faint, "-".to_owned()), plain)
}

/// Styled, wrapped text that a view builds up before it is written to stdout.
pub(crate) struct Printout {
    text: String,
    width: usize,
    /// Table cells are shortened only on a terminal; a pipe gets them whole.
    is_terminal: bool,
}

impl Printout {
    pub fn for_stdout() -> Self {
        let terminal = terminal_size::terminal_size_of(std::io::stdout())
            .map(|(width, _)| usize::from(width.0));
        Self {
            text: String::new(),
            width: terminal.unwrap_or(DEFAULT_WIDTH),
            is_terminal: terminal.is_some(),
        }
    }

    pub fn finish(self) -> String {
        self.text
    }

    pub fn blank(&mut self) {
        self.text.push('\n');
    }

    pub fn line(&mut self, tone: Tone, text: &str) {
        self.labelled(Tone::Plain, "", tone, text);
    }

    pub fn plain(&mut self, text: &str) {
        self.line(Tone::Plain, text);
    }

    pub fn strong(&mut self, text: &str) {
        self.line(Tone::Strong, text);
    }

    pub fn faint(&mut self, text: &str) {
        self.line(Tone::Faint, text);
    }

    pub fn bullet(&mut self, text: &str) {
        self.tagged(Tone::Faint, "  - ", text);
    }

    pub fn indented(&mut self, margin: &str, tone: Tone, text: &str) {
        self.labelled(Tone::Plain, margin, tone, text);
    }

    /// Lines that are meant to be copied, so they are not wrapped.
    pub fn verbatim(&mut self, text: &str) {
        self.text
            .extend(text.lines().map(|line| printable(line) + "\n"));
    }

    pub fn heading(&mut self, text: &str) {
        self.blank();
        self.line(Tone::Strong, text);
    }

    /// Plain `text` after a label in `tone`.
    pub fn tagged(&mut self, tone: Tone, label: &str, text: &str) {
        self.labelled(tone, label, Tone::Plain, text);
    }

    /// `label`, then `text` wrapped so that its later lines stand under its first.
    pub fn labelled(&mut self, label_tone: Tone, label: &str, tone: Tone, text: &str) {
        let mut margin = label_tone.paint(&printable(label));
        let indent = " ".repeat(label.width());
        let room = self.width.min(DEFAULT_WIDTH).saturating_sub(indent.len());
        for line in wrap(&printable(text), room.max(MIN_TEXT_WIDTH)) {
            self.text += &format!("{margin}{}\n", tone.paint(&line));
            margin.clone_from(&indent);
        }
    }

    /// A named value, lined up with its neighbours.
    pub fn field(&mut self, name: &str, value: &str) {
        self.tagged(Tone::Faint, &format!("  {name:<13} "), value);
    }

    pub fn warnings(&mut self, warnings: &[String]) {
        for warning in warnings {
            self.tagged(Tone::Doubtful, "warning: ", warning);
        }
    }

    /// Prints aligned columns. On a narrow terminal the widest are shortened, except a first column
    /// headed "ID"; one headed "FILE" loses its start instead of its end.
    pub fn table<const N: usize>(
        &mut self,
        header: [&str; N],
        rows: impl IntoIterator<Item = [TableCell; N]>,
    ) {
        // An id that is cut short cannot be copied into the next command.
        let first_to_shrink = usize::from(header.first() == Some(&"ID"));
        let is_path = header.map(|name| name == "FILE");
        let header = header.map(|name| (Tone::Faint, name.to_owned()));
        let printable_cell = |(tone, text): TableCell| (tone, printable(&text));
        let rows = [header].into_iter().chain(rows);
        let rows: Vec<_> = rows.map(|row| row.map(printable_cell)).collect();
        let mut widths: [usize; N] = std::array::from_fn(|column| {
            let widths = rows.iter().map(|row| row[column].1.width());
            widths.max().unwrap_or(0)
        });
        while self.is_terminal && widths.iter().sum::<usize>() + COLUMN_GAP * (N - 1) > self.width {
            let widest = widths[first_to_shrink..].iter_mut().max();
            match widest.filter(|widest| **widest > MIN_COLUMN_WIDTH) {
                Some(widest) => *widest -= 1,
                None => break,
            }
        }
        for row in rows {
            let mut padding = 0;
            for (((tone, text), width), is_path) in row.into_iter().zip(widths).zip(is_path) {
                let shorten = if is_path { cut_start } else { cut };
                let text = shorten(&text, width);
                if !text.is_empty() {
                    self.text += &" ".repeat(std::mem::take(&mut padding));
                    self.text += &tone.paint(&text);
                }
                padding += width.saturating_sub(text.width()) + COLUMN_GAP;
            }
            self.blank();
        }
    }
}

/// Wraps `text` into at least one line. A word that is wider than `width` stays whole, so that
/// paths and links can be copied.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in text.split_whitespace() {
        if !line.is_empty() && line.width() + 1 + word.width() > width {
            lines.push(std::mem::take(&mut line));
        }
        line.extend([if line.is_empty() { "" } else { " " }, word]);
    }
    lines.push(line);
    lines
}

fn cut(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used < width
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// Like [`cut`], but keeps the end, which is what tells one path from another.
fn cut_start(text: &str, width: usize) -> String {
    let reversed = |text: &str| text.chars().rev().collect::<String>();
    reversed(&cut(&reversed(text), width))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(width: usize, draw: impl FnOnce(&mut Printout)) -> String {
        let mut out = Printout {
            text: String::new(),
            width,
            is_terminal: true,
        };
        draw(&mut out);
        anstream::adapter::strip_str(&out.finish()).to_string()
    }

    #[test]
    fn wrapped_text_stands_under_its_first_line() {
        let words = "one two three four five six";
        let text = drawn(24, |out| out.tagged(Tone::Good, "ok  ", words));
        assert_eq!(text, "ok  one two three four\n    five six\n");
    }

    #[test]
    fn columns_line_up_with_wide_characters_and_fit_the_screen() {
        let rows = [["東京", "x"], ["y", "a very long cell indeed"]].map(|row| row.map(plain));
        let text = drawn(20, |out| out.table(["A", "B"], rows));
        assert_eq!(text, "A     B\n東京  x\ny     a very long c…\n");
    }

    #[test]
    fn escape_codes_in_a_posting_do_not_reach_the_terminal() {
        assert_eq!(printable("a\x1b[2J\r\u{202e}b"), "a [2J  b");
    }

    #[test]
    fn a_long_path_keeps_its_end() {
        let row = [plain("saved/jobs/of/this/week/baker.txt")];
        let text = drawn(20, |out| out.table(["FILE"], [row]));
        assert_eq!(text, "FILE\n…this/week/baker.txt\n");
    }
}
