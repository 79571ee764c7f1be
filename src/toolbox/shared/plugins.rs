//! The rule `required_plugins`. It asks for a plugin, and installs none.

use serde_json::Value;

use crate::catalog::Plugin;
use crate::toolbox::Severity;
use crate::toolbox::merge::Overrides;
use crate::toolbox::sources::Reader;

/// CI installs no plugins, so being enabled in the project's committed settings is enough.
pub fn check_required_plugins(reader: &mut Reader, overrides: &[Overrides], enabled: &[Plugin]) {
    let required: Vec<_> =
        overrides.iter().flat_map(|it| &it.file.enforce.required_plugins).collect();
    if required.is_empty() {
        return;
    }
    let mut ids = enabled_by_project(reader).unwrap_or_default();
    ids.extend(enabled.iter().flat_map(|plugin| [plugin.id.clone(), plugin.name.clone()]));
    for name in required {
        let is_it = |id: &String| *id == name.value || id.split('@').next() == Some(name);
        if !ids.iter().any(is_it) {
            let message = format!(
                "the required plugin {} is not enabled; add it to enabledPlugins in .claude/settings.json",
                name.value
            );
            reader.warn(Severity::Problem, name.place.problem(message));
        }
    }
}

/// The catalog reports a settings file that does not parse.
fn enabled_by_project(reader: &mut Reader) -> Option<Vec<String>> {
    let text = reader.read(&reader.folder.join(".claude/settings.json")).ok()??;
    let settings: Value = serde_json::from_str(&text).ok()?;
    let plugins = settings.get("enabledPlugins")?.as_object()?.iter();
    Some(plugins.filter(|(_, on)| **on == true).map(|(id, _)| id.clone()).collect())
}
