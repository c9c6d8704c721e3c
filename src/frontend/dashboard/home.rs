//! Home: what is due, and the applications as a board or a table.

use askama::Template;
use axum::extract::Query;
use jobfit_base::text::{count, fold};
use serde::Deserialize;

use super::{
    State,
    page::Page,
    parts::{Badge, UpdateForm, job_path, link},
};
use crate::app::{
    Application, ApplicationPage, Due, DueItem, ListApplications, ReviewPart, ReviewSearch, SortBy,
};

const CARDS_PER_COLUMN: usize = 6;
const ROWS_PER_PAGE: usize = 100;
const DUE_PER_KIND: usize = 3;
const NO_STATUS: &str = "No status";
const HEADINGS: [(&str, SortBy); 6] = [
    ("Role", SortBy::Role),
    ("Company", SortBy::Company),
    ("Fit", SortBy::Score),
    ("Status", SortBy::Status),
    ("Applied", SortBy::Applied),
    ("Updated", SortBy::Updated),
];

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum View {
    #[default]
    Board,
    Table,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Choice {
    view: View,
    q: String,
    status: String,
    sort: Option<SortBy>,
    reverse: bool,
    archived: bool,
    all_due: bool,
    cursor: String,
}

impl Choice {
    fn path(&self) -> String {
        let flag = |set| if set { "true" } else { "" };
        let pairs = [
            (
                "view",
                if self.view == View::Table {
                    "table"
                } else {
                    ""
                },
            ),
            ("q", &self.q),
            ("status", &self.status),
            ("sort", self.sort.map_or("", SortBy::label)),
            ("reverse", flag(self.reverse)),
            ("archived", flag(self.archived)),
            ("all_due", flag(self.all_due)),
            ("cursor", &self.cursor),
        ];
        link("/", &pairs)
    }

    /// The first page of this choice after `change`.
    fn path_with(&self, change: impl FnOnce(&mut Self)) -> String {
        let mut changed = Self {
            cursor: String::new(),
            ..self.clone()
        };
        change(&mut changed);
        changed.path()
    }
}

#[derive(Template)]
#[template(path = "dashboard/welcome.html")]
struct Welcome {
    has_resume: bool,
}

#[derive(Template)]
#[template(path = "dashboard/home.html")]
struct Home {
    choice: Choice,
    here: String,
    due: Due,
    page: ApplicationPage,
    statuses: Vec<String>,
}

struct Column<'a> {
    status: &'a str,
    cards: Vec<&'a Application>,
    total: usize,
    /// The table of all of them.
    path: String,
}

struct DueList<'a> {
    heading: &'a str,
    items: &'a [DueItem],
    total: usize,
}

pub(super) async fn show(dashboard: State, Query(choice): Query<Choice>) -> Page {
    let app = &dashboard.app;
    let list = app.list_applications(ListApplications {
        search: Some(choice.q.clone()),
        status: Some(choice.status.clone()),
        archived: Some(choice.archived),
        sort: Some(choice.sort.unwrap_or(SortBy::Updated)),
        reverse: Some(choice.reverse),
        limit: Some(if choice.view == View::Table {
            ROWS_PER_PAGE
        } else {
            usize::MAX
        }),
        cursor: Some(choice.cursor.clone()),
        ..ListApplications::default()
    });
    let due = app.review_search(ReviewSearch {
        parts: Some(vec![ReviewPart::Due]),
        limit: Some(if choice.all_due {
            ROWS_PER_PAGE
        } else {
            DUE_PER_KIND
        }),
        ..ReviewSearch::default()
    });
    let (mut page, review) = tokio::try_join!(list, due)?;
    let warnings = [std::mem::take(&mut page.warnings), review.warnings].concat();
    if page.total + page.archived_matches == 0 && choice.path() == "/" {
        return dashboard.page(
            "Home",
            Welcome {
                has_resume: app.list_resumes().await?.total > 0,
            },
            warnings,
        );
    }
    let due = review
        .due
        .ok_or_else(|| jobfit_base::error::Error::internal("what is due was asked for"))?;
    dashboard.page(
        "Home",
        Home {
            here: choice.path(),
            choice,
            due,
            page,
            statuses: app.tracker().schema()?.statuses,
        },
        warnings,
    )
}

impl Home {
    fn is_table(&self) -> bool {
        self.choice.view == View::Table
    }

    fn due_lists(&self) -> Vec<DueList<'_>> {
        let Due {
            totals,
            offers,
            follow_ups,
            to_apply,
            gone_quiet,
            ..
        } = &self.due;
        let lists = [
            DueList {
                heading: "Answer an offer",
                items: offers,
                total: totals.offers,
            },
            DueList {
                heading: "Follow up",
                items: follow_ups,
                total: totals.follow_ups,
            },
            DueList {
                heading: "Apply",
                items: to_apply,
                total: totals.to_apply,
            },
            DueList {
                heading: "Gone quiet",
                items: gone_quiet,
                total: totals.gone_quiet,
            },
        ];
        lists.into_iter().filter(|list| list.total > 0).collect()
    }

    fn waited(item: &DueItem) -> String {
        match item.days.and_then(|days| usize::try_from(days).ok()) {
            Some(0) => "today".to_owned(),
            Some(days) => count(days, "day"),
            None => String::new(),
        }
    }

    /// In the schema's order, then any other status that a row has.
    fn columns(&self) -> Vec<Column<'_>> {
        let column = |status| Column {
            status,
            cards: Vec::new(),
            total: 0,
            path: self.choice.path_with(|choice| {
                (choice.view, choice.status) = (
                    View::Table,
                    if status == NO_STATUS { "" } else { status }.to_owned(),
                );
            }),
        };
        let mut columns: Vec<_> = self
            .statuses
            .iter()
            .map(|status| (fold(status), column(status.as_str())))
            .collect();
        for application in &self.page.applications {
            let status = application.status.as_deref().unwrap_or(NO_STATUS);
            let key = fold(status);
            let place = columns
                .iter()
                .position(|(own, _)| *own == key)
                .unwrap_or_else(|| {
                    columns.push((key, column(status)));
                    columns.len() - 1
                });
            let column = &mut columns[place].1;
            column.total += 1;
            column
                .cards
                .extend(Some(application).filter(|_| column.total <= CARDS_PER_COLUMN));
        }
        columns
            .into_iter()
            .map(|(_, column)| column)
            .filter(|column| column.total > 0)
            .collect()
    }

    /// Each with the link that sorts by it, and its `aria-sort`.
    fn headings(&self) -> [(&'static str, String, &'static str); 6] {
        HEADINGS.map(|(name, by)| {
            let is_chosen = self.choice.sort.unwrap_or(SortBy::Updated) == by;
            let path = self.choice.path_with(|choice| {
                (choice.sort, choice.reverse) = (Some(by), is_chosen && !choice.reverse)
            });
            let rises = matches!(by, SortBy::Role | SortBy::Company | SortBy::Status)
                != self.choice.reverse;
            (
                name,
                path,
                if !is_chosen {
                    "none"
                } else if rises {
                    "ascending"
                } else {
                    "descending"
                },
            )
        })
    }

    fn views(&self) -> [(&'static str, String, bool); 2] {
        [("Board", View::Board), ("Table", View::Table)].map(|(name, view)| {
            (
                name,
                self.choice.path_with(|choice| choice.view = view),
                self.choice.view == view,
            )
        })
    }

    fn every_status(&self) -> String {
        self.choice.path_with(|choice| choice.status.clear())
    }

    fn all_due(&self) -> String {
        self.choice.path_with(|choice| choice.all_due = true)
    }

    fn other_shelf(&self) -> String {
        self.choice
            .path_with(|choice| choice.archived = !choice.archived)
    }

    fn next_page(&self) -> Option<String> {
        self.page.next_cursor.as_ref().map(|cursor| {
            self.choice
                .path_with(|choice| choice.cursor.clone_from(cursor))
        })
    }

    fn form<'a>(&'a self, job_id: &'a str, status: &'a Option<String>) -> UpdateForm<'a> {
        UpdateForm {
            job_id,
            status: status.as_deref().unwrap_or_default(),
            statuses: &self.statuses,
            back: &self.here,
        }
    }

    fn badge(application: &Application) -> Badge {
        Badge::of(application)
    }

    fn path_of(job_id: &str) -> String {
        job_path(job_id)
    }
}
