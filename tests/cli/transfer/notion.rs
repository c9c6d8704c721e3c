//! The same with the tracker in Notion.

use serde_json::json;

use super::{SHEET, counts, export, exported, import, with_imported};
use crate::support::{
    Sandbox, assert_contains,
    notion_double::{Fault, KEY, NotionDouble, PARENT_PAGE},
};

fn connected(notion: &NotionDouble) -> Sandbox {
    Sandbox::new()
        .with("NOTION_BASE_URL", notion.url())
        .with("NOTION_API_KEY", KEY)
}

#[test]
fn an_import_that_notion_cuts_off_is_finished_by_the_next() {
    let notion = NotionDouble::start();
    let sandbox = connected(&notion);
    sandbox.text(&["init", "--notion-parent", PARENT_PAGE]);
    let writes = notion.writes();
    assert_eq!(
        (
            counts(&import(&sandbox, SHEET, &["--dry-run"])),
            notion.writes()
        ),
        ([3, 0, 0], writes)
    );

    notion.pass("POST /v1/pages");
    notion.fail("POST /v1/pages", Fault::SilenceAfterSaving);
    let mut child = sandbox
        .command(&["track", "import", "import.csv"])
        .spawn()
        .unwrap();
    while notion.workspace().page_count() < 2 {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();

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
    assert_eq!(
        exported(&sandbox, "jd_link"),
        [
            "https://example.com/jobs/1",
            "https://example.com/jobs/2",
            ""
        ]
    );
    assert_eq!(counts(&import(&sandbox, SHEET, &[])), [0, 3, 0]);
}
