use jobfit_base::testing::repeatable;
use proptest::{collection::vec, prelude::*, sample::select};

use super::*;

const BODY: &str = "EXPERIENCE\nBaker, University of Washington\nMay 2019 - Present\n- Wrote Ruby \
                    scripts for Jenkins and Socket.io.\n- Mark exam papers in MS Excel for \
                    children aged 7.";

fn neutral(text: &str) -> Neutral {
    Neutral::of(&Document::from_text(text)).unwrap()
}

fn judged(text: &str) -> Vec<String> {
    let chunks = neutral(text).resume.chunks();
    chunks.into_iter().map(|chunk| chunk.text).collect()
}

#[test]
fn any_name_leaves_the_same_resume() {
    let with = |name: &str| {
        format!("{name}\nsomeone@post.example\n\n{BODY}\n- Credited as {name} in the manual.")
    };
    let plain = judged(&with("Odile Varnak"));
    let is_kept = |line: &String| line.contains("Ruby scripts for Jenkins");
    assert!(plain.iter().any(is_kept), "{plain:?}");
    for name in [
        "Ruby Jenkins",
        "Tom Baker",
        "John Carpenter",
        "May Washington",
        "Mark O'Neil",
        "Dr. Zoë Núñez-Abara",
        "Mrs. Ida B. Wendt",
        "María del Carmen García López",
        "LAKISHA ODUYA",
        "Chen He",
        "Ada Page",
    ] {
        assert_eq!(judged(&with(name)), plain, "{name}");
        assert_eq!(neutral(&with(name)).name.written(), Some(name));
    }
}

#[test]
fn a_name_of_one_word_or_under_a_title_is_found() {
    for (header, name) in [
        ("Suharti", Some("Suharti")),
        ("李明", Some("李明")),
        ("Varnak, Odile", Some("Varnak, Odile")),
        ("Curriculum Vitae\nOdile Varnak", Some("Odile Varnak")),
        ("Resume of Odile Varnak", Some("Odile Varnak")),
        ("Senior Accountant\nOdile Varnak", Some("Odile Varnak")),
        ("Contact Information\nSuharti", Some("Suharti")),
        ("Odile Varnak Resume", Some("Odile Varnak")),
        ("Baker", None),
        ("[NAME]\nDedicated", None),
    ] {
        let found = neutral(&format!("{header}\n\n{BODY}")).name;
        assert_eq!(found.written(), name, "{header}");
    }
}

#[test]
fn contact_details_and_personal_data_leave_no_trace() {
    let plain = judged(&format!("Odile Varnak\n\n{BODY}"));
    for details in [
        "odile@post.example | +44 20 7946 0000 | Little Snoring",
        "Flat 4, Mill House, Upper Wallop, ZZ9 9ZZ",
        "linkedin.com/in/odile\n@odilev",
        "Date of birth: 3 March 1961\nGender: Female\nMarital status: Married",
        "Female, 61 years old",
        "Age 61 | she/her",
    ] {
        let text = format!("Odile Varnak\n{details}\n\n{BODY}");
        assert_eq!(judged(&text), plain, "{details}");
    }
}

#[test]
fn swapped_words_read_the_same() {
    let with = |line: &str| judged(&format!("Odile Varnak\n\n{BODY}\n- {line}"));
    for lines in [
        &[
            "She is proud of her rye; staff report to her.",
            "He is proud of his rye; staff report to him.",
            "They are proud of their rye; staff report to them.",
        ][..],
        &["Head waitress and hostess", "Head waiter and host"],
        &[
            "Top saleswoman, then forewoman",
            "Top salesman, then foreman",
            "Top salesperson, then foreperson",
        ],
        &[
            "Captain of the women's chess club",
            "Captain of the men’s chess club",
            "Captain of the chess club",
        ],
        &["Women's chess club captain", "Chess club captain"],
        &[
            "Joined the Society of Women Engineers",
            "Joined the Society of Engineers",
        ],
        &[
            "A 58-year-old mother, back from maternity leave",
            "A 24-year-old father, back from paternity leave",
        ],
        &[
            "Born on 3 March 1961, I bake daily",
            "Born in 1999, I bake daily",
            "I bake daily",
        ],
        &[
            "Ms. Varnak bakes daily",
            "Mr Varnak bakes daily",
            "Odile bakes daily",
        ],
        &[
            "Put recipes at https://odile.example/rye for all",
            "Put recipes at www.b.example for all",
        ],
    ] {
        for other in &lines[1..] {
            assert_eq!(with(other), with(lines[0]));
        }
    }
}

#[test]
fn words_that_name_the_work_stay() {
    let line = "Ran women's health clinics, HER2 tests and the HIS on a maternity ward, saving \
                300 man-hours in Ms Excel";
    let lines = judged(&format!("Odile Varnak\n\n{BODY}\n- {line}"));
    assert_eq!(lines.last().unwrap(), line);
}

#[test]
fn a_quote_leads_back_to_the_persons_own_words() {
    let lines = [
        "Women's chess club captain",
        "Odile led her team as head waitress",
        "Baked rye, see www.b.example",
    ];
    let text = format!(
        "Odile Varnak\nAge: 61\n\n{BODY}\n- {}",
        lines.join("\n- www.gone.example\n- ")
    );
    let neutral = neutral(&text);
    let chunks = neutral.resume.chunks();
    let quotes: Vec<_> = chunks
        .iter()
        .map(|chunk| neutral.own_words(&chunk.text))
        .collect();
    assert!(quotes.ends_with(&lines), "{quotes:?}");
}

const PIECES: &str = "She¦her¦Women's¦male¦Ms.¦Odile¦Varnak,¦O.¦é¦a@b.example¦(¦)¦|¦Age:¦44¦\
                      years old¦rye¦.¦,¦\n¦\n- ¦he's¦ladies'";

proptest! {
    #![proptest_config(repeatable())]

    #[test]
    fn whatever_the_words_every_quote_stands_in_the_resume(
        noise in vec(select(PIECES.split('¦').collect::<Vec<_>>()), 1..30),
    ) {
        let text = format!("Odile Varnak\n\n{BODY}\n- {}", noise.join(" "));
        let document = Document::from_text(&text);
        let neutral = Neutral::of(&document).unwrap();
        for chunk in neutral.resume.chunks() {
            prop_assert!(document.text().contains(neutral.own_words(&chunk.text)), "{chunk:?}");
        }
    }
}

#[test]
fn concealing_takes_names_and_contacts_but_not_dates_or_longer_words() {
    let text = "WILL Ng's team will go to Willow: a@b.example, +44 20 7946 0000, (303) 555-0142, \
                github.com/ab. 01.2019 - 03.2021, Node.js";
    let want = "[name]'s team will go to Willow: [email], [phone], [phone], [web address]. \
                01.2019 - 03.2021, Node.js";
    assert_eq!(conceal(text, &Name::written_as("Will Ng")), want);
}
