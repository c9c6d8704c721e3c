//! Finds the section titles of a PDF, by which its columns are told apart. Distances are in ems.

use super::runs::TextRun;
use crate::cues::is_section_title;

/// How many runs further on the second line of a title may stand.
const LOOK_AHEAD: usize = 8;
const MAX_TITLE_LEADING: f32 = 1.8;

/// Joins titles that wrap in a narrow column, such as "WORK" above "HISTORY".
pub(super) fn rejoin(runs: &mut Vec<TextRun>) {
    for index in 0..runs.len() {
        let Some((upper, rest)) = runs[index..].split_first_mut() else {
            break;
        };
        let is_open = upper.text.ends_with('&') || upper.text.to_lowercase().ends_with(" and");
        let is_under = |lower: &&mut TextRun| {
            let (left, right) = (lower.left - upper.left, lower.right - upper.right);
            left.abs().min(right.abs()) < upper.size / 2.0
                && lower.face == upper.face
                && lower.baseline - upper.baseline < MAX_TITLE_LEADING * upper.size
        };
        let Some(lower) = rest.iter_mut().take(LOOK_AHEAD).find(is_under) else {
            continue;
        };
        let joined = format!("{} {}", upper.text, lower.text);
        let is_title = !upper.bullet && !lower.bullet && is_section_title(&joined);
        if is_title && (is_open || !is_section_title(&upper.text)) {
            (upper.text, upper.right) = (joined, upper.right.max(lower.right));
            lower.text.clear();
        }
    }
    runs.retain(|run| !run.text.is_empty());
}

/// Marks section titles: those with a usual wording, and others set exactly like the largest of
/// them.
pub(super) fn mark(runs: &mut [TextRun], body: f32) {
    const MAX_TITLE_WORDS: usize = 5;
    let is_capitals = |run: &TextRun| !run.text.contains(char::is_lowercase);
    let is_worded = |run: &TextRun| !run.bullet && is_section_title(&run.text);
    let candidates = runs.iter().rev().filter(|run| is_worded(run));
    let weight = |run: &TextRun| {
        run.size + f32::from(u8::from(is_capitals(run)) + u8::from(run.bold)) / 10.0
    };
    let heaviest = candidates.max_by(|a, b| weight(a).total_cmp(&weight(b)));
    let Some(model) = heaviest.cloned() else {
        return;
    };
    for run in runs {
        let is_alike = (run.size - model.size).abs() < 0.2
            && run.bold == model.bold
            && is_capitals(run) == is_capitals(&model);
        let is_large = run.size > body * 1.08;
        let is_short = !run.dated && !run.bullet && run.text.split(' ').count() <= MAX_TITLE_WORDS;
        run.title = if is_worded(run) {
            is_alike || is_large || is_capitals(run)
        } else {
            is_alike
                && is_large
                && is_short
                && is_capitals(run)
                && run.face == model.face
                && run.text.starts_with(char::is_alphabetic)
        };
    }
}
