use super::names;
use crate::skills::{GroupMode, SkillGroup, Vocabulary};

fn describe(group: &SkillGroup) -> String {
    let mode = match (group.examples, group.mode) {
        (true, _) => "like",
        (false, GroupMode::AnyOf) => "any",
        (false, GroupMode::AllOf) => "all",
    };
    let of = group.of.as_ref().map(|of| format!(" of {}", names([of])));
    let of = of.unwrap_or_default();
    format!("{mode}({}){of}", names(&group.mentions))
}

#[track_caller]
fn assert_groups(cases: &[(&str, &str)]) {
    for &(text, want) in cases {
        let groups = Vocabulary::builtin().groups(text);
        let described: Vec<_> = groups.iter().map(describe).collect();
        assert_eq!(described.join(" "), want, "{text}");
    }
}

#[test]
fn conjunctions_decide_between_all_and_any() {
    assert_groups(&[
        ("Python, Java, and SQL", "all(Python, Java, SQL)"),
        ("both Python and SQL", "all(Python, SQL)"),
        ("Python, Java or Go", "any(Python, Java, Go)"),
        ("Python/Java", "any(Python, Java)"),
        ("Python and/or Java", "any(Python, Java)"),
        ("one of Python, Java and Go", "any(Python, Java, Go)"),
        (
            "One or more of the following: Python, Java",
            "any(Python, Java)",
        ),
        ("At least one year of Python and SQL", "all(Python, SQL)"),
        ("Tableau or experience with Looker", "any(Tableau, Looker)"),
    ]);
}

#[test]
fn lists_nest() {
    assert_groups(&[
        ("SQL and (Python or R)", "all(SQL) any(Python, R)"),
        ("SQL and either Python or R", "all(SQL) any(Python, R)"),
        ("Python, C/C++, and SQL", "all(Python, SQL) any(C, C++)"),
        (
            "Python or Java for machine learning",
            "any(Python, Java) all(machine learning)",
        ),
        ("Python (pandas, NumPy)", "all(Python) all(pandas, NumPy)"),
        (
            "Certified Public Accountant (CPA) or CFA",
            "any(CPA, CPA, CFA)",
        ),
        (
            "biotech or fintech recruiting",
            "any(biotechnology, fintech) all(recruiting)",
        ),
    ]);
}

#[test]
fn unknown_items_do_not_break_a_list() {
    assert_groups(&[
        ("Python, Blub Script, Java or Quux", "any(Python, Java)"),
        ("Python, Blub and Java", "all(Python, Java)"),
    ]);
}

#[test]
fn examples_are_tied_to_what_they_illustrate() {
    assert_groups(&[
        (
            "cloud platforms (AWS, GCP)",
            "like(AWS, Google Cloud) of cloud platforms",
        ),
        (
            "BI tools such as Tableau and Looker",
            "like(Tableau, Looker) of BI tools",
        ),
        (
            "SQL, a CRM (e.g. HubSpot), and Jira",
            "all(SQL, Jira) like(HubSpot) of CRM",
        ),
        ("tools like Jira", "like(Jira)"),
        ("Jira, Asana, etc.", "like(Jira, Asana)"),
        ("SQL and Tableau or similar", "all(SQL) like(Tableau)"),
        (
            "MySQL or other relational databases",
            "like(MySQL) of relational databases",
        ),
        ("We would like Python and SQL", "all(Python, SQL)"),
        (
            "databases, including MySQL and Redis",
            "all(MySQL, Redis) of databases",
        ),
        (
            "databases including but not limited to MySQL and Redis",
            "like(MySQL, Redis) of databases",
        ),
    ]);
}
