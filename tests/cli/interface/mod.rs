//! Snapshots of what scripts and MCP clients depend on.
//!
//! After a deliberate change, run `just snapshots` and read the diff. Words may change and things
//! may be added, but a released command, flag, tool, argument or key must keep working.

mod commands;
mod servers;

/// Compares `text` with `snapshots/FOLDER/NAME.snap`.
fn assert_snapshot(folder: &str, name: &str, text: &str) {
    let folder = format!("snapshots/{folder}");
    insta::with_settings!({snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, text);
    });
}
