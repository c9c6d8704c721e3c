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
            return if database.in_trash {
                Err(trashed())
            } else {
                choose(api, &database.data_sources, schema).await
            };
        }
    }
    api.get::<DataSource>("data_sources", first)
        .await?
        .map(|_| first.clone())
        .ok_or_else(|| not_shared(first))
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
            let names: Vec<_> = sources
                .iter()
                .map(|source| format!("{} ({})", source.id, source.name))
                .collect();
            let hint = format!(
                "Set NOTION_DATABASE_ID to the tracker's: {}.",
                names.join(" or ")
            );
            Err(Error::config(
                "the Notion database has several data sources",
                hint,
            ))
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
    Error::config(
        "the Notion database is in the trash",
        "Restore it, or set NOTION_DATABASE_ID to another.",
    )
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
        let live: DataSource = api
            .get("data_sources", source)
            .await?
            .ok_or_else(|| not_shared(source))?;
        if live.in_trash {
            return Err(trashed());
        }
        let live: Vec<_> = live
            .properties
            .iter()
            .map(|(name, config)| Property::new(name, config))
            .collect();
        let named = |field: &SchemaField| {
            let exact = live
                .iter()
                .find(|property| property.name == field.notion.property);
            exact.or_else(|| {
                live.iter()
                    .find(|property| fold(&property.name) == fold(&field.notion.property))
            })
        };
        // The title column has whatever name its owner chose.
        let free_title = live
            .iter()
            .find(|property| property.kind() == Some(PropertyType::Title))
            .filter(|title| {
                !schema
                    .fields
                    .iter()
                    .filter_map(named)
                    .any(|property| property.name == title.name)
            });

        let (mut properties, mut owners) = (BTreeMap::new(), BTreeMap::new());
        // Manual fields choose first, so that no derived field can be aimed at their property.
        let (manual, derived): (Vec<_>, Vec<_>) = schema
            .fields
            .iter()
            .partition(|field| field.derived.is_none());
        for field in manual.into_iter().chain(derived) {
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
        self.properties
            .get(key)
            .ok_or("it is not in the schema")?
            .as_ref()
            .map_err(Clone::clone)
    }

    /// Whether the field holds jobfit's notes beside what the person types; see `notes.rs`.
    pub fn holds_notes(&self, key: &str) -> bool {
        self.schema
            .field(key)
            .is_some_and(|field| field.derived == Some(Derived::KeyNotes))
            && self.property(key).is_ok_and(Property::is_text)
    }

    /// The field's key and its property's name, for a message.
    pub fn label(&self, key: &str) -> String {
        let property = self
            .schema
            .field(key)
            .map_or(key, |field| &field.notion.property);
        format!("`{key}` (property \"{property}\")")
    }

    /// Fails unless the company and the role each have a property. Without them a row could not be
    /// found again, and every call would add another.
    pub fn check_name_columns(&self) -> Result<()> {
        [COMPANY, ROLE].into_iter().try_for_each(|key| {
            let unmapped = |why| {
                Error::config(
                    format!("rows need {}, but {why}", self.label(key)),
                    HOW_TO_MAP,
                )
            };
            self.property(key).map(drop).map_err(unmapped)
        })
    }

    pub fn row(&self, page: &NotionPage) -> TrackerRow {
        let values = self.properties.iter().filter_map(|(&key, property)| {
            let text = decode(page.properties.get(&property.as_ref().ok()?.name)?)?;
            let text = if self.holds_notes(key) {
                notes::without_markers(&text)
            } else {
                text
            };
            (!text.is_empty()).then(|| (key.to_owned(), text))
        });
        TrackerRow {
            job_id: page.id.to_string(),
            values: values.collect(),
        }
    }

    /// Each way in which the schema and the database differ, with its fix.
    pub fn mismatches(&self) -> Vec<Error> {
        self.schema
            .fields
            .iter()
            .filter_map(|field| self.mismatch(field))
            .collect()
    }

    fn mismatch(&self, field: &SchemaField) -> Option<Error> {
        let fault = |what: String, fix: &str| {
            Some(Error::config(
                format!("{}: {what}", self.label(&field.key)),
                fix,
            ))
        };
        let property = match self.property(&field.key) {
            Ok(property) => property,
            Err(why) => return fault(why, HOW_TO_MAP),
        };
        let (live, declared) = (&property.type_name, field.notion.type_name.as_ref());
        let absent = self
            .schema
            .statuses
            .iter()
            .filter(|status| property.option(status).is_none());
        let absent: Vec<_> = absent.map(String::as_str).collect();
        let holds_any_text = property.is_text()
            || matches!(
                property.kind(),
                Some(PropertyType::Select | PropertyType::Status)
            );
        if field.key == STATUS
            && property.kind() == Some(PropertyType::Status)
            && !absent.is_empty()
        {
            fault(
                format!("it lacks the options {}", absent.join(", ")),
                "Add them in Notion, or change `statuses`.",
            )
        } else if field.derived.is_some() && !holds_any_text {
            fault(
                format!("a {live} property cannot hold its text"),
                "Make it a text or select property in Notion.",
            )
        } else if fold(&property.name) != fold(&field.notion.property) {
            fault(
                format!("the title column \"{}\" is used instead", property.name),
                "Put that name in the schema.",
            )
        } else {
            let declared = declared.filter(|declared| *declared != live)?;
            fault(
                format!("its type is {live}, which is used, not {declared}"),
                "Put that type in the schema.",
            )
        }
    }
}
