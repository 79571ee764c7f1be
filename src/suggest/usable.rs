//! The last check before a name is given: the index may be older than the files.

use std::cell::OnceCell;

use ranker::tasks::Intent;

use crate::catalog::{Element, Source};
use crate::host::Environment;
use crate::index::{Error, Index};
use crate::toolbox::ToolboxLine;

/// Looks at the host's settings only when there is something to say.
pub struct Usable<'a> {
    index: &'a Index,
    pub(super) environment: &'a Environment,
    /// The names of the plugins that are now off. `None` if the settings have not changed.
    turned_off: OnceCell<Option<Vec<String>>>,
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
    pub fn toolbox_lines(&self, prompt: &str, intent: &Intent) -> Result<Vec<ToolboxLine>, Error> {
        let toolbox_lines = self.index.toolbox_lines()?;
        let fired = toolbox_lines.fire(prompt, intent);
        // A merged toolbox does not say which plugin a line came from.
        if fired.is_empty() || !self.turned_off().is_empty() {
            return Ok(Vec::new());
        }
        let mentioned = self.index.mentioned_elements()?;
        let is_lost = |name: &String| {
            mentioned
                .iter()
                .any(|(it, is_offered)| it.name == *name && !(*is_offered && it.path.exists()))
        };
        Ok(fired.into_iter().filter(|line| !line.names.iter().any(is_lost)).cloned().collect())
    }

    /// Whether a check found the host's settings changed, which calls for a reindex.
    pub fn saw_new_settings(&self) -> bool {
        matches!(self.turned_off.get(), Some(Some(_)))
    }

    fn turned_off(&self) -> &[String] {
        self.turned_off.get_or_init(|| self.plugins_turned_off()).as_deref().unwrap_or_default()
    }

    fn plugins_turned_off(&self) -> Option<Vec<String>> {
        let settings = self.index.plugin_settings().ok()?;
        if settings.plugins.is_empty() || settings.are_untouched() {
            return None;
        }
        let ids: Vec<&str> = settings.plugins.iter().map(|(_, id)| id.as_str()).collect();
        let off = self.environment.host.adapter().plugins_turned_off(self.environment, &ids);
        let plugins = settings.plugins.into_iter().filter(|(_, id)| off.contains(id));
        Some(plugins.map(|(name, _)| name).collect())
    }
}
