//! Point ids and filters, as far as jobfit uses them. Anything else is refused.

use std::collections::HashMap;

use qdrant_client::qdrant::{
    Condition, FieldCondition, FieldType, Filter, PointId, Value, condition::ConditionOneOf,
    r#match::MatchValue, point_id::PointIdOptions,
};
use tonic::Status;

pub type Payload = HashMap<String, Value>;

pub fn unsupported<T>(what: &str) -> Result<T, Status> {
    Err(Status::unimplemented(format!("the double has no {what}")))
}

/// The id in the form that Qdrant gives back.
pub fn uuid(id: Option<&PointId>) -> Result<String, Status> {
    let Some(PointIdOptions::Uuid(id)) = id.and_then(|id| id.point_id_options.as_ref()) else {
        return unsupported("ids but UUIDs");
    };
    let groups: Vec<_> = id.split('-').map(str::len).collect();
    if groups != [8, 4, 4, 4, 12] || !id.chars().all(|c| c == '-' || c.is_ascii_hexdigit()) {
        return Err(Status::invalid_argument(format!(
            "Unable to parse UUID: {id}"
        )));
    }
    Ok(id.to_lowercase())
}

/// The keys that `filter` names, with the index that each needs.
pub fn indexes_needed(filter: &Filter) -> Result<Vec<(&str, FieldType)>, Status> {
    if !filter.should.is_empty() || filter.min_should.is_some() {
        return unsupported("`should`");
    }
    let mut needed = Vec::new();
    for condition in filter.must.iter().chain(&filter.must_not) {
        match &condition.condition_one_of {
            Some(ConditionOneOf::HasId(ids)) => ids
                .has_id
                .iter()
                .try_for_each(|id| uuid(Some(id)).map(drop))?,
            Some(ConditionOneOf::Field(field)) => match (keywords(field), field.range) {
                (Some(MatchValue::Keyword(_)), None) => {
                    needed.push((field.key.as_str(), FieldType::Keyword));
                }
                (None, Some(_)) => needed.push((field.key.as_str(), FieldType::Integer)),
                _ => return unsupported("such match"),
            },
            _ => return unsupported("such condition"),
        }
    }
    Ok(needed)
}

/// Whether a point passes a filter that [`indexes_needed`] took.
pub fn passes(filter: &Filter, id: &str, payload: &Payload) -> bool {
    let holds = |condition: &Condition| match &condition.condition_one_of {
        Some(ConditionOneOf::HasId(ids)) => ids.has_id.contains(&id.into()),
        Some(ConditionOneOf::Field(field)) => payload
            .get(&field.key)
            .is_some_and(|value| field_holds(field, value)),
        _ => false,
    };
    filter.must.iter().all(holds) && !filter.must_not.iter().any(holds)
}

fn keywords(field: &FieldCondition) -> Option<&MatchValue> {
    field.r#match.as_ref()?.match_value.as_ref()
}

fn field_holds(field: &FieldCondition, value: &Value) -> bool {
    match (
        keywords(field),
        field.range,
        value.as_integer().map(|number| number as f64),
    ) {
        (Some(MatchValue::Keyword(wanted)), ..) => value.as_str() == Some(wanted),
        (_, Some(range), Some(number)) => {
            range.lt.is_none_or(|bound| number < bound)
                && range.lte.is_none_or(|bound| number <= bound)
                && range.gt.is_none_or(|bound| number > bound)
                && range.gte.is_none_or(|bound| number >= bound)
        }
        _ => false,
    }
}
