//! Degrees, their fields and whether they are held.

use super::{parse, show};

/// Each entry as "level|field|institution|end", with "…" if it is unfinished.
fn entries(section: &str) -> Vec<String> {
    let describe = |entry: crate::resume::Education| {
        let level = show(entry.degree.map(|level| format!("{level:?}")));
        let mark = if entry.in_progress { "…" } else { "" };
        let (field, school) = (show(entry.field), show(entry.institution));
        format!("{level}|{field}|{school}|{}{mark}", show(entry.end))
    };
    let resume = parse(&format!("Ada Okafor\nEducation\n{section}"));
    resume.education.into_iter().map(describe).collect()
}

#[test]
fn one_degree_in_many_layouts() {
    for section in [
        "B.S. in Geology, Oakmere University, 2018",
        "Oakmere University\tTulsa, OK\nBachelor of Science, Geology\t2014 - 2018",
        "2014 – 2018\nBSc (Hons) Geology\nOakmere University",
        "Oakmere University\nBachelor of Science - BS, Geology · (2014 - 2018)",
        "Degree: Bachelor of Science\nMajor: Geology\nInstitution: Oakmere University\nYear: 2018",
        "BS\tOakmere University, Geology\t2018",
        "Bachelor's degree in Geology from Oakmere University (2018)",
    ] {
        let want = "Bachelor|Geology|Oakmere University|2018";
        assert_eq!(entries(section), [want], "{section}");
    }
}

#[test]
fn each_degree_keeps_its_own_school() {
    let section = "MBA\nFenwick College, 2020\nThesis: Pricing at Oakmere University\nBA \
                   History\nCaltrop, 2012";
    assert_eq!(
        entries(section),
        [
            "Master|?|Fenwick College|2020",
            "Bachelor|History|Caltrop|2012"
        ]
    );
}

#[test]
fn a_high_school_is_one_entry_with_or_without_its_diploma() {
    let want = ["HighSchool|?|Fenwick High School|2009"];
    assert_eq!(
        entries("Fenwick High School\nHigh School Diploma, 2009"),
        want
    );
    assert_eq!(entries("Fenwick High School, 2009"), want);
}

#[test]
fn an_unfinished_degree_is_marked() {
    for section in [
        "MS in Physics\nOakmere University\nExpected May 2031",
        "PhD candidate, Oakmere University",
        "Coursework toward a Bachelor of Arts, Oakmere University",
        "BA in Music (not completed), Oakmere University",
        "BSN, Oakmere University, 2024 - present",
    ] {
        let read = entries(section);
        assert!(
            read.len() == 1 && read[0].ends_with('…') && !read[0].starts_with('?'),
            "{read:?}"
        );
    }
}

#[test]
fn a_degree_needs_no_heading_but_a_passing_mention_is_none() {
    let resume = parse(
        "Ada Okafor\nAdvised many students on their master's degree plans.\nB.A. in Music, \
         Oakmere College",
    );
    let texts: Vec<_> = resume.education.iter().map(|entry| &entry.text).collect();
    assert_eq!(texts, ["B.A. in Music, Oakmere College"]);
}
