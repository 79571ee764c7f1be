//! Values and faults that know the file and line they came from.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The name by which [`Placed`] asks the decoder for a value's place.
pub(super) const PLACED: &str = "$Placed";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Place {
    /// As shown to the user: relative to the project, where it lies inside.
    pub file: Arc<str>,
    pub line: Option<u32>,
}

/// Compares and serialises as its value alone.
#[derive(Debug, Clone, Default)]
pub struct Placed<T> {
    pub value: T,
    pub place: Place,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub place: Place,
    pub message: String,
}

impl Place {
    /// Goes before the name of a file that is compiled in.
    pub const BUILT_IN: &str = "(built in) ";

    pub fn file(name: &str) -> Self {
        Self { file: name.into(), line: None }
    }

    pub fn is_built_in(&self) -> bool {
        self.file.starts_with(Self::BUILT_IN)
    }

    pub fn fault(&self, message: impl fmt::Display) -> Fault {
        Fault { place: self.clone(), message: message.to_string() }
    }

    pub fn holding<T>(&self, value: T) -> Placed<T> {
        Placed { value, place: self.clone() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}", self.file),
            None => f.write_str(&self.file),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)
    }
}

impl std::error::Error for Fault {}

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
        Ok(Self { value, place: Place { file: file.into(), line: (line > 0).then_some(line) } })
    }
}
