//! The shape as a JSON Schema, for editors and other tools.

use serde_json::{Map, Value, json};

use super::shape::{FILLED, PROFILE, Shape};

pub fn json_schema() -> Value {
    let mut schema = Map::new();
    schema.insert("$schema".into(), json!("http://json-schema.org/draft-07/schema#"));
    schema.insert("title".into(), json!("Agent profile (.agent.toml)"));
    schema.extend(describe(&PROFILE).as_object().cloned().unwrap_or_default());
    schema.into()
}

fn describe(shape: &Shape) -> Value {
    match shape {
        Shape::Text(rule) => {
            let mut schema = json!({ "type": "string" });
            if let Some(pattern) = rule.pattern {
                schema["pattern"] = json!(pattern);
            }
            if let Some(pattern) = rule.forbidden {
                schema["not"] = json!({ "pattern": pattern });
            }
            schema
        }
        Shape::Count => json!({ "type": "integer", "minimum": 1 }),
        Shape::Flag => json!({ "type": "boolean" }),
        Shape::List(item) => json!({ "type": "array", "items": describe(item) }),
        Shape::Tier(section) => json!({
            "type": "array", "items": describe(&FILLED), "uniqueItems": true,
            "minItems": section.limits().start(), "maxItems": section.limits().end(),
        }),
        Shape::Table(fields) => {
            let properties =
                fields.iter().map(|field| (field.key.to_owned(), describe(&field.shape)));
            let mut schema = json!({ "type": "object", "properties": Map::from_iter(properties) });
            let required: Vec<_> =
                fields.iter().filter(|it| it.is_required).map(|it| it.key).collect();
            if !required.is_empty() {
                schema["required"] = json!(required);
            }
            schema
        }
        Shape::Map(value) => json!({ "type": "object", "additionalProperties": describe(value) }),
        Shape::Either(first, second) => json!({ "anyOf": [describe(first), describe(second)] }),
        Shape::Free => json!({ "type": "object" }),
    }
}
