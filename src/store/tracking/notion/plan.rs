//! What a write sends: a dry run reports this plan, and a real one applies it.

use jobfit_base::error::{Error, Result};
use serde_json::{Map, Value, json};

use super::{
    notes, page::NotionPage, property::SMALL_COMMA, rich_text::RichText, table::NotionTable,
};
use crate::store::tracking::{
    Values, WrittenFields,
    schema::{COMPANY, ROLE},
};

#[derive(Default)]
pub(super) struct WritePlan {
    /// By property name.
    pub properties: Map<String, Value>,
    pub written: WrittenFields,
    /// The written values that are jobfit's notes.
    pub notes: Values,
}

impl WritePlan {
    pub fn for_new_row(table: &NotionTable, values: &Values) -> Result<Self> {
        let plan = Self::new(table, values, None, &Values::new());
        let is_lost =
            |key: &&str| values.contains_key(*key) && !plan.written.values.contains_key(*key);
        if [COMPANY, ROLE].iter().any(is_lost) {
            return Err(plan.refusal());
        }
        Ok(plan)
    }

    /// `remembered` are the notes that jobfit last wrote to `page`.
    pub fn for_page(
        table: &NotionTable,
        values: &Values,
        page: &NotionPage,
        remembered: &Values,
    ) -> Result<Self> {
        let plan = Self::new(table, values, Some(page), remembered);
        if plan.properties.is_empty() {
            return Err(plan.refusal());
        }
        Ok(plan)
    }

    fn new(
        table: &NotionTable,
        values: &Values,
        page: Option<&NotionPage>,
        remembered: &Values,
    ) -> Self {
        let mut plan = Self::default();
        for (key, value) in values {
            if let Err(why) = plan.add(table, key, value, page, remembered.get(key)) {
                let warning = format!("{} is skipped: {why}", table.label(key));
                plan.written.warnings.push(warning);
            }
        }
        plan
    }

    fn add(
        &mut self,
        table: &NotionTable,
        key: &str,
        value: &str,
        page: Option<&NotionPage>,
        remembered: Option<&String>,
    ) -> Result<(), String> {
        let property = table.property(key)?;
        let (content, stored, warning) = if table.holds_notes(key) {
            let current = page.map_or(Some(RichText::default()), |page| {
                RichText::parse(&page.properties.get(&property.name)?[&property.type_name])
            });
            let current = current
                .ok_or("Notion does not show all that is in it, and your notes could be lost")?;
            let merged = notes::merge(&current, value, remembered.map(String::as_str))?;
            self.notes.insert(key.to_owned(), merged.notes.clone());
            let content = property.holding(merged.text.items());
            (content, merged.notes, merged.warning)
        } else {
            let content = property.encode(value)?;
            let option = content[&property.type_name]["name"].as_str();
            let respelled = option.is_some_and(|name| name.contains(SMALL_COMMA));
            let warning = "an option cannot hold a comma, so a look-alike is used";
            (content, value.to_owned(), respelled.then_some(warning))
        };
        self.properties.insert(property.name.clone(), content);
        self.written.values.insert(key.to_owned(), stored);
        let warning = warning.map(|warning| format!("{}: {warning}", table.label(key)));
        self.written.warnings.extend(warning);
        Ok(())
    }

    fn refusal(&self) -> Error {
        let reasons = match &self.written.warnings[..] {
            [] => "the schema has no field with `derived_from`".to_owned(),
            warnings => warnings.join("; "),
        };
        Error::invalid(
            format!("nothing can be written to Notion: {reasons}"),
            "Change the database or tracking_schema.yaml; `jobfit doctor` compares them.",
        )
    }

    pub fn body(&self) -> Value {
        json!({ "properties": self.properties })
    }
}
