//! Mends the JSON that page templates put together by hand.

use serde_json::Value;

/// Parses strictly, and failing that with the usual faults mended.
pub(super) fn parse(text: &str) -> Option<Value> {
    let body = text.get(text.find('{').into_iter().chain(array_start(text)).min()?..)?;
    let first_value = |json: &str| {
        let mut values = serde_json::Deserializer::from_str(json).into_iter();
        values.next()?.ok()
    };
    first_value(body)
        .or_else(|| first_value(&mend(body)))
        .or_else(|| first_value(&mend(&body.replace("&quot;", "\""))))
}

/// The first bracket that is not part of a CDATA wrapper.
fn array_start(text: &str) -> Option<usize> {
    const WRAPPER: &str = "<![CDATA[";
    let from = text.find(WRAPPER).map_or(0, |start| start + WRAPPER.len());
    text[from..].find('[').map(|offset| from + offset)
}

/// Escapes line breaks and inner quotes, drops unknown escapes, and sets commas right.
fn mend(json: &str) -> String {
    let mut out = String::with_capacity(json.len());
    let mut chars = json.char_indices();
    let mut in_string = false;
    while let Some((at, c)) = chars.next() {
        let rest = &json[at + c.len_utf8()..];
        match c {
            '\\' if in_string
                && rest.starts_with(['"', '\\', '/', 'b', 'f', 'n', 'r', 't', 'u']) =>
            {
                out.push(c);
                out.extend(chars.next().map(|(_, escaped)| escaped));
            }
            '\\' => {}
            '"' if in_string && !closes_string(rest) => out.push_str("\\\""),
            '\n' if in_string => out.push_str("\\n"),
            _ if in_string && c.is_control() => out.push(' '),
            _ if in_string => {
                in_string = c != '"';
                out.push(c);
            }
            ',' if rest.trim_start().starts_with(['}', ']', ',']) => {}
            _ if c.is_whitespace() => {}
            _ => {
                if matches!(c, '"' | '{') && !out.is_empty() && !out.ends_with(['{', '[', ',', ':'])
                {
                    out.push(',');
                }
                in_string = c == '"';
                out.push(c);
            }
        }
    }
    out
}

/// Whether a quote followed by `rest` ends its string, rather than standing unescaped inside it.
fn closes_string(rest: &str) -> bool {
    let next = rest.trim_start();
    let starts_value = |text: &str| text.trim_start().starts_with(['"', '{', '[', '}', ']']);
    match next.strip_prefix(',') {
        Some(after) => starts_value(after),
        None => {
            next.starts_with([':', '}', ']']) || next.starts_with('"') && next.len() < rest.len()
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn each_usual_fault_is_mended() {
        let check = |broken: &str, text: &str| {
            let want = json!({"a": text, "b": 1});
            assert_eq!(super::parse(broken), Some(want), "{broken}");
        };
        check("{\"a\": \"x\ny\", \"b\": 1,}", "x\ny");
        check(r#"{"a": "\$5" "b": 1};"#, "$5");
        check(
            r#"{"a": "the "best", by far", "b": 1}"#,
            "the \"best\", by far",
        );
        check("{&quot;a&quot;: &quot;x&quot;, &quot;b&quot;: 1}", "x");
    }
}
