//! No damage to a table, a settings file or a link causes a panic or an error without a fix.

use jiff::civil::date;
use jobfit_base::{
    testing::{accepted, survives_damage},
    text::decode,
};

use crate::{
    app::ImportReader,
    config::dotenv,
    domain::sheet::{
        fixture::{row, workbook},
        meaning::Calendar,
    },
    publish::Profile,
    services::boards::is_posting_url,
    store::tracking::{Schema, company_key, same_job_key},
};

fn import(bytes: &[u8]) -> Option<()> {
    let calendar = Calendar {
        today: date(2026, 1, 15),
        order: None,
    };
    accepted(ImportReader::of(bytes, &Schema::built_in(), calendar)).map(drop)
}

fn text(bytes: &[u8]) -> Option<String> {
    accepted(decode(bytes)).map(|decoded| decoded.text())
}

#[test]
fn tables() {
    let samples = [
        "My search\nCompany;Role;Status;Date Applied;URL;Notes\nRye House;Baker;applied;25/12/2025;rye.example/1;\"a;\n\
         b\"\nOakmere;Miller;Rejected 3 Jan;Dec 3, 25;;'=1\n",
        "# Jobs\n|Company|Role|Applied|Stage History|\n|-|-|-|-|\n|[Rye](https://rye.example)|Baker|45990|Offer (2026-01-02)|",
        r#"[{"company":"Rye House","role":"Baker","date":"2025-12-01T10:00:00Z","archived":true}]"#,
        "company,role,jd_link,status,fit_rating,notes,added_on,archived,history\n\
         Rye,Baker,,Applied,Good Fit,,2026-01-02,,\"2026-01-03 status: Applied\n2026-01-04 contact (Ada): Hi\"\n",
    ];
    survives_damage(&samples, import);
}

/// The sheet is damaged before it is packed, since a damaged archive is refused unread.
#[test]
fn worksheets() {
    let rows = row(1, &["Company", "Role", "Applied"]) + &row(2, &["Rye House", "Baker", "45990"]);
    let sheet =
        format!("<sheetData>{rows}</sheetData><mergeCells><mergeCell ref='A2:A3'/></mergeCells>");
    survives_damage(&[sheet], |xml| {
        import(&workbook(false, &[("Jobs", &String::from_utf8_lossy(xml))]))
    });
}

#[test]
fn dotenv_files() {
    let samples = ["# keys\nexport A=1 # one\nB = \"two\nlines\"\nC=“c:\\d”\n"];
    survives_damage(&samples, |bytes| {
        accepted(dotenv::parse(&text(bytes)?, ".env".as_ref()))
    });
}

#[test]
fn tracking_schemas() {
    let samples = [include_str!("../tracking_schema.example.yaml")];
    survives_damage(&samples, |bytes| {
        accepted(Schema::parse(&text(bytes)?, "schema"))
    });
}

#[test]
fn public_profiles() {
    let samples = [
        include_str!("../examples/profile.yaml"),
        r#"{"basics":{"name":"Zoë","phone":"555 010 0199"},"work":[{"name":"a","startDate":"2019-01"}]}"#,
    ];
    survives_damage(&samples, |bytes| {
        accepted(Profile::parse(&text(bytes)?).and_then(|profile| profile.published(&[])))
    });
}

#[test]
fn links() {
    let samples = [
        "https://boards.greenhouse.io/embed/job_app?token=41&for=fernway&utm_source=x#top",
        "https://fernway.wd5.myworkdayjobs.com/en-US/Careers/job/Tulsa/Baker_R-12",
        "https://www.linkedin.com/jobs/view/baker-at-rye-house-123?trk=a",
        "https://jobs.smartrecruiters.com/Fernway/744-baker",
    ];
    survives_damage(&samples, |bytes| {
        let link = String::from_utf8_lossy(bytes);
        let keys = (same_job_key(&link), company_key(&link));
        is_posting_url(&link).then_some(keys)
    });
}
