//! Files as people save them.

use super::{
    SHEET, counts, export, exported, import, with_imported,
    workbook::{row, workbook},
};
use crate::support::{Sandbox, assert_contains, column};

#[test]
fn a_dry_run_previews_and_a_second_import_adds_nothing() {
    let sandbox = Sandbox::new();
    let preview = import(&sandbox, SHEET, &["--dry-run"]);
    assert!(!sandbox.home().exists());
    assert_eq!(preview["columns"]["Date Applied"], "day of applying");

    let report = import(&sandbox, SHEET, &[]);
    assert_eq!((counts(&preview), counts(&report)), ([3, 0, 0], [3, 0, 0]));
    assert_eq!(column(&report["rows"], "job_id"), ["1", "2", "3"]);
    let expected = "row 4: `On hold` is not one of the tracker's statuses";
    assert_contains(&report["warnings"], expected);
    let first = export(&sandbox);
    assert_eq!(counts(&import(&sandbox, SHEET, &[])), [0, 3, 0]);
    assert_eq!(export(&sandbox), first);
}

#[test]
fn dates_become_history_and_nothing_is_lost() {
    let sandbox = with_imported(SHEET);
    let cells = exported(&sandbox, "status");
    assert_eq!(cells, ["Applied", "Rejected", "On hold"]);
    let cells = exported(&sandbox, "Imported status");
    assert_eq!(cells, ["", "Rejected after interview", ""]);
    assert_eq!(exported(&sandbox, "Salary"), ["52000", "", ""]);
    assert_eq!(
        exported(&sandbox, "history"),
        [
            "2025-11-03 created; 2025-11-03 status: Applied; 2025-11-03 note: Met Zoë",
            r#"2025-11-24 created; 2025-11-24 status: Applied; 2025-11-24 status: Interviewing; 2025-11-24 note: "one, two\nthree""#,
            "2026-01-15 created",
        ]
    );
}

#[test]
fn follow_ups_count_from_the_imported_day() {
    assert_contains(with_imported(SHEET).json("track due"), "2025-11-03");
}

#[test]
fn the_way_a_table_is_saved_makes_no_difference() {
    let plain = "Company,Role,Status,Applied\nCafé \
                 Nord,Baker,Applied,2025-11-03\nOakmere,Cook,Offer,2025-11-24\n";
    let expected = export(&with_imported(plain));
    let utf16: Vec<u8> = format!("\u{feff}{}", plain.replace(',', "\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let rows = [
        row(1, &["My search"]),
        row(3, &["Company", "Role", "Status", "Applied"]),
        row(4, &["Café Nord", "Baker", "Applied", "44502"]),
        row(6, &["Oakmere", "Cook", "Offer", "44523"]),
    ];
    let notes = format!("<sheetData>{}</sheetData>", row(1, &["Read me first"]));
    let files: [&[u8]; 7] = [
        &utf16,
        b"sep=;\rSearch, 2025\r\rAPPLIED ON;stage;Position;Employer;\r03.11.25;applied;Baker;Caf\xe9 Nord;\r;;;;\r24.11.25;OFFER;Cook;Oakmere",
        "company_name|role|applied_at|statusName\nCafe\u{301} Nord|Baker|11/3/25, 9:42 AM|Applied\nOakmere|Cook|11/24/25, 11:02 PM|🎉 Offer".as_bytes(),
        "# Search\n\n| Company | Role | Status | Date |\n|:-|-|-|-|\n| **Café Nord** | Baker | Applied | Nov 3, 2025 |\n| Oakmere | Cook | Offer | 24-Nov-25 |".as_bytes(),
        "## Applied\n| Company | Role | Date |\n|-|-|-|\n| Café Nord | Baker | 2025-11-03 |\n\n## Offer\n| Role | Company | Date |\n|-|-|-|\n| Cook | Oakmere | 2025-11-24 |".as_bytes(),
        r#"[{"company": "Café Nord", "role": "Baker", "appliedAt": "2025-11-03T23:10:00-08:00"},
            {"company": "Oakmere", "role": "Cook", "appliedAt": "2025-11-24T08:00:00Z", "status": "offer"}]"#.as_bytes(),
        &workbook(true, &[("Notes", &notes), ("Jobs", &format!("<sheetData>{}</sheetData>", rows.concat()))]),
    ];
    for file in files {
        assert_eq!(
            export(&with_imported(file)),
            expected,
            "{}",
            String::from_utf8_lossy(file)
        );
    }
}

#[test]
fn an_ambiguous_column_stops_the_import_until_the_flag_settles_it() {
    let sandbox = Sandbox::new();
    let file = "Company,Role,Saved,Applied,Deadline\nFernway,Baker,2/13/25,03/04/25,30/4/25";
    let error = sandbox.error(&["track", "import", sandbox.write("jobs.csv", file)]);
    let expected = "`03/04/25` in row 2 is an ambiguous date: the column `Applied`";
    assert_contains(&error, expected);
    assert_contains(&error, "--date-order dmy for 3 April 2025");
    assert!(!sandbox.home().exists());

    import(&sandbox, file, &["--date-order", "dmy"]);
    let days =
        ["added_on", "applied_on", "Deadline"].map(|heading| exported(&sandbox, heading).concat());
    assert_eq!(days, ["2025-02-13", "2025-04-03", "2025-04-30"]);
}

#[test]
fn faulty_rows_and_dates_are_reported_by_number() {
    let sandbox = Sandbox::new();
    let file = "Company,Role,Applied\nFernway,,2025-11-03\n\n,Cook\nOakmere,Cook,last \
                week\nLarkfield,Cook,2027-01-01,oops";
    let report = import(&sandbox, file, &[]);
    assert_eq!(counts(&report), [2, 0, 2]);
    for warning in [
        "row 2: skipped: it has no role",
        "row 4: skipped: it has no company",
        "row 5: `Applied` is not a date",
        "row 6: `Applied` is in the future",
        "row 6: there are more cells than headings",
    ] {
        assert_contains(&report["warnings"], warning);
    }
    assert_eq!(exported(&sandbox, "Applied"), ["last week", "2027-01-01"]);
    assert_eq!(exported(&sandbox, "Column 4"), ["", "oops"]);
}

#[test]
fn a_file_without_applications_is_an_error() {
    let sandbox = Sandbox::new();
    for (file, cause) in [
        ("", "is empty"),
        ("Fernway,Baker", "header"),
        ("Company,Role\n,Baker", "it has no company"),
    ] {
        let error = sandbox.error(&["track", "import", sandbox.write("jobs.csv", file)]);
        assert_contains(error, cause);
    }
}

#[test]
fn one_title_is_two_applications_if_the_links_or_days_differ() {
    let sandbox = Sandbox::new();
    sandbox.text("track add FERNWAY baker --url https://example.com/jobs/1");
    let file = "Company,Role,URL,Applied
Fernway,Baker,https://example.com/jobs/2,2025-11-03
Fernway,Baker,https://example.com/jobs/1?utm_source=mail,2025-11-03
Fernway,Baker,https://example.com/jobs/2?utm_source=mail,2025-11-03
Oakmere,Cook,https://example.com/careers,2025-06-01
Oakmere,Cook,https://example.com/careers,2025-12-01
Oakmere,Miller,https://example.com/careers,2025-12-01
Oakmere Inc.,Miller,,";
    let report = import(&sandbox, file, &[]);
    assert_eq!(counts(&report), [5, 2, 0]);
    let expected = "row 2: added, though its company and role resemble those of application 1";
    assert_contains(&report["warnings"], expected);
    let expected = "row 8: added, though its company and role resemble those of row 7";
    assert_contains(&report["warnings"], expected);
    assert_eq!(counts(&import(&sandbox, file, &[])), [0, 7, 0]);
}

#[test]
fn the_columns_of_other_trackers_are_understood() {
    let history = |file: &str| exported(&with_imported(file), "history").concat();
    assert_eq!(
        history("Saved Date,Job Title,Company Name\n\"7/14/25, 7:01 AM\",Baker,Fernway"),
        "2025-07-14 created"
    );
    assert_eq!(
        history("Date,Company,Role,Status\n2025-07-14,Fernway,Baker,SKIP"),
        "2025-07-14 created"
    );
    assert_eq!(
        history(
            "Name,Date,Stage,Stage History\nFernway,2025-07-14,Ghosted,Applied > Phone screen \
             (2025-07-20) > Ghosted"
        ),
        "2025-07-14 created; 2025-07-14 status: Applied; 2025-07-20 status: Recruiter screen"
    );
    assert_eq!(
        history(
            "Title,Company,Applied Date,Interview,Status,Status Date,Last contact,Archived,Date \
             Archived\nBaker,Fernway,2025-07-14,2025-07-21,REJECTED,2025-08-01,2025-07-25,true,N/A"
        ),
        "2025-07-14 created; 2025-07-14 status: Applied; 2025-07-21 status: Interviewing; \
         2025-07-25 contact; 2025-08-01 status: Rejected"
    );

    let linked = with_imported(
        "| Company | Role |\n|-|-|\n| [Fernway](https://example.com) | [Baker](https://example.com/jobs/1) |",
    );
    let cells =
        ["company", "jd_link", "Company"].map(|heading| exported(&linked, heading).concat());
    let expected = [
        "Fernway",
        "https://example.com/jobs/1",
        "Fernway (https://example.com)",
    ];
    assert_eq!(cells, expected);
}

#[test]
fn the_schemas_own_fields_and_statuses_are_filled() {
    let sandbox = Sandbox::new();
    let schema = "fields:\n- {key: referrer, manual: true}\n- {key: applied_on, manual: \
                  true}\nstatuses: [Beworben, Absage]";
    sandbox.write("tracking_schema.yaml", schema);
    import(
        &sandbox,
        "Firma;Stelle;Status;Referrer;Applied on;Link\nFernway;Baker;Sent;Sam;14.7.2025;https://example.com/1",
        &[],
    );
    let row = &sandbox.json("track list")["applications"][0];
    assert_eq!(row["status"], "Beworben");
    assert_eq!(row["fields"]["referrer"], "Sam");
    assert_eq!(row["fields"]["applied_on"], "2025-07-14");
    assert_eq!(exported(&sandbox, "jd_link"), ["https://example.com/1"]);

    let (copy, first) = (Sandbox::new(), export(&sandbox));
    copy.write("tracking_schema.yaml", schema);
    import(&copy, &first, &[]);
    assert_eq!(export(&copy), first);
}

#[test]
fn imports_at_the_same_time_add_each_row_once() {
    let sandbox = Sandbox::new();
    sandbox.write("jobs.csv", SHEET);
    sandbox.run_at_once(8, "track import jobs.csv");
    let cells = exported(&sandbox, "company");
    assert_eq!(cells, ["Fernway", "Café Nord", "Oakmere"]);
}

#[test]
fn a_failure_half_way_leaves_the_tracker_as_it_was() {
    let sandbox = with_imported("Company,Role\nLarkfield,Miller");
    let refusal = "CREATE TRIGGER refuse BEFORE UPDATE ON applications WHEN new.company = 'Oakmere'
                   BEGIN SELECT raise(ABORT, 'no room'); END";
    sandbox.execute(refusal);
    let file = sandbox.write("jobs.csv", SHEET);
    assert_contains(sandbox.error(&["track", "import", file]), "no room");
    assert_eq!(exported(&sandbox, "company"), ["Larkfield"]);
}
