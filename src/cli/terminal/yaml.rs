//! YAML for people to read. The crate writes it; this file only chooses the styles.

use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_saphyr::{DoubleQuoted, FlowMap, FlowSeq};

use crate::base::inert;

/// A list of plain values stays on one line up to this length.
const MAX_INLINE_BYTES: usize = 80;

/// A map, in block style.
pub fn yaml(value: &Value) -> anyhow::Result<String> {
    written(&Styled(value))
}

/// Any value, on one line.
pub fn inline_yaml(value: &Value) -> anyhow::Result<String> {
    let text = match value {
        Value::Array(_) => written(&FlowSeq(Styled(value)))?,
        Value::Object(_) => written(&FlowMap(Styled(value)))?,
        _ => written(&Styled(value))?,
    };
    Ok(text.trim_end().to_owned())
}

/// The crate escapes control characters but not invisible ones, which [`Styled`] has put in quotes.
fn written(value: &impl Serialize) -> anyhow::Result<String> {
    let options =
        serde_saphyr::ser_options! { prefer_block_scalars: false, compact_list_indent: false };
    let text = serde_saphyr::to_string_with_options(value, options)?;
    let visible = |c: char| match inert::is_invisible(c) {
        true => format!("\\U{:08X}", u32::from(c)),
        false => c.to_string(),
    };
    Ok(text.chars().map(visible).collect())
}

struct Styled<'a>(&'a Value);

impl Serialize for Styled<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Older parsers stumble over a colon between brackets.
        let is_short = |list: String| list.len() <= MAX_INLINE_BYTES && !list.contains(':');
        match self.0 {
            Value::String(text) if text.contains(inert::is_invisible) => {
                DoubleQuoted(text).serialize(serializer)
            }
            Value::Array(items) if is_short(self.0.to_string()) => {
                FlowSeq(items.iter().map(Styled).collect::<Vec<_>>()).serialize(serializer)
            }
            Value::Array(items) => serializer.collect_seq(items.iter().map(Styled)),
            Value::Object(map) => {
                serializer.collect_map(map.iter().map(|(key, it)| (key, Styled(it))))
            }
            other => other.serialize(serializer),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn awkward_values_read_back_unchanged() {
        let texts =
            ["no", "gem ", "3.10", "a: b", "a:", "#x", "", "\u{1b}[2J\n\"\\", "語\u{202E}", "a,b"];
        let long = [&texts[..], &texts, &texts].concat();
        let value =
            json!({"short": texts, "a: b": [{"long": long, "none": null}, [long]], "m": {}});
        let text = yaml(&value).unwrap();
        assert!(!text.contains(['\u{1b}', '\u{202E}']), "{text}");
        assert_eq!(crate::base::files::yaml::parse::<Value>(&text).unwrap(), value, "{text}");
    }
}
