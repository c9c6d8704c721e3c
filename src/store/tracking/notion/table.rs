//! The live data source, and which of its properties holds each field of the schema.

use std::collections::BTreeMap;

use jobfit_base::{
    error::{Error, Result},
    text::fold,
};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{
    api::{Api, HOW_TO_SHARE},
    id::Id,
    notes,
    page::NotionPage,
    property::{Property, PropertyType, decode},
};
use crate::store::tracking::{
    Schema, TrackerRow,
    schema::{COMPANY, Derived, ROLE, STATUS, SchemaField},
};

const HOW_TO_MAP: &str =
    "Add the property in Notion, or name another under `notion:` in tracking_schema.yaml.";

#[derive(Deserialize)]
struct DatabaseReply {
    data_sources: Vec<SourceName>,
    #[serde(default)]
    in_trash: bool,
}

#[derive(Deserialize)]
struct SourceName {
    id: Id,
    #[serde(default)]
    name: String,
}

#[derive(Deserialize)]
struct DataSource {
    properties: Map<String, Value>,
    #[serde(default)]
    in_trash: bool,
}

/// The data source that `setting` means: a database's id or URL, or a data source's own id.
pub(super) async fn resolve(api: &Api, setting: Option<&str>, schema: &Schema) -> Result<Id> {
    let hint =
        "Set it to the database's link, or create one with `jobfit init --notion-parent PAGE`.";
    let ids =
        Id::all_in(setting.ok_or_else(|| Error::config("NOTION_DATABASE_ID is not set", hint))?);
    // The value stays out of the message: it may be a key, pasted on the wrong line.
    let first = ids
        .first()
        .ok_or_else(|| Error::config("NOTION_DATABASE_ID holds no Notion id", hint))?;
    for id in &ids {
        if let Some(database) = api.get::<DatabaseReply>("databases", id).await? {
            if database.in_trash {
                return Err(trashed());
            }
            return choose(api, &database.data_sources, schema).await;
        }
    }
    let source = api.get::<DataSource>("data_sources", first).await?;
    source.ok_or_else(|| not_shared(first))?;
    Ok(first.clone())
}

/// The only data source, or the only one with a company and a role.
async fn choose(api: &Api, sources: &[SourceName], schema: &Schema) -> Result<Id> {
    let mut fitting = Vec::new();
    for source in sources {
        if sources.len() == 1
            || NotionTable::load(api, &source.id, schema)
                .await
                .is_ok_and(|table| table.check_name_columns().is_ok())
        {
            fitting.push(&source.id);
        }
    }
    match (&fitting[..], sources) {
        ([only], _) => Ok((*only).clone()),
        (_, []) => Err(Error::config(
            "the Notion database shows the integration no data source",
            HOW_TO_SHARE,
        )),
        _ => {
            let name = |source: &SourceName| format!("{} ({})", source.id, source.name);
            let names = sources.iter().map(name).collect::<Vec<_>>().join(" or ");
            let hint = format!("Set NOTION_DATABASE_ID to the tracker's: {names}.");
            let message = "the Notion database has several data sources";
            Err(Error::config(message, hint))
        }
    }
}

fn not_shared(id: &Id) -> Error {
    Error::config(
        format!("the Notion database {id} is not shared with the integration, or does not exist"),
        format!(
            "{HOW_TO_SHARE} NOTION_DATABASE_ID must be the database's own link, not that of a \
             page around it."
        ),
    )
}

fn trashed() -> Error {
    let hint = "Restore it, or set NOTION_DATABASE_ID to another.";
    Error::config("the Notion database is in the trash", hint)
}

pub(super) struct NotionTable<'a> {
    pub source: Id,
    schema: &'a Schema,
    /// By field key: its property, or why it has none.
    properties: BTreeMap<&'a str, Result<Property, String>>,
}

impl<'a> NotionTable<'a> {
    /// Load it anew for each call, because people change columns while a server runs.
    pub async fn load(api: &Api, source: &Id, schema: &'a Schema) -> Result<Self> {
        let live = api.get::<DataSource>("data_sources", source).await?;
        let live = live.ok_or_else(|| not_shared(source))?;
        if live.in_trash {
            return Err(trashed());
        }
        let live: Vec<_> = live
            .properties
            .iter()
            .map(|(name, config)| Property::new(name, config))
            .collect();
        let named = |field: &SchemaField| {
            let name = &field.notion.property;
            let exact = live.iter().find(|property| property.name == *name);
            exact.or_else(|| live.iter().find(|it| fold(&it.name) == fold(name)))
        };
        // The title column has whatever name its owner chose.
        let free_title = live
            .iter()
            .find(|property| property.kind() == Some(PropertyType::Title))
            .filter(|title| {
                let mut taken = schema.fields.iter().filter_map(named);
                !taken.any(|property| property.name == title.name)
            });

        let (mut properties, mut owners) = (BTreeMap::new(), BTreeMap::new());
        // Manual fields choose first, so that no derived field can be aimed at their property.
        let mut fields: Vec<_> = schema.fields.iter().collect();
        fields.sort_by_key(|field| field.derived.is_some());
        for field in fields {
            let wants_title =
                field.derived.is_none() && field.notion.type_name.as_deref() == Some("title");
            let found = match named(field).or(free_title.filter(|_| wants_title)) {
                None => Err("the Notion database has no such property".to_owned()),
                Some(property) => match *owners.entry(&property.name).or_insert(&field.key) {
                    owner if *owner == field.key => Ok(property.clone()),
                    owner => Err(format!("the property already holds `{owner}`")),
                },
            };
            properties.insert(field.key.as_str(), found);
        }
        Ok(Self {
            source: source.clone(),
            schema,
            properties,
        })
    }

    pub fn property(&self, key: &str) -> Result<&Property, String> {
        let property = self.properties.get(key).ok_or("it is not in the schema")?;
        property.as_ref().map_err(Clone::clone)
    }

    /// Whether the field holds jobfit's notes beside what the person types; see `notes.rs`.
    pub fn holds_notes(&self, key: &str) -> bool {
        let derived = self.schema.field(key).and_then(|field| field.derived);
        derived == Some(Derived::KeyNotes) && self.property(key).is_ok_and(Property::is_text)
    }

    /// The field's key and its property's name, for a message.
    pub fn label(&self, key: &str) -> String {
        let field = self.schema.field(key);
        let property = field.map_or(key, |field| &field.notion.property);
        format!("`{key}` (property \"{property}\")")
    }

    /// Fails unless the company and the role each have a property. Without them a row could not be
    /// found again, and every call would add another.
    pub fn check_name_columns(&self) -> Result<()> {
        for key in [COMPANY, ROLE] {
            if let Err(why) = self.property(key) {
                let message = format!("rows need {}, but {why}", self.label(key));
                return Err(Error::config(message, HOW_TO_MAP));
            }
        }
        Ok(())
    }

    pub fn row(&self, page: &NotionPage) -> TrackerRow {
        let values = self.properties.iter().filter_map(|(&key, property)| {
            let mut text = decode(page.properties.get(&property.as_ref().ok()?.name)?)?;
            if self.holds_notes(key) {
                text = notes::without_markers(&text);
            }
            (!text.is_empty()).then(|| (key.to_owned(), text))
        });
        TrackerRow {
            job_id: page.id.to_string(),
            values: values.collect(),
        }
    }

    /// Each way in which the schema and the database differ, with its fix.
    pub fn mismatches(&self) -> Vec<Error> {
        let fields = self.schema.fields.iter();
        fields.filter_map(|field| self.mismatch(field)).collect()
    }

    fn mismatch(&self, field: &SchemaField) -> Option<Error> {
        let fault = |what: String, fix: &str| {
            let label = self.label(&field.key);
            Some(Error::config(format!("{label}: {what}"), fix))
        };
        let property = match self.property(&field.key) {
            Ok(property) => property,
            Err(why) => return fault(why, HOW_TO_MAP),
        };
        let (live, declared) = (&property.type_name, field.notion.type_name.as_ref());
        let mut absent = self.schema.statuses.clone();
        absent.retain(|status| property.option(status).is_none());
        let is_status = property.kind() == Some(PropertyType::Status);
        let is_select = property.kind() == Some(PropertyType::Select);
        let holds_any_text = property.is_text() || is_select || is_status;
        if field.key == STATUS && is_status && !absent.is_empty() {
            let what = format!("it lacks the options {}", absent.join(", "));
            fault(what, "Add them in Notion, or change `statuses`.")
        } else if field.derived.is_some() && !holds_any_text {
            let what = format!("a {live} property cannot hold its text");
            fault(what, "Make it a text or select property in Notion.")
        } else if fold(&property.name) != fold(&field.notion.property) {
            let what = format!("the title column \"{}\" is used instead", property.name);
            fault(what, "Put that name in the schema.")
        } else {
            let declared = declared.filter(|declared| *declared != live)?;
            let what = format!("its type is {live}, which is used, not {declared}");
            fault(what, "Put that type in the schema.")
        }
    }
}
