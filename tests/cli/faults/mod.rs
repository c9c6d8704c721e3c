//! Kills, full disks, damage, old files and writers at once: nothing acknowledged is lost, and
//! nothing is half written.

mod damage;
mod interrupted;
mod old_files;
mod together;

use std::{fs, path::PathBuf};

use rusqlite::Connection;

use crate::support::Sandbox;

fn database(sandbox: &Sandbox) -> PathBuf {
    sandbox.home().join("jobfit.db")
}

/// A home with the database that jobfit wrote when its schema had this version.
fn with_old_database(version: u32) -> Sandbox {
    let sandbox = Sandbox::new();
    let root = env!("CARGO_MANIFEST_DIR");
    let fixture = format!("{root}/tests/fixtures/schema-{version}.db");
    sandbox.write_at_home("jobfit.db", fs::read(fixture).unwrap());
    sandbox
}

/// The number that `query` gives, from a file that must be sound.
#[track_caller]
fn number_in(file: PathBuf, query: &str) -> u32 {
    let connection = Connection::open(file).unwrap();
    let soundness = connection.query_row("PRAGMA integrity_check", [], |row| row.get(0));
    assert_eq!(soundness, Ok("ok".to_owned()));
    connection.query_row(query, [], |row| row.get(0)).unwrap()
}
