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
    /// A name in which `*` stands for any text.
    pub pattern: String,
    /// The rule as the user wrote it.
    pub rule: String,
}
