//! The last check before a name is given: the index may be older than the files.

use std::cell::OnceCell;

use super::background::{self, Chore};
use crate::catalog::{Element, Source};
use crate::environment::Environment;
use crate::store::Index;

/// Looks at the host's settings only when a plugin's element is about to be named.
pub struct Usable<'a> {
    index: &'a Index,
    environment: &'a Environment,
    turned_off: OnceCell<Vec<String>>,
}

impl<'a> Usable<'a> {
    pub fn new(index: &'a Index, environment: &'a Environment) -> Self {
        Self { index, environment, turned_off: OnceCell::new() }
    }

    pub fn is_on(&self, element: &Element) -> bool {
        let Source::Plugin(plugin) = &element.source else { return true };
        !self.turned_off.get_or_init(|| self.plugins_turned_off()).contains(plugin)
    }

    fn plugins_turned_off(&self) -> Vec<String> {
        let switches = self.index.switches().ok().filter(|switches| !switches.are_untouched());
        let Some(switches) = switches else { return Vec::new() };
        background::start(Chore::Refresh, self.environment);
        let ids: Vec<&str> = switches.plugins.iter().map(|(_, id)| id.as_str()).collect();
        let off = self.environment.host.plugins_turned_off(self.environment, &ids);
        switches
            .plugins
            .into_iter()
            .filter(|(_, id)| off.contains(id))
            .map(|(name, _)| name)
            .collect()
    }
}
