//! From the text of each format to a [`Node`].

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess};
use serde_json::value::RawValue;
use serde_saphyr::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Node, Scalar, Shape};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::files::yaml;
use crate::base::markdown;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Yaml,
    Toml,
    Json,
}

/// What comes along with text that is copied from a web page or a chat, and which TOML's parser
/// words obscurely.
const PASTE_MARKS: [(&str, &str); 3] = [
    ("```", "remove the Markdown fence"),
    ("\u{A0}", "this line has a no-break space"),
    ("“", "this line has curly quotes"),
];

impl Syntax {
    /// `file` is the name that messages will show.
    pub fn parse(self, text: &str, file: Place) -> Result<Node, Diagnostic> {
        match self {
            Self::Yaml => Source::new(&without_paste_marks(text), &file, self).yaml(),
            Self::Toml => Source::new(text, &file, self).toml(),
            Self::Json => Source::new(text, &file, self).json(),
        }
    }

    /// What the format's users call a map.
    pub(super) fn a_map(self) -> &'static str {
        match self {
            Self::Yaml => "a map",
            Self::Toml => "a table",
            Self::Json => "an object",
        }
    }
}

struct Source<'a> {
    text: &'a str,
    file: &'a Place,
    syntax: Syntax,
    line_starts: Vec<usize>,
}

impl<'a> Source<'a> {
    fn new(text: &'a str, file: &'a Place, syntax: Syntax) -> Self {
        let later_lines = text.match_indices('\n').map(|(at, _)| at + 1);
        Self { text, file, syntax, line_starts: [0].into_iter().chain(later_lines).collect() }
    }

    fn place_of(&self, offset: usize) -> Place {
        /// Counting letters from the start of a very long line would take quadratic time.
        const MAX_COUNTED_BYTES: usize = 1024;
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let before = &self.text[self.line_starts[line - 1]..self.text.floor_char_boundary(offset)];
        let width =
            if before.len() > MAX_COUNTED_BYTES { before.len() } else { before.chars().count() };
        Place { line: Some(line as u32), column: Some(width as u32 + 1), ..self.file.clone() }
    }

    fn node(&self, place: Place, shape: Shape) -> Node {
        Node { place, shape, syntax: self.syntax }
    }

    fn toml(&self) -> Result<Node, Diagnostic> {
        let table = DeTable::parse(self.text).map_err(|error| {
            let place = self.place_of(error.span().map_or(0, |span| span.start));
            let line = self.text.lines().nth(place.line.unwrap_or(1) as usize - 1);
            let mark =
                PASTE_MARKS.iter().find(|(sign, _)| line.is_some_and(|it| it.contains(sign)));
            let cause = mark.map_or(error.message().trim(), |(_, cause)| cause);
            place.problem(format!("not valid TOML: {}", cause.replace('\n', "; ")))
        })?;
        Ok(self.toml_node(0, &DeValue::Table(table.into_inner())))
    }

    fn toml_node(&self, offset: usize, value: &DeValue) -> Node {
        let child = |it: &toml::Spanned<DeValue>| self.toml_node(it.span().start, it.get_ref());
        let shape = match value {
            DeValue::String(text) => Shape::Scalar(Scalar::String, text.to_string()),
            DeValue::Boolean(flag) => Shape::Scalar(Scalar::Boolean, flag.to_string()),
            DeValue::Float(number) => Shape::Scalar(Scalar::Float, number.to_string()),
            DeValue::Datetime(time) => Shape::Scalar(Scalar::Datetime, time.to_string()),
            DeValue::Integer(number) => {
                let parsed = i64::from_str_radix(number.as_str(), number.radix());
                let decimal = parsed.map_or(number.to_string(), |it| it.to_string());
                Shape::Scalar(Scalar::Integer, decimal)
            }
            DeValue::Array(items) => Shape::List(items.iter().map(child).collect()),
            DeValue::Table(table) => {
                let mut entries: Vec<_> = table.iter().collect();
                entries.sort_by_key(|(key, _)| key.span().start);
                let entries = entries.into_iter().map(|(key, value)| {
                    (
                        self.place_of(key.span().start).holding(key.get_ref().to_string()),
                        child(value),
                    )
                });
                Shape::Map(entries.collect())
            }
        };
        self.node(self.place_of(offset), shape)
    }

    fn json(&self) -> Result<Node, Diagnostic> {
        // The whole parse comes first, since it alone bounds the depth.
        let whole = serde_json::from_str::<serde_json::Value>(self.text);
        whole.and_then(|_| self.json_node(self.text.trim())).map_err(|error| {
            self.file.problem(format!("not valid JSON: {error}")).at_line(error.line() as u32)
        })
    }

    /// serde_json keeps no positions, but a raw value is a slice of the text, and so has one.
    fn json_node(&self, raw: &str) -> serde_json::Result<Node> {
        let shape = match raw.as_bytes() {
            b"null" => Shape::Null,
            b"true" | b"false" => Shape::Scalar(Scalar::Boolean, raw.to_owned()),
            [b'"', ..] => Shape::Scalar(Scalar::String, serde_json::from_str(raw)?),
            [b'[', ..] => {
                let items: Vec<&RawValue> = serde_json::from_str(raw)?;
                let items = items.into_iter().map(|item| self.json_node(item.get()));
                Shape::List(items.collect::<Result<_, _>>()?)
            }
            [b'{', ..] => {
                let mut entries = Vec::new();
                for (key, value) in serde_json::from_str::<BTreeMap<String, &RawValue>>(raw)? {
                    let node = self.json_node(value.get())?;
                    entries.push((node.place.holding(key), node));
                }
                entries.sort_by_key(|(key, _)| (key.place.line, key.place.column));
                Shape::Map(entries)
            }
            _ => Shape::Scalar(Scalar::Float, raw.to_owned()),
        };
        Ok(self.node(self.place_of(raw.as_ptr().addr() - self.text.as_ptr().addr()), shape))
    }

    fn yaml(&self) -> Result<Node, Diagnostic> {
        match yaml::parse::<Option<Spanned<Yaml>>>(self.text) {
            Ok(Some(root)) => Ok(self.yaml_node(root)),
            Ok(None) => Ok(self.node(self.file.clone(), Shape::Null)),
            Err(error) => {
                Err(self.file.problem(format!("invalid YAML: {}", error.cause)).at_line(error.line))
            }
        }
    }

    fn yaml_node(&self, yaml: Spanned<Yaml>) -> Node {
        let line = u32::try_from(yaml.referenced.line()).ok().filter(|&line| line > 0);
        let shape = match yaml.value {
            Yaml::Null => Shape::Null,
            Yaml::Text(text) => Shape::Scalar(Scalar::String, text),
            Yaml::Number(parsed) => {
                Shape::Scalar(Scalar::String, self.as_written(&yaml.defined).unwrap_or(parsed))
            }
            Yaml::List(items) => {
                Shape::List(items.into_iter().map(|item| self.yaml_node(item)).collect())
            }
            Yaml::Map(entries) => {
                let entries = entries.into_iter().filter_map(|(key, value)| {
                    let key = self.yaml_node(key).text()?;
                    let value = Node { place: key.place.clone(), ..self.yaml_node(value) };
                    Some((key, value))
                });
                Shape::Map(entries.collect())
            }
        };
        self.node(self.file.clone().at_line(line), shape)
    }

    /// The trigger `3.10` is not the number 3.1.
    fn as_written(&self, location: &serde_saphyr::Location) -> Option<String> {
        let start = usize::try_from(location.span().byte_offset()?).ok()?;
        let length = usize::try_from(location.span().byte_len()?).ok()?;
        self.text.get(start..start + length).map(str::to_owned)
    }
}

/// In YAML a no-break space or a code fence would silently change the meaning, so they are taken
/// out. Lines keep their numbers.
fn without_paste_marks(text: &str) -> String {
    markdown::without_fences(text).replace('\u{A0}', " ")
}

enum Yaml {
    Null,
    Text(String),
    Number(String),
    List(Vec<Spanned<Yaml>>),
    Map(Vec<(Spanned<Yaml>, Spanned<Yaml>)>),
}

impl<'de> Deserialize<'de> for Yaml {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(YamlVisitor)
    }
}

struct YamlVisitor;

impl<'de> de::Visitor<'de> for YamlVisitor {
    type Value = Yaml;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a YAML value")
    }

    fn visit_unit<E>(self) -> Result<Yaml, E> {
        Ok(Yaml::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Yaml, E> {
        Ok(Yaml::Text(value.to_string()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Yaml, E> {
        Ok(Yaml::Number(value.to_string()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Yaml, E> {
        Ok(Yaml::Number(value.to_string()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Yaml, E> {
        Ok(Yaml::Number(value.to_string()))
    }

    fn visit_str<E>(self, value: &str) -> Result<Yaml, E> {
        Ok(Yaml::Text(value.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Yaml, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Yaml::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Yaml, A::Error> {
        let entries = std::iter::from_fn(|| entries.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(Yaml::Map)
    }
}
