//! Files that are damaged, another program's, or from a newer jobfit.

use std::{fs, path::Path};

use rusqlite::Connection;

use super::{database, with_old_database};
use crate::support::{POSTING, RESUME, assert_contains};

fn run_sql(path: &Path, sql: &str) {
    Connection::open(path).unwrap().execute_batch(sql).unwrap();
}

/// Overwrites a table that none of the commands below needs.
fn zero_a_page(path: &Path) {
    let query =
        "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'chunks'";
    let (page, size): (u32, u32) = Connection::open(path)
        .unwrap()
        .query_row(query, [], |row| row.try_into())
        .unwrap();
    let mut bytes = fs::read(path).unwrap();
    bytes[((page - 1) * size) as usize..][..size as usize].fill(0);
    fs::write(path, bytes).unwrap();
}

#[test]
fn a_database_that_cannot_be_trusted_is_refused_untouched() {
    type Spoil = fn(&Path);
    let renumber: Spoil = |path| run_sql(path, "PRAGMA user_version = 999");
    let disown: Spoil = |path| run_sql(path, "PRAGMA application_id = 5");
    let replace: Spoil = |path| fs::write(path, "not a database, whatever its name says").unwrap();
    let cut: Spoil = |path| fs::write(path, &fs::read(path).unwrap()[..20_000]).unwrap();
    let faults = [
        (7, renumber, "newer jobfit"),
        (7, disown, "another program"),
        (7, replace, "damaged"),
        (7, cut, "damaged"),
        (7, zero_a_page, "damaged"),
        (1, zero_a_page, "damaged"),
    ];
    for (version, spoil, cause) in faults {
        let sandbox = with_old_database(version);
        spoil(&database(&sandbox));
        let before = fs::read(database(&sandbox)).unwrap();
        for args in ["track add Oakmere Miller", "track list"] {
            let error = sandbox.error(args);
            assert!(
                error.contains(cause) && error.contains("jobfit.db"),
                "{error}"
            );
        }
        assert!(
            fs::read(database(&sandbox)).unwrap() == before,
            "the file was changed though it is {cause}"
        );
        assert!(!sandbox.home().join("jobfit.v1.backup").exists());
    }
}

#[test]
fn a_damaged_resume_is_mended_by_ingesting_it_again() {
    let sandbox = with_old_database(7);
    run_sql(&database(&sandbox), "UPDATE resumes SET document = '{'");
    let evaluate = ["evaluate", sandbox.write("job.txt", POSTING)];
    assert_contains(sandbox.error(&evaluate), "Store it again");
    let file = sandbox.write("ida.txt", RESUME);
    assert_eq!(sandbox.json(&["ingest", file])["replaced"], true);
    assert_eq!(sandbox.json(&evaluate)["resume_id"], "ida");
}
