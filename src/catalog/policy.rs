//! What the host's settings hold back from the model.

use std::collections::BTreeMap;

use super::Kind;

#[derive(Debug, Default)]
pub struct Policy {
    /// By the name of a skill or command. Plugins' elements are exempt.
    pub overrides: BTreeMap<String, Override>,
    pub denials: Vec<Denial>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Override {
    Off,
    UserOnly,
}

/// A permission rule that stops the model from invoking what it matches.
#[derive(Debug)]
pub struct Denial {
    /// [`Kind::Skill`] covers commands too.
    pub kind: Kind,
    pub pattern: NamePattern,
    /// The rule as the user wrote it.
    pub rule: String,
}

#[derive(Debug)]
pub enum NamePattern {
    Exact(String),
    Prefix(String),
}

impl NamePattern {
    pub fn matches(&self, name: &str) -> bool {
        match self {
            Self::Exact(exact) => name == exact,
            Self::Prefix(prefix) => name.starts_with(prefix),
        }
    }
}
