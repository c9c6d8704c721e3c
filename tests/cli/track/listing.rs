//! Searching, filtering, sorting and paging.

use super::trackers::{ADVERT, add, companies, evaluate, listed, on_both_trackers, track};
use crate::support::{Sandbox, assert_contains};

on_both_trackers!(
    a_search_reads_names_notes_contacts_and_postings,
    filters_combine_with_any_order
);

fn a_search_reads_names_notes_contacts_and_postings(sandbox: &Sandbox) {
    evaluate(
        sandbox,
        &format!("{ADVERT}\nWe moved from C++ to Node.js at the café."),
        &[],
    );
    let oakmere = add(sandbox, "Oakmere", "C# Developer");
    add(sandbox, "Müller", "JavaScript Developer, 100% remote");
    track(sandbox, &["note", &oakmere, "Some Java, NOT much"]);
    track(sandbox, &["contact", &oakmere, "Ada Lin"]);

    for (query, expected) in [
        ("c++", "Fernway"),
        ("C#", "Oakmere"),
        ("c", ""),
        ("java", "Oakmere"),
        ("node.js CAFE", "Fernway"),
        ("muller", "Müller"),
        ("developer", "Müller Oakmere"),
        ("developer ada", "Oakmere"),
        ("oakm", "Oakmere"),
        ("baker", "Fernway"),
        ("applied", ""),
        ("%", "Müller"),
        ("java NOT", "Oakmere"),
        ("\"flour*", "Fernway"),
        ("flour OR java", ""),
        ("text:flour", ""),
        ("NEAR( ' -- \\", ""),
    ] {
        assert_eq!(listed(sandbox, &["--search", query]), expected, "{query}");
    }
    let listed = track(sandbox, "list --search oakm");
    assert_contains(&listed["warnings"], "inside longer ones");
}

fn filters_combine_with_any_order(sandbox: &Sandbox) {
    let [oak, elm, ash, _] =
        ["Oak", "elm", "Ash Ltd", "Yew"].map(|company| add(sandbox, company, "Baker"));
    sandbox.push_verdict(&elm);
    for (job, day) in [
        (&oak, "2026-01-09"),
        (&elm, "2026-01-02"),
        (&ash, "2026-01-05"),
    ] {
        track(sandbox, &["status", job, "Applied", "--on", day]);
    }
    track(sandbox, &["status", &ash, "Offer"]);

    for (flags, expected) in [
        (&["--status", "APPLIED"][..], "elm Oak"),
        (&["--bucket", "possible fit"], "elm"),
        (&["--company", "ASH"], "Ash Ltd"),
        (
            &["--since", "2026-01-05", "--until", "2026-01-09"],
            "Ash Ltd Oak",
        ),
        (&["--since", "2026-01-05", "--status", "applied"], "Oak"),
        (&["--reverse"], "Oak elm Ash Ltd Yew"),
        (&["--sort", "company"], "Ash Ltd elm Oak Yew"),
        (&["--sort", "applied"], "Oak Ash Ltd elm Yew"),
        (&["--sort", "applied", "--reverse"], "elm Ash Ltd Oak Yew"),
        (&["--sort", "status"], "elm Oak Ash Ltd Yew"),
        (&["--sort", "score"], "elm Yew Ash Ltd Oak"),
    ] {
        assert_eq!(listed(sandbox, flags), expected, "{flags:?}");
    }
}

#[test]
fn changes_between_pages_skip_and_repeat_no_other_row() {
    let sandbox = Sandbox::new();
    let [_, birch, ..] =
        ["Ash", "Birch", "Elm", "Oak"].map(|company| add(&sandbox, company, "Baker"));
    let flags = ["list", "--sort", "company", "--limit", "2"];
    let first = track(&sandbox, &flags);
    assert_eq!(companies(&first), "Ash Birch");
    assert_eq!(first["total"], 4);

    add(&sandbox, "Alder", "Baker");
    track(&sandbox, &["edit", &birch, "--company", "Yew"]);
    track(&sandbox, &["archive", &birch]);
    let last = track(
        &sandbox,
        &[
            &flags[..],
            &["--cursor", first["next_cursor"].as_str().unwrap()],
        ]
        .concat(),
    );
    assert_eq!(companies(&last), "Elm Oak");
    assert!(last["next_cursor"].is_null());
}
