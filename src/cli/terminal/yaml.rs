//! YAML for people and for any parser: short lists on one line, and quotes wherever in doubt.

use std::fmt::Write;

use serde_json::Value;

use crate::base::inert;

const MAX_LINE_CHARS: usize = 100;
/// What a YAML 1.1 parser would not read as text.
const KEYWORDS: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];

/// A map, in block style.
pub fn yaml(value: &Value) -> String {
    let mut text = String::new();
    write_block(&mut text, value, 0, false);
    text
}

/// Any value, on one line.
pub fn inline_yaml(value: &Value) -> String {
    let joined = |items: Vec<String>| items.join(", ");
    match value {
        Value::String(text) => scalar(text),
        Value::Array(items) => format!("[{}]", joined(items.iter().map(inline_yaml).collect())),
        Value::Object(entries) => {
            let entry =
                |(key, value): (&String, _)| format!("{}: {}", scalar(key), inline_yaml(value));
            format!("{{{}}}", joined(entries.iter().map(entry).collect()))
        }
        other => other.to_string(),
    }
}

/// With `after_dash`, the first line continues the one that a list's dash has begun.
fn write_block(text: &mut String, value: &Value, indent: usize, after_dash: bool) {
    let lines: Vec<(String, &Value)> = match value {
        Value::Object(entries) => entries.iter().map(|(key, it)| (scalar(key) + ":", it)).collect(),
        Value::Array(items) => items.iter().map(|item| ("-".to_owned(), item)).collect(),
        _ => Vec::new(),
    };
    for (number, (lead, value)) in lines.into_iter().enumerate() {
        let margin = if number == 0 && after_dash { 1 } else { indent };
        let inline = inline_yaml(value);
        let is_block = match value {
            Value::Object(entries) => !entries.is_empty(),
            Value::Array(items) => {
                // Older parsers stumble over a colon between brackets.
                items
                    .iter()
                    .any(|it| it.is_object() || it.as_str().is_some_and(|it| it.contains(':')))
                    || !items.is_empty() && indent + lead.len() + inline.len() >= MAX_LINE_CHARS
            }
            _ => false,
        };
        text.extend([&" ".repeat(margin), lead.as_str()]);
        if !is_block {
            text.extend([" ", &inline, "\n"]);
            continue;
        }
        if lead != "-" {
            text.push('\n');
        }
        write_block(text, value, indent + 2, lead == "-");
    }
}

fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./: ".contains(c))
        && !text.ends_with([':', ' '])
        && !text.contains(": ")
        && !KEYWORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_plain {
        return text.to_owned();
    }
    let mut quoted = String::from('"');
    for c in text.chars() {
        let is_line_break = matches!(c, '\u{2028}' | '\u{2029}' | '\u{FFFE}' | '\u{FFFF}');
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted.push_str("\\n"),
            _ if c.is_control() || is_line_break || inert::is_invisible(c) => {
                let _ = write!(quoted, "\\U{:08X}", u32::from(c));
            }
            _ => quoted.push(c),
        }
    }
    quoted + "\""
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
        let text = yaml(&value);
        assert!(!text.contains(['\u{1b}', '\u{202E}']), "{text}");
        assert_eq!(crate::base::files::yaml::parse::<Value>(&text).unwrap(), value, "{text}");
    }
}
