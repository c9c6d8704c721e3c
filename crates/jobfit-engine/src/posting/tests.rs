//! Whole postings.

use jobfit_base::{testing::repeatable, text::fold};
use proptest::{collection::vec, prelude::*, sample::select};

use super::*;
use crate::degree::DegreeLevel;

fn parse(text: &str) -> Posting {
    Posting::parse(text).expect("a posting")
}

/// The requirements, with "?" before the preferred ones.
pub(super) fn asks(text: &str) -> Vec<String> {
    let mark = |item: Requirement| match item.need {
        Need::Required => item.text,
        Need::Preferred => format!("?{}", item.text),
    };
    parse(text).requirements.into_iter().map(mark).collect()
}

const HARBOUR: &str = "Harbour Mechanic
Tidewater Ferries
Astoria, OR

Tidewater Ferries is a family business with 40 years on the river. We are looking for a friendly mechanic to join us.

What you'll do
- Service diesel engines
- Keep the parts log

What you'll need
- 4+ years of marine diesel experience, preferably on ferries
- High school diploma or equivalent
- Valid driver's license, or able to obtain one within 60 days
- A calm manner
- Able to lift 50 lbs

Nice to have
- Conversational Spanish

Benefits
- Dental insurance
- Pay: $31 - $38 an hour

This is a full-time, on-site role. We can’t sponsor visas. We are an equal opportunity employer.
";

#[test]
fn a_whole_posting_is_read() {
    use RequirementKind::*;
    let posting = parse(HARBOUR);
    let items = &posting.requirements;
    let kinds: Vec<_> = items.iter().map(|item| item.kind).collect();
    assert_eq!(kinds, [Skill, Degree, Licence, Trait, Condition, Language]);
    assert_eq!(items[0].core, "4+ years of marine diesel experience");
    assert_eq!(items[2].licence, Some(LicenceAsk { obtainable: true }));
    assert_eq!(items[5].need, Need::Preferred);
    let duties = ["Service diesel engines", "Keep the parts log"];
    assert_eq!(posting.duties, duties);
    assert_eq!(posting.min_years, Some(4));
    assert_eq!(posting.degree, Some(DegreeLevel::HighSchool));
    let quote = posting.quotes.sponsorship;
    assert_eq!(quote.as_deref(), Some("We can’t sponsor visas."));
    assert!(posting.warnings.is_empty());
}

#[test]
fn json_round_trips_and_whole_amounts_are_integers() {
    let posting = parse(HARBOUR);
    let json = serde_json::to_string(&posting).expect("it serialises");
    let pay = r#""pay":{"min":31,"max":38,"currency":"USD","period":"hour"}"#;
    assert!(json.contains(pay), "{json}");
    assert_eq!(serde_json::from_str::<Posting>(&json).unwrap(), posting);
}

#[test]
fn how_the_text_was_saved_changes_nothing() {
    let summary = |text: &str| {
        let posting = parse(text);
        let outline = |item: &Requirement| (fold(&item.text), item.need, item.kind);
        let asks: Vec<_> = posting.requirements.iter().map(outline).collect();
        let facts = (posting.pay, posting.workplace, posting.sponsorship);
        (asks, posting.duties.len(), facts, posting.min_years)
    };
    for variant in [
        format!("\u{feff}{HARBOUR}"),
        HARBOUR.replace('\n', "\r\n"),
        HARBOUR.replace('\n', " \n\n"),
        HARBOUR.replace('\n', "\u{1b}[0m\n\u{1b}[32m"),
        HARBOUR.replace(' ', "\u{a0}"),
        HARBOUR.replace("\n- ", "\n\u{f0b7}\t"),
        HARBOUR.replace("\n- ", "\n"),
        HARBOUR.replace("\n- ", "• "),
        HARBOUR.replace("\n- ", ""),
    ] {
        assert_eq!(summary(&variant), summary(HARBOUR), "{variant}");
    }
}

#[test]
fn a_list_under_an_unknown_heading_or_none_is_carried_by_its_clearest_items() {
    let list = "- Three years of tiling\n- Grout and sealants\n- Knowledge of wet rooms\n";
    for heading in ["THE STUFF OF LEGENDS\n", ""] {
        let text = format!("Tiler\n\nWe fit bathrooms.\n\n{heading}{list}");
        let items: Vec<_> = list.lines().map(|line| &line["- ".len()..]).collect();
        assert_eq!(asks(&text), items);
    }
}

#[test]
fn requirements_are_found_in_prose_and_among_duties() {
    let prose = "Cook\n\nOur inn has fed walkers for 90 years. You must hold a food hygiene \
                 certificate. Baking is a plus.";
    let want = "You must hold a food hygiene certificate.|?Baking is a plus.";
    assert_eq!(asks(prose).join("|"), want);
    let mixed = "Clerk\n\nDuties\n- File claims\n- 2+ years of claims experience\n- Answer calls\n";
    assert_eq!(asks(mixed), ["2+ years of claims experience"]);
}

#[test]
fn what_follows_a_list_does_not_inherit_its_heading() {
    let text = "Nurse\n\nRequirements\n- A nursing licence\n- Triage experience\n\nThe valley is \
                quiet in winter. Please write soon.\nSalary: $80,000\n";
    assert_eq!(asks(text), ["A nursing licence", "Triage experience"]);
}

#[test]
fn a_bullet_is_split_only_where_its_parts_stand_alone() {
    let text = "Analyst\n\nRequirements\n- Skill with SQL. Tableau is a plus.\n- A degree in \
                economics; an MBA is preferred\n- Plain writing. This matters most.\n";
    let want = "Skill with SQL.|?Tableau is a plus.|A degree in economics|?an MBA is preferred|\
                Plain writing. This matters most.";
    assert_eq!(asks(text).join("|"), want);
}

#[test]
fn a_bare_bullet_among_the_requirements_is_one_and_a_perk_or_a_lead_in_is_not() {
    let text = "Farrier\n\nRequirements\n- Two years at a forge\n- Hot shoeing (bonus)\n- Skill with the \
                following:\n- Rasps, nippers\n- Hoof care\n\nAdditional Information\n- Van: Yours to take \
                home at weekends\n- Full dental cover for you and your family\n";
    assert_eq!(
        asks(text),
        [
            "Two years at a forge",
            "?Hot shoeing (bonus)",
            "Rasps, nippers",
            "Hoof care"
        ]
    );
}

#[test]
fn choices_and_alternatives_stay_together() {
    let text = "Coder\n\nRequirements\n- Fluency in one of these:\n  - Zig\n  - Nim\n- Six years \
                of coding\nOR\n- 2 years of teaching it\n";
    let posting = parse(text);
    assert_eq!(posting.requirements.len(), 2);
    assert!(posting.requirements[0].core.ends_with("Nim"));
    assert_eq!(posting.min_years, Some(2));
}

#[test]
fn preferred_years_and_degrees_set_no_minimum() {
    let posting = parse(
        "Buyer\n\nRequired: 2 years of buying.\nPreferred: A master's degree. 8 years in \
         textiles.\n",
    );
    assert_eq!((posting.min_years, posting.degree), (Some(2), None));
}

#[test]
fn the_smallest_postings_are_still_postings() {
    assert_eq!(asks("Driver\nMust have a CDL."), ["Must have a CDL."]);
    let duties_only = parse("Porter\n\nResponsibilities\n- Carry luggage\n- Greet guests\n");
    assert_eq!(duties_only.duties.len(), 2);
    assert_eq!(duties_only.warnings.len(), 1);
}

#[test]
fn what_is_no_posting_is_refused() {
    for text in [
        "",
        "Florist\n\nYou must log in to view this page.",
        "Florist\n\nThis job is no longer available.",
        "Florist\nFirst name *\nLast name *\nEmail *\nUpload CV\nDo you have 2 years of \
         experience?\nSubmit application",
        "Open jobs\nSenior Accountant\nLeeds\nData Analyst\nRemote\nSite Manager\nHull\nStaff \
         Nurse\nYork",
        "The cat sat in the sun all afternoon.",
    ] {
        let error = Posting::parse(text).expect_err(text);
        let message = error.message();
        assert!(message.starts_with("no posting found"), "{text}: {error}");
    }
}

#[test]
fn another_language_is_named_and_jargon_is_not_mistaken_for_one() {
    let german = "Bäcker\n\nWir suchen zum nächstmöglichen Zeitpunkt einen Bäcker für unsere \
                  Backstube. Sie haben eine abgeschlossene Ausbildung und mindestens drei Jahre \
                  Berufserfahrung.";
    let error = Posting::parse(german).expect_err("not English");
    assert!(error.message().contains("German"));
    let jargon = "SRE\n\nMust know:\n- k8s, istio, argo, helm, etcd, grpc, nginx, redis, kafka, \
                  terraform\n- Go / Rust / eBPF\n";
    assert_eq!(asks(jargon).len(), 2);
}

/// Texts made of the words of a posting and of pieces that have tripped readers.
fn jumbled_text() -> impl Strategy<Value = String> {
    let mut pieces: Vec<&str> = HARBOUR.split_inclusive([' ', '\n']).collect();
    let awkward = "•|\r\n|\u{feff}|İ|é|e\u{301}|日本|🙂|(|)|:|;|.|,|**|# |$|€|k|-|–|1.|\
                   99999999999999999999|or |OR\n|preferred |years |degree in |3 days a week |\
                   Monday |office |remote |clearance |Secret |\u{a0}|½|\u{95}|one of:\n|plus|A|s:";
    pieces.extend(awkward.split('|'));
    vec(select(pieces), 0..120).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(repeatable())]

    #[test]
    fn jumbled_text_never_panics_and_every_quote_is_a_slice(text in jumbled_text()) {
        let read = Posting::parse(&text);
        prop_assume!(read.is_ok());
        let posting = read.unwrap();
        let facts = serde_json::to_value(&posting.quotes).unwrap();
        let facts = facts.as_object().unwrap().values().filter_map(|quote| quote.as_str());
        for quote in facts.chain(posting.duties.iter().map(String::as_str)) {
            prop_assert!(posting.text.contains(quote), "{quote:?}");
        }
        for item in &posting.requirements {
            let is_slice = posting.text.contains(&item.text) && item.text.contains(&item.core);
            prop_assert!(is_slice && !item.core.is_empty(), "{item:?}");
        }
    }
}
