//! Keeps `schemas/` equal to what the types say. `UPDATE_SCHEMAS=1 cargo test` rewrites it.

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use super::format::{AgentsFile, Manifest, TechStack};
use crate::base::config::Placed;

#[test]
fn the_committed_schemas_are_current() {
    let mut agents = schema_of::<AgentsFile>();
    // Other readers of this file have keys of their own.
    agents.remove("additionalProperties");
    for (name, schema) in [("agents", agents), ("toolbox", schema_of::<Manifest>())] {
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("schemas/{name}.schema.json"));
        if std::env::var_os("UPDATE_SCHEMAS").is_some() {
            fs::write(&path, format!("{:#}\n", schema.as_value())).unwrap();
        }
        let committed: Value = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
        assert!(committed == *schema.as_value(), "run UPDATE_SCHEMAS=1 cargo test for {name}");
    }
}

/// Draft 7 is what editors' YAML support knows best.
fn schema_of<T: JsonSchema>() -> Schema {
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<T>();
    schemars::transform::Transform::transform(&mut RecursiveTransform(as_decoded), &mut schema);
    schema
}

/// Says what the decoder adds to serde: one text is a list of one, a section may be empty, and an
/// unknown key is a mistake.
fn as_decoded(schema: &mut Schema) {
    schema.remove("default");
    schema.remove("format");
    if schema.get("properties").is_some() && schema.get("additionalProperties").is_none() {
        schema.insert("additionalProperties".into(), false.into());
    }
    let kind = schema.get("type").map(|kind| kind.get(0).unwrap_or(kind)).and_then(Value::as_str);
    let kinds = match kind {
        Some("array") if schema.pointer("/items/type") == Some(&json!("string")) => {
            json!(["array", "string", "null"])
        }
        Some(kind @ ("array" | "object")) if schema.get("required").is_none() => {
            json!([kind, "null"])
        }
        _ => return,
    };
    schema.insert("type".into(), kinds);
}

impl<T: JsonSchema> JsonSchema for Placed<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

impl JsonSchema for TechStack {
    fn schema_name() -> Cow<'static, str> {
        "TechStack".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let names = json!({"type": "array", "items": {"type": "string"}});
        let typed =
            json!({"type": "object", "properties": {"type": names}, "additionalProperties": true});
        json_schema!({"anyOf": [names, typed]})
    }
}
