//! A YAML document as a tree whose nodes remember their place and whose scalars stay text.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess};
use serde_saphyr::Spanned;

use super::{Fault, Place};
use crate::base::files::yaml;

#[derive(Debug, Clone)]
pub struct Node {
    /// For the value of a key, the key's line.
    pub place: Place,
    pub(super) shape: Shape,
}

#[derive(Debug, Clone)]
pub(super) enum Shape {
    Null,
    Text(String),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

impl Node {
    /// `file` is the name that messages will show.
    pub fn parse(text: &str, file: &str) -> Result<Self, Fault> {
        let mut place = Place::file(file);
        let text = &without_paste_marks(text);
        match yaml::parse::<Option<Spanned<Raw>>>(text) {
            Ok(Some(raw)) => Ok(Self::from_raw(raw, text, &place)),
            Ok(None) => Ok(Self { place, shape: Shape::Null }),
            Err(error) => {
                place.line = error.line;
                Err(place.fault(format!("invalid YAML: {}", error.cause)))
            }
        }
    }

    /// The keys of a map, with their values. Anything else has none.
    pub fn entries(&self) -> &[(String, Node)] {
        match &self.shape {
            Shape::Map(entries) => entries,
            _ => &[],
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self.shape, Shape::List(_))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().rfind(|(written, _)| same_key(written, key)).map(|(_, node)| node)
    }

    pub fn take(&mut self, key: &str) -> Option<Self> {
        let taken = self.get(key).cloned();
        if let Shape::Map(entries) = &mut self.shape {
            entries.retain(|(written, _)| !same_key(written, key));
        }
        taken
    }

    /// Maps merge key by key. Lists and scalars replace, `false` and `[]` included.
    pub fn overlay(&mut self, over: Self) {
        match (&mut self.shape, over.shape) {
            (Shape::Map(entries), Shape::Map(added)) => {
                for (key, node) in added {
                    match entries.iter_mut().rfind(|(written, _)| same_key(written, &key)) {
                        Some((_, existing)) => existing.overlay(node),
                        None => entries.push((key, node)),
                    }
                }
            }
            // A section whose lines are all commented out changes nothing.
            (Shape::Map(_), Shape::Null) => {}
            (_, shape) => *self = Self { place: over.place, shape },
        }
    }

    fn from_raw(raw: Spanned<Raw>, text: &str, file: &Place) -> Self {
        let place = Place { line: line_of(&raw), ..file.clone() };
        let shape = match raw.value {
            Raw::Null => Shape::Null,
            Raw::Text(text) => Shape::Text(text),
            Raw::Number(parsed) => Shape::Text(as_written(&raw.defined, text).unwrap_or(parsed)),
            Raw::List(items) => {
                Shape::List(items.into_iter().map(|it| Self::from_raw(it, text, file)).collect())
            }
            Raw::Map(entries) => {
                let entry = |(key, value): (Spanned<Raw>, _)| {
                    let key = Self::from_raw(key, text, file);
                    let Shape::Text(name) = key.shape else { return None };
                    Some((name, Self { place: key.place, ..Self::from_raw(value, text, file) }))
                };
                Shape::Map(entries.into_iter().filter_map(entry).collect())
            }
        };
        Self { place, shape }
    }
}

/// `build_task`, `build-task` and `buildTask` are one key.
pub fn same_key(a: &str, b: &str) -> bool {
    key_letters(a).eq(key_letters(b))
}

/// The known word that `given` is probably a slip for.
pub fn closest<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const MAX_SLIPS: usize = 2;
    /// Two slips would turn a short word into any other.
    const LETTERS_PER_SLIP: usize = 3;
    let given: String = key_letters(given).collect();
    let allowed = (given.len() / LETTERS_PER_SLIP).clamp(1, MAX_SLIPS);
    let distance = |word| strsim::osa_distance(&given, &key_letters(word).collect::<String>());
    let (slips, word) = known.into_iter().map(|word| (distance(word), word)).min()?;
    (slips <= allowed).then_some(word)
}

/// Text copied from a web page or a chat brings no-break spaces and code fences. Lines keep their
/// numbers.
fn without_paste_marks(text: &str) -> String {
    let lines = text.split('\n').map(|line| if line.starts_with("```") { "" } else { line });
    lines.collect::<Vec<_>>().join("\n").replace('\u{A0}', " ")
}

fn key_letters(key: &str) -> impl Iterator<Item = char> {
    key.chars().filter(|&c| c != '_' && c != '-' && !c.is_whitespace()).flat_map(char::to_lowercase)
}

fn line_of(raw: &Spanned<Raw>) -> Option<u32> {
    u32::try_from(raw.referenced.line()).ok().filter(|&line| line > 0)
}

/// The trigger `3.10` is not the number 3.1.
fn as_written(location: &serde_saphyr::Location, text: &str) -> Option<String> {
    let start = usize::try_from(location.span().byte_offset()?).ok()?;
    let length = usize::try_from(location.span().byte_len()?).ok()?;
    text.get(start..start + length).map(str::to_owned)
}

enum Raw {
    Null,
    Text(String),
    Number(String),
    List(Vec<Spanned<Raw>>),
    Map(Vec<(Spanned<Raw>, Spanned<Raw>)>),
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RawVisitor)
    }
}

struct RawVisitor;

impl<'de> de::Visitor<'de> for RawVisitor {
    type Value = Raw;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a YAML value")
    }

    fn visit_unit<E>(self) -> Result<Raw, E> {
        Ok(Raw::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Raw, E> {
        Ok(Raw::Text(value.to_string()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Raw, E> {
        Ok(Raw::Number(value.to_string()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Raw, E> {
        Ok(Raw::Number(value.to_string()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Raw, E> {
        Ok(Raw::Number(value.to_string()))
    }

    fn visit_str<E>(self, value: &str) -> Result<Raw, E> {
        Ok(Raw::Text(value.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Raw, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Raw::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Raw, A::Error> {
        let entries = std::iter::from_fn(|| entries.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(Raw::Map)
    }
}
