//! A Markdown file's YAML header.

use serde_json::{Map, Value};

pub fn split(text: &str) -> (Map<String, Value>, &str) {
    let Some((block, body)) = text.strip_prefix("---\n").and_then(|rest| rest.split_once("---"))
    else {
        return (Map::new(), text);
    };
    (crate::files::yaml::parse(block).unwrap_or_default(), body)
}
