//! A Markdown file's YAML header, read as Claude Code reads it.
//!
//! Where the host gives up on a header, what can be made out is still returned, with the fault.

mod dialect;
mod lenient;

use std::fmt;

use serde_json::{Map, Value};

use crate::base::files::yaml;
pub use dialect::Dialect;

const FENCE: &str = "---";

#[derive(Debug)]
pub struct Frontmatter<'a> {
    /// If the host [drops](Self::is_dropped) the header, these are only what the author meant.
    pub fields: Map<String, Value>,
    pub fault: Option<SyntaxError>,
    /// The end of the text: all that follows the header.
    pub body: &'a str,
    /// The start of the text, up to the closing fence.
    pub head: &'a str,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SyntaxError {
    /// Counted from 1, in the whole text.
    pub line: u32,
    pub cause: Cause,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cause {
    /// Blank lines stand before the opening fence.
    NotFirst,
    Unclosed,
    Yaml(String),
    /// It stands where YAML needs a plain one. Text that is pasted from a web page brings these along.
    NoBreakSpace,
    /// A `---` inside a line ends the header. The host keeps the fields before it.
    CutShort,
    /// The host reads every file as UTF-8.
    Utf16,
}

impl SyntaxError {
    fn of_yaml(block: &str, error: yaml::YamlError) -> Self {
        let is_misspaced = |line: &str| line.starts_with('\u{A0}') || line.contains(":\u{A0}");
        // The block starts in the line after the fence.
        match (2..).zip(block.lines()).find(|(_, line)| is_misspaced(line)) {
            Some((line, _)) => Self { line, cause: Cause::NoBreakSpace },
            None => {
                let line = error.line.map_or(1, |line| line + 1);
                Self { line, cause: Cause::Yaml(error.cause) }
            }
        }
    }
}

/// A top-level `key: value` line, as it is written.
#[derive(Debug, Clone, Copy)]
pub struct FieldLine<'a> {
    /// Counted from 1, in the whole text.
    pub line: u32,
    pub key: &'a str,
    pub value: &'a str,
}

impl<'a> Frontmatter<'a> {
    /// Takes text as [`crate::base::files::Text`] leaves it.
    pub fn parse(text: &'a str) -> Self {
        let mut parsed = Self { fields: Map::new(), fault: None, body: text, head: "" };
        let opened = text.trim_start();
        let Some(rest) = after_opening_fence(opened) else { return parsed };
        let start = text.len() - rest.len();

        let Some(length) = rest.find(FENCE) else {
            let block = rest.split("\n\n").next().unwrap_or(rest);
            parsed.fields = lenient::salvage(block);
            parsed.fault = Some(SyntaxError { line: 1, cause: Cause::Unclosed });
            (parsed.head, parsed.body) = text.split_at(start + block.len());
            return parsed;
        };
        let block = &rest[..length];
        parsed.head = &text[..start + length];
        parsed.body = &rest[length + FENCE.len()..];

        match lenient::parse(block) {
            Ok(fields) => parsed.fields = fields,
            Err(error) => {
                parsed.fields = lenient::salvage(block);
                parsed.fault = Some(SyntaxError::of_yaml(block, error));
            }
        }
        let is_cut = block.rsplit('\n').next().is_some_and(|line| !line.trim().is_empty());
        if opened.len() < text.len() {
            parsed.fault = Some(SyntaxError { line: 1, cause: Cause::NotFirst });
        } else if is_cut && parsed.fault.is_none() {
            let line = parsed.head.lines().count() as u32;
            parsed.fault = Some(SyntaxError { line, cause: Cause::CutShort });
        }
        parsed
    }

    /// Whether the host acts as if the file had no fields.
    pub fn is_dropped(&self) -> bool {
        self.fault.as_ref().is_some_and(|fault| fault.cause != Cause::CutShort)
    }

    /// The line of a top-level key, counted from 1. Of repeated keys, the last.
    pub fn line_of(&self, key: &str) -> Option<u32> {
        self.entries().filter(|entry| entry.key == key).last().map(|entry| entry.line)
    }

    pub fn entries(&self) -> impl Iterator<Item = FieldLine<'a>> {
        (1..).zip(self.head.lines()).filter_map(|(line, text)| {
            lenient::split_field(text).map(|(key, value)| FieldLine { line, key, value })
        })
    }

    /// Whether the text opens a header at all, sound or not.
    pub fn is_present(&self) -> bool {
        !self.head.is_empty()
    }

    /// The line on which the body starts, counted from 1.
    pub fn body_line(&self) -> u32 {
        1 + self.head.matches('\n').count() as u32
    }

    /// A scalar field as text, unless it is blank.
    pub fn text(&self, key: &str) -> Option<String> {
        scalar(self.fields.get(key)?).filter(|text| !text.trim().is_empty())
    }

    /// A field that is a truth value in any of the spellings that the host takes.
    pub fn flag(&self, key: &str) -> Option<bool> {
        match self.text(key)?.trim().to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Some(true),
            "false" | "no" | "off" | "0" => Some(false),
            _ => None,
        }
    }

    /// A field that is a sequence, or one text with commas between its items.
    pub fn list(&self, key: &str) -> Option<Vec<String>> {
        items(self.fields.get(key)?)
    }
}

pub(super) fn items(value: &Value) -> Option<Vec<String>> {
    let items: Vec<String> = match value {
        Value::Array(items) => items.iter().filter_map(scalar).collect(),
        value => vec![scalar(value)?],
    };
    Some(items.iter().flat_map(|item| split_at_commas(item)).map(str::to_owned).collect())
}

pub(super) fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        Value::Null | Value::Array(_) | Value::Object(_) => None,
    }
}

fn after_opening_fence(text: &str) -> Option<&str> {
    let (padding, rest) = text.strip_prefix(FENCE)?.split_once('\n')?;
    padding.trim().is_empty().then_some(rest)
}

/// Leaves the commas of `*.{ts,tsx}` and `Bash(a, b)` alone.
fn split_at_commas(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_u32;
    let is_separator = move |c| {
        match c {
            '{' | '(' => depth += 1,
            '}' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == ',' && depth == 0
    };
    text.split(is_separator).map(str::trim).filter(|item| !item.is_empty())
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFirst => f.write_str("the frontmatter's --- does not start the file"),
            Self::Utf16 => f.write_str("the file is UTF-16, not UTF-8"),
            Self::Unclosed => f.write_str("the frontmatter has no closing ---"),
            Self::Yaml(cause) => write!(f, "the frontmatter is not valid YAML ({cause})"),
            Self::NoBreakSpace => f.write_str("the frontmatter has a no-break space (U+00A0)"),
            Self::CutShort => f.write_str("the --- inside this line ends the frontmatter"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn fields_know_their_lines() {
        let parsed = Frontmatter::parse("---\na: 1\nb:\n  a: 2\na: 3\n---\nb: 4\n");
        assert_eq!(["a", "b", "c"].map(|key| parsed.line_of(key)), [Some(5), Some(3), None]);
    }

    #[test]
    fn lists_keep_bracketed_commas() {
        let parsed = Frontmatter::parse("---\npaths: src/*.{ts,tsx}, docs/**\n---\n");
        assert_eq!(parsed.list("paths").unwrap(), ["src/*.{ts,tsx}", "docs/**"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_text_keeps_its_end_as_the_body(
            text in "(---\n)?(---|\n|\t| |: |a|語|\"|'|\\[|>|#|&|\\*|\\\\){0,40}"
        ) {
            prop_assert!(text.ends_with(Frontmatter::parse(&text).body));
        }
    }
}
