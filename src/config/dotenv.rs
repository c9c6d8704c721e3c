//! Reads `.env` files. Values are literal: no variable is expanded and no backslash is an escape,
//! so a Windows path or a key with a `$` in it means what it says.

use std::{collections::BTreeMap, path::Path};

use jobfit_base::error::{Error, Result};

/// The `NAME=value` pairs of `text`, which came from `path`. Errors never show a value.
pub(crate) fn parse(text: &str, path: &Path) -> Result<BTreeMap<String, String>> {
    let mut values = BTreeMap::new();
    let mut lines = text.lines().zip(1..);
    while let Some((line, number)) = lines.next() {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let fault = |what: &str| {
            let message = format!("{}, line {number}: {what}", path.display());
            Error::config(message, "Write each setting as NAME=value.")
        };
        let (name, value) = line
            .split_once('=')
            .ok_or_else(|| fault("there is no `=`"))?;
        let name = name.split_whitespace().last();
        let name = name.ok_or_else(|| fault("there is no name before `=`"))?;
        let value = match closing_quote(value.trim_start()) {
            None => without_comment(value).to_owned(),
            Some((close, rest)) => {
                // Other programs share the file, and their quoted values may span lines.
                let (mut quoted, mut last) = (rest.to_owned(), rest);
                while !last.contains(close) {
                    (last, _) = lines
                        .next()
                        .ok_or_else(|| fault("the quote is never closed"))?;
                    quoted.extend(["\n", last]);
                }
                quoted.split(close).next().unwrap_or_default().to_owned()
            }
        };
        values.insert(name.to_owned(), value);
    }
    Ok(values)
}

/// If `value` opens a quote: the mark that closes it, and what follows the opening.
fn closing_quote(value: &str) -> Option<(char, &str)> {
    [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')]
        .into_iter()
        .find_map(|(open, close)| Some((close, value.strip_prefix(open)?)))
}

fn without_comment(value: &str) -> &str {
    let comment = value
        .match_indices('#')
        .find(|(at, _)| value[..*at].ends_with(char::is_whitespace));
    value[..comment.map_or(value.len(), |(at, _)| at)].trim()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_literal() {
        let text = "# note\nexport A = one # why\nB=\"x # y\" # \
                    why\nC=C:\\new\\$dir\nD='l1\nl2'\nE=a#b\nF= # none\nG=“q”";
        let values = parse(text, Path::new(".env")).unwrap();
        let expected = ["one", "x # y", "C:\\new\\$dir", "l1\nl2", "a#b", "", "q"];
        assert_eq!(Vec::from_iter(values.values()), expected);
    }

    #[test]
    fn an_error_names_the_line_but_not_what_is_on_it() {
        let error = parse("A=1\nsk-secret\n", Path::new(".env")).unwrap_err();
        assert!(error.message().contains(".env, line 2"), "{error}");
        assert!(!error.to_string().contains("secret"), "{error}");
    }
}
