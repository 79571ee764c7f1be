//! A value that knows the file and line it came from.

use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::diagnostic::Place;

/// The name by which [`Placed`] asks the decoder for a value's place.
pub(super) const PLACED: &str = "$Placed";

pub type PlacedText = Placed<String>;

/// Compares and serialises as its value alone.
#[derive(Debug, Clone, Default)]
pub struct Placed<T> {
    pub value: T,
    pub place: Place,
}

impl Place {
    pub fn holding<T>(&self, value: T) -> Placed<T> {
        Placed { value, place: self.clone() }
    }
}

impl<T> Deref for Placed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: PartialEq> PartialEq for Placed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Serialize> Serialize for Placed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Placed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "$Placed")]
        struct Parts<T>(String, u32, T);

        let Parts(file, line, value) = Parts::deserialize(deserializer)?;
        Ok(Place::file(file).at_line((line > 0).then_some(line)).holding(value))
    }
}
