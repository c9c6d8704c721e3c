//! `tracking_schema.yaml`: which fields an application has, and who writes each.

use std::collections::BTreeMap;

use jobfit_base::{
    error::{Error, Result},
    text::fold,
    yaml,
};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::domain::insight::Stage;

pub(crate) const BUILT_IN: &str = include_str!("../../../tracking_schema.example.yaml");

pub(crate) const COMPANY: &str = "company";
pub(crate) const ROLE: &str = "role";
pub(crate) const LINK: &str = "jd_link";
pub(crate) const STATUS: &str = "status";

/// What a verdict writes into a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Derived {
    StatusFixed,
    FitRatingFromBucket,
    KeyNotes,
}

#[derive(Clone, Debug)]
pub(crate) struct SchemaField {
    pub key: String,
    /// `None` for a manual field.
    pub derived: Option<Derived>,
    pub column: String,
    pub notion: NotionProperty,
}

/// Where a field is kept in Notion.
#[derive(Clone, Debug)]
pub(crate) struct NotionProperty {
    pub property: String,
    /// Only used to create the database. In an existing one, the property's real type is used.
    pub type_name: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Schema {
    /// Always holds the company, role and status.
    pub fields: Vec<SchemaField>,
    pub statuses: Vec<String>,
    /// The stage of each status that cannot be understood from its English words.
    pub stages: BTreeMap<String, Stage>,
    pub follow_up_days: u16,
    /// One for each part of the file that was skipped.
    pub warnings: Vec<String>,
}

#[derive(Default, Deserialize)]
struct SchemaFile {
    /// Read one by one, so that a bad field does not spoil the rest.
    fields: Option<Vec<ListedField>>,
    statuses: Option<Vec<String>>,
    stages: Option<BTreeMap<String, Stage>>,
    follow_up_days: Option<u16>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum ListedField {
    WellFormed(FieldEntry),
    Malformed(Value),
}

#[derive(Clone, Deserialize)]
struct FieldEntry {
    key: String,
    #[serde(default, deserialize_with = "yaml::flag")]
    manual: Option<bool>,
    derived_from: Option<Derived>,
    sqlite: Option<SqliteEntry>,
    notion: Option<NotionEntry>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(expecting = "`notion: {property: NAME, type: TYPE}`")]
struct NotionEntry {
    property: Option<String>,
    #[serde(rename = "type")]
    type_name: Option<String>,
}

#[derive(Clone, Deserialize)]
struct SqliteEntry {
    column: Option<String>,
}

impl Schema {
    pub fn built_in() -> Self {
        Self::parse("", "").expect("the built-in schema is valid")
    }

    /// Reads the file called `name`. What it leaves out comes from the built-in schema.
    pub fn parse(text: &str, name: &str) -> Result<Self> {
        let file: SchemaFile = yaml::parse(text, name)?;
        let built_in: SchemaFile = yaml::parse(BUILT_IN, "built-in")?;
        let built_in_fields = built_in.fields.unwrap_or_default();
        let statuses = file.statuses.filter(|list| !list.is_empty());
        let follow_up_days = file.follow_up_days.or(built_in.follow_up_days);
        let warnings = file.unknown.keys().map(|key| {
            format!(
                "{name}: `{key}` is ignored; the keys are `fields`, `statuses`, `stages` and \
                 `follow_up_days`"
            )
        });
        let usual: Vec<_> = built_in_fields
            .iter()
            .filter_map(|entry| SchemaField::parse(entry, &[]).ok())
            .collect();
        let mut schema = Self {
            fields: Vec::new(),
            statuses: statuses.or(built_in.statuses).unwrap_or_default(),
            stages: file.stages.unwrap_or_default(),
            follow_up_days: follow_up_days.unwrap_or_default(),
            warnings: warnings.collect(),
        };

        let listed = file.fields.as_ref().unwrap_or(&built_in_fields);
        for (entry, position) in listed.iter().zip(1..) {
            let added = SchemaField::parse(entry, &usual).and_then(|field| schema.add(field));
            if let Err(fault) = added {
                let key = match entry {
                    ListedField::WellFormed(entry) => Some(entry.key.as_str()),
                    ListedField::Malformed(value) => value["key"].as_str(),
                };
                let field = key.map_or(position.to_string(), |key| format!("`{key}`"));
                let warning = format!("{name}: field {field} is skipped: {fault}");
                schema.warnings.push(warning);
            }
        }
        for mut field in usual {
            let key = field.key.clone();
            if [COMPANY, ROLE, STATUS].contains(&key.as_str()) && schema.field(&key).is_none() {
                field.derived = None;
                schema.add(field).map_err(|fault| {
                    let message = format!("{name}: there is no `{key}` field, and {fault}");
                    Error::config(message, format!("Give that field the key `{key}`."))
                })?;
            }
        }
        Ok(schema)
    }

    fn add(&mut self, field: SchemaField) -> Result<(), String> {
        if self.field(&field.key).is_some() {
            return Err("an earlier field has the same key".to_owned());
        }
        let shares_column = |other: &&SchemaField| other.column.eq_ignore_ascii_case(&field.column);
        if let Some(other) = self.fields.iter().find(shares_column) {
            return Err(format!("its column is already used by `{}`", other.key));
        }
        self.fields.push(field);
        Ok(())
    }

    pub fn field(&self, key: &str) -> Option<&SchemaField> {
        self.fields.iter().find(|field| field.key == key)
    }

    /// The first field that a verdict fills with `derived`.
    pub fn derived_field(&self, derived: Derived) -> Option<&SchemaField> {
        self.fields.iter().find(|it| it.derived == Some(derived))
    }

    /// Whether `key` is for the person to fill in: neither the status nor a verdict's field.
    pub fn is_manual(&self, key: &str) -> bool {
        key != STATUS && self.field(key).is_none_or(|field| field.derived.is_none())
    }

    /// The schema's own spelling of `status`.
    pub fn status(&self, status: &str) -> Result<&str> {
        let known = self.statuses.iter().find(|it| fold(it) == fold(status));
        known.map(String::as_str).ok_or_else(|| {
            let hint = format!("Use one of: {}.", self.statuses.join(", "));
            Error::invalid(format!("`{status}` is not a status"), hint)
        })
    }
}

impl SchemaField {
    /// A field that names no Notion property gets that of the `usual` field with its key, or else
    /// its key.
    fn parse(entry: &ListedField, usual: &[SchemaField]) -> Result<Self, String> {
        let entry = match entry {
            ListedField::WellFormed(entry) => entry.clone(),
            // A `Value` keeps only the last of two equal keys, so that fault alone is gone from it.
            ListedField::Malformed(value) => {
                return Err(match FieldEntry::deserialize(value) {
                    Ok(_) => "it repeats a key; start each field with a `-`".to_owned(),
                    Err(cause) => cause.to_string(),
                });
            }
        };
        let usual_key = usual.iter().find(|field| field.key == fold(&entry.key));
        let key = usual_key.map_or(entry.key.trim(), |it| &it.key).to_owned();
        let column = entry.sqlite.and_then(|sqlite| sqlite.column);
        let column = column.unwrap_or_else(|| key.clone());
        let usual = usual.iter().find(|it| it.key == key).map(|it| &it.notion);
        let usual_property = usual.map_or(&key, |usual| &usual.property);
        let given = entry.notion.unwrap_or_default();
        let type_name = given.type_name.map(|name| fold(&name));
        let notion = NotionProperty {
            property: given.property.unwrap_or_else(|| usual_property.clone()),
            type_name: type_name.or_else(|| usual?.type_name.clone()),
        };
        let fault = match (entry.manual.unwrap_or(false), entry.derived_from) {
            _ if key.is_empty() || column.trim().is_empty() => "its key or column is empty",
            _ if column.starts_with('_') || column.contains('\0') => {
                "a column's name cannot start with an underscore"
            }
            (true, Some(_)) => "it has both `manual: true` and `derived_from`",
            (false, None) => "it needs either `manual: true` or `derived_from`",
            (_, Some(_)) if [COMPANY, ROLE, LINK].contains(&key.as_str()) => {
                "it identifies the row, so it must be manual"
            }
            (_, Some(derived)) if key == STATUS && derived != Derived::StatusFixed => {
                "it can only derive from `status_fixed`"
            }
            (_, derived) => {
                return Ok(Self {
                    key,
                    derived,
                    column,
                    notion,
                });
            }
        };
        Err(fault.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(schema: &Schema) -> String {
        let keys: Vec<_> = schema.fields.iter().map(|field| &*field.key).collect();
        keys.join(" ")
    }

    #[test]
    fn the_built_in_schema_is_whole() {
        let schema = Schema::built_in();
        assert_eq!(
            keys(&schema),
            "company role jd_link status fit_rating notes"
        );
        assert_eq!((schema.statuses.len(), schema.warnings.len()), (9, 0));
    }

    #[test]
    fn the_usual_keys_match_in_any_case() {
        let text = "fields:\n- {key: Company, manual: true}\n- {key: Team, manual: true}";
        let schema = Schema::parse(text, "s.yaml").unwrap();
        assert_eq!(keys(&schema), "company Team role status");
    }

    #[test]
    fn each_misconfigured_field_is_skipped_with_its_reason() {
        for (entry, reason) in [
            ("{key: a}", "either"),
            ("{key: a, manual: true, derived_from: key_notes}", "both"),
            ("{key: a, derived_from: horoscope}", "horoscope"),
            ("{key: role, derived_from: key_notes}", "must be manual"),
            ("{key: good, manual: true}", "same key"),
            (
                "{key: a, manual: true, sqlite: {column: GOOD}}",
                "used by `good`",
            ),
            ("{key: _id, manual: true}", "underscore"),
            ("{key: a, manual: true, notion: A}", "property: NAME"),
            ("{key: a, manual: true, key: b}", "repeats a key"),
            ("just text", "field 2"),
        ] {
            let text = format!("fields:\n- {{key: good, manual: yes}}\n- {entry}");
            let schema = Schema::parse(&text, "s.yaml").unwrap();
            assert_eq!(keys(&schema), "good company role status");
            assert_eq!(schema.warnings.len(), 1, "{entry}");
            assert!(schema.warnings[0].contains(reason), "{:?}", schema.warnings);
        }
    }

    #[test]
    fn statuses_are_configurable_and_match_in_any_case() {
        let schema = Schema::parse("statuses: [Beworben, Absage]", "s.yaml").unwrap();
        assert_eq!(schema.status(" BEWORBEN ").unwrap(), "Beworben");
        let error = schema.status("Applied").unwrap_err();
        assert_eq!(error.hint(), Some("Use one of: Beworben, Absage."));
    }
}
