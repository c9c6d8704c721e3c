//! A list of JSON objects as a table, with their keys for a header.

use std::collections::HashMap;

use jobfit_base::{
    error::{Error, Result},
    text::regex,
};
use serde_json::Value;

use super::{Cell, CellBudget, Table, too_large};

const MAX_VALUES: usize = 2_000_000;

/// Reads a list, an object that holds one, or one object a line. `None` if `text` is not JSON.
pub(super) fn read(text: &str) -> Result<Option<Table>> {
    if !regex!(r#"^\s*(\{\s*["}]|\[\s*[{\]]\s*("|\}|$))"#).is_match(text) {
        return Ok(None);
    }
    // Parsed, each value takes far more room than its text.
    if text.matches([',', '{']).count() > MAX_VALUES {
        return Err(too_large(format_args!("has more than {MAX_VALUES} values")));
    }
    let stream = serde_json::Deserializer::from_str(text).into_iter();
    let values: Vec<Value> = stream.collect::<Result<_, _>>().map_err(|cause| {
        let message = format!("the JSON is damaged: {cause}");
        Error::unreadable(message, "Correct it, or export it again.")
    })?;
    let objects = match &values[..] {
        [Value::Array(list)] => list,
        [Value::Object(outer)] => {
            let lists = outer.values().filter_map(Value::as_array);
            let of_objects = lists.filter(|list| list.first().is_some_and(Value::is_object));
            of_objects.max_by_key(|list| list.len()).unwrap_or(&values)
        }
        _ => &values,
    };

    let (mut table, mut budget) = (Table::default(), CellBudget::default());
    let (mut header, mut columns) = (Vec::new(), HashMap::new());
    for (key, _) in objects.iter().filter_map(Value::as_object).flatten() {
        columns.entry(key).or_insert_with(|| {
            header.push(Cell::new(key));
            header.len() - 1
        });
    }
    budget.add(&mut table, 0, header)?;
    for (object, number) in objects.iter().zip(1..) {
        let mut cells = Vec::new();
        for (key, value) in object.as_object().into_iter().flatten() {
            cells.resize(cells.len().max(columns[key] + 1), Cell::default());
            cells[columns[key]] = match value {
                Value::Null => Cell::default(),
                Value::String(text) => Cell::new(text),
                other => Cell::new(&other.to_string()),
            };
        }
        budget.add(&mut table, number, cells)?;
    }
    Ok(Some(table))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_a_wrapped_list_and_lines_give_one_table() {
        let first = r#"{"company": "A", "pay": 5}"#;
        let second = r#"{"role": "x", "company": "B", "pay": null}"#;
        let list = format!("[{first}, {second}]");
        let wrapped = format!(r#"{{"tags": [], "jobs": {list}}}"#);
        for text in [wrapped, format!("{first}\n{second}\n"), list] {
            let rows = read(&text).unwrap().unwrap().sketch();
            assert_eq!(rows, ["0: company|pay|role", "1: A|5", "2: B||x"]);
        }
        assert!(read("[Draft] my search\nCompany,Role").unwrap().is_none());
    }
}
