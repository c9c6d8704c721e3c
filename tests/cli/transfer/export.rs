//! Exports, and their way back.

use serde_json::json;

use super::{SHEET, counts, export, exported, import, with_imported};
use crate::support::{Sandbox, assert_contains, written_verdict};

#[test]
fn an_export_comes_back_whole() {
    let sandbox = with_imported(SHEET);
    import(
        &sandbox,
        "Company,Role,Archived,history\nLarkfield,Cook,2025-12-01,long",
        &[],
    );
    sandbox.push_verdict("1");
    sandbox.text("track status 1 Offer --on 2026-01-02");
    sandbox.text("track add Oakmere Cook --force-new");
    let cells = exported(&sandbox, "archived");
    assert_eq!(cells, ["no", "no", "no", "yes", "no"]);

    for format in ["csv", "json"] {
        let first = sandbox.text(&["track", "export", "--format", format]);
        let copy = Sandbox::new();
        assert_eq!(
            copy.run_with_input(&["track", "import", "-"], &first).code,
            0
        );
        assert_eq!(copy.text(&["track", "export", "--format", format]), first);
        let history = |tracker: &Sandbox| {
            let events = &tracker.json("track show 1")["history"];
            ["on", "kind", "value"].map(|key| crate::support::column(events, key))
        };
        assert_eq!(history(&copy), history(&sandbox));
        assert_eq!(counts(&import(&sandbox, &first, &[])), [0, 5, 0]);
    }
}

#[test]
fn json_also_carries_postings_and_verdicts() {
    let verdict = json!({"bucket": "Good Fit", "score": 71.5, "resume_id": "sam", "on": "2025-11-02", "details": written_verdict()});
    let application = json!({
        "company": "Fernway", "role": "Baker", "verdict": verdict,
        "posting_text": "Baker\n\nRequirements\n- Sourdough", "posting_reading": {"location": "Leeds"},
    });
    let first =
        with_imported(json!({"jobfit_export": 1, "applications": [application]}).to_string())
            .json("track export");
    let kept = &first["applications"][0];
    assert_eq!(kept["verdict"], verdict);
    assert_eq!(kept["posting_text"], application["posting_text"]);
    assert_eq!(kept["posting_reading"]["location"], "Leeds");
    assert_eq!(
        with_imported(format!("{first:#}")).json("track export"),
        first
    );

    let sandbox = Sandbox::new();
    let newer = sandbox.write("newer.json", r#"{"jobfit_export": 2}"#);
    assert_contains(sandbox.error(&["track", "import", newer]), "newer jobfit");
}

#[test]
fn no_cell_is_a_formula_and_the_escape_is_undone() {
    let sandbox = with_imported(
        "Company,Role,@owner\n=1+1,-Baker,\"=HYPERLINK(\"\"https://example.com\"\",\"\"x\"\")\"",
    );
    let cells = ["company", "role", "'@owner"].map(|heading| exported(&sandbox, heading).concat());
    let expected = [
        "'=1+1",
        "'-Baker",
        "'=HYPERLINK(\"https://example.com\",\"x\")",
    ];
    assert_eq!(cells, expected);
    assert_eq!(
        with_imported(export(&sandbox)).json("track list")["applications"][0]["company"],
        "=1+1"
    );
}

#[test]
fn an_export_that_was_edited_in_a_spreadsheet_is_read_as_edited() {
    let edited = "company;role;status;added_on;applied_on;archived;history
Fernway;Baker;Applied;01.11.2025;20.11.2025;no;\"2025-11-01 created; 2025-11-03 status: Applied\"
Oakmere;Cook;Applied;14.12.2025;15.12.2025;yes;rang twice";
    let sandbox = with_imported(edited);
    let cells = exported(&sandbox, "applied_on");
    assert_eq!(cells, ["2025-11-20", "2025-12-15"]);
    assert_eq!(exported(&sandbox, "history (2)"), ["", "rang twice"]);
}
