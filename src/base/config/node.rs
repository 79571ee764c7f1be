//! A file as a tree whose nodes remember their place, and whose scalars stay as they were written.

use super::{PlacedText, Syntax};
use crate::base::diagnostic::Place;
use crate::base::spelling::same_key;

#[derive(Debug, Clone)]
pub struct Node {
    /// For the value of a key, on the key's line.
    pub place: Place,
    pub shape: Shape,
    pub(super) syntax: Syntax,
}

#[derive(Debug, Clone)]
pub enum Shape {
    Null,
    Scalar(Scalar, String),
    List(Vec<Node>),
    /// In the file's order.
    Map(Vec<(PlacedText, Node)>),
}

/// In YAML every scalar is a `String`, and is read as its field needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    String,
    Boolean,
    Integer,
    Float,
    Datetime,
}

impl Node {
    /// The keys of a map, with their values. Anything else has none.
    pub fn entries(&self) -> &[(PlacedText, Node)] {
        match &self.shape {
            Shape::Map(entries) => entries,
            _ => &[],
        }
    }

    /// The items of a list, without nulls. Anything else is a list of one.
    pub fn items(&self) -> impl Iterator<Item = &Self> {
        let items = match &self.shape {
            Shape::List(items) => items.as_slice(),
            _ => std::slice::from_ref(self),
        };
        items.iter().filter(|item| !matches!(item.shape, Shape::Null))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.shape, Shape::List(_))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.shape, Shape::Map(_))
    }

    pub fn scalar(&self, wanted: Scalar) -> Option<&str> {
        match &self.shape {
            Shape::Scalar(own, text) if *own == wanted || self.syntax == Syntax::Yaml => Some(text),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<PlacedText> {
        Some(self.place.holding(self.scalar(Scalar::String)?.to_owned()))
    }

    /// The key's last value, in any of its spellings.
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
            (_, shape) => *self = Self { shape, ..over },
        }
    }
}
