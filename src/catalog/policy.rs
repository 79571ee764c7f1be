//! What the host's settings hold back from the model.

use crate::base::wildcard;
use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Access, Kind};

#[derive(Debug, Default)]
pub struct Policy {
    /// By the name of a skill or command. Plugins' elements are exempt.
    pub overrides: BTreeMap<String, Override>,
    pub denials: Vec<Denial>,
    /// For the file of each skill that lies in a subfolder of the project, that subfolder.
    pub nested: BTreeMap<PathBuf, PathBuf>,
    /// Restrictions on single files.
    pub by_path: BTreeMap<PathBuf, Access>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Override {
    Off,
    UserOnly,
    /// It works as ever, but is listed without its description.
    NameOnly,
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

impl Denial {
    pub fn of_skills(pattern: NamePattern, rule: &str) -> Self {
        Self { kind: Kind::Skill, pattern, rule: rule.to_owned() }
    }
}

#[derive(Debug)]
pub enum NamePattern {
    Exact(String),
    AnyCase(String),
    Prefix(String),
    /// See [`wildcard::matches`].
    Wildcards {
        pattern: String,
        except: Vec<String>,
    },
}

impl NamePattern {
    pub fn matches(&self, name: &str) -> bool {
        match self {
            Self::Exact(exact) => name == exact,
            Self::Prefix(prefix) => name.starts_with(prefix),
            Self::AnyCase(other) => name.to_lowercase() == other.to_lowercase(),
            Self::Wildcards { pattern, except } => {
                wildcard::matches(pattern, name)
                    && !except.iter().any(|it| wildcard::matches(it, name))
            }
        }
    }
}
