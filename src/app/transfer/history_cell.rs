//! A history as one cell that people can read: `2026-01-05 created; 2026-01-09 contact with "Sam":
//! rang back`.

use jobfit_base::text::regex;
use serde_json::Value;

use super::entry::PortableEvent;
use crate::{domain::sheet::tidy, store::tracking::EventKind};

pub(super) fn write(history: &[PortableEvent]) -> String {
    let quoted = |text: String| Value::String(text).to_string();
    let entries = history.iter().map(|event| {
        let mut entry = format!("{} {}", event.on, event.kind);
        if let Some(person) = &event.person {
            entry += &format!(" with {}", quoted(tidy(person)));
        }
        if let Some(value) = event.value.as_deref().map(tidy) {
            let is_plain = !value.is_empty() && !value.contains([';', '"', '\n']);
            entry += &format!(": {}", if is_plain { value } else { quoted(value) });
        }
        entry
    });
    entries.collect::<Vec<_>>().join("; ")
}

/// `None` if the cell is not as [`write`] leaves it.
pub(super) fn read(mut cell: &str) -> Option<Vec<PortableEvent>> {
    let mut history = Vec::new();
    while !cell.is_empty() {
        let head = regex!(r"^\S+ [a-z_]+").find(cell)?.as_str();
        cell = &cell[head.len()..];
        let ((on, kind), person) = (head.split_once(' ')?, text_after(" with ", &mut cell));
        let value = text_after(": ", &mut cell);
        history.push(PortableEvent {
            on: on.parse().ok()?,
            kind: EventKind::from_label(kind).ok()?,
            value,
            person,
        });
        if !cell.is_empty() {
            cell = cell.strip_prefix(';')?.trim_start();
        }
    }
    Some(history)
}

/// Takes `lead` and the text after it, plain or quoted, off the start of `cell`.
fn text_after(lead: &str, cell: &mut &str) -> Option<String> {
    let rest = cell.strip_prefix(lead)?;
    let (text, length) = if rest.starts_with('"') {
        let mut quoted = serde_json::Deserializer::from_str(rest).into_iter::<String>();
        (quoted.next()?.ok()?, quoted.byte_offset())
    } else {
        let plain = rest.split(';').next()?;
        (plain.to_owned(), plain.len())
    };
    *cell = &rest[length..];
    Some(text)
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn any_text_comes_back() {
        let on = date(2026, 1, 5);
        let note = "one; 2026-01-06 status: Offer\n\"two\"";
        let history = [
            PortableEvent::new(on, EventKind::Created, None),
            PortableEvent::new(on, EventKind::Note, Some(note)),
            PortableEvent {
                person: Some("Sam: HR".into()),
                ..PortableEvent::new(on, EventKind::Contact, Some("rang back"))
            },
        ];
        let cell = write(&history);
        assert!(cell.starts_with("2026-01-05 created; "));
        assert!(cell.ends_with(r#"contact with "Sam: HR": rang back"#));
        assert_eq!(read(&cell).unwrap(), history);
    }

    #[test]
    fn other_text_is_no_history() {
        for cell in [
            "applied, then nothing",
            "2026-13-01 created",
            "2026-01-05 lunch",
            "2026-01-05 note: \"open",
        ] {
            assert_eq!(read(cell), None, "{cell}");
        }
    }
}
