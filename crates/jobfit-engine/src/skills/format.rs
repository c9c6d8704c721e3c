//! The line format of the vocabulary, described in `docs/skills.md`.

use std::borrow::Cow;

use jobfit_base::error::{Error, Result};

use super::SkillKind;
use crate::language::word_list;

/// Bounds what one alias with many `{a|b}` choices can expand to.
const MAX_FORMS: usize = 256;
const MAX_ALIAS_BYTES: usize = 500;

/// The check that an ambiguous alias must pass to count as the skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Guard {
    None,
    /// `=SAP`: it must have these capitals.
    Case,
    /// `?Excel`: it must have these capitals, and not just because it opens a sentence or a longer
    /// name.
    Context,
    /// `??Chef`: it must have these capitals, and stand beside a cue such as "with" or a similar
    /// skill.
    Strict,
}

/// One line's worth of vocabulary.
#[derive(Clone, Debug)]
pub(super) struct SkillLine<'a> {
    pub(super) line: usize,
    /// `None` for phrases to pass over.
    pub(super) kind: Option<SkillKind>,
    pub(super) incidental: bool,
    pub(super) name: &'a str,
    /// The name and its aliases, with commas between and their marks still on.
    names: &'a str,
    /// What the line and its heading say that the skill shows.
    shows: [&'a str; 2],
    /// The category under whose heading it stands.
    pub(super) category: Option<&'a str>,
}

impl<'a> SkillLine<'a> {
    pub(super) fn aliases(&self) -> impl Iterator<Item = (Guard, &'a str)> {
        list(self.names).map(unmark)
    }

    pub(super) fn shows(&self) -> impl Iterator<Item = &'a str> {
        self.shows.into_iter().flat_map(list)
    }
}

/// What the latest heading says of the lines under it.
struct SkillHeading<'a> {
    kind: Option<SkillKind>,
    shows: &'a str,
    category: Option<&'a str>,
}

/// The entries of a vocabulary file. Lines before the first heading are tools.
pub(super) fn parse(text: &str) -> Result<Vec<SkillLine<'_>>> {
    let mut entries = Vec::new();
    let mut heading_above = SkillHeading {
        kind: Some(SkillKind::Tool),
        shows: "",
        category: None,
    };
    for (line, content) in content_lines(text) {
        let Some(heading) = content.strip_prefix('[') else {
            entries.push(entry(line, content, &heading_above)?);
            continue;
        };
        let Some(heading) = heading.strip_suffix(']') else {
            let hint = "End the line with `]`, as in `[tool]`.";
            return Err(fault(line, "the heading is not closed", hint));
        };
        let (word, rest) = heading.split_at(heading.find([':', '>']).unwrap_or(heading.len()));
        heading_above = SkillHeading {
            kind: kind(line, word.trim())?,
            shows: rest.strip_prefix('>').unwrap_or(""),
            category: None,
        };
        if let Some(names) = rest.strip_prefix(':') {
            let as_category = SkillHeading {
                kind: Some(SkillKind::Category),
                ..heading_above
            };
            let category = entry(line, names.trim(), &as_category)?;
            heading_above.category = Some(category.name);
            entries.push(category);
        }
    }
    Ok(entries)
}

/// The lines that are neither blank nor comments, trimmed, with their numbers.
pub(super) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    (1..)
        .zip(lines)
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// The items of a comma-separated list.
pub(super) fn list(text: &str) -> impl Iterator<Item = &str> {
    text.split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

pub(super) fn fault(line: usize, cause: impl std::fmt::Display, hint: impl Into<String>) -> Error {
    Error::config(format!("line {line}: {cause}"), hint)
}

fn kind(line: usize, word: &str) -> Result<Option<SkillKind>> {
    Ok(Some(match word.to_ascii_lowercase().as_str() {
        "tool" => SkillKind::Tool,
        "category" => SkillKind::Category,
        "practice" => SkillKind::Practice,
        "industry" => SkillKind::Industry,
        "credential" => SkillKind::Credential,
        "language" => SkillKind::Language,
        "ignore" => return Ok(None),
        _ => {
            let hint = "Use tool, category, practice, industry, credential, language or ignore.";
            let cause = format!("`{word}` is not a kind of skill");
            return Err(fault(line, cause, hint));
        }
    }))
}

fn entry<'a>(
    line: usize,
    content: &'a str,
    heading_above: &SkillHeading<'a>,
) -> Result<SkillLine<'a>> {
    const SHAPE: &str = "Write the line as `Name, alias, alias > skill that it shows, another`.";
    let (names, shows) = content.split_once('>').unwrap_or((content, ""));
    if shows.contains('>') {
        return Err(fault(line, "there is more than one `>`", SHAPE));
    }
    let incidental = names.starts_with('~');
    let names = names.trim_start_matches('~');
    let (_, name) = list(names)
        .next()
        .map(unmark)
        .ok_or_else(|| fault(line, "the skill has no name", SHAPE))?;
    if heading_above.kind.is_some() && name.contains(['{', '*']) {
        let cause = format!("the name `{name}` is a pattern");
        return Err(fault(line, cause, "Put a plain name before it."));
    }
    Ok(SkillLine {
        line,
        kind: heading_above.kind,
        incidental,
        name,
        names,
        shows: [shows, heading_above.shows],
        category: heading_above.category,
    })
}

fn unmark(alias: &str) -> (Guard, &str) {
    for (mark, guard) in [
        ("??", Guard::Strict),
        ("?", Guard::Context),
        ("=", Guard::Case),
    ] {
        if let Some(name) = alias.strip_prefix(mark) {
            return (guard, name.trim_start());
        }
    }
    match alias.as_bytes() {
        [a, b] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => (Guard::Case, alias),
        _ => (Guard::None, alias),
    }
}

/// Every form of `pattern`: one per choice in `{a|b}`, and three for a verb marked with `*`.
pub(super) fn expand(line: usize, pattern: &str) -> Result<Vec<Cow<'_, str>>> {
    if pattern.len() > MAX_ALIAS_BYTES {
        let cause = format!("an alias is longer than {MAX_ALIAS_BYTES} bytes");
        return Err(fault(line, cause, "Put commas between aliases."));
    }
    let mut forms = Vec::new();
    let mut pending = vec![Cow::Borrowed(pattern)];
    let mut steps = 0;
    while let Some(form) = pending.pop() {
        steps += 1;
        if steps > MAX_FORMS {
            let hint = "Split it into several aliases.";
            return Err(fault(line, "an alias has too many forms", hint));
        }
        if let Some((before, rest)) = form.split_once('{') {
            let closed = rest.split_once('}');
            let Some((choices, after)) = closed.filter(|(choices, _)| !choices.contains('{'))
            else {
                let cause = format!("a `{{` in `{pattern}` is not closed");
                return Err(fault(line, cause, "Write choices as `{one|other}`."));
            };
            for choice in choices.split('|') {
                pending.push([before, choice, after].concat().into());
            }
        } else if let Some((marked, after)) = form.split_once('*') {
            let (before, verb) = marked.split_at(marked.rfind(' ').map_or(0, |space| space + 1));
            pending.extend(conjugate(verb).map(|verb| [before, &verb, after].concat().into()));
        } else {
            forms.push(form);
        }
    }
    Ok(forms)
}

fn conjugate(verb: &str) -> [String; 3] {
    let mut irregular = word_list!("skill_context.irregular_verb").plain_phrases();
    if let Some(forms) = irregular.find(|forms| forms[0] == verb) {
        return std::array::from_fn(|at| forms[at].to_owned());
    }
    let root = verb.strip_suffix('e').unwrap_or(verb);
    let past = match verb.strip_suffix('y') {
        Some(start) if !start.ends_with(['a', 'e', 'o']) => [start, "ied"].concat(),
        _ => [root, "ed"].concat(),
    };
    [verb.to_owned(), past, [root, "ing"].concat()]
}

#[cfg(test)]
mod tests {
    use super::expand;

    #[test]
    fn choices_and_verbs_expand() {
        let mut forms = expand(1, "{lead|verify}* crews").unwrap();
        forms.sort();
        let want =
            "lead crews, leading crews, led crews, verified crews, verify crews, verifying crews";
        assert_eq!(forms.join(", "), want);
    }

    #[test]
    fn a_runaway_pattern_is_refused() {
        let error = expand(7, &"{a|b|c}".repeat(30)).unwrap_err();
        assert!(error.message().starts_with("line 7"));
    }
}
