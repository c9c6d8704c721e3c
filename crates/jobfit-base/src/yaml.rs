//! Reads YAML that people wrote, with errors that name the file and line.

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{DeserializeOwned, Error as _},
};
use serde_json::Value;
use serde_saphyr::{
    DuplicateKeyPolicy, MergeKeyPolicy, MessageFormatter, NonFiniteFloatPolicy,
    UserMessageFormatter,
};

use crate::{
    error::{Error, Result},
    text::{as_typed, printable},
};

/// The text of all values together, counting an alias each time that it is used.
const MAX_TEXT_BYTES: usize = 32 << 20;

/// Parses `text`, which came from the file called `name`. A file with no content is the default
/// value.
pub fn parse<T: DeserializeOwned + Default>(text: &str, name: &str) -> Result<T> {
    // These keep the meaning that users' files have had since the first release: `NO`, `007` and
    // `1_000` are text, an empty value is empty text or an empty list, and `<<` is a key like any
    // other. A struct refuses a repeated key, and a map keeps the last.
    let options = serde_saphyr::options! {
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        allow_numeric_underscores: false,
        lowercase_radix_prefixes_only: true,
        non_finite_float_policy: NonFiniteFloatPolicy::PassThrough,
        null_as_string: true,
        merge_keys: MergeKeyPolicy::AsOrdinary,
        duplicate_keys: DuplicateKeyPolicy::PassThrough,
        with_snippet: false,
        budget: serde_saphyr::budget! {
            max_total_scalar_bytes: MAX_TEXT_BYTES,
            enforce_alias_anchor_ratio: false,
        },
    };
    serde_saphyr::from_str_with_options::<Option<T>>(&tidy(text), options)
        .map(Option::unwrap_or_default)
        .map_err(|cause| {
            let line = cause.location().map_or(1, |at| at.line());
            Error::config(
                format!("{name}, line {line}: {}", describe(cause.original_error())),
                "Correct the file; nothing was changed.",
            )
        })
}

/// The parser's message, in plain words where it uses the terms of the YAML standard.
fn describe(cause: &serde_saphyr::Error) -> String {
    if cause.budget_breach().is_some() {
        return "the file is nested too deeply, or unfolds to too much through its aliases".into();
    }
    printable(&UserMessageFormatter.format_message(cause))
        .replace("recursion limit exceeded", "the file is nested too deeply")
        .replace(
            "mapping start",
            "keys with values, each written as `key: value`",
        )
        .replace("sequence start", "a list, such as `[one, two]`")
        .replace("string scalar", "a single value")
        .replace(
            "invalid u16",
            "expected a whole number without quotes, such as 7",
        )
}

/// Writes `value` as YAML, with each text on one line.
pub fn to_string(value: &impl Serialize) -> Result<String> {
    let options = serde_saphyr::ser_options! { prefer_block_scalars: false };
    serde_saphyr::to_string_with_options(value, options).map_err(Error::internal)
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

    use serde_json::{Value, json};

    use super::{parse, to_string};

    type Lists = BTreeMap<String, Vec<String>>;

    #[test]
    fn pasted_yaml_reads_like_clean_yaml() {
        let pasted: Lists = parse("```yaml\na:\n\t-\u{a0}“x”\n```\n", "f").unwrap();
        assert_eq!(pasted["a"], ["x"]);
    }

    #[test]
    fn aliases_work_unless_they_unfold_beyond_the_limit() {
        let long = "x".repeat(100_000);
        let yaml = |uses| format!("a: [&long {long}]\nb: [{}]", "*long, ".repeat(uses));
        assert_eq!(parse::<Lists>(&yaml(3), "f").unwrap()["b"].len(), 3);
        let error = parse::<Lists>(&yaml(1_000), "f").unwrap_err();
        assert!(error.message().contains("unfolds"), "{error}");
    }

    #[test]
    fn endless_nesting_is_refused() {
        for opening in ["[", "{a: ", "- "] {
            let error = parse::<Value>(&opening.repeat(100_000), "f").unwrap_err();
            assert!(error.message().contains("nested"), "{error}");
        }
    }

    #[test]
    fn only_true_and_false_and_plain_numbers_are_not_text() {
        for text in "NO yes on off y 007 1_000 2024-01-02 12:30".split(' ') {
            let list: Value = parse(&format!("[{text}]"), "f").unwrap();
            assert_eq!(list, json!([text]));
        }
        let others: Value = parse("['true', True, 12, ~]", "f").unwrap();
        assert_eq!(others, json!(["true", true, 12, null]));
    }

    #[test]
    fn empty_values_numbers_and_repeated_keys_keep_their_meaning() {
        let lists: Lists = parse("a:\nb: [x]\nb: [1.50, null, true]\n<<: [y]", "f").unwrap();
        assert_eq!(
            json!(lists),
            json!({"<<": ["y"], "a": [], "b": ["1.50", "null", "true"]})
        );
    }

    #[test]
    fn what_is_written_is_read_back() {
        let value = json!({"a": ["no", "12", "x: y", "- z", "two\nlines", "long ".repeat(50)]});
        let written = to_string(&value).unwrap();
        assert_eq!(parse::<Value>(&written, "f").unwrap(), value);
    }

    #[test]
    fn a_file_of_comments_is_the_default() {
        assert!(parse::<Lists>("# nothing yet\n", "f").unwrap().is_empty());
    }

    #[test]
    fn an_error_names_the_file_and_line() {
        let error = parse::<Lists>("a: [x]\nb: 3\n", "my.yaml").unwrap_err();
        let expected = "my.yaml, line 2: expected a list";
        assert!(error.message().starts_with(expected), "{error}");
    }
}
