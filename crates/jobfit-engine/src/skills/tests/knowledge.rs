use crate::skills::{SkillId, SkillKind, Vocabulary, format, vocabulary::BUILTIN};

fn id(name: &str) -> SkillId {
    Vocabulary::builtin()
        .named(name)
        .unwrap_or_else(|| panic!("{name} is unknown"))
}

#[test]
fn implications_are_transitive_and_run_one_way() {
    let shows = |have, wanted| Vocabulary::builtin().shows(id(have), id(wanted));
    for (have, wanted) in [
        ("PostgreSQL", "SQL"),
        ("PostgreSQL", "relational databases"),
        ("EKS", "cloud provider"),
        ("Django", "Python"),
        ("Microsoft Office", "Word"),
        ("Excel", "spreadsheets"),
        ("Nurse Practitioner", "RN"),
        ("CDL-A", "driver's license"),
    ] {
        assert!(shows(have, wanted), "{have} shows {wanted}");
        assert!(!shows(wanted, have), "{wanted} does not show {have}");
    }
    for (have, wanted) in [
        ("ACLS", "RN"),
        ("LPN", "RN"),
        ("Excel", "Word"),
        ("MySQL", "PostgreSQL"),
        ("CMA", "accounting"),
    ] {
        assert!(!shows(have, wanted), "{have} does not show {wanted}");
    }
}

#[test]
fn alternatives_share_a_narrow_category() {
    let alternatives = |a, b| Vocabulary::builtin().alternatives(id(a), id(b));
    assert!(alternatives("MySQL", "Postgres") && !alternatives("MySQL", "MongoDB"));
    assert!(alternatives("AWS", "Azure") && !alternatives("AWS", "AWS"));
    assert!(alternatives("Tableau", "Power BI") && !alternatives("S3", "EC2"));
}

#[test]
fn office_software_is_incidental() {
    let incidental = |name| Vocabulary::builtin().skill(id(name)).incidental;
    assert!(incidental("Word") && incidental("typing") && incidental("spreadsheets"));
    assert!(!incidental("pivot tables") && !incidental("SQL"));
}

// Loading has already refused an alias claimed twice and an unknown target.
#[test]
fn no_built_in_line_joins_another_skill_by_accident_or_closes_a_cycle() {
    let vocabulary = Vocabulary::builtin();
    for (file, text) in BUILTIN {
        for entry in format::parse(text).unwrap() {
            let Some(kind) = entry.kind else { continue };
            let skill = vocabulary.skill(id(entry.name));
            let place = format!("{file}, line {}", entry.line);
            assert_eq!((&*skill.name, skill.kind), (entry.name, kind), "{place}");
            for shown in entry.shows().chain(entry.category) {
                let is_cycle = vocabulary.shows(id(shown), id(entry.name));
                assert!(!is_cycle, "{place}: {shown}");
            }
        }
    }
}

#[test]
fn users_add_skills_and_add_to_existing_ones() {
    let text = "\u{feff}# Ours\r\nPostgres, pg16 > Linux\r\n[tool: BI \
                tools]\r\nChartwheel\r\n[practice]\r\nbeekeeping, inspect* \
                hives\r\n[ignore]\r\nSnowflake";
    let vocabulary = Vocabulary::extended(text).unwrap();
    let mentions = vocabulary.find("pg16, chartwheel, Snowflake; inspected 40 hives");
    let found: Vec<_> = mentions.iter().map(|mention| mention.skill).collect();
    let [postgres, chartwheel, beekeeping] = found[..] else {
        panic!("{found:?}")
    };
    assert_eq!(postgres, id("PostgreSQL"));
    assert!(vocabulary.shows(postgres, id("Linux")));
    assert!(!Vocabulary::builtin().shows(postgres, id("Linux")));
    assert!(vocabulary.alternatives(chartwheel, id("Tableau")));
    assert_eq!(vocabulary.skill(beekeeping).kind, SkillKind::Practice);
}

#[test]
fn a_faulty_line_is_named_with_its_fix() {
    for (line, cause) in [
        ("[gadget]", "not a kind"),
        ("[tool", "not closed"),
        ("Blub > Quux", "`Quux` is not a known skill"),
        ("Blub, k8s", "already means Kubernetes"),
        ("> SQL", "no name"),
        ("Blub > SQL > Java", "more than one"),
        ("Blub, blub {a|b", "not closed"),
        ("Blub; Quux", "punctuation"),
        ("Blub, ---", "no letters"),
    ] {
        let error = Vocabulary::extended(&format!("# Mine\n{line}")).unwrap_err();
        assert!(
            error.message().starts_with("line 2: ") && error.message().contains(cause),
            "{line}: {error}"
        );
        assert!(error.hint().is_some());
    }
}
