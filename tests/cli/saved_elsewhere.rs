//! Files that were saved on Windows or by a spreadsheet give the verdict that clean ones do.

use serde_json::Value;

use crate::support::{POSTING, RESUME, Sandbox, column};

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
    std::fs::create_dir(sandbox.home()).unwrap();
    std::fs::write(
        sandbox.home().join(".env"),
        save("# mine\nCANDIDATE_PROFILE_PATH=wishes.yaml\n"),
    )
    .unwrap();
    std::fs::write(sandbox.home().join("wishes.yaml"), save(PROFILE)).unwrap();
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
    sandbox.json(&["evaluate", "job.txt", "--resume", "resume.txt", "--track"])
}

#[test]
fn the_way_that_files_are_saved_changes_no_verdict() {
    let clean = outcome(|text| text.into());
    assert_eq!(
        column(&clean["requirements"], "status"),
        ["met", "met", "met"]
    );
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
        assert_eq!(outcome(save), clean);
    }
}
