//! What words say about a short piece of text: a title, an organisation or a sentence.

/// Nouns that name a person by their work.
const TITLE_NOUNS: &str = "accountant actor actuary adjuster administrator adviser advisor advocate agent aide \
     ambassador analyst anchor animator appraiser apprentice architect artist assembler assessor \
     assistant associate attendant attorney auditor author babysitter baker banker barber barista \
     barrister bartender biller bookkeeper broker builder busser butcher buyer captain caregiver \
     carer caretaker carpenter carrier cashier ceo cfo chair chairman chairperson chaplain chef \
     chemist chief cio ciso cleaner clerk cmo cna coach coder cofounder collector commander \
     concierge conductor consultant contractor contributor controller coo cook coordinator \
     copywriter corporal correspondent counsel counsellor counselor courier creator crew cto \
     curator custodian dean dentist designer detective dev developer director dishwasher \
     dispatcher doctor drafter driver economist editor educator electrician employee emt engineer \
     entrepreneur estimator evangelist evp examiner executive expert fabricator facilitator \
     faculty farmer fellow finisher firefighter fitter florist foreman founder freelancer \
     fundraiser gardener generalist governor greeter groomer groundskeeper guard guide handler \
     handyman head helper host hostess housekeeper hygienist illustrator inspector installer \
     instructor intern internship interpreter interviewer investigator janitor joiner journalist \
     judge keeper laborer labourer landscaper lawyer lead leader lecturer liaison librarian \
     lieutenant lifeguard loader lpn lvn machinist maintainer maker manager marketer mason master \
     mechanic medic member mentor merchandiser mgr midwife millwright model modeler moderator \
     musician nanny navigator negotiator nurse officer operative operator organiser organizer \
     owner packer painter paralegal paramedic paraprofessional partner pastor person pharmacist \
     photographer physicist picker pilot pipefitter planner plumber porter postdoc practitioner \
     preparer presenter president principal processor producer professional professor programmer \
     promoter proofreader proprietor realtor receptionist recruiter registrar rep reporter \
     representative researcher resident reviewer rigger rn roofer runner salesman salesperson \
     saleswoman scheduler scholar scientist scribe sde secretary sergeant server solicitor \
     soldier specialist sre staff steward stocker strategist stylist superintendent supervisor \
     surgeon surveyor svp swe tailor teacher teller tester trader trainee trainer translator \
     treasurer tutor typist underwriter valet veterinarian videographer volunteer vp waiter \
     waitress warden webmaster welder worker writer title position role";
const TITLE_ENDINGS: [&str; 7] = [
    "ologist",
    "therapist",
    "ician",
    "itian",
    "grapher",
    "onist",
    "trist",
];
/// Words that lean towards a title but do not make one.
const TITLE_HINTS: &str = "senior sr junior jr freelance deputy acting interim tech co-op";
/// Words that may follow a title's noun: "Engineer II", "Director of Sales".
pub(super) const AFTER_TITLE_NOUN: &str =
    "of for in on to and with i ii iii iv v level grade 1 2 3 4 5";
/// Lines of work, which qualify a title ("Manager, Field Sales") and name no employer.
const DEPARTMENTS: &str = "account accounting accounts acquisition administration administrative admissions advertising \
     affairs ai americas analytics apac applications assurance audit automation backend billing \
     brand business care chain client clinical cloud commercial communications compliance content \
     contract core corporate customer data delivery department design desk development devops \
     digital division education emea emergency engineering enterprise entry experience facilities \
     field finance front frontend global growth help hr human icu information infrastructure \
     inside intelligence internal international it learning legal logistics machine maintenance \
     management marketing media mobile network nursing office operations partnerships payable \
     payments payroll people planning platform procurement product production program programs \
     project projects public purchasing qa quality receivable recruiting region relations \
     reliability reporting research resources retail risk safety sales security service social \
     software strategic strategy success supply support talent tax team technical technology \
     training treasury unit ux warehouse web";
pub(super) const LEGAL_FORMS: &str =
    "inc incorporated llc llp lp ltd limited plc gmbh ag bv nv sa srl pty pvt corp";
const ORGANISATIONS: &str = "agency airlines army associates association authority bank bakery cafe café capital center \
     centre church clinic club co company consulting corporation council county employer \
     enterprises firm force foundation government group healthcare holdings hospital hotel \
     industries insurance lab laboratories laboratory labs ministry motors museum navy \
     organisation organization partners pharmacy publishing restaurant self services shop society \
     solutions store stores studio studios systems technologies trust ventures";
const SCHOOLS: &str = "academy college conservatory école escuela hochschule institut institute \
                       institution polytechnic school schools seminary universidad universidade \
                       universiteit university università universität université";
pub(super) const CONNECTORS: &str =
    "a an and at by de der des di du en et for from in la of on or the to und van von with y";
/// Verbs that open a statement and do not end in -ed.
const VERBS: &str = "built brought cut drove gave grew held kept led made met oversaw ran \
                     responsible set sold spoke taught took won wrote assist collaborate conduct \
                     coordinate create develop ensure handle help implement maintain manage \
                     oversee perform prepare provide serve supervise i my we";
/// Words in -ed that open a title or a name.
const ADJECTIVES: &str = "advanced allied applied associated certified chartered distributed \
                          embedded integrated licensed qualified registered skilled united";
const MAX_NAME_WORDS: usize = 16;

/// How much a text looks like a job title.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TitleLikeness {
    None,
    Weak,
    Strong,
}

/// Whether `key` is one of the space-separated words of `table`.
pub(super) fn has(table: &str, key: &str) -> bool {
    table.split(' ').any(|entry| entry == key)
}

/// The words of `text`, in lower case.
pub(super) fn keys(text: &str) -> Vec<String> {
    jobfit_base::text::words(text)
        .map(str::to_lowercase)
        .collect()
}

/// Whether any word of `text` is in `table`.
pub(super) fn mentions(text: &str, table: &str) -> bool {
    keys(text).iter().any(|key| has(table, key))
}

/// Where `part`, a slice of `text`, begins in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// `text` without the punctuation that joined it to its neighbours.
pub(super) fn tidy(text: &str) -> &str {
    let mut text = text.trim_matches(|c: char| c.is_whitespace() || ",;:|•·/*_-–—@".contains(c));
    if !text.contains(')') {
        text = text.trim_matches(['(', ' ', ',']);
    } else if !text.contains('(') {
        text = text.trim_matches([')', ' ', ',', ':', '-', '–', '—']);
    } else if let Some(inner) = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
    {
        text = if inner.contains('(') { text } else { inner };
    }
    text.trim_end_matches(['(', ' ']).trim_start_matches(". ")
}

pub(super) fn is_upper_case(text: &str) -> bool {
    text.chars().any(char::is_uppercase)
        && text
            .split_whitespace()
            .all(|word| has("and or of", word) || !word.chars().any(char::is_lowercase))
}

pub(super) fn is_title_noun(key: &str) -> bool {
    has(TITLE_NOUNS, key) || TITLE_ENDINGS.iter().any(|ending| key.ends_with(ending))
}

pub(super) fn title_likeness(text: &str) -> TitleLikeness {
    let heads_a_phrase = |phrase: &str| {
        let keys = keys(phrase);
        (0..keys.len()).any(|at| {
            keys.get(at + 1)
                .is_none_or(|next| has(AFTER_TITLE_NOUN, next))
                && is_title_noun(&keys[at])
        })
    };
    let keys = keys(text);
    if keys.last().is_some_and(|last| has(LEGAL_FORMS, last)) {
        TitleLikeness::None
    } else if text
        .split(['/', '(', ',', '&', '–', '—', '-', '['])
        .any(heads_a_phrase)
    {
        TitleLikeness::Strong
    } else if is_organisation(text) {
        TitleLikeness::None
    } else if keys.iter().any(|key| is_title_noun(key))
        || keys.first().is_some_and(|key| has(TITLE_HINTS, key))
        || is_department(text)
    {
        TitleLikeness::Weak
    } else {
        TitleLikeness::None
    }
}

/// "Customer Success", "Sales and Marketing".
pub(super) fn is_department(text: &str) -> bool {
    let keys = keys(text);
    !keys.is_empty()
        && keys
            .iter()
            .all(|key| has(DEPARTMENTS, key) || has(CONNECTORS, key))
}

pub(super) fn is_organisation(text: &str) -> bool {
    keys(text)
        .iter()
        .any(|key| has(LEGAL_FORMS, key) || has(ORGANISATIONS, key) || has(SCHOOLS, key))
}

pub(super) fn is_school(text: &str) -> bool {
    mentions(text, SCHOOLS)
}

/// Whether `text` reads as a sentence, rather than as a name or a title.
pub(super) fn is_prose(text: &str) -> bool {
    // A remark in brackets says nothing of what it follows.
    let outside = text
        .split(['(', ')'])
        .step_by(2)
        .flat_map(str::split_whitespace);
    let words: Vec<&str> = outside
        .filter(|word| word.contains(char::is_alphanumeric))
        .take(MAX_NAME_WORDS + 1)
        .collect();
    let Some(first) = words.first().map(|word| word.to_lowercase()) else {
        return false;
    };
    if words.len() > MAX_NAME_WORDS {
        return true;
    }
    let is_lower =
        |word: &str| word.starts_with(char::is_lowercase) && !word.contains(char::is_uppercase);
    let lower = words
        .iter()
        .filter(|word| is_lower(word) && !has(CONNECTORS, word))
        .count();
    let opens_with_verb = has(VERBS, &first)
        || first.len() > 3
            && first.ends_with("ed")
            && !first.contains('-')
            && !has(ADJECTIVES, &first);
    let has_grammar = words
        .iter()
        .any(|word| has("the a an to with for by", word));
    let last = words
        .last()
        .and_then(|word| word.strip_suffix('.'))
        .map(str::to_lowercase);
    let last_has_stop = last
        .as_ref()
        .is_some_and(|word| !has(LEGAL_FORMS, word) && word != "co");
    let full_stop = last.is_some_and(|word| word.len() > 2 && !has(LEGAL_FORMS, &word));
    let titled = || {
        words
            .iter()
            .any(|word| is_title_noun(&tidy(word).to_lowercase()))
    };
    match lower {
        0 => {
            opens_with_verb
                && (has_grammar
                    || last_has_stop
                    || words.get(1).is_some_and(|word| has("on in at as", word)))
        }
        1 => opens_with_verb || full_stop && !titled(),
        2..=4 => opens_with_verb || full_stop || has_grammar || !titled(),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_are_told_from_employers_that_borrow_their_words() {
        for title in [
            "Bank Teller",
            "Director of Client Services",
            "Welder II",
            "Audiologist",
            "Owner/Operator",
        ] {
            assert_eq!(title_likeness(title), TitleLikeness::Strong, "{title}");
        }
        for employer in ["Principal Freight Group", "Happy Baker Ltd", "Larkfield"] {
            assert_eq!(title_likeness(employer), TitleLikeness::None, "{employer}");
        }
    }

    #[test]
    fn sentences_are_told_from_names() {
        for sentence in [
            "Trained cashiers",
            "Worked on S3.",
            "Report to the regional manager",
            "Weekly stock counts and ordering",
        ] {
            assert!(is_prose(sentence), "{sentence}");
        }
        for name in [
            "Assistant office manager",
            "Registered nurse",
            "Larkfield Inc.",
            "Oakmere (a maker of small pumps)",
        ] {
            assert!(!is_prose(name), "{name}");
        }
    }
}
