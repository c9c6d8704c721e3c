//! Keeps the columns of the `applications` table in step with the tracking schema.

use jobfit_base::error::Result;
use rusqlite::{Connection, OptionalExtension};

use crate::store::tracking::schema::{Schema, SchemaField};

/// `name` as an SQL identifier, whatever it holds.
pub(super) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// An SQL expression for the field's value that works before [`prepare`] has seen this schema.
pub(super) fn expression(db: &Connection, field: &SchemaField) -> Result<String> {
    let last: Option<String> = db
        .prepare_cached("SELECT name FROM application_columns WHERE key = ?1")?
        .query_row([&field.key], |row| row.get(0))
        .optional()?;
    for name in last.iter().chain([&field.column]) {
        if exists(db, name)? {
            return Ok(quoted(name));
        }
    }
    Ok("NULL".to_owned())
}

/// Adds the missing columns. A field that has moved takes its values along; nothing is ever
/// dropped.
pub(super) fn prepare(db: &Connection, schema: &Schema) -> Result<()> {
    let mut moves = Vec::new();
    for field in &schema.fields {
        let (from, to) = (expression(db, field)?, quoted(&field.column));
        if !exists(db, &field.column)? {
            let sql = format!("ALTER TABLE applications ADD COLUMN {to} TEXT");
            db.execute(&sql, [])?;
        }
        if from != to {
            moves.push(format!("{to} = coalesce({from}, {to})"));
        }
        let sql = "REPLACE INTO application_columns (key, name) VALUES (?1, ?2)";
        db.execute(sql, [&field.key, &field.column])?;
    }
    if !moves.is_empty() {
        db.execute(&format!("UPDATE applications SET {}", moves.join(", ")), [])?;
    }
    Ok(())
}

fn exists(db: &Connection, name: &str) -> Result<bool> {
    let sql = "SELECT 1 FROM pragma_table_info('applications') WHERE name = ?1 COLLATE NOCASE";
    Ok(db.prepare_cached(sql)?.exists([name])?)
}
