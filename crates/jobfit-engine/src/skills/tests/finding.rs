use jobfit_base::testing::repeatable;
use proptest::{bool::weighted, collection::vec, prelude::*, sample::select};

use super::names;
use crate::skills::{Occupation, Vocabulary};

#[track_caller]
fn assert_finds(cases: &[(&str, &str)]) {
    for &(text, want) in cases {
        assert_eq!(names(&Vocabulary::builtin().find(text)), want, "{text}");
    }
}

#[track_caller]
fn assert_finds_nothing(texts: &[&str]) {
    assert_finds(&texts.iter().map(|&text| (text, "")).collect::<Vec<_>>());
}

#[test]
fn names_are_whole_words_and_the_longest_wins() {
    assert_finds(&[
        ("JavaScript", "JavaScript"),
        ("C/C++ and C#", "C, C++, C#"),
        ("React Native", "React Native"),
        ("ASP.NET, .NET 8", "ASP.NET, .NET"),
        ("Class A CDL", "CDL Class A"),
        ("CDL a bonus", "CDL"),
    ]);
}

#[test]
fn spelling_may_vary() {
    assert_finds(&[
        (
            "K8S, postgres, PowerBI, NodeJS, python3",
            "Kubernetes, PostgreSQL, Power BI, Node.js, Python",
        ),
        (
            "Mergers & Acquisitions; wound-care",
            "mergers and acquisitions, wound care",
        ),
        ("a relational database", "relational databases"),
        ("full driving licence", "driver's licence"),
        ("wound\ncare", "wound care"),
        ("Ada Okafor, P.E.", "Professional Engineer licence"),
        ("Python3.11 and A.I.", "Python, artificial intelligence"),
    ]);
    assert_finds_nothing(&["Wound\nCare", "a window seat", "one rail"]);
}

#[test]
fn verbs_and_job_titles_count() {
    assert_finds(&[
        ("Recruited for twelve depots", "recruiting"),
        ("Senior Recruiter", "recruiting"),
        ("Trained six new employees", "staff training"),
        ("Managed 8 engineers", "people management"),
        ("Promoted to store manager", "store management"),
        ("Managed Kafka projects", "Kafka"),
    ]);
}

#[test]
fn a_list_may_share_a_word() {
    assert_finds(&[
        (
            "unit, integration and regression testing",
            "unit testing, integration testing, regression testing",
        ),
        (
            "data analysis and visualization",
            "data analysis, data visualization",
        ),
    ]);
}

#[test]
fn names_that_are_also_words_count_in_context() {
    assert_finds(&[
        ("Proficiency in Go", "Go"),
        ("Experience with R", "R"),
        ("Python, Go, C", "Python, Go, C"),
        ("wrote Go services", "Go"),
        ("Go or Rust", "Go, Rust"),
        (
            "MS Office (word, excel)",
            "Microsoft Office, Microsoft Word, Microsoft Excel",
        ),
        ("Proficient in excel.", "Microsoft Excel"),
        ("Kept the rota in Excel for two wards", "Microsoft Excel"),
        ("Ansible or Chef", "Ansible, Chef"),
        ("Java and Spring", "Java, Spring Framework"),
        ("Swift", "Swift"),
        ("R", "R"),
        ("IT Support", "IT support"),
        ("OR nurse", "perioperative care"),
    ]);
}

#[test]
fn names_that_are_also_words_do_not_count_elsewhere() {
    assert_finds_nothing(&[
        "Go above and beyond",
        "Go and see for yourself",
        "our go-to person",
        "We closed our Series C",
        "vitamin C",
        "Class C",
        "met with C-level guests",
        "Washington, D.C.",
        "option A, B or C",
        "John R. Doe",
        "You excel at puzzles",
        "Excel under pressure",
        "Spring 2020",
        "joined in Spring 2020",
        "React calmly",
        "a swift, epic spark",
        "Drove for Swift Carriers",
        "Chef",
        "Access to a gym",
        "Cross-Functional Teams",
        "until 5 PM",
        "until 5 P.M.",
        "Baltimore, MD",
        "Portland, OR",
        "it supports the roof",
        "tree sap",
    ]);
    assert_finds(&[
        (
            "go-to-market and R&D",
            "go-to-market, research and development",
        ),
        ("Python and go home", "Python"),
    ]);
}

#[test]
fn other_people_and_addresses_are_not_skills() {
    assert_finds_nothing(&[
        "Sat beside product managers",
        "Reported to the project manager",
        "Partnered with Finance, Sales and Marketing",
        "Assisted RNs",
        "https://example.com/python",
        "sales@example.com",
        "dental insurance",
    ]);
    assert_finds(&[("Partnered with Finance on forecasting", "forecasting")]);
}

const PIECES: &str = "C¦++¦#¦Go¦R¦.¦net¦&¦and¦or¦(¦)¦,¦/¦:¦;¦-¦\n¦’s¦é¦İ¦日本¦\u{301}¦🚀¦such as¦\
                      one of¦etc¦other¦e.g.¦AWS¦cloud¦CRM¦managed¦projects¦unit¦testing¦data¦\
                      analysis¦with¦including¦CPA¦nurse¦excel¦SQL¦MySQL";

proptest! {
    #![proptest_config(repeatable())]

    #[test]
    fn any_text_gives_ordered_slices_and_each_mention_one_group(
        pieces in vec((select(PIECES.split('¦').collect::<Vec<_>>()), weighted(0.75)), 0..24),
    ) {
        let spaced = |&(piece, space)| [piece, if space { " " } else { "" }];
        let text: String = pieces.iter().flat_map(spaced).collect();
        let mentions = Vocabulary::builtin().find(&text);
        for mention in &mentions {
            prop_assert!(text.get(mention.span.clone()).is_some_and(|name| !name.is_empty()));
        }
        prop_assert!(mentions.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start));

        let mut grouped = Vec::new();
        for group in Vocabulary::builtin().groups(&text) {
            prop_assert!(!group.mentions.is_empty());
            grouped.extend(group.mentions.into_iter().chain(group.of));
        }
        grouped.sort_by_key(|mention| mention.span.start);
        prop_assert_eq!(grouped, mentions);

        prop_assert!(Occupation::of_title(&text).iter().all(|family| !family.name().is_empty()));
    }
}
