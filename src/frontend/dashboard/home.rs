//! Home: what is due, and the applications as a board or a table.

use askama::Template;
use axum::extract::Query;
use jobfit_base::{
    error::Error,
    text::{count, fold},
};
use serde::Deserialize;

use super::{
    DashboardState,
    page::PageResult,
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
enum HomeLayout {
    #[default]
    Board,
    Table,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct HomeQuery {
    view: HomeLayout,
    q: String,
    status: String,
    sort: Option<SortBy>,
    reverse: bool,
    archived: bool,
    all_due: bool,
    cursor: String,
}

impl HomeQuery {
    fn path(&self) -> String {
        let flag = |set| if set { "true" } else { "" };
        let is_table = self.view == HomeLayout::Table;
        let pairs = [
            ("view", if is_table { "table" } else { "" }),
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

    /// The link to the first page of this query, with `change` applied.
    fn path_with(&self, change: impl FnOnce(&mut Self)) -> String {
        let mut changed = self.clone();
        changed.cursor.clear();
        change(&mut changed);
        changed.path()
    }
}

#[derive(Template)]
#[template(path = "dashboard/welcome.html")]
struct WelcomePage {
    has_resume: bool,
}

#[derive(Template)]
#[template(path = "dashboard/home.html")]
struct HomePage {
    choice: HomeQuery,
    here: String,
    due: Due,
    page: ApplicationPage,
    statuses: Vec<String>,
}

struct BoardColumn<'a> {
    status: &'a str,
    cards: Vec<&'a Application>,
    total: usize,
    /// The link to the table of all applications with this status.
    path: String,
}

struct DueList<'a> {
    heading: &'a str,
    items: &'a [DueItem],
    total: usize,
}

pub(super) async fn show(dashboard: DashboardState, Query(choice): Query<HomeQuery>) -> PageResult {
    let app = &dashboard.app;
    let list = app.list_applications(ListApplications {
        search: Some(choice.q.clone()),
        status: Some(choice.status.clone()),
        archived: Some(choice.archived),
        sort: Some(choice.sort.unwrap_or(SortBy::Updated)),
        reverse: Some(choice.reverse),
        limit: Some(match choice.view {
            HomeLayout::Table => ROWS_PER_PAGE,
            HomeLayout::Board => usize::MAX,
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
        let has_resume = app.list_resumes().await?.total > 0;
        return dashboard.page("Home", WelcomePage { has_resume }, warnings);
    }
    let missing = || Error::internal("what is due was asked for");
    let home = HomePage {
        here: choice.path(),
        choice,
        due: review.due.ok_or_else(missing)?,
        page,
        statuses: app.tracker().schema()?.statuses,
    };
    dashboard.page("Home", home, warnings)
}

impl HomePage {
    fn is_table(&self) -> bool {
        self.choice.view == HomeLayout::Table
    }

    fn due_lists(&self) -> Vec<DueList<'_>> {
        let due = &self.due;
        let list = |heading, items, total| DueList {
            heading,
            items,
            total,
        };
        let lists = [
            list("Answer an offer", &due.offers, due.totals.offers),
            list("Follow up", &due.follow_ups, due.totals.follow_ups),
            list("Apply", &due.to_apply, due.totals.to_apply),
            list("Gone quiet", &due.gone_quiet, due.totals.gone_quiet),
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

    /// One for each status in use: the schema's in its order, then any other that a row has.
    fn columns(&self) -> Vec<BoardColumn<'_>> {
        let column = |status| BoardColumn {
            status,
            cards: Vec::new(),
            total: 0,
            path: self.choice.path_with(|choice| {
                choice.view = HomeLayout::Table;
                choice.status = if status == NO_STATUS { "" } else { status }.to_owned();
            }),
        };
        let mut keys: Vec<_> = self.statuses.iter().map(|status| fold(status)).collect();
        let mut columns: Vec<_> = self.statuses.iter().map(|status| column(status)).collect();
        for application in &self.page.applications {
            let status = application.status.as_deref().unwrap_or(NO_STATUS);
            let key = fold(status);
            let position = keys.iter().position(|own| *own == key).unwrap_or_else(|| {
                keys.push(key);
                columns.push(column(status));
                columns.len() - 1
            });
            let column = &mut columns[position];
            column.total += 1;
            if column.total <= CARDS_PER_COLUMN {
                column.cards.push(application);
            }
        }
        columns.retain(|column| column.total > 0);
        columns
    }

    /// The table's headings, each with the link that sorts by it and its `aria-sort`.
    fn headings(&self) -> [(&'static str, String, &'static str); 6] {
        HEADINGS.map(|(name, by)| {
            let is_chosen = self.choice.sort.unwrap_or(SortBy::Updated) == by;
            let path = self.choice.path_with(|choice| {
                choice.sort = Some(by);
                choice.reverse = is_chosen && !choice.reverse;
            });
            let rises = matches!(by, SortBy::Role | SortBy::Company | SortBy::Status)
                != self.choice.reverse;
            let order = match (is_chosen, rises) {
                (false, _) => "none",
                (true, true) => "ascending",
                (true, false) => "descending",
            };
            (name, path, order)
        })
    }

    /// The name of each layout, the link to it, and whether it is the one shown.
    fn views(&self) -> [(&'static str, String, bool); 2] {
        [("Board", HomeLayout::Board), ("Table", HomeLayout::Table)].map(|(name, view)| {
            let path = self.choice.path_with(|choice| choice.view = view);
            (name, path, self.choice.view == view)
        })
    }

    fn every_status(&self) -> String {
        self.choice.path_with(|choice| choice.status.clear())
    }

    fn all_due(&self) -> String {
        self.choice.path_with(|choice| choice.all_due = true)
    }

    fn toggle_archived(&self) -> String {
        self.choice
            .path_with(|choice| choice.archived = !choice.archived)
    }

    fn next_page(&self) -> Option<String> {
        let cursor = self.page.next_cursor.clone()?;
        Some(self.choice.path_with(|choice| choice.cursor = cursor))
    }

    fn form<'a>(&'a self, job_id: &'a str, status: &'a Option<String>) -> UpdateForm<'a> {
        UpdateForm {
            job_id,
            status: status.as_deref().unwrap_or_default(),
            statuses: &self.statuses,
            back: &self.here,
        }
    }
}
