//! Keys that are equal for one job or one employer, however a link was shared or a name was typed.

use jobfit_base::text::{fold, regex};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use url::Url;

/// Query parameters that only say how a visitor arrived. Any other may tell two jobs apart.
const TRACKING: &str = "source src sourcetype source_id from origin via ref refid ref_src referer \
                        referrer referral refsource campaign campaignid medium gclid gclsrc \
                        gad_source gbraid wbraid dclid fbclid msclkid twclid ttclid yclid igshid \
                        li_fat_id mc_cid mc_eid mkt_tok _ga _gl _hsenc _hsmi trk trkinfo \
                        trackingid tracking_id trid gh_src ashby_src iis iisn jobpipeline feedid \
                        ccuid lang locale jsessionid phpsessid sessionid";
const TRACKING_PREFIXES: [&str; 7] = ["utm_", "lever-", "mtm_", "pk_", "hsa_", "rx_", "__"];
/// Hosts whose path alone names a posting.
const BOARDS: [&str; 6] = [
    "lever.co",
    "ashbyhq.com",
    "smartrecruiters.com",
    "workable.com",
    "myworkdayjobs.com",
    "myworkdaysite.com",
];
const APPLY_STEPS: &str = "apply application applymanually autofillwithresume usemylastapplication";
/// Last path segments that many of an employer's jobs share.
const SHARED_PAGES: &str = "job jobs career careers opening openings position positions role \
                            roles vacancy vacancies opportunities open-roles open-positions join \
                            join-us work-with-us hiring search view viewjob details index about";
const LEGAL_FORMS: &str = "inc incorporated llc llp lp pllc pbc ltd limited plc corp corporation \
                           co company and gmbh ag kg se bv nv sa sas sarl srl spa ab oy pty pvt \
                           pte kk";
const SHORT_FORMS: [(&str, &str); 6] = [
    ("sr", "senior"),
    ("snr", "senior"),
    ("jr", "junior"),
    ("eng", "engineer"),
    ("dev", "developer"),
    ("mgr", "manager"),
];

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

/// The part of a posting's address that names the job. Text that is no address is only trimmed.
pub(crate) fn same_job_key(url: &str) -> String {
    JobLink::parse(url).map_or_else(|| url.trim().to_owned(), |link| link.key())
}

/// Whether `url` leads to one posting, rather than to a home page or a list that several jobs may
/// share.
pub(crate) fn names_one_job(url: &str) -> bool {
    JobLink::parse(url).is_some_and(|link| !link.is_shared_page() || link.has_id_after_path())
}

/// An employer's name without case, accents, punctuation, spaces and legal form: "Acme" and "ACME,
/// Inc." share one.
pub(crate) fn company_key(name: &str) -> String {
    let name = fold(name);
    let is_kept = |&c: &char| !is_combining_mark(c) && c != '.';
    let bare: String = name.nfd().filter(is_kept).collect();
    let bare = bare.replace('&', " and ");
    let words: Vec<_> = jobfit_base::text::words(&bare).collect();
    let mut words = match &words[..] {
        [] => return name,
        ["the", rest @ ..] if !rest.is_empty() => rest,
        all => all,
    };
    while let [rest @ .., last] = words
        && !rest.is_empty()
        && is_among(LEGAL_FORMS, last)
    {
        words = rest;
    }
    words.concat()
}

/// A job title without case, punctuation, word order and the usual short forms.
pub(super) fn role_key(title: &str) -> String {
    let title = fold(title).replace('-', "");
    let words = title
        .split(|c: char| !(c.is_alphanumeric() || matches!(c, '+' | '#')))
        .filter(|word| !word.is_empty());
    let in_full = |word| {
        let known = SHORT_FORMS.iter().find(|(short, _)| *short == word);
        known.map_or(word, |(_, long)| *long)
    };
    let mut words: Vec<_> = words.map(in_full).collect();
    words.sort_unstable();
    words.join(" ")
}

struct JobLink {
    host: String,
    path: Vec<String>,
    /// Sorted, with names in lower case.
    query: Vec<(String, String)>,
    /// A fragment that a single-page site routes by.
    route: Option<String>,
}

impl JobLink {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let has_scheme = text.contains("://");
        let scheme = if has_scheme { "" } else { "https://" };
        let url = Url::parse(&format!("{scheme}{text}")).ok()?;
        let host = url.host_str().filter(|it| has_scheme || it.contains('.'))?;
        let host = host.trim_start_matches("www.").trim_end_matches('.');
        let segments = url
            .path_segments()?
            .filter_map(|segment| segment.split(";jsessionid=").next());
        let route = url.fragment().filter(|it| it.starts_with(['/', '!']));
        let port = url.port().map_or(String::new(), |port| format!(":{port}"));
        let mut link = Self {
            host: format!("{host}{port}"),
            path: segments
                .filter(|segment| !segment.is_empty())
                .map(str::to_owned)
                .collect(),
            query: url
                .query_pairs()
                .map(|(name, value)| (name.to_lowercase(), value.into_owned()))
                .collect(),
            route: route
                .and_then(|route| route.split('?').next())
                .map(|route| route.trim_end_matches('/').to_owned()),
        };
        let is_apply_step = |last: &mut String| is_among(APPLY_STEPS, last);
        while link.path.pop_if(is_apply_step).is_some() {}
        link.drop_tracking();
        link.use_boards_own_form();
        link.query.sort();
        link.query.dedup();
        Some(link)
    }

    fn drop_tracking(&mut self) {
        // On a page that all jobs share, `ref` is more likely the job's reference number than a
        // referrer.
        let needs_ref = self.is_shared_page();
        self.query.retain(|(name, value)| {
            let tracks =
                is_among(TRACKING, name) || TRACKING_PREFIXES.iter().any(|it| name.starts_with(it));
            !value.is_empty() && (!tracks || needs_ref && name == "ref" && has_digit(value))
        });
    }

    /// The large boards each have several addresses for one posting; this picks one of them.
    fn use_boards_own_form(&mut self) {
        let path: Vec<_> = self.path.iter().map(String::as_str).collect();
        let (host, path) = if self.is_on("linkedin.com") {
            let in_path = match path[..] {
                [.., "jobs", "view", slug] => slug.rsplit('-').next(),
                _ => None,
            };
            let in_path = in_path.filter(|id| has_digit(id));
            let Some(id) = in_path.or(self.parameter("currentjobid")) else {
                return;
            };
            ("linkedin.com", vec!["jobs", "view", id])
        } else if self.host.split('.').any(|label| label == "indeed") {
            let Some(id) = self.parameter("jk").or(self.parameter("vjk")) else {
                return;
            };
            ("indeed.com", vec!["viewjob", id])
        } else if self.is_on("greenhouse.io") {
            let embedded = self.parameter("for").zip(self.parameter("token"));
            match (&path[..], embedded, self.parameter("gh_jid")) {
                (&[board, "jobs", id], ..)
                | (_, Some((board, id)), _)
                | (&[board], _, Some(id)) => ("greenhouse.io", vec![board, "jobs", id]),
                _ => return,
            }
        } else if BOARDS.iter().any(|board| self.is_on(board)) && path.len() > 1 {
            let is_locale = |segment: &&str| regex!("^[a-z]{2}-[A-Z]{2}$").is_match(segment);
            let mut path: Vec<_> = path.into_iter().skip_while(is_locale).collect();
            if let (true, [_, id]) = (self.is_on("smartrecruiters.com"), &mut path[..]) {
                let number = id.split('-').next().filter(|id| has_digit(id));
                *id = number.unwrap_or(id);
            }
            (self.host.as_str(), path)
        } else {
            return;
        };
        let host = host.to_owned();
        let path = path.into_iter().map(str::to_lowercase).collect();
        *self = Self {
            host,
            path,
            query: Vec::new(),
            route: None,
        };
    }

    fn is_on(&self, domain: &str) -> bool {
        let before = self.host.strip_suffix(domain);
        before.is_some_and(|before| before.is_empty() || before.ends_with('.'))
    }

    fn parameter(&self, name: &str) -> Option<&str> {
        let (_, value) = self.query.iter().find(|(given, _)| given == name)?;
        Some(value)
    }

    fn is_shared_page(&self) -> bool {
        let Some(last) = self.path.last() else {
            return true;
        };
        let is_board = self.is_on("greenhouse.io") || BOARDS.iter().any(|on| self.is_on(on));
        self.path.len() == 1 && is_board
            || is_among(SHARED_PAGES, last.split('.').next().unwrap_or(last))
                && !has_digit(&self.path.concat())
    }

    fn has_id_after_path(&self) -> bool {
        let values = self.query.iter().map(|(_, value)| value);
        values.chain(&self.route).any(|value| has_digit(value))
    }

    fn key(&self) -> String {
        let parts = [std::slice::from_ref(&self.host), &self.path].concat();
        let mut key = parts.join("/");
        if !self.query.is_empty() {
            let mut query = url::form_urlencoded::Serializer::new(String::new());
            key += &format!("?{}", query.extend_pairs(&self.query).finish());
        }
        if let Some(route) = self.route.as_ref().filter(|route| !route.is_empty()) {
            key += &format!("#{route}");
        }
        key
    }
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_way_a_link_was_shared_does_not_matter() {
        for (a, b) in [
            (
                "https://oak.example/jobs/7",
                " HTTP://WWW.Oak.Example:80/jobs/7/?utm_source=x&GCLID=1&ref=feed2#top ",
            ),
            ("https://oak.example/jobs/7", "oak.example/jobs/7/apply"),
            (
                "https://oak.example/job?id=7&site=2",
                "https://oak.example/job?site=2&src=mail&id=7",
            ),
            (
                "https://oak.example/#/jobs/7",
                "https://oak.example/?fbclid=1#/jobs/7/?utm_medium=x",
            ),
            (
                "https://boards.greenhouse.io/oak/jobs/7?gh_jid=7&t=ab",
                "https://job-boards.greenhouse.io/Oak/jobs/7",
            ),
            (
                "https://boards.greenhouse.io/embed/job_app?for=oak&token=7",
                "https://boards.greenhouse.io/oak/jobs/7",
            ),
            (
                "https://jobs.lever.co/oak/a1/apply?lever-source%5B%5D=x",
                "https://jobs.lever.co/oak/a1",
            ),
            (
                "https://jobs.ashbyhq.com/oak/a1/application?departmentId=3",
                "https://jobs.ashbyhq.com/oak/a1",
            ),
            (
                "https://jobs.smartrecruiters.com/Oak/74-baker",
                "https://jobs.smartrecruiters.com/Oak/74",
            ),
            (
                "https://o.wd1.myworkdayjobs.com/en-US/x/job/Baker_R7",
                "https://o.wd1.myworkdayjobs.com/x/job/Baker_R7",
            ),
            (
                "https://uk.linkedin.com/jobs/view/baker-at-oak-7?position=2",
                "linkedin.com/jobs/search?currentJobId=7",
            ),
            (
                "https://uk.indeed.com/viewjob?jk=a7&tk=1",
                "https://www.indeed.com/jobs?q=baker&vjk=a7",
            ),
        ] {
            assert_eq!(same_job_key(a), same_job_key(b));
            assert!(names_one_job(a), "{a}");
        }
    }

    #[test]
    fn whatever_may_name_the_job_stays() {
        for link in [
            "https://oak.example/jobs/N",
            "https://oak.example/careers?gh_jid=N",
            "https://oak.example/job.php?ref=N",
            "https://oak.example/apply?id=N",
            "https://oak.example/careers?neverSeenBefore=N",
            "https://oak.example/#!/jobs/N",
            "https://oak.example:808N/jobs/baker",
            "https://boards.greenhouse.io/oakN/jobs/7",
            "https://jobs.ashbyhq.com/oak?ashby_jid=N",
            "https://www.linkedin.com/jobs/search?currentJobId=N",
            "https://www.indeed.com/viewjob?jk=N",
            "asked in person N",
        ] {
            let [a, b] = ["1", "2"].map(|id| link.replace('N', id));
            assert_ne!(same_job_key(&a), same_job_key(&b));
        }
    }

    #[test]
    fn a_list_of_jobs_is_not_one_job() {
        for link in [
            "https://oak.example",
            "oak.example/en/Careers/?utm_id=7",
            "jobs.lever.co/oak7",
            "referral",
            "",
        ] {
            assert!(!names_one_job(link), "{link}");
        }
    }

    #[test]
    fn a_title_is_the_same_in_any_order_but_not_at_another_level() {
        let key = role_key("Sr. Back-end Engineer");
        assert_eq!(key, role_key("Senior Engineer (Backend)"));
        for (a, b) in [
            ("C++ Developer", "C# Developer"),
            ("Baker", "Senior Baker"),
            ("Baker I", "Baker II"),
        ] {
            assert_ne!(role_key(a), role_key(b));
        }
    }

    #[test]
    fn a_legal_form_is_no_part_of_a_name() {
        for (a, b) in [
            ("Acme", "ACME, Inc."),
            ("The Oak & Elm Company", "oak and elm"),
            ("Café Nord S.A.", "CafeNord"),
            ("Mühle GmbH & Co. KG", "Mühle"),
        ] {
            assert_eq!(company_key(a), company_key(b));
        }
        for (a, b) in [
            ("Acme", "Acme Health"),
            ("Inc.", "Ltd."),
            ("株式会社青", "株式会社赤"),
            ("+", "%"),
        ] {
            assert_ne!(company_key(a), company_key(b));
        }
    }
}
