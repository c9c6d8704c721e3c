//! The ways people lay out a work history.

use super::roles;

/// Layouts of one role: title, employer, dates and place.
const LAYOUTS: [&str; 24] = [
    "{T}\n{E}\n{D}",
    "{E}\n{T}\n{D}",
    "{D}\n{T}\n{E}",
    "{D}\n{E}\n{T}",
    "{T}\n{D}\n{E}",
    "{E}\n{D}\n{T}",
    "{T}, {E}\n{D}",
    "{E}, {T}\t{P}\n{D}",
    "{T} at {E} ({D})",
    "{T} | {E} | {P} | {D}",
    "{E} – {T}, {D}",
    "{D}\t{T}, {E}, {P}",
    "{D}: {T} - {E}",
    "{E}\t{P}\n{T}\t{D}",
    "{T}\t{D}\n{E}\t{P}",
    "{T}\n{E} - {P}\n{D}",
    "{T}\n{E} • {D} • {P}",
    "{E}\t{D}\n{T}",
    "{D}\t{T}\n{P}\t{E}",
    "{D}\n{E} | 123 Anywhere St., Any City\n{T}",
    "{T} / {E}\n{D}",
    "Employer: {E}\nPosition: {T}\nDates: {D}",
    "{T}\n{E} · Full-time\n{D} · 2 yrs 3 mos\n{P} · Hybrid",
    "{E}\n{T}\n{D} (2 years 3 months)\n{P}",
];

/// Title, employer, dates as written, dates as read, place.
const JOBS: [[&str; 5]; 3] = [
    [
        "Night Porter",
        "Larkfield",
        "June 2021 - Present",
        "2021-06 present",
        "Tulsa, OK",
    ],
    [
        "Assistant office manager",
        "Fenwick & Co.",
        "03/2018 – 05/2021",
        "2018-03 2021-05",
        "Ghent, Belgium",
    ],
    [
        "WELDER II",
        "Blue Heron",
        "2014 to 2018",
        "2014 2018",
        "Remote",
    ],
];

#[test]
fn every_layout_gives_the_same_roles() {
    let bodies = [
        ("", 0),
        ("- Kept the books.\n- Rotas\n", 2),
        ("Looked after the stock and the people who moved it.\n", 1),
    ];
    let mut misread = Vec::new();
    for layout in LAYOUTS {
        for (body, bullets) in bodies {
            for gap in ["", "\n"] {
                let (mut text, mut want) = ("Ada Okafor\nExperience\n".to_owned(), Vec::new());
                for [title, employer, written, read, place] in JOBS {
                    let header = layout
                        .replace("{T}", title)
                        .replace("{E}", employer)
                        .replace("{D}", written)
                        .replace("{P}", place);
                    text += &format!("{header}\n{body}{gap}");
                    want.push(format!("{title} @ {employer}, {read}, {bullets}"));
                }
                let got = roles(&text);
                if got != want {
                    misread.push(format!("{layout:?} {body:?} {gap:?}: {got:?}"));
                }
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn titles_under_one_employer_share_it() {
    let text = "Experience
        Larkfield
        6 years 1 month
        Head of Bread
        June 2019 - Present (4 years 2 months)
        Harrogate

        Page 1 of 2
        Dough Wrangler
        July 2017 - June 2019 (2 years)
        Greater Leeds Area
        Mixed and shaped the morning loaves.

        Blue Heron
        Barista
        2015 - 2017 (2 years)";
    assert_eq!(
        roles(text),
        [
            "Head of Bread @ Larkfield, 2019-06 present, 1",
            "Dough Wrangler @ Larkfield, 2017-07 2019-06, 1",
            "Barista @ Blue Heron, 2015 2017, 0"
        ]
    );
}

#[test]
fn an_employer_with_dates_or_a_blurb_of_its_own_is_no_role() {
    let text = "Experience
        Larkfield Ltd\t2012 - 2020
        A family firm that makes pumps for farms.
        Director of Works – Casting and Assembly\t2016 - 2020
        - Ran two shifts.
        Foreman\t2012 - 2016
        - Ran one shift.
        Fenwick Foundry, Tulsa, OK
        Casts iron for the railways of three states.
        Apprentice\t2010 - 2012";
    assert_eq!(
        roles(text),
        [
            "Director of Works – Casting and Assembly @ Larkfield Ltd, 2016 2020, 1",
            "Foreman @ Larkfield Ltd, 2012 2016, 1",
            "Apprentice @ Fenwick Foundry, 2010 2012, 0"
        ]
    );
}

#[test]
fn a_range_broken_over_a_rail_is_joined() {
    let text = "Experience
        June 2020 –\tPlumber, Larkfield, Tulsa, USA
        Present\tFitted boilers in flats across the town.
        2016
        2020
        Apprentice
        Blue Heron";
    assert_eq!(
        roles(text),
        [
            "Plumber @ Larkfield, 2020-06 present, 1",
            "Apprentice @ Blue Heron, 2016 2020, 0"
        ]
    );
}

#[test]
fn dates_beside_the_first_bullet_date_the_role() {
    let text = "Experience\nLarkfield, Research Intern\tTulsa, OK\n- Measured the wear on forty \
                pumps\tMay 2022 – Aug 2022";
    assert_eq!(
        roles(text),
        ["Research Intern @ Larkfield, 2022-05 2022-08, 1"]
    );
}

#[test]
fn a_template_s_placeholders_still_make_roles() {
    let text = "Experience
        Office clerk, Larkfield
        March 20XX - Current
        Say here what you did.
        Job Title / Company
        Dates From – To
        Say more here about it.";
    assert_eq!(
        roles(text),
        [
            "Office clerk @ Larkfield, ? present, 1",
            "Job Title @ Company, ? ?, 1"
        ]
    );
}

#[test]
fn roles_may_be_bullets_or_open_a_sentence() {
    let text = "Work History
        - Cashier, Larkfield (2019–2021): ran the till and the returns desk
        - Courier at Blue Heron, 2017 - 2019
        Since 2022\tPiano Tutor with a dozen pupils of all ages and levels.";
    assert_eq!(
        roles(text),
        [
            "Cashier @ Larkfield, 2019 2021, 1",
            "Courier @ Blue Heron, 2017 2019, 0",
            "Piano Tutor @ ?, 2022 present, 1"
        ]
    );
}

#[test]
fn a_title_in_no_table_is_found_by_its_place() {
    let text =
        "Experience\nCheesemonger at Larkfield\n2019 - 2021\nSommelier\nFenwick Hotel\n2015 - 2019";
    assert_eq!(
        roles(text),
        [
            "Cheesemonger @ Larkfield, 2019 2021, 0",
            "Sommelier @ Fenwick Hotel, 2015 2019, 0"
        ]
    );
}

#[test]
fn dates_and_titles_within_a_description_start_no_role() {
    let text = "Experience
        Store Manager, Larkfield\t2015 - 2022
        - Employee of the Month, March 2020
        - Promoted to area trainer for 2018-2019
        - Acting Regional Manager
        Led the refit of the shop from 2016 to 2017.
        Key achievements:
        - Cut waste by a third.
        Database: SQL Server";
    assert_eq!(roles(text), ["Store Manager @ Larkfield, 2015 2022, 6"]);
}

#[test]
fn undated_titles_take_the_dates_of_their_employer() {
    let text = "Experience\nLARKFIELD, Enid, OK\t2005 – 2010\nHead Baker\n- Baked bread.\nCook\n- \
                Made soup.";
    assert_eq!(
        roles(text),
        [
            "Head Baker @ LARKFIELD, 2005 2010, 1",
            "Cook @ LARKFIELD, 2005 2010, 1"
        ]
    );
}

#[test]
fn an_earlier_job_does_not_take_the_employer_above_it() {
    let text =
        "Experience\nLarkfield Ltd\t2005 – 2010\nCook\n- Made soup.\nPorter, Fenwick (1999–2001)";
    assert_eq!(
        roles(text),
        [
            "Cook @ Larkfield Ltd, 2005 2010, 1",
            "Porter @ Fenwick, 1999 2001, 0"
        ]
    );
}

#[test]
fn roles_may_share_a_line_or_lack_capitals() {
    let text = "Experience\nClerk, Larkfield (2001–2005); Porter, Fenwick (1999–2001)\ncare \
                assistant, blue heron, 1995-1999";
    assert_eq!(
        roles(text),
        [
            "Clerk @ Larkfield, 2001 2005, 0",
            "Porter @ Fenwick, 1999 2001, 0",
            "care assistant @ blue heron, 1995 1999, 0"
        ]
    );
}

#[test]
fn a_role_without_dates_is_kept() {
    let text = "Experience\nGardener, Larkfield\n- Pruned the orchard.\n\nDriver\nBlue Heron \
                Ltd\n- Drove the van.";
    assert_eq!(
        roles(text),
        [
            "Gardener @ Larkfield, ? ?, 1",
            "Driver @ Blue Heron Ltd, ? ?, 1"
        ]
    );
}
