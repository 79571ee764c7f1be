//! The rules that ask for something to be installed. skillcue installs nothing.

use crate::base::config::PlacedText;
use crate::base::name;
use crate::catalog::{Kind, Plugin};
use crate::host::claude_files::{self, SHARED_SETTINGS};
use crate::toolbox::merge::Toolbox;
use crate::toolbox::names::Installed;
use crate::toolbox::sources::Reader;
use crate::toolbox::{Severity, Warning};

/// CI installs no plugins, so being enabled in the project's committed settings is enough. Gives the
/// names of those that are so enabled, and are not here.
pub fn check_required_plugins(
    reader: &mut Reader,
    toolbox: &Toolbox,
    enabled: &[Plugin],
) -> Vec<String> {
    let required = &toolbox.rules.required_plugins;
    if required.is_empty() && required_names(toolbox).is_empty() {
        return Vec::new();
    }
    let mut ids = enabled_by_project(reader).unwrap_or_default();
    let absent = ids.iter().filter(|id| enabled.iter().all(|plugin| plugin.id != **id));
    let awaited = absent.filter_map(|id| id.split('@').next()).map(str::to_owned).collect();
    ids.extend(enabled.iter().flat_map(|plugin| [plugin.id.clone(), plugin.name.clone()]));
    for name in required {
        let is_it = |id: &String| *id == name.value || id.split('@').next() == Some(name);
        if !ids.iter().any(is_it) {
            let message = format!(
                "the required plugin {} is not enabled; add it to enabledPlugins in {SHARED_SETTINGS}",
                name.value
            );
            reader.warn(Severity::Problem, name.place.problem(message));
        }
    }
    awaited
}

/// Each agent or skill without which a rule or a required hook does nothing, and what it is.
pub fn required_names(toolbox: &Toolbox) -> Vec<(PlacedText, &'static str)> {
    let rules = &toolbox.rules;
    let is_required = |id: &String| rules.required_hooks.iter().any(|it| it.value == *id);
    let pre_ship = toolbox.pre_ship_hooks.iter();
    let pre_ship = pre_ship.filter(|it| it.details.required == Some(true) || is_required(&it.id));
    let hooks = pre_ship.map(|hook| (hook.places[0].holding(hook.agent.clone()), "check"));
    let reviewers = rules.required_reviewers.iter().map(|name| (name.clone(), "reviewer"));
    let agents = rules.required_agents.iter().map(|name| (name.clone(), "agent"));
    reviewers.chain(agents).chain(hooks).collect()
}

/// A name that an `awaited` plugin may bring cannot be checked here, and gets only a note.
pub fn check_required_names(
    toolbox: &Toolbox,
    installed: &Installed,
    awaited: &[String],
) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for (PlacedText { value: written, place }, what) in required_names(toolbox) {
        let target = installed.resolve(&written, Kind::Agent);
        if target.is_some_and(|it| what != "agent" || it.kind == Kind::Agent) {
            continue;
        }
        let is_awaited =
            awaited.iter().any(|it| name::prefix(&written).is_none_or(|plugin| plugin == it));
        let (severity, cause) = match is_awaited {
            true => (Severity::Note, "may be in a plugin that is not installed here".to_owned()),
            false => (Severity::Problem, installed.why_unresolved(&written)),
        };
        warnings.push(
            severity.warning(place.problem(format!("the required {what} {written} {cause}"))),
        );
    }
    warnings
}

/// The catalog reports a settings file that does not parse.
fn enabled_by_project(reader: &mut Reader) -> Option<Vec<String>> {
    claude_files::enabled_plugins(&reader.read(&reader.folder.join(SHARED_SETTINGS)).ok()??)
}
