//! Ages, birth dates and the other personal data that some resumes list.

use jobfit_base::text::regex;

use super::edit::Edit;

pub(super) fn edits(line: &str) -> Vec<Edit> {
    // Under 16 it is the age of someone whom the person taught or looked after.
    let ages = regex!(
        r"(?xi)
          \( \s* (aged?:?\s*(1[6-9]|[2-9][0-9]) | (she|he|they)\s*/\s*[a-z/\ ]+) \s* \)
        | (?-u:\b) (
              (1[6-9]|[2-9][0-9]) [\ -]? ((years?|yrs?)[\ -](old|of\ age|young) | y/o)
            | (date\ of\ birth|birth\ ?date|birthday|year\ of\ birth|d\.?o\.?b\.?|born) [:\s]+ ((in|on)\ )?
                ([a-z0-9]+[\ ,./-]+){0,3}? (19|20)[0-9]{2} ([./-][0-9]{1,2}){0,2}
            | (pronouns:?\s*)? (she|he|they)\s*/\s*(her|him|them|they)(\s*/\s*(hers|his|theirs))?
          ) (?-u:\b)"
    );
    let labelled = regex!(
        r"(?xi) (^|[|•·\t;]|[,.]\ )\ *
          ( (age|gender|sex|pronouns|marital\ status|date\ of\ birth|birth\ ?date|d\.?o\.?b\.?|born|nationality|religion)
              \ *[:\t]\s* [^|•·\t;.]+
          | aged?\ (1[6-9]|[2-9][0-9])\ *($|[,.]) )"
    );
    let fields = labelled
        .captures_iter(line)
        .filter_map(|found| found.get(2));
    ages.find_iter(line)
        .chain(fields)
        .map(|found| Edit::remove(line, found.range()))
        .collect()
}

/// `text` without its calendar years, which date a person and mean nothing to an embedding model.
pub fn without_years(text: &str) -> String {
    regex!(r"(?-u:\b)(19|20)[0-9]{2}(?-u:\b)")
        .replace_all(text, "[year]")
        .into_owned()
}
