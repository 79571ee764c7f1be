//! The other ways in which a host refers to an element, so that a use is put down to the right one.

use std::collections::HashSet;
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::catalog::{Access, Element, Kind};

#[derive(Clone, Copy)]
pub enum Handle<'a> {
    /// The `name` in a skill's frontmatter, which the host accepts beside the folder's.
    Alias(&'a str),
    /// In any letter case, and with any separators.
    Agent(&'a str),
    /// The file of a library's skill.
    File(&'a Path),
}

/// Each handle's hash, and its document.
#[derive(Serialize, Deserialize)]
pub struct Handles(Vec<(u64, usize)>);

impl Handles {
    pub fn of<'a>(elements: &[Option<Element>], aliases: impl Fn(usize) -> &'a [String]) -> Self {
        let skills =
            elements.iter().flatten().filter(|it| matches!(it.kind, Kind::Skill | Kind::Command));
        let names: HashSet<&String> = skills.map(|skill| &skill.name).collect();
        let mut handles = Vec::new();
        for (document, element) in elements.iter().enumerate() {
            let mut add = |handle: Handle| handles.push((handle.hash(), document));
            match element {
                Some(Element { access: Access::ByPath, path, .. }) => add(Handle::File(path)),
                Some(Element { kind: Kind::Agent, name, .. }) => add(Handle::Agent(name)),
                // One skill's alias never stands for another's name.
                Some(_) => (aliases(document).iter().filter(|alias| !names.contains(alias)))
                    .for_each(|alias| add(Handle::Alias(alias))),
                None => {}
            }
        }
        Self(handles)
    }

    /// `None` too where the handle could mean several.
    pub fn document(&self, handle: Handle) -> Option<usize> {
        let hash = handle.hash();
        let mut found = self.0.iter().filter(|known| known.0 == hash).map(|known| known.1);
        found.next().filter(|_| found.next().is_none())
    }
}

impl Handle<'_> {
    fn hash(self) -> u64 {
        match self {
            Self::Alias(alias) => xxh3_64_with_seed(alias.as_bytes(), 0),
            Self::Agent(name) => {
                xxh3_64_with_seed(name.to_lowercase().replace([' ', '-', '_'], "").as_bytes(), 1)
            }
            Self::File(path) => xxh3_64_with_seed(path.as_os_str().as_encoded_bytes(), 2),
        }
    }
}
