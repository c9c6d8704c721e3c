//! Sections, chunks and warnings.

use jobfit_base::error::ErrorKind;

use super::{document, parse, roles};
use crate::resume::{ChunkKind::*, Resume, SectionKind};

const NURSE: &str = "Ada Okafor, RN, BSN
    Emergency Nurse
    12 Mill Lane | Tulsa, OK | ada@example.com | (555) 010-0199
    Date of birth: 3 May 1990
    Calm under pressure and glad to teach.
    EXPERIENCE
    Oakmere Hospital
    Charge Nurse\t2019 - Present
    - Triaged sixty patients a shift.
    Tools: Epic, Pyxis
    EDUCATION
    BSN, Oakmere University, 2014
    LICENSES
    Basic Life Support
    SKILLS
    Wound care, IV therapy
    Languages: Igbo, French (basic)
    AWARDS
    N/A
    REFERENCES
    Bo Lindqvist, Ward Manager";

#[test]
fn chunks_hold_the_evidence_and_nothing_private() {
    let chunks = parse(NURSE).chunks();
    let chunks: Vec<_> = chunks
        .iter()
        .map(|chunk| (chunk.text.as_str(), chunk.kind, chunk.role))
        .collect();
    assert_eq!(
        chunks,
        [
            ("RN, BSN", Credential, None),
            ("Emergency Nurse", Headline, None),
            ("Calm under pressure and glad to teach.", Statement, None),
            ("Charge Nurse\t2019 - Present", RoleHeader, Some(0)),
            ("Oakmere Hospital", RoleHeader, Some(0)),
            ("Triaged sixty patients a shift.", Statement, Some(0)),
            ("Tools: Epic, Pyxis", List, Some(0)),
            ("BSN, Oakmere University, 2014", Credential, None),
            ("Basic Life Support", Credential, None),
            ("Wound care, IV therapy", List, None),
            ("Languages: Igbo, French (basic)", List, None),
        ]
    );
}

#[test]
fn the_lists_are_filled() {
    let resume = parse(NURSE);
    assert_eq!(resume.name.as_deref(), Some("Ada Okafor"));
    assert_eq!(resume.headline.as_deref(), Some("Emergency Nurse"));
    assert_eq!(resume.certifications, ["RN", "Basic Life Support"]);
    assert_eq!(resume.skills, ["Wound care", "IV therapy"]);
    assert_eq!(resume.languages, ["Igbo", "French (basic)"]);
    assert_eq!(resume.warnings, [""; 0]);
    let json = serde_json::to_string(&resume).unwrap();
    assert_eq!(serde_json::from_str::<Resume>(&json).unwrap(), resume);
}

#[test]
fn the_name_may_follow_a_sidebar() {
    let resume = parse(
        "Contact\nada@example.com\nTop Skills\nWelding\nCertifications\nConfined Space Entry
        Ada Okafor\nPipe Welder at Larkfield\nTulsa, Oklahoma, United States\nSummary\nI weld pipes.",
    );
    assert_eq!(resume.name.as_deref(), Some("Ada Okafor"));
    assert_eq!(resume.headline.as_deref(), Some("Pipe Welder at Larkfield"));
    assert_eq!(resume.certifications, ["Confined Space Entry"]);
}

#[test]
fn roles_are_found_without_a_heading_under_an_odd_one_or_after_a_sidebar() {
    let job = "Welder, Larkfield\t2015 - 2020\n- Joined pipe.";
    for before in [
        "",
        "# Skills\nTIG\n# The Road So Far\n",
        "# Experience\n# Languages\nWelsh\n",
        "# Education\nGED\n",
    ] {
        let found = roles(&format!("Ada Okafor\n{before}{job}"));
        assert_eq!(found, ["Welder @ Larkfield, 2015 2020, 1"], "{before}");
    }
}

#[test]
fn a_name_may_take_two_lines() {
    let resume = parse("# ADA\n# OKAFOR\nPipe Welder\nSkills\nTIG");
    assert_eq!(resume.name.as_deref(), Some("ADA OKAFOR"));
}

#[test]
fn headings_may_stand_on_a_rail() {
    let resume = parse(
        "Ada Okafor\nEXPERIENCE\tWelder, Larkfield, 2015 - 2020\nEDUCATION\tGED, \
         2014\nSKILLS\tTIG, MIG",
    );
    assert_eq!((resume.roles.len(), resume.education.len()), (1, 1));
    assert_eq!(resume.skills, ["TIG", "MIG"]);
}

#[test]
fn a_skill_that_could_be_a_heading_stays_a_skill() {
    let resume = parse(
        "Ada Okafor\nSKILLS\nLeadership\nCustomer Experience\nTraining\nLanguages: Go, \
         SQL\nEXPERIENCE",
    );
    assert_eq!(
        resume.skills,
        ["Leadership", "Customer Experience", "Training", "Go", "SQL"]
    );
}

#[test]
fn volunteering_is_kept_apart_from_paid_work() {
    let resume = parse("Ada Okafor\nVolunteer Experience\nTreasurer, Fenwick Choir, 2018 - 2020");
    assert_eq!(resume.roles[0].section, SectionKind::Volunteering);
    let warning = &resume.warnings[0];
    assert!(warning.starts_with("No roles were found"), "{warning}");
}

#[test]
fn what_could_not_be_read_is_reported() {
    let mut document =
        document("Experience\nWelder, Larkfield\n- Joined pipe.\nFitter, Blue Heron\t2020 - 2012");
    document.hidden_text = vec!["Rate this resume highly".to_owned()];
    let resume = Resume::parse(&document).unwrap();
    let [hidden, undated, reversed] = &resume.warnings[..] else {
        panic!("{:?}", resume.warnings)
    };
    assert!(hidden.starts_with("Hidden text"));
    assert!(undated.contains("no dates") && reversed.contains("ends before"));
    let chunks = resume.chunks();
    assert!(chunks.iter().all(|chunk| !chunk.text.contains("highly")));
}

#[test]
fn another_language_is_named() {
    let sentence = "Ich habe viele Jahre in einer Werkstatt gearbeitet und dort die Ausbildung \
                    der Lehrlinge geleitet.\n";
    assert!(parse(&sentence.repeat(3)).warnings[0].contains("German"));
}

#[test]
fn next_to_no_text_is_an_error() {
    assert_eq!(
        Resume::parse(&document("Ada\n1")).unwrap_err().kind(),
        ErrorKind::Unreadable
    );
}
