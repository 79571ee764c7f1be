//! Finding skillcue's hooks in every file that Claude Code takes hooks from.

use std::path::Path;

use serde_json::Value;

use super::{hooks, survey};
use crate::diagnostic::Diagnostic;
use crate::environment::Environment;
use crate::files::{MAX_JSON_BYTES, read_optional_text};
use crate::host::{Handler, Registered, Scope, Wiring};

pub fn find(environment: &Environment) -> Wiring {
    let survey = survey::survey(environment);
    let events = hooks::REGISTRATIONS.iter().map(|it| it.event).collect();
    let mut wiring = Wiring { events, ..Wiring::default() };
    let own_path = std::env::current_exe().unwrap_or_default();
    let plugin_files = survey.plugins.iter().map(|plugin| plugin.root.join("hooks/hooks.json"));
    for path in survey.settings_files.iter().cloned().chain(plugin_files) {
        let is_settings = survey.settings_files.contains(&path);
        let file = read(&path).unwrap_or_else(|cause| {
            wiring.unreadable.extend(is_settings.then_some(cause));
            Value::Null
        });
        // The files come weakest first.
        if let Some(is_off) = file["disableAllHooks"].as_bool().filter(|_| is_settings) {
            wiring.switched_off_in = is_off.then(|| path.clone());
        }
        let handlers = handlers(&file, &own_path.to_string_lossy());
        if !handlers.is_empty() {
            let mut scopes = [Scope::User, Scope::Project, Scope::Local].into_iter();
            let scope = scopes.find(|&scope| hooks::settings_path(environment, scope) == path);
            wiring.places.push(Registered { path, scope, handlers });
        }
    }
    wiring
}

fn read(path: &Path) -> Result<Value, Diagnostic> {
    let text = read_optional_text(path, MAX_JSON_BYTES)?.filter(|text| !text.trim().is_empty());
    serde_json::from_str(text.as_deref().unwrap_or("null"))
        .map_err(|error| Diagnostic::new(path, format!("not valid JSON: {error}")))
}

fn handlers(file: &Value, own_path: &str) -> Vec<Handler> {
    let mut found = Vec::new();
    for (event, groups) in file["hooks"].as_object().into_iter().flatten() {
        let groups = groups.as_array().into_iter().flatten();
        let all = groups.filter_map(|group| group["hooks"].as_array()).flatten();
        let programs = all.filter_map(|handler| hooks::our_program(handler, own_path));
        found.extend(programs.map(|it| Handler { event: event.clone(), program: it.to_owned() }));
    }
    found
}
