//! The rubric's rules, one kind of requirement or finding a test.

use serde_json::Value;

use crate::support::{NURSE_RESUME, POSTING, Sandbox, assert_contains, column};

pub const ENGINEER: &str = "Sam Example

SUMMARY
Backend engineer. Keen to learn Elixir.

EXPERIENCE
Senior Backend Engineer, Larkfield Ltd
Jan 2022 - Present
- Built billing services in Python on PostgreSQL.
- Ran the payments API on k8s.

Backend Engineer, Oakmere Logistics
Jan 2018 - Dec 2021
- Wrote shipment tracking in Python and Java.

Freelance Developer, Self-employed
Jan 2019 - Dec 2020
- Built stock tools in Java for three shops.

EDUCATION
M.Sc. Computer Science, Oakmere University, 2017

SKILLS
Terraform, JavaScript

LANGUAGES
English, French (fluent)
";

/// A verdict for each title with its requirements.
pub fn verdicts(resume: &str, jobs: &[(&str, &[&str])]) -> Vec<Value> {
    let sandbox = Sandbox::new();
    for (number, (title, requirements)) in jobs.iter().enumerate() {
        let posting = format!(
            "{title}\nFernway\n\nRequirements\n- {}\n",
            requirements.join("\n- ")
        );
        sandbox.write(&format!("jobs/{number:02}.txt"), posting);
    }
    let file = sandbox.write("cv.txt", resume);
    let verdicts = sandbox
        .run(&["evaluate", "jobs", "--json", "--resume", file])
        .lines();
    assert_eq!(verdicts.len(), jobs.len());
    verdicts
}

/// Checks the status of each requirement, asked alone, and whether it gates.
#[track_caller]
pub fn assert_answers(resume: &str, title: &str, rows: &[(&str, &str, bool)]) {
    let jobs: Vec<_> = rows
        .iter()
        .map(|row| (title, std::slice::from_ref(&row.0)))
        .collect();
    let verdicts = verdicts(resume, &jobs);
    let answers = rows.iter().zip(&verdicts).map(|(row, verdict)| {
        let answer = &verdict["requirements"][0];
        (
            row.0,
            answer["status"].as_str().unwrap_or_default(),
            answer["gate"] == true,
        )
    });
    assert_eq!(answers.collect::<Vec<_>>(), rows);
}

#[test]
fn skills_are_known_by_alias_and_implication_and_not_by_wish() {
    assert_answers(
        ENGINEER,
        "Backend Engineer",
        &[
            ("Experience with Kubernetes", "met", false),
            ("Strong SQL", "met", false),
            ("Experience with Ruby, Scala or Java", "met", false),
            ("Experience with Python and Scala", "partial", true),
            ("Ruby, Scala, Java: any one of them will do", "met", false),
            (
                "Experience with both billing services and origami",
                "partial",
                false,
            ),
            ("Confident everyday user of Kubernetes", "met", false),
            ("Experience with Elixir", "missing", true),
            ("Experience with Microsoft Word", "missing", false),
            ("Fluent French", "met", false),
            ("Fluent Japanese", "missing", true),
            (
                "A sense of humour and a positive attitude",
                "unknown",
                false,
            ),
        ],
    );
}

#[test]
fn years_come_from_the_roles_that_show_the_thing_and_overlaps_count_once() {
    assert_answers(
        ENGINEER,
        "Backend Engineer",
        &[
            ("7+ years of Python", "met", false),
            ("6+ years of Java", "partial", false),
            ("10+ years of Kubernetes", "missing", true),
            ("No less than twelve years of Kubernetes", "missing", true),
        ],
    );
}

#[test]
fn a_higher_degree_meets_a_lower_and_an_equivalence_clause_never_gates() {
    let asks = [
        "Bachelor's degree in Computer Science",
        "PhD in Computer Science",
        "PhD or equivalent experience",
    ];
    let jobs: Vec<_> = asks
        .iter()
        .map(|ask| ("Backend Engineer", std::slice::from_ref(ask)))
        .collect();
    let verdicts = verdicts(ENGINEER, &jobs);
    assert_eq!(verdicts[0]["requirements"][0]["status"], "met");
    assert_eq!(column(&verdicts.into(), "demotion_count"), [0, 1, 0]);
}

#[test]
fn a_phd_is_no_law_degree() {
    let doctor = ENGINEER.replace("M.Sc.", "Ph.D.");
    assert_answers(
        &doctor,
        "Counsel",
        &[
            ("Juris Doctor degree", "missing", true),
            ("A doctorate", "met", false),
        ],
    );
}

#[test]
fn a_licence_must_be_the_persons_own() {
    let assistant = "Jo Example\n\nEXPERIENCE\nCare Assistant, Oakmere Hospital\n2019 - \
                     Present\n- Helped the registered nurse to turn and wash patients.\n";
    assert_answers(
        assistant,
        "Registered Nurse",
        &[("Current RN license", "missing", true)],
    );
    assert_answers(
        NURSE_RESUME,
        "Registered Nurse",
        &[
            ("Current RN license", "met", false),
            (
                "ACLS certification within 90 days of hire",
                "missing",
                false,
            ),
        ],
    );
}

#[test]
fn one_gap_stated_twice_counts_once() {
    let asks = |last| ["Experience with Python", "Proficiency in Rust", last];
    let (same, other) = (asks("3+ years of Rust"), asks("Proficiency in Haskell"));
    let title = "Backend Engineer";
    let verdicts = verdicts(ENGINEER, &[(title, &same), (title, &other)]);
    assert_eq!(verdicts[0]["bucket"], "Possible Fit");
    assert_eq!(verdicts[1]["bucket"], "Weak Fit");
}

#[test]
fn a_skill_in_use_outscores_one_that_is_only_listed() {
    let asks: [&[&str]; 2] = [
        &["Experience with Kubernetes"],
        &["Experience with Terraform"],
    ];
    let verdicts = verdicts(ENGINEER, &asks.map(|ask| ("Backend Engineer", ask)));
    assert_eq!(verdicts[1]["requirements"][0]["status"], "met");
    assert!(verdicts[0]["score"].as_f64() > verdicts[1]["score"].as_f64());
}

#[test]
fn another_line_of_work_or_level_is_low_whatever_keywords_are_shared() {
    let python: &[&str] = &["Experience with Python"];
    let titles = [
        "Senior Backend Engineer",
        "Dental Hygienist",
        "Software Engineering Intern",
        "VP of Engineering",
    ];
    let verdicts = verdicts(ENGINEER, &titles.map(|title| (title, python)));
    let is_low = |layer: &str| {
        verdicts
            .iter()
            .map(|verdict| verdict[layer]["category"] == "low")
            .collect::<Vec<_>>()
    };
    assert_eq!(is_low("domain_match"), [false, true, false, false]);
    assert_eq!(is_low("scope_match"), [false, true, true, true]);
}

#[test]
fn too_little_to_read_is_an_error_and_no_bucket() {
    let sandbox = Sandbox::new();
    let args = ["evaluate", "job.txt", "--resume", "cv.txt"];
    sandbox.write(
        "job.txt",
        "Cookies\nWe use cookies. You must choose before you go on.\nAccept all",
    );
    let error = sandbox.error("inspect posting job.txt");
    assert_contains(error, "only asks about cookies");
    for (posting, resume) in [
        (
            "Backend Engineer\n\nWe are hiring. You will write code.",
            ENGINEER,
        ),
        (POSTING, "Sam Example\nsam@example.com\n\nHello there."),
    ] {
        sandbox.write("job.txt", posting);
        sandbox.write("cv.txt", resume);
        assert_contains(sandbox.error(&args), "too little was read");
    }
}
