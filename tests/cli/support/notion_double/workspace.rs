//! The databases, data sources and pages that the stand-in holds.

use std::collections::HashMap;

use jiff::Timestamp;
use serde_json::{Map, Value, json};

use super::{Outcome, Refusal, invalid, only_keys, values};

/// The one ordinary page that is shared with the integration.
pub const PARENT_PAGE: &str = "abcdef00-0000-4000-8000-ffffffffffff";
const MAX_PAGE_SIZE: u64 = 100;

#[derive(Default)]
pub struct Workspace {
    /// Oldest first.
    objects: Vec<Value>,
    /// By page id: how many more queries miss it.
    unindexed: HashMap<String, usize>,
    /// How many queries miss each new page.
    pub query_lag: usize,
    /// Where one query stops, in place of Notion's 10,000 rows.
    pub query_limit: Option<usize>,
    /// Whether queries give only each page's id.
    pub partial_results: bool,
    /// The minute in which new pages are created.
    pub minute: i64,
}

impl Workspace {
    /// Adds a database with the columns in `properties`, and gives its id and its data source's.
    pub fn add_database(&mut self, properties: Value) -> (String, String) {
        let parent = json!({"type": "page_id", "page_id": PARENT_PAGE});
        let made = self.create_database(
            &json!({"parent": parent, "initial_data_source": {"properties": properties}}),
        );
        let made = made.unwrap();
        (text(&made["id"]), text(&made["data_sources"][0]["id"]))
    }

    /// Adds a row, and gives its id.
    pub fn add_page(&mut self, source: &str, properties: Value) -> String {
        let made = self
            .create_page(&json!({"parent": {"data_source_id": source}, "properties": properties}));
        text(&made.unwrap()["id"])
    }

    pub fn object(&mut self, id: &str) -> &mut Value {
        self.objects
            .iter_mut()
            .find(|object| object["id"] == id)
            .unwrap()
    }

    /// Types `items` before and after what a page's text property holds.
    pub fn type_around(&mut self, page: &str, property: &str, before: Value, after: Value) {
        let held = &mut self.object(page)["properties"][property]["rich_text"];
        let parts = [
            values::rich_text(&before).unwrap(),
            held.take(),
            values::rich_text(&after).unwrap(),
        ];
        *held = parts
            .iter()
            .flat_map(|part| part.as_array().unwrap().clone())
            .collect();
    }

    pub fn text_of(&mut self, page: &str, property: &str) -> String {
        let value = &self.object(page)["properties"][property];
        values::plain_text(&value[values::type_of(value)])
    }

    pub fn page_count(&self) -> usize {
        self.objects
            .iter()
            .filter(|object| object["object"] == "page")
            .count()
    }

    fn add(&mut self, mut object: Value) -> Value {
        // Ids fall as time goes on, so that sorting by them cannot pass for sorting by age.
        object["id"] = format!(
            "abcdef00-0000-4000-8000-{:012x}",
            0xffffff - self.objects.len()
        )
        .into();
        object["in_trash"] = false.into();
        self.objects.push(object.clone());
        object
    }

    pub(super) fn find(&mut self, id: &str, kind: &str) -> Outcome<&mut Value> {
        let digits = id.replace('-', "");
        if digits.len() != 32 || !digits.chars().all(|c| c.is_ascii_hexdigit()) {
            return Err(invalid(format!(
                "path failed validation: `{id}` should be a valid uuid"
            )));
        }
        let is_wanted = |object: &&mut Value| {
            object["object"] == kind && text(&object["id"]).replace('-', "") == digits
        };
        self.objects
            .iter_mut()
            .find(is_wanted)
            .ok_or_else(|| not_found(id))
    }

    pub(super) fn create_database(&mut self, body: &Value) -> Outcome {
        only_keys(
            body,
            &["parent", "title", "is_inline", "initial_data_source"],
        )?;
        if body["parent"] != json!({"type": "page_id", "page_id": PARENT_PAGE}) {
            return Err(not_found(&body["parent"]["page_id"].to_string()));
        }
        let mut columns = Map::new();
        for (name, config) in body["initial_data_source"]["properties"]
            .as_object()
            .into_iter()
            .flatten()
        {
            let (kind, settings) = config
                .as_object()
                .and_then(|config| config.iter().next())
                .ok_or(invalid("no type"))?;
            let mut column = json!({"id": format!("%3F{}", columns.len()), "name": name, "type": kind, kind: {}});
            if ["select", "status", "multi_select"].contains(&kind.as_str()) {
                let options = settings["options"]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .map(values::option);
                column[kind]["options"] = options.collect::<Outcome>()?;
            }
            columns.insert(name.clone(), column);
        }
        if columns
            .values()
            .filter(|column| column["type"] == "title")
            .count()
            != 1
        {
            return Err(invalid("A database needs exactly one title property."));
        }
        let source = self.add(json!({"object": "data_source", "properties": columns}));
        let database = self.add(
            json!({"object": "database", "data_sources": [{"id": source["id"], "name": "Jobs"}]}),
        );
        self.object(&text(&source["id"]))["parent"] =
            json!({"type": "database_id", "database_id": database["id"]});
        Ok(database)
    }

    pub(super) fn create_page(&mut self, body: &Value) -> Outcome {
        only_keys(body, &["parent", "properties"])?;
        only_keys(&body["parent"], &["type", "data_source_id"])?;
        let source = self.find(&text(&body["parent"]["data_source_id"]), "data_source")?;
        let properties = source["properties"]
            .as_object()
            .unwrap()
            .iter()
            .map(|(name, column)| {
                let kind = values::type_of(column);
                (
                    name.clone(),
                    json!({"id": column["id"], "type": kind, kind: values::initial(column)}),
                )
            });
        let mut properties = properties.collect();
        write(source, &mut properties, body)?;
        let parent = json!({"type": "data_source_id", "data_source_id": source["id"], "database_id": source["parent"]["database_id"]});
        let created = format!(
            "{:.3}",
            Timestamp::from_second(1_768_000_020 + 60 * self.minute).unwrap()
        );
        let page =
            self.add(json!({"object": "page", "created_time": created, "parent": parent, "properties": properties}));
        self.unindexed.insert(text(&page["id"]), self.query_lag);
        Ok(page)
    }

    pub(super) fn update_page(&mut self, id: &str, body: &Value) -> Outcome {
        only_keys(body, &["properties"])?;
        let mut page = self.find(id, "page")?.clone();
        if page["in_trash"] == true {
            return Err(invalid("Can't edit block that is archived."));
        }
        write(
            self.object(&text(&page["parent"]["data_source_id"])),
            &mut page["properties"],
            body,
        )?;
        *self.find(id, "page")? = page.clone();
        Ok(page)
    }

    pub(super) fn query(&mut self, id: &str, body: &Value) -> Outcome {
        only_keys(body, &["filter", "sorts", "start_cursor", "page_size"])?;
        let source = self.find(id, "data_source")?.clone();
        let size = body
            .get("page_size")
            .map_or(Some(MAX_PAGE_SIZE), Value::as_u64);
        let size = size
            .filter(|size| (1..=MAX_PAGE_SIZE).contains(size))
            .ok_or(invalid("bad page_size"))? as usize;
        let start = body.get("start_cursor").map_or(Some(0), |cursor| {
            cursor.as_str()?.strip_prefix("s:")?.parse().ok()
        });
        let start: usize = start.ok_or(invalid("start_cursor is invalid"))?;

        let mut rows = Vec::new();
        // Newest first, which is also how Notion may leave the rows of one minute.
        for page in self
            .objects
            .iter()
            .rev()
            .filter(|page| page["parent"]["data_source_id"] == source["id"])
        {
            let is_visible = self.unindexed[&text(&page["id"])] == 0 && page["in_trash"] == false;
            if body
                .get("filter")
                .map_or(Ok(true), |filter| passes(page, filter))?
                && is_visible
            {
                rows.push(if self.partial_results {
                    json!({"object": "page", "id": page["id"]})
                } else {
                    page.clone()
                });
            }
        }
        self.unindexed
            .values_mut()
            .for_each(|misses| *misses = misses.saturating_sub(1));
        match body.get("sorts") {
            Some(sorts)
                if *sorts == json!([{"timestamp": "created_time", "direction": "ascending"}]) =>
            {
                rows.sort_by_key(|page| text(&page["created_time"]));
            }
            Some(_) => return Err(invalid("unknown sort")),
            None => {}
        }
        let reachable = rows.len().min(self.query_limit.unwrap_or(usize::MAX));
        let end = reachable.min(start + size);
        let mut reply = json!({
            "object": "list", "results": rows[start.min(end)..end],
            "has_more": end < reachable, "next_cursor": (end < reachable).then(|| format!("s:{end}")),
        });
        if end == reachable && reachable < rows.len() {
            reply["request_status"] = json!({"type": "incomplete"});
        }
        Ok(reply)
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn not_found(id: &str) -> Refusal {
    Refusal(
        404,
        "object_not_found",
        format!("Could not find object with ID: {id}."),
    )
}

fn write(source: &mut Value, properties: &mut Value, body: &Value) -> Outcome<()> {
    for (name, written) in body["properties"]
        .as_object()
        .ok_or(invalid("properties should be an object"))?
    {
        let column = source["properties"]
            .get_mut(name)
            .ok_or(invalid(format!("{name} is not a property that exists.")))?;
        let stored = values::stored(column, written)?;
        properties[name][values::type_of(column)] = stored;
    }
    Ok(())
}

/// Text is compared exactly, and a filter must name the property's real type.
fn passes(page: &Value, filter: &Value) -> Outcome<bool> {
    if let Some(all) = filter["and"].as_array() {
        return all
            .iter()
            .try_fold(true, |passed, filter| Ok(passes(page, filter)? && passed));
    }
    if filter["timestamp"] == "created_time" {
        let time = |value: &Value| {
            text(value)
                .parse::<Timestamp>()
                .map_err(|_| invalid("not an ISO time"))
        };
        return Ok(time(&page["created_time"])? >= time(&filter["created_time"]["on_or_after"])?);
    }
    let value = page["properties"]
        .get(text(&filter["property"]))
        .ok_or(invalid("Could not find property."))?;
    let kind = values::type_of(value);
    let wanted = filter[kind]["equals"]
        .as_str()
        .filter(|_| ["title", "rich_text"].contains(&kind));
    Ok(
        wanted.ok_or(invalid("The filter does not match the property's type."))?
            == values::plain_text(&value[kind]),
    )
}
