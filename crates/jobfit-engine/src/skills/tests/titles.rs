use crate::skills::Occupation;

fn families(title: &str) -> Vec<&'static str> {
    let families = Occupation::of_title(title);
    families.into_iter().map(Occupation::name).collect()
}

#[test]
fn the_longest_phrase_and_the_head_noun_win() {
    for (title, family) in [
        ("Sales Engineer", "solutions engineering"),
        ("Nurse Recruiter", "recruiting"),
        ("Software Engineer, Marketing", "software engineering"),
        ("Director of Finance", "financial analysis"),
        ("Analyst - Supply Chain", "supply chain"),
        ("Software Sales Manager", "B2B sales"),
        ("NURSE PRACTITIONERS", "advanced practice"),
        ("Operations Manager, Warehouse", "warehouse"),
    ] {
        assert_eq!(families(title), [family], "{title}");
    }
}

#[test]
fn a_double_title_has_two_families_and_a_generic_one_none() {
    assert_eq!(
        families("Receptionist / Bookkeeper"),
        ["reception", "bookkeeping"]
    );
    for title in ["Senior Associate", "Manager II", "Intern", ""] {
        assert_eq!(families(title), [""; 0], "{title}");
    }
}

#[test]
fn closeness_has_four_steps_and_is_symmetric() {
    let accountant = Occupation::of_title("Accountant")[0];
    for (title, closeness) in [
        ("Controller", 1.0),
        ("Bookkeeper", 0.6),
        ("Payroll Clerk", 0.3),
        ("Welder", 0.0),
    ] {
        let other = Occupation::of_title(title)[0];
        assert_eq!(accountant.closeness(other), closeness, "{title}");
        assert_eq!(other.closeness(accountant), closeness, "{title}");
    }
}
