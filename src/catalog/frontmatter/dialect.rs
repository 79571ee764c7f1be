//! The headers of hosts other than Claude Code, each of which gives up on different mistakes.
//!
//! The rules were found by running the hosts, and `tests/host/test_differential.py` holds them.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::{Cause, FENCE, Frontmatter, SyntaxError, after_opening_fence, lenient};
use crate::base::files::yaml::{self, YamlError};

const REQUIRED_KEYS: [&str; 2] = ["name", "description"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// Quotes a one-line value that YAML would misread, and refuses a known key that is repeated.
    Codex,
    /// Falls back on the lines that start with `name:` and `description:`.
    Gemini,
    /// Takes a value with a colon as a block of text, and is strict about all else.
    Opencode,
    /// Repairs nothing, and does without a description.
    Copilot,
}

impl Dialect {
    /// Unlike Claude Code, these hosts end a header only at a line that starts with the fence.
    pub fn parse(self, text: &str) -> Frontmatter<'_> {
        let Some(rest) = after_opening_fence(text) else { return Frontmatter::parse(text) };
        let closes = |line: &str| match self {
            Self::Opencode => line.starts_with(FENCE),
            _ => line.trim_end() == FENCE,
        };
        let length =
            rest.split_inclusive('\n').take_while(|line| !closes(line)).map(str::len).sum();
        let (block, after) = rest.split_at(length);
        let head = &text[..text.len() - after.len()];
        let body = after.trim_start_matches('-');
        let mut header = Frontmatter { fields: Map::new(), fault: None, head, body };
        match self.fields(block) {
            _ if after.is_empty() => {
                header.fault = Some(SyntaxError { line: 1, cause: Cause::Unclosed })
            }
            Ok(fields) => header.fields = fields,
            Err(error) => header.fault = Some(SyntaxError::of_yaml(block, error)),
        }
        header
    }

    fn fields(self, block: &str) -> Result<Map<String, Value>, YamlError> {
        let fields = lenient::fields(block);
        let has_texts = |fields: &Map<_, _>| {
            REQUIRED_KEYS.iter().all(|key| fields.get(*key).is_some_and(Value::is_string))
        };
        let fields = match (self, fields) {
            (Self::Gemini, fields) => {
                return Ok(fields.ok().filter(has_texts).unwrap_or_else(|| required_lines(block)));
            }
            (Self::Codex | Self::Opencode, Err(error)) if !error.is_past_limit => lenient::fields(
                &block.lines().map(|line| self.repaired(line) + "\n").collect::<String>(),
            )?,
            (_, fields) => fields?,
        };
        match self.objection(block, &fields) {
            Some(cause) => Err(YamlError { line: None, cause, is_past_limit: false }),
            None => Ok(fields),
        }
    }

    /// Why the host refuses a header that our own parser takes.
    fn objection(self, block: &str, fields: &Map<String, Value>) -> Option<String> {
        let mut seen = HashSet::new();
        for (key, value) in block.lines().filter_map(lenient::split_field) {
            let is_known = key == "metadata" || REQUIRED_KEYS.contains(&key);
            if !seen.insert(key) && (is_known || self != Self::Codex) {
                return Some(format!("the key {key} is repeated"));
            }
            if self == Self::Opencode && value.starts_with('!') && !value.starts_with("!!") {
                return Some(format!("the value of {key} has an unknown tag"));
            }
        }
        let is_not = |key: &str, fits: fn(&Value) -> bool| {
            fields.get(key).is_some_and(|value| !fits(value) && !value.is_null())
        };
        if self == Self::Codex {
            return is_not("metadata", Value::is_object)
                .then(|| "metadata is not a mapping".into());
        }
        let key = REQUIRED_KEYS.into_iter().find(|key| is_not(key, Value::is_string))?;
        Some(format!("the {key} is not text"))
    }

    fn repaired(self, line: &str) -> String {
        let indent = &line[..line.len() - line.trim_start().len()];
        let is_plain = |(_, value): &(&str, &str)| !value.starts_with(['"', '\'', '|', '>']);
        let is_misread = |value: &str| {
            value.contains(": ")
                || (value.starts_with(['[', '{', '@', '`']) && yaml::parse::<Value>(value).is_err())
        };
        match (self, lenient::split_field(line.trim_start()).filter(is_plain)) {
            (Self::Codex, Some((key, value))) if is_misread(value) => {
                format!("{indent}{key}: {}", Value::from(value))
            }
            (Self::Opencode, Some((key, value))) if indent.is_empty() && value.contains(':') => {
                format!("{key}: |-\n  {value}")
            }
            (Self::Opencode, _) => indent.replace('\t', "  ") + line.trim_start(),
            _ => line.to_owned(),
        }
    }
}

/// What can be made out of a header, with the two required keys in any letter case and spacing.
fn required_lines(block: &str) -> Map<String, Value> {
    let respelt = |line: &str| match line.split_once(':') {
        Some((key, value)) if REQUIRED_KEYS.contains(&key.to_lowercase().as_str()) => {
            format!("{}: {value}\n", key.to_lowercase())
        }
        _ => format!("{line}\n"),
    };
    lenient::salvage(&block.lines().map(respelt).collect::<String>())
}
