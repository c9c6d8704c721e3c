//! Files that were saved on Windows or by a spreadsheet give the verdict that clean ones do.

use serde_json::Value;

use crate::support::{POSTING, RESUME, Sandbox, assert_contains, column};

const PROFILE: &str = "target_floor: 90000\nworkplace: [onsite]\nlocations:\n  - Montréal\n";
const SCHEMA: &str = "fields:\n  - key: company\n    manual: true\n  - key: role\n    manual: \
                      true\n  - key: rating\n    derived_from: fit_rating_from_bucket\n";

fn windows(text: &str) -> String {
    text.replace('\n', "\r\n")
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", windows(text))
        .encode_utf16()
        .flat_map(order)
        .collect()
}

/// The verdict and the row, when every file is saved by `save`.
fn outcome(save: fn(&str) -> Vec<u8>) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write_at_home(".env", save("# mine\nCANDIDATE_PROFILE_PATH=wishes.yaml\n"));
    sandbox.write_at_home("wishes.yaml", save(PROFILE));
    sandbox.write("tracking_schema.yaml", save(SCHEMA));
    sandbox.write("skills.txt", save("[tool]\nPâteworks, doughkit\n"));
    sandbox.write(
        "resume.txt",
        save(&RESUME.replace("billing services", "café tills with doughkit and")),
    );
    sandbox.write(
        "job.txt",
        save(&format!(
            "{POSTING}- Experience with Pâteworks\n\nOn site in Montréal. Pay: $60,000 a year.\n"
        )),
    );
    sandbox.json("evaluate job.txt --resume resume.txt --track")
}

#[test]
fn the_way_that_files_are_saved_changes_no_verdict() {
    let clean = outcome(|text| text.into());
    let statuses = column(&clean["requirements"], "status");
    assert_eq!(statuses, ["met", "met", "met"]);
    assert_eq!(clean["comp_floor_check"]["meets_floor"], false);
    assert_eq!(
        clean["application"]["properties"]["rating"],
        clean["bucket"]
    );

    type Save = fn(&str) -> Vec<u8>;
    let ways: [Save; 7] = [
        |text| format!("\u{feff}{}", windows(text)).into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
        |text| encoding_rs::WINDOWS_1252.encode(&windows(text)).0.into(),
        |text| text.replace(' ', "\u{a0}").into(),
        |text| {
            text.replace(' ', "\u{202f}")
                .replace("er", "e\u{ad}r")
                .into()
        },
        |text| {
            text.replace('é', "e\u{301}")
                .replace('â', "a\u{302}")
                .into()
        },
    ];
    for save in ways {
        let mut outcome = outcome(save);
        let warnings = outcome["warnings"].as_array_mut().unwrap();
        warnings.retain(|warning| !warning.as_str().unwrap().contains("is not valid UTF-8"));
        assert_eq!(outcome, clean);
    }
}

#[test]
fn a_file_that_is_not_utf8_gets_a_note_that_names_its_encoding() {
    let sandbox = Sandbox::new();
    let note = |command: [&str; 2], text: &str| {
        let file = sandbox.write("file", encoding_rs::WINDOWS_1251.encode(text).0);
        let result = sandbox.json(&[command[0], command[1], file]);
        assert_contains(&result["warnings"], "read as windows-1251");
        assert_contains(&result, "Пекарня Север");
    };
    note(["inspect", "resume"], &format!("{RESUME}\nПекарня Север"));
    note(["inspect", "posting"], &format!("{POSTING}\nПекарня Север"));
    note(["track", "import"], "Company,Role\nПекарня Север,Пекарь");
}

#[test]
fn a_workbook_from_libreoffice_is_imported_like_the_table_that_it_was_made_from() {
    let import = |file: &[u8]| {
        let sandbox = Sandbox::new();
        sandbox.json(&["track", "import", sandbox.write("jobs", file)]);
        sandbox.run("track export").stdout
    };
    let exported = import(include_bytes!("../fixtures/libreoffice/applications.xlsx"));
    assert_contains(&exported, "https://cafe-nord.example/jobs/1,Applied");
    assert_contains(&exported, "2025-11-24 status: Offer");
    let source = include_str!("../fixtures/libreoffice/applications.csv");
    // A CSV file has the formula of a link where a workbook has its label too.
    let formula = r#""=HYPERLINK(""https://cafe-nord.example/jobs/1"";""Baker"")""#;
    assert_eq!(
        exported.replace("https://cafe-nord.example/jobs/1", ""),
        import(source.replace(formula, "Baker").as_bytes())
    );

    let sandbox = Sandbox::new();
    let ods = sandbox.write(
        "jobs.ods",
        include_bytes!("../fixtures/libreoffice/applications.ods"),
    );
    assert_contains(sandbox.error(&["track", "import", ods]), ".xlsx or CSV");
}
