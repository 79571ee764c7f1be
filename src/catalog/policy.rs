//! What the host's settings hold back from the model.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Access, Kind};

#[derive(Debug, Default)]
pub struct Policy {
    /// By the name of a skill or command. Plugins' elements are exempt.
    pub overrides: BTreeMap<String, Override>,
    pub denials: Vec<Denial>,
    /// Restrictions on single files.
    pub by_path: BTreeMap<PathBuf, Access>,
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
    AnyCase(String),
    Prefix(String),
    /// See [`matches_wildcards`].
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
                matches_wildcards(pattern, name)
                    && !except.iter().any(|it| matches_wildcards(it, name))
            }
        }
    }
}

/// `*` stands for any text and `?` for one character. Nothing else is special.
pub fn matches_wildcards(pattern: &str, name: &str) -> bool {
    let name: Vec<char> = name.chars().collect();
    // Whether the pattern so far matches the name's first so many characters.
    let mut reached = vec![false; name.len() + 1];
    reached[0] = true;
    for symbol in pattern.chars() {
        if symbol == '*' {
            let first = reached.iter().position(|&is| is).unwrap_or(reached.len());
            reached[first..].fill(true);
            continue;
        }
        for (at, &c) in name.iter().enumerate().rev() {
            reached[at + 1] = reached[at] && (symbol == '?' || symbol == c);
        }
        reached[0] = false;
    }
    reached[name.len()]
}
