//! All of an index's elements in memory, for the commands that look at more than a winner.

use std::cell::OnceCell;

use ranker::DocAddress;

use super::{Error, Index};
use crate::base::name;
use crate::catalog::{Element, Facts, Kind, Source};
use crate::tech::facets::Facets;

#[derive(Default)]
pub struct Inventory {
    /// By kind and then by name.
    pub items: Vec<Item>,
}

pub struct Item {
    pub element: Element,
    pub facts: Facts,
    pub address: DocAddress,
    facets: OnceCell<Facets>,
}

impl Inventory {
    pub fn of(index: &Index) -> Result<Self, Error> {
        let mut items = Vec::new();
        for address in index.documents() {
            if let Some(element) = index.element(address)? {
                let facts = index.facts(address)?;
                let element = Element { description: facts.description.clone(), ..element };
                items.push(Item { element, facts, address, facets: OnceCell::new() });
            }
        }
        items.sort_by(|a, b| (a.element.kind, a.name()).cmp(&(b.element.kind, b.name())));
        Ok(Self { items })
    }

    /// Without the libraries' skills, which the host does not know.
    pub fn installed(index: &Index) -> Result<Self, Error> {
        let mut inventory = Self::of(index)?;
        inventory.items.retain(|item| !matches!(item.element.source, Source::Library(_)));
        Ok(inventory)
    }

    /// Skills and commands share their names, so either kind gives both.
    pub fn of_kind(&self, kind: Kind) -> impl DoubleEndedIterator<Item = &Item> {
        let is_skill = |kind| matches!(kind, Kind::Skill | Kind::Command);
        let fits = move |other| other == kind || is_skill(other) && is_skill(kind);
        self.items.iter().filter(move |item| fits(item.element.kind))
    }

    /// By its name, else by an alias, else as the only one that has it after a plugin's prefix.
    /// A server also goes by the name of its plugin.
    pub fn find(&self, kind: Kind, name: &str) -> Option<&Item> {
        let all = || self.of_kind(kind);
        let is_short_for = |item: &&Item| match &item.element.source {
            Source::Plugin(plugin) => {
                name::short(item.name()) == name
                    || matches!(kind, Kind::Mcp | Kind::Lsp) && plugin == name
            }
            _ => false,
        };
        (all().find(|item| item.name() == name))
            .or_else(|| all().find(|item| item.facts.aliases.iter().any(|alias| alias == name)))
            .or_else(|| {
                let mut found = all().filter(is_short_for);
                let first = found.next()?;
                found.all(|other| other.element.source == first.element.source).then_some(first)
            })
    }
}

impl Item {
    pub fn name(&self) -> &str {
        &self.element.name
    }

    pub fn facets(&self) -> &Facets {
        self.facets.get_or_init(|| Facets::of(self.element.kind, self.name(), &self.facts))
    }
}
