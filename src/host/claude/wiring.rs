//! Finding skillcue's hooks in every file that Claude Code takes hooks from.

use serde_json::Value;

use super::{hooks, plugin, survey};
use crate::base::json::{self, Syntax};
use crate::host::hook_table::handlers;
use crate::host::{Environment, Registered, Scope, Wiring};

pub fn find(environment: &Environment) -> Wiring {
    let survey = survey::survey(environment);
    let events = hooks::HOOKS.events();
    let mut wiring = Wiring { events, ..Wiring::default() };
    let own_path = std::env::current_exe().unwrap_or_default();
    let settings_files = survey.settings_files.iter().map(|path| (path.clone(), None));
    // The first file is that of skillcue's own plugin. Any other plugin could run it too.
    let plugin_files = survey.plugins.iter().flat_map(|it| {
        let link = plugin::link(environment, &it.id);
        [(it.root.join("hooks.json"), Some(link)), (it.root.join("hooks/hooks.json"), None)]
    });
    for (path, link) in settings_files.chain(plugin_files) {
        let is_settings = survey.settings_files.contains(&path);
        let file = json::read(&path, Syntax::Plain).unwrap_or_else(|cause| {
            wiring.unreadable.extend(is_settings.then_some(cause));
            Value::Null
        });
        // The files come weakest first.
        if let Some(is_off) = file["disableAllHooks"].as_bool().filter(|_| is_settings) {
            wiring.switched_off = is_off.then(|| (path.clone(), "disableAllHooks"));
        }
        let handlers = handlers(&file, &own_path.to_string_lossy());
        if !handlers.is_empty() {
            let mut scopes = [Scope::User, Scope::Project, Scope::Local].into_iter();
            let scope = scopes.find(|&scope| hooks::settings_path(environment, scope) == path);
            wiring.places.push(Registered { path, scope, link, handlers });
        }
    }
    wiring
}
