//! Reads YAML that people wrote, with errors that name the file and line.

mod unfolded;

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, Error as _},
};
use serde_norway::Value;

use crate::{
    error::{Error, Result},
    text::as_typed,
};

/// The parser's own limit, which it applies only after work that grows with the square of the
/// depth.
const MAX_NESTING: usize = 128;

/// Parses `text`, which came from the file called `name`. A file with no content is the default
/// value.
pub fn parse<T: DeserializeOwned + Default>(text: &str, name: &str) -> Result<T> {
    let text = tidy(text);
    if deepest_bracket(&text) > MAX_NESTING {
        let message =
            format!("{name} has brackets that are nested more than {MAX_NESTING} levels deep");
        return Err(Error::config(message, "Close each `[` and `{`."));
    }
    if unfolded::is_too_large(&text) {
        let message = format!(
            "{name} unfolds to more than {} MB through its aliases",
            unfolded::MAX_BYTES >> 20
        );
        return Err(Error::config(
            message,
            "Write the values out in place of `*name`.",
        ));
    }
    serde_norway::from_str::<Option<T>>(&text)
        .map(Option::unwrap_or_default)
        .map_err(|cause| {
            let line = cause.location().map_or(1, |at| at.line());
            Error::config(
                format!("{name}, line {line}: {cause}"),
                "Correct the file; nothing was changed.",
            )
        })
}

fn deepest_bracket(text: &str) -> usize {
    let depths = text.bytes().scan(0, |depth: &mut usize, byte| {
        match byte {
            b'[' | b'{' => *depth += 1,
            b']' | b'}' => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

/// Reads `true` and `false`, and the `yes` and `no` that YAML 1.2 dropped but people still write.
pub fn flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<bool>, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::Null => Ok(None),
        Value::Bool(flag) => Ok(Some(flag)),
        other => match other.as_str().map(str::to_lowercase).as_deref() {
            Some("yes" | "true") => Ok(Some(true)),
            Some("no" | "false") => Ok(Some(false)),
            _ => Err(D::Error::custom("expected true or false")),
        },
    }
}

/// Undoes what editors and web pages do to pasted YAML: odd spaces, tabs, curly quotes and a code
/// fence.
fn tidy(text: &str) -> String {
    let lines = text
        .lines()
        .map(|line| if line.starts_with("```") { "" } else { line })
        .map(|line| {
            let line = as_typed(line).replace('\t', "  ");
            if line.contains(['"', '\'']) {
                line
            } else {
                line.replace(['“', '”'], "\"")
            }
        });
    lines.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::parse;

    type Lists = BTreeMap<String, Vec<String>>;

    #[test]
    fn pasted_yaml_reads_like_clean_yaml() {
        let pasted: Lists = parse("```yaml\na:\n\t-\u{a0}“x”\n```\n", "f").unwrap();
        assert_eq!(pasted["a"], ["x"]);
    }

    #[test]
    fn aliases_work_unless_they_unfold_beyond_the_limit() {
        let yaml = |uses| {
            format!(
                "a: [&long {}]\nb: [{}]",
                "x".repeat(100_000),
                "*long, ".repeat(uses)
            )
        };
        assert_eq!(parse::<Lists>(&yaml(3), "f").unwrap()["b"].len(), 3);
        assert!(
            parse::<Lists>(&yaml(1_000), "f")
                .unwrap_err()
                .message()
                .contains("unfolds")
        );
    }

    #[test]
    fn a_file_of_comments_is_the_default() {
        assert!(parse::<Lists>("# nothing yet\n", "f").unwrap().is_empty());
    }

    #[test]
    fn an_error_names_the_file_and_line() {
        let error = parse::<Lists>("a: [x]\nb: 3\n", "my.yaml").unwrap_err();
        assert!(error.message().starts_with("my.yaml, line 2:"), "{error}");
    }
}
