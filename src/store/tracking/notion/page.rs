//! Reading rows: one page by its id, or all that a query finds.

use std::collections::HashSet;

use jiff::Timestamp;
use jobfit_base::error::{Error, ErrorKind, Result};
use reqwest::Method;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{api::Api, id::Id};

const PAGE_SIZE: usize = 100;

#[derive(Debug, Deserialize)]
pub(super) struct NotionPage {
    pub id: Id,
    /// Notion rounds it down to the minute.
    pub created_time: Timestamp,
    #[serde(default)]
    pub in_trash: bool,
    parent: Parent,
    pub properties: Map<String, Value>,
}

#[derive(Debug, Deserialize)]
struct Parent {
    data_source_id: Option<Id>,
}

#[derive(Deserialize)]
struct Results {
    results: Vec<Value>,
    #[serde(default)]
    has_more: bool,
    next_cursor: Option<String>,
    #[serde(default)]
    request_status: Value,
}

/// The page, if it is a row of `source`; it may be in the trash.
pub(super) async fn fetch(api: &Api, source: &Id, id: &Id) -> Result<Option<NotionPage>> {
    let page: Option<NotionPage> = api.get("pages", id).await?;
    Ok(page.filter(|page| page.parent.data_source_id.as_ref() == Some(source)))
}

/// Every row of `source` that passes `filter`, oldest first.
pub(super) async fn query(
    api: &Api,
    source: &Id,
    filter: Option<Value>,
) -> Result<Vec<NotionPage>> {
    let path = format!("data_sources/{source}/query");
    let (mut pages, mut seen) = (Vec::<NotionPage>::new(), HashSet::new());
    let (mut position, mut visited) = (QueryCursor::default(), HashSet::new());
    while visited.insert(position.clone()) {
        let request = position.request(filter.as_ref());
        let reply: Results = api.call(Method::POST, &path, &request).await?;
        // A wiki's results also hold data sources.
        for result in reply.results.iter().filter(|it| it["object"] == "page") {
            let id = Id::deserialize(&result["id"]);
            let page = match (NotionPage::deserialize(result), id) {
                (Ok(page), _) => Some(page),
                (Err(_), Ok(partial)) => fetch(api, source, &partial).await?,
                (Err(_), Err(_)) => None,
            };
            pages.extend(page.filter(|page| !page.in_trash && seen.insert(page.id.clone())));
        }
        if reply.has_more {
            position.cursor = reply.next_cursor;
        } else if reply.request_status["type"] == "incomplete" {
            // One query stops at 10,000 rows; the next starts from the last one's minute.
            position.since = pages.last().map(|last| last.created_time);
            position.cursor = None;
        } else {
            return Ok(pages);
        }
    }
    let message = format!("Notion lists no more than {} of the rows", pages.len());
    let hint = "Try again; if it goes on, move old rows to another database.";
    Err(Error::new(ErrorKind::Service, message).with_hint(hint))
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct QueryCursor {
    since: Option<Timestamp>,
    cursor: Option<String>,
}

impl QueryCursor {
    fn request(&self, filter: Option<&Value>) -> Value {
        let sorts = json!([{ "timestamp": "created_time", "direction": "ascending" }]);
        let mut request = json!({ "page_size": PAGE_SIZE, "sorts": sorts });
        let since =
            self.since.map(|since| json!({ "timestamp": "created_time", "created_time": { "on_or_after": since } }));
        match (filter, since.as_ref()) {
            (Some(filter), Some(since)) => request["filter"] = json!({ "and": [filter, since] }),
            (Some(only), None) | (None, Some(only)) => request["filter"] = only.clone(),
            (None, None) => {}
        }
        if let Some(cursor) = &self.cursor {
            request["start_cursor"] = json!(cursor);
        }
        request
    }
}
