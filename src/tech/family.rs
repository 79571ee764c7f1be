//! The families whose members exclude each other.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::facets::Facets;
use super::technology::{TABLE, Technology};
use crate::base::words::distinct;

static FAMILIES: LazyLock<Vec<Family>> = LazyLock::new(|| {
    let member = |title: &String| (Technology::usual_name(title), title.clone());
    let family = |(name, titles): (&String, &Vec<String>)| Family {
        name: name.clone(),
        members: titles.iter().map(member).collect(),
    };
    TABLE.families.iter().map(family).collect()
});

pub struct Family {
    pub name: String,
    /// Each technology's name, and how it is written in prose.
    members: BTreeMap<String, String>,
}

impl Family {
    pub fn all() -> &'static [Self] {
        &FAMILIES
    }

    pub fn of(technology: &str) -> Option<&'static Self> {
        FAMILIES.iter().find(|family| family.has(technology))
    }

    pub fn has(&self, technology: &str) -> bool {
        self.members.contains_key(technology)
    }

    pub fn title(&self, member: &str) -> &str {
        &self.members[member]
    }

    /// The member that an element is made for. One that names several takes no side.
    pub fn side_of(&self, facets: &Facets) -> Option<&'static str> {
        let named = facets.subjects.iter().flat_map(|it| it.brings.iter().chain([&it.name]));
        match distinct(named.filter(|name| self.has(name)))[..] {
            [only] => Some(only),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_are_known_technologies_under_both_spellings() {
        assert_eq!(FAMILIES.len(), 11);
        for (name, title) in FAMILIES.iter().flat_map(|family| &family.members) {
            assert_eq!(Technology::named(title).map(|it| &it.name), Some(name));
        }
    }
}
