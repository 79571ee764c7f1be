//! From a [`Node`] to the types, forgiving what has one meaning and placing what has none.
//!
//! One value stands for a list of one, letter case is free in keys and keywords, and in YAML `yes`
//! and `"100"` are read as the field needs. An unknown key is noted and passed over.

use std::cell::RefCell;
use std::fmt;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

use super::placed::PLACED;
use super::{Node, PlacedText, Scalar, Shape, Syntax};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::spelling::{closest, did_you_mean, same_key};

/// Enough of a value to find it on its line.
const MAX_QUOTED_CHARS: usize = 40;

pub struct Decoded<T> {
    pub value: T,
    pub ignored: Vec<IgnoredKey>,
}

pub struct IgnoredKey {
    pub key: PlacedText,
    pub problem: Diagnostic,
    /// The dotted path of the map that holds it; empty at the top level.
    pub within: String,
    /// The known key that it repeats or is close to, so that the author meant it to count.
    pub meant: Option<&'static str>,
}

pub fn decode<T: DeserializeOwned>(node: &Node) -> Result<Decoded<T>, Diagnostic> {
    decode_at(node, "")
}

/// For a part of a file. Messages call it by its dotted `path`.
pub fn decode_at<T: DeserializeOwned>(node: &Node, path: &str) -> Result<Decoded<T>, Diagnostic> {
    let ignored = RefCell::default();
    match T::deserialize(Decoder { node, path: path.to_owned(), ignored: &ignored }) {
        Ok(value) => Ok(Decoded { value, ignored: ignored.into_inner() }),
        Err(Error { place, message }) => {
            Err(place.as_ref().unwrap_or(&node.place).problem(message))
        }
    }
}

#[derive(Clone)]
struct Decoder<'a> {
    node: &'a Node,
    /// Dotted, for messages.
    path: String,
    ignored: &'a RefCell<Vec<IgnoredKey>>,
}

impl<'a> Decoder<'a> {
    fn at(&self, node: &'a Node) -> Self {
        Self { node, ..self.clone() }
    }

    fn path_to(&self, key: &str) -> String {
        if self.path.is_empty() { key.to_owned() } else { format!("{}.{key}", self.path) }
    }

    fn scalar(&self, wanted: Scalar, expected: &str) -> Result<&'a str, Error> {
        self.node.scalar(wanted).ok_or_else(|| self.mismatch(expected))
    }

    fn mismatch(&self, expected: &str) -> Error {
        let found = match &self.node.shape {
            Shape::Null => "nothing".to_owned(),
            Shape::Scalar(Scalar::String, text) => {
                format!("{:?}", text.chars().take(MAX_QUOTED_CHARS).collect::<String>())
            }
            Shape::Scalar(_, written) => written.clone(),
            Shape::List(_) => "a list".to_owned(),
            Shape::Map(_) => self.node.syntax.a_map().to_owned(),
        };
        self.placed(de::Error::custom(format!("expected {expected}, found {found}")))
    }

    fn placed(&self, error: Error) -> Error {
        if error.place.is_some() {
            return error;
        }
        let separator = if self.path.is_empty() { "" } else { ": " };
        let message = format!("{}{separator}{}", self.path, error.message);
        Error { place: Some(self.node.place.clone()), message }
    }

    fn ignore(&self, key: &PlacedText, message: String, meant: Option<&'static str>) {
        let (problem, within) = (key.place.problem(message), self.path.clone());
        self.ignored.borrow_mut().push(IgnoredKey { key: key.clone(), problem, within, meant });
    }

    /// The last value of each known field.
    fn fields(&self, known: &'static [&'static str]) -> Vec<(&'static str, Self)> {
        let mut fields: Vec<(&str, Self)> = Vec::new();
        for (key, node) in self.node.entries() {
            let Some(&field) = known.iter().find(|field| same_key(field, key)) else {
                let meant = closest(key, known.iter().copied());
                let message =
                    format!("unknown key {}{}", self.path_to(key), did_you_mean(key, meant));
                self.ignore(key, message, meant);
                continue;
            };
            let path = self.path_to(field);
            if let Some(earlier) = fields.iter().position(|(name, _)| *name == field) {
                let key = fields.remove(earlier).1.node.place.holding(field.to_owned());
                let message = format!("{path} is set again below, so this value is ignored");
                self.ignore(&key, message, Some(field));
            }
            fields.push((field, Self { path, ..self.at(node) }));
        }
        fields
    }
}

impl<'de> Deserializer<'de> for Decoder<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.node.shape {
            Shape::Null => visitor.visit_unit(),
            Shape::Scalar(_, text) => visitor.visit_str(text),
            Shape::List(_) => self.clone().deserialize_seq(visitor),
            Shape::Map(_) => self.clone().deserialize_map(visitor),
        }
        .map_err(|error| self.placed(error))
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_str(self.scalar(Scalar::String, "text")?).map_err(|error| self.placed(error))
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.scalar(Scalar::Boolean, "true or false")?.trim().to_lowercase().as_str() {
            "true" | "yes" | "on" | "y" | "1" => visitor.visit_bool(true),
            "false" | "no" | "off" | "n" | "0" => visitor.visit_bool(false),
            _ => Err(self.mismatch("true or false")),
        }
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let text = self.scalar(Scalar::Integer, "a whole number")?.trim();
        let number = text.strip_suffix(".0").unwrap_or(text).parse();
        visitor.visit_i64(number.map_err(|_| self.mismatch("a whole number"))?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let text = self.node.scalar(Scalar::Float).or(self.node.scalar(Scalar::Integer));
        let number = text.and_then(|text| text.trim().parse().ok());
        visitor.visit_f32(number.ok_or_else(|| self.mismatch("a number"))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.node.shape {
            Shape::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(SeqDeserializer::new(self.node.items().map(|item| self.at(item))))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if !matches!(self.node.shape, Shape::Map(_) | Shape::Null) {
            return Err(self.mismatch(self.node.syntax.a_map()));
        }
        let entries = self.node.entries().iter();
        visitor.visit_map(MapDeserializer::new(
            entries.map(|(key, node)| {
                (key.as_str(), Self { path: self.path_to(key), ..self.at(node) })
            }),
        ))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        if !matches!(self.node.shape, Shape::Map(_) | Shape::Null) {
            let a_map = self.node.syntax.a_map();
            return Err(self.mismatch(&format!("{a_map} with keys such as {}", known[0])));
        }
        let noted = self.ignored.borrow().len();
        let fields = MapDeserializer::new(self.fields(known).into_iter());
        visitor.visit_map(fields).map_err(|mut error: Error| {
            // A field is often missing because it is misspelt.
            let ignored = self.ignored.borrow();
            let typo = ignored[noted..].iter().find(|key| key.meant.is_some());
            if let (None, Some(typo)) = (&error.place, typo) {
                error.message = format!("{} ({})", error.message, typo.problem.message);
            }
            self.placed(error)
        })
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        debug_assert_eq!(name, PLACED);
        let Place { file, line, .. } = &self.node.place;
        let text = |text| {
            let shape = Shape::Scalar(Scalar::String, text);
            Node { place: Place::default(), shape, syntax: Syntax::Yaml }
        };
        let (file, line) = (text(file.to_string()), text(line.unwrap_or(0).to_string()));
        let parts = [&file, &line, self.node].map(|node| Decoder { node, ..self.clone() });
        visitor.visit_seq(SeqDeserializer::new(parts.into_iter()))
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_i64(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let expected = format!("one of {}", variants.join(", "));
        let text = self.scalar(Scalar::String, &expected)?;
        match variants.iter().find(|variant| same_key(variant, text)) {
            Some(&variant) => visitor.visit_enum(variant.into_deserializer()),
            None => {
                let mut error = self.mismatch(&expected);
                error.message += &did_you_mean(text, variants.iter().copied());
                Err(error)
            }
        }
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 u8 u16 u64 f64 char str bytes byte_buf unit unit_struct newtype_struct tuple
        identifier ignored_any
    }
}

impl IntoDeserializer<'_, Error> for Decoder<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Serde raises errors without a place; the nearest decoder adds its own.
#[derive(Debug)]
struct Error {
    place: Option<Place>,
    message: String,
}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { place: None, message: message.to_string() }
    }

    fn missing_field(field: &'static str) -> Self {
        Self::custom(format!("the required key {field} is missing"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
