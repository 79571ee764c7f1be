//! The types of `markers.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

pub static MARKERS: LazyLock<Markers> = LazyLock::new(|| {
    toml::from_str(include_str!("markers.toml")).expect("the tests read markers.toml")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Markers {
    pub skip: Patterns,
    #[serde(rename = "language")]
    pub languages: Vec<Language>,
    pub dependencies: Vec<Dependencies>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    pub name: String,
    pub runtime: Option<String>,
    pub files: Patterns,
    pub shared_files: Patterns,
    pub mentions: Patterns,
    pub sources: Vec<String>,
    pub last_resort: Patterns,
    pub replaces: Option<String>,
    pub skip: Patterns,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dependencies {
    pub files: Patterns,
    pub frameworks: BTreeMap<String, Patterns>,
}

/// Names, each of which may begin or end with `*`.
#[derive(Default, Deserialize)]
pub struct Patterns(Vec<String>);

impl Patterns {
    pub fn matches(&self, name: &str) -> bool {
        self.0.iter().any(|pattern| match pattern.split_once('*') {
            Some((start, end)) => name.starts_with(start) && name.ends_with(end),
            None => name == pattern,
        })
    }

    pub fn find<'a>(&self, names: &'a [String]) -> Option<&'a String> {
        names.iter().find(|name| self.matches(name))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
