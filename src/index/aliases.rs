//! The other ways in which a host refers to an element, so that a use is put down to the right one.

use std::collections::HashSet;
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::base::name;
use crate::catalog::{Access, Element, Kind};

#[derive(Clone, Copy)]
pub enum Alias<'a> {
    /// The `name` in a skill's frontmatter, which the host accepts beside the folder's.
    Skill(&'a str),
    /// In any letter case, and with any separators.
    Agent(&'a str),
    /// The file of a library's skill.
    File(&'a Path),
}

/// Each alias's hash, and its document.
#[derive(Serialize, Deserialize)]
pub struct Aliases(Vec<(u64, usize)>);

impl Aliases {
    /// `skill_names` gives the names in a document's frontmatter.
    pub fn of<'a>(
        elements: &[Option<Element>],
        skill_names: impl Fn(usize) -> &'a [String],
    ) -> Self {
        let skills =
            elements.iter().flatten().filter(|it| matches!(it.kind, Kind::Skill | Kind::Command));
        let names: HashSet<&String> = skills.map(|skill| &skill.name).collect();
        let mut aliases = Vec::new();
        for (document, element) in elements.iter().enumerate() {
            let mut add = |alias: Alias| aliases.push((alias.hash(), document));
            match element {
                Some(Element { access: Access::ByPath, path, .. }) => add(Alias::File(path)),
                Some(Element { kind: Kind::Agent, name, .. }) => add(Alias::Agent(name)),
                // One skill's alias never stands for another's name.
                Some(_) => (skill_names(document).iter().filter(|alias| !names.contains(alias)))
                    .for_each(|alias| add(Alias::Skill(alias))),
                None => {}
            }
        }
        Self(aliases)
    }

    /// `None` too where the alias could mean several.
    pub fn document(&self, alias: Alias) -> Option<usize> {
        let hash = alias.hash();
        let mut found = self.0.iter().filter(|known| known.0 == hash).map(|known| known.1);
        found.next().filter(|_| found.next().is_none())
    }
}

impl Alias<'_> {
    fn hash(self) -> u64 {
        match self {
            Self::Skill(alias) => xxh3_64_with_seed(alias.as_bytes(), 0),
            Self::Agent(name) => xxh3_64_with_seed(name::agent_key(name).as_bytes(), 1),
            Self::File(path) => xxh3_64_with_seed(path.as_os_str().as_encoded_bytes(), 2),
        }
    }
}
