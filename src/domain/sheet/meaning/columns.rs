//! Which column holds what, judged by its heading.

use std::{collections::HashMap, sync::LazyLock};

use jobfit_base::text::regex;

use super::words;
use crate::domain::insight::Stage;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ColumnMeaning {
    Company,
    Role,
    /// The company or the role, whichever has no column of its own.
    Name,
    Link,
    Status,
    Notes,
    Posting,
    /// The statuses that the application went through.
    Trail,
    /// A bare "Date": the day of applying if the status says so, or else that of adding.
    Date,
    AddedOn,
    /// The day of a stage, or a tick for having reached it.
    Reached(Stage),
    StatusOn,
    ContactOn,
    Archived,
    ArchivedOn,
}

/// Where two columns have one meaning, the heading that is listed earlier wins. Word order does not
/// matter.
const HEADINGS: [(ColumnMeaning, &str); 19] = [
    (
        ColumnMeaning::Company,
        "company, company name, employer, employer name, hiring company, organization, \
         organisation, organization name, organisation name, companies, firm, org, business, \
         institution, firma, unternehmen, arbeitgeber, entreprise, societe, employeur, empresa, \
         compania, azienda, bedrijf, werkgever, sirket, компания, 公司, 公司名称, 会社, 会社名, \
         企業名, 회사",
    ),
    (
        ColumnMeaning::Role,
        "role, job title, position, position title, role title, job role, job position, position \
         name, role name, job name, position applied, role applied, job applied, title, job, \
         vacancy, opening, opportunity, designation, stelle, stellentitel, stellenbezeichnung, \
         jobtitel, rolle, poste, intitule poste, puesto, cargo, vaga, rol, posicion, posizione, \
         ruolo, functie, pozisyon, должность, вакансия, 职位, 岗位, 職種, 직무",
    ),
    (ColumnMeaning::Name, "name, nom, nombre, nome, naam"),
    (
        ColumnMeaning::Link,
        "jd link, job url, job link, posting url, posting link, job posting url, job posting \
         link, job post url, job post link, job ad link, job ad url, job description link, job \
         description url, listing url, listing link, job listing url, job listing link, job req \
         link, jd url, url, link, application url, application link, apply url, apply link, \
         source url, hyperlink, job posting, posting, job ad, listing, lien, enlace, ссылка, 链接",
    ),
    (
        ColumnMeaning::Status,
        "status, application status, current status, job status, status name, stage, current \
         stage, application stage, pipeline stage, progress, phase, list, list name, outcome, \
         result, state, stand, statut, etat, estado, estatus, stato, situacao, durum, статус, \
         状态, ステータス, 상태",
    ),
    (
        ColumnMeaning::Notes,
        "notes, note, comments, comment, remarks, additional notes, notizen, notiz, bemerkungen, \
         anmerkungen, kommentar, commentaires, remarques, notas, comentarios, observacoes, \
         opmerkingen, notlar, заметки, 备注, メモ",
    ),
    (
        ColumnMeaning::Posting,
        "job description, posting text, description, jd",
    ),
    (ColumnMeaning::Trail, "stage history, status history"),
    (
        ColumnMeaning::Date,
        "date, datum, fecha, data, tarih, when, timestamp, дата, 日期, 日付",
    ),
    (
        ColumnMeaning::AddedOn,
        "date added, added, date saved, saved, date created, created, created time, date found, \
         date bookmarked",
    ),
    (
        ColumnMeaning::Reached(Stage::Applied),
        "date applied, application date, applied, apply date, app date, when applied, day \
         applied, date submitted, submission date, submitted, date sent, application sent, \
         application submitted, bewerbungsdatum, beworben, datum bewerbung, date candidature, \
         fecha solicitud, fecha postulacion, fecha aplicacion, data candidatura, \
         sollicitatiedatum, 申请日期, 応募日",
    ),
    (
        ColumnMeaning::Reached(Stage::Screen),
        "phone screen date, screen date, screening date, phone screen, recruiter screen",
    ),
    (
        ColumnMeaning::Reached(Stage::Interview),
        "interview date, first interview date, 1st interview date, first interview, 1st \
         interview, interview 1, interview, interviewed",
    ),
    (
        ColumnMeaning::Reached(Stage::Offer),
        "offer date, date offered, offer received, offer",
    ),
    (
        ColumnMeaning::Reached(Stage::Rejected),
        "rejection date, date rejected, rejected, rejection",
    ),
    (
        ColumnMeaning::StatusOn,
        "status date, status changed, status updated, status update date, last update, last \
         updated, date updated, updated",
    ),
    (
        ColumnMeaning::ContactOn,
        "last contact, last contact date, last contacted, date contacted, last follow up, \
         followed up",
    ),
    (ColumnMeaning::Archived, "archived, is archived"),
    (ColumnMeaning::ArchivedOn, "date archived, archive date"),
];

const FILLERS: [&str; 13] = [
    "of", "the", "to", "on", "at", "for", "my", "am", "der", "de", "du", "del", "da",
];
/// Longer text is a title or a note.
const MAX_HEADING_BYTES: usize = 80;

impl ColumnMeaning {
    /// The meaning of `heading`, and its rank among the headings with that meaning.
    pub fn of(heading: &str) -> Option<(Self, usize)> {
        static KNOWN: LazyLock<HashMap<String, (ColumnMeaning, usize)>> = LazyLock::new(|| {
            let mut known = HashMap::new();
            for (meaning, headings) in HEADINGS {
                for (rank, heading) in headings.split(", ").enumerate() {
                    known.insert(heading_key(heading), (meaning, rank));
                }
            }
            known
        });
        if heading.len() > MAX_HEADING_BYTES {
            return None;
        }
        KNOWN.get(&heading_key(heading)).copied().or_else(|| {
            // "Date applied (dd/mm)" and "Company / Agency" are named by how they start.
            let (start, _) = heading.split_once(['(', '[', '/', '\n'])?;
            let (meaning, rank) = KNOWN.get(&heading_key(start))?;
            Some((*meaning, rank + KNOWN.len()))
        })
    }

    pub fn is_a_day(self) -> bool {
        use ColumnMeaning::*;
        matches!(
            self,
            Date | AddedOn | Reached(_) | StatusOn | ContactOn | Archived | ArchivedOn
        )
    }
}

/// Equal for "Date Applied", "applied_date" and "dateApplied".
pub(crate) fn heading_key(heading: &str) -> String {
    let mut words = heading_words(heading);
    words.retain(|word| !FILLERS.contains(&word.as_str()));
    words.sort();
    words.join(" ")
}

fn heading_words(heading: &str) -> Vec<String> {
    words(&regex!("([a-z])([A-Z])").replace_all(heading, "$1 $2"))
}

/// Whether a column that jobfit has no use for holds days, such as "Next Action Date" or
/// "posted_at".
pub(crate) fn names_a_date(heading: &str) -> bool {
    const SIGNS: &str = "date deadline due follow followup posted on at datum frist fecha";
    let is_sign = |word: &String| SIGNS.split(' ').any(|sign| sign == word);
    heading_words(heading).iter().any(is_sign)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks each of the comma-separated `headings`.
    fn assert_meaning(headings: &str, expected: Option<ColumnMeaning>) {
        for heading in headings.split(", ") {
            let meaning = ColumnMeaning::of(heading).map(|(meaning, _)| meaning);
            assert_eq!(meaning, expected, "{heading}");
        }
    }

    #[test]
    fn case_order_and_decoration_do_not_matter() {
        let applied =
            "DATE APPLIED, applied_on, dateApplied, 📅 Date of Application, Applied (dd/mm/yy)";
        assert_meaning(applied, Some(ColumnMeaning::Reached(Stage::Applied)));
        assert_meaning("Société, Company / Agency", Some(ColumnMeaning::Company));
    }

    #[test]
    fn a_heading_that_only_mentions_a_known_word_is_unknown() {
        assert_meaning("Company Website, Contact Title, Resume Name", None);
        assert_meaning("Next Action Date, job_type, #", None);
        assert_meaning("", None);
    }

    #[test]
    fn no_heading_has_two_meanings() {
        for (expected, headings) in HEADINGS {
            assert_meaning(headings, Some(expected));
        }
    }
}
