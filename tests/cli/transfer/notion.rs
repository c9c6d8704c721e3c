//! The same with the tracker in Notion.

use serde_json::json;

use super::{SHEET, counts, export, exported, import, with_imported};
use crate::{
    notion::{connected, in_notion, kill_at_the_second_page},
    support::{assert_contains, notion_double::NotionDouble},
};

#[test]
fn an_import_that_notion_cuts_off_is_finished_by_the_next() {
    let (notion, sandbox) = in_notion();
    let writes = notion.writes();
    assert_eq!(counts(&import(&sandbox, SHEET, &["--dry-run"])), [3, 0, 0]);
    assert_eq!(notion.writes(), writes);

    kill_at_the_second_page(&notion, &sandbox, "track import import.csv");

    assert_eq!(counts(&import(&sandbox, SHEET, &[])), [1, 2, 0]);
    assert_eq!(counts(&import(&sandbox, SHEET, &[])), [0, 3, 0]);
    assert_eq!(notion.workspace().page_count(), 3);
    assert_eq!(export(&sandbox), export(&with_imported(SHEET)));
}

#[test]
fn what_notion_has_no_column_for_stays_here() {
    let notion = NotionDouble::start();
    let (database, _) = notion
        .workspace()
        .add_database(json!({"Company": {"title": {}}, "Role": {"rich_text": {}}}));
    let sandbox = connected(&notion).with("NOTION_DATABASE_ID", &database);
    assert_contains(&import(&sandbox, SHEET, &[])["warnings"], "JD Link");
    let expected = [
        "https://example.com/jobs/1",
        "https://example.com/jobs/2",
        "",
    ];
    assert_eq!(exported(&sandbox, "jd_link"), expected);
    assert_eq!(counts(&import(&sandbox, SHEET, &[])), [0, 3, 0]);
}
