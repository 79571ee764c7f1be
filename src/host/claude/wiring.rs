//! Finding skillcue's hooks in every file that Claude Code takes hooks from.

use std::path::PathBuf;

use serde_json::Value;

use super::survey::Managed;
use super::{hooks, plugin, survey};
use crate::base::diagnostic::Diagnostic;
use crate::base::json::{self, Syntax};
use crate::base::process::own_path;
use crate::catalog::{Plugin, Survey};
use crate::host::hook_table::handlers;
use crate::host::{Environment, Registered, Scope, Wiring, is_true};

pub fn find(environment: &Environment) -> Wiring {
    let survey = survey::survey(environment);
    let events = hooks::HOOKS.events();
    let mut wiring = Wiring { events, ..Wiring::default() };
    let own_path = own_path().unwrap_or_default();
    let settings_files = survey.settings_files.iter().map(|path| (path.clone(), None));
    // The first file is that of skillcue's own plugin. Any other plugin could run it too.
    let plugin_files = survey.plugins.iter().flat_map(|it| {
        let link = plugin::link(environment, &it.id);
        [(it.root.join("hooks.json"), Some(link)), (it.root.join("hooks/hooks.json"), None)]
    });
    let mut settings = Vec::new();
    for (path, link) in settings_files.chain(plugin_files) {
        let is_settings = survey.settings_files.contains(&path);
        let file = json::read(&path, Syntax::Plain).unwrap_or_else(|cause| {
            wiring.unreadable.extend(is_settings.then_some(cause));
            Value::Null
        });
        if is_settings {
            let is_managed = path.starts_with(survey::managed_folder());
            match survey::settings_fault(&file).filter(|_| !is_managed) {
                Some(fault) => wiring.unreadable.push(Diagnostic::new(&path, fault)),
                None => settings.push(SettingsFile {
                    path: path.clone(),
                    file: file.clone(),
                    is_managed,
                }),
            }
        }
        let handlers = handlers(&file, &own_path.to_string_lossy());
        if !handlers.is_empty() {
            let mut scopes = [Scope::User, Scope::Project, Scope::Local].into_iter();
            let scope = scopes.find(|&scope| hooks::settings_path(environment, scope) == path);
            wiring.places.push(Registered { path, scope, link, handlers });
        }
    }
    wiring.switched_off = switch(&settings).or_else(|| ban(&settings, &wiring.places, &survey));
    wiring
}

/// One that the host accepts. They come weakest first.
struct SettingsFile {
    path: PathBuf,
    file: Value,
    is_managed: bool,
}

/// The setting that turns off all hooks or skillcue's. Of several values, the strongest counts.
fn switch(settings: &[SettingsFile]) -> Option<(PathBuf, &'static str)> {
    let strongest = |pointer: &str, name| {
        let (path, value) =
            settings.iter().rev().find_map(|it| Some((&it.path, it.file.pointer(pointer)?)))?;
        is_true(value.to_string().trim_matches('"').as_ref()).then(|| (path.clone(), name))
    };
    strongest("/disableAllHooks", "disableAllHooks")
        .or_else(|| strongest("/env/SKILLCUE_DISABLE", "SKILLCUE_DISABLE in its env"))
}

/// The managed setting that bars hooks from every place in which skillcue is registered.
fn ban(
    settings: &[SettingsFile],
    places: &[Registered],
    survey: &Survey,
) -> Option<(PathBuf, &'static str)> {
    let managed = || settings.iter().filter(|it| it.is_managed);
    if places.iter().any(|place| managed().any(|it| it.path == place.path)) {
        return None;
    }
    let has_our_hooks = |it: &&Plugin| places.iter().any(|place| place.path.starts_with(&it.root));
    let plugins: Vec<_> = survey.plugins.iter().filter(has_our_hooks).collect();
    let is_required = |id: &str| managed().any(|it| it.file["enabledPlugins"][id] == true);
    managed().find_map(|SettingsFile { path, file, .. }| {
        let mut rules = Managed::default();
        rules.merge(file);
        if file["allowManagedHooksOnly"] == true && !plugins.iter().any(|it| is_required(&it.id)) {
            Some((path.clone(), "allowManagedHooksOnly"))
        } else if rules.is_plugin_only("hooks") && plugins.is_empty() {
            Some((path.clone(), "strictPluginOnlyCustomization for hooks"))
        } else {
            None
        }
    })
}
