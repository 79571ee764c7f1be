//! Reading headers that are not quite YAML, as many real ones are not.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use crate::base::files::yaml::{self, YamlError};
use crate::base::inert;

/// What makes the host put a value in quotes on its second try, along with `: `.
const YAML_INDICATORS: &str = "{}[]*&#!|>%@`";

/// Tries the block as it is, then with the host's repairs.
///
/// A block that is past a limit is not repaired: quotes would hide the refusal.
pub fn parse(block: &str) -> Result<Map<String, Value>, YamlError> {
    strict(block)
        .or_else(|error| if error.is_past_limit { Err(error) } else { strict(&repaired(block)) })
}

/// Takes each `key:` line and the lines up to the next as a text field, whatever they hold.
/// Colour codes, which come along with text from a terminal, are left out.
pub fn salvage(block: &str) -> Map<String, Value> {
    let block = inert::lines(block);
    let mut fields: Vec<(&str, String)> = Vec::new();
    for line in block.lines() {
        if let Some((key, value)) = split_field(line) {
            let is_block_marker = matches!(value, ">" | ">-" | ">+" | "|" | "|-" | "|+");
            fields.push((key, if is_block_marker { String::new() } else { value.to_owned() }));
        } else if let Some((_, value)) = fields.last_mut() {
            value.push(' ');
            value.push_str(line.trim());
        }
    }
    let as_text = |value: &str| unquoted(value).unwrap_or(value).into();
    fields.into_iter().map(|(key, value)| (key.to_owned(), as_text(value.trim()))).collect()
}

/// The key and the trimmed value of an unindented `key: value` line.
pub fn split_field(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let is_key =
        !key.is_empty() && key.bytes().all(|b| b.is_ascii_alphabetic() || b"_-".contains(&b));
    (is_key && value.chars().next().is_none_or(char::is_whitespace)).then(|| (key, value.trim()))
}

fn strict(block: &str) -> Result<Map<String, Value>, YamlError> {
    if let line @ Some(_) = unindented_continuation(block) {
        let cause = "a value goes on in a line that is not indented".into();
        return Err(YamlError { line, cause, is_past_limit: false });
    }
    fields(block)
}

/// The block as YAML, with no repair.
pub fn fields(block: &str) -> Result<Map<String, Value>, YamlError> {
    let fields: Option<BTreeMap<Option<String>, Field>> = yaml::parse(block)
        .map_err(|error| YamlError { cause: without_position(&error.cause), ..error })?;
    let plain = |entry| match entry {
        (Some(key), Field::Plain(value)) => Some((key, value)),
        _ => None,
    };
    Ok(fields.into_iter().flatten().filter_map(plain).collect())
}

/// A value that JSON cannot hold, such as `{{author}}`, must not cost the other fields.
#[derive(Deserialize)]
#[serde(untagged)]
enum Field {
    Plain(Value),
    Other(IgnoredAny),
}

/// The line at which a quoted value or a `[` list goes on without indentation.
/// YAML forbids that and so does the host, but our parser lets it pass.
fn unindented_continuation(block: &str) -> Option<u32> {
    let mut awaited = None;
    for (number, line) in (1..).zip(block.lines()) {
        let rest = match (awaited, split_field(line)) {
            (Some(']'), _) if line.starts_with([']', '#']) => line,
            (Some(_), _) if line.starts_with(|c: char| !c.is_whitespace()) => return Some(number),
            (Some(_), _) => line,
            (None, Some((_, value))) if value.starts_with(['"', '\'', '[']) => {
                awaited = if value.starts_with('[') { Some(']') } else { value.chars().next() };
                &value[1..]
            }
            (None, _) => continue,
        };
        awaited = awaited.filter(|&closer| !closes(rest, closer));
    }
    None
}

fn closes(text: &str, closer: char) -> bool {
    match closer {
        '"' => text.replace(r"\\", "").replace(r#"\""#, "").contains(closer),
        _ => text.replace("''", "").contains(closer),
    }
}

/// Quotes the one-line values that YAML would misread, and indents with spaces. Lines stay put.
fn repaired(block: &str) -> String {
    let repair = |line: &str| match split_field(line) {
        Some((key, value)) if needs_quotes(value) => format!("{key}: {}\n", Value::from(value)),
        _ => {
            let rest = line.trim_start_matches('\t');
            format!("{}{rest}\n", "  ".repeat(line.len() - rest.len()))
        }
    };
    block.lines().map(repair).collect()
}

fn needs_quotes(value: &str) -> bool {
    let is_sequence = || value.starts_with('[') && yaml::parse::<Vec<Value>>(value).is_ok();
    (value.contains(|c| YAML_INDICATORS.contains(c)) || value.contains(": "))
        && unquoted(value).is_none()
        && !is_sequence()
}

fn unquoted(value: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote))
}

/// The parser's own position counts from the fence, and would contradict the diagnostic's line.
fn without_position(message: &str) -> String {
    message.split(" at line ").next().unwrap_or(message).to_owned()
}
