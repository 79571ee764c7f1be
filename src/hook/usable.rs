//! The last check before a name is given: the index may be older than the files.

use std::cell::OnceCell;

use super::background::{self, Job};
use crate::catalog::{Element, Source};
use crate::host::Environment;
use crate::index::{Error, Index, PluginSettings};
use crate::toolbox::ToolboxLine;

/// Looks at the host's settings only when there is something to say.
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
        !self.turned_off().contains(plugin)
    }

    /// The toolbox's lines for the prompt, less any that names what is muted or cannot be invoked.
    pub fn cues_for(&self, prompt: &str) -> Result<Vec<ToolboxLine>, Error> {
        let toolbox_lines = self.index.toolbox_lines()?;
        let fired = toolbox_lines.fire(prompt);
        // A merged toolbox does not say which plugin a cue came from.
        if fired.is_empty() || !self.turned_off().is_empty() {
            return Ok(Vec::new());
        }
        let mentioned = self.index.mentioned_elements()?;
        let is_lost = |name: &String| {
            mentioned
                .iter()
                .any(|(it, is_offered)| it.name == *name && !(*is_offered && it.path.exists()))
        };
        Ok(fired.into_iter().filter(|cue| !cue.names.iter().any(is_lost)).cloned().collect())
    }

    fn turned_off(&self) -> &[String] {
        self.turned_off.get_or_init(|| self.plugins_turned_off())
    }

    fn plugins_turned_off(&self) -> Vec<String> {
        let may_differ = |it: &PluginSettings| !it.plugins.is_empty() && !it.are_untouched();
        let plugin_settings = self.index.plugin_settings().ok().filter(may_differ);
        let Some(plugin_settings) = plugin_settings else { return Vec::new() };
        background::start(Job::Refresh, self.environment);
        let ids: Vec<&str> = plugin_settings.plugins.iter().map(|(_, id)| id.as_str()).collect();
        let off = self.environment.host.adapter().plugins_turned_off(self.environment, &ids);
        plugin_settings
            .plugins
            .into_iter()
            .filter(|(_, id)| off.contains(id))
            .map(|(name, _)| name)
            .collect()
    }
}
