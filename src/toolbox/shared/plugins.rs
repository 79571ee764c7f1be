//! The rule `required_plugins`. It asks for a plugin, and installs none.

use crate::catalog::Plugin;
use crate::host::claude_files::{self, SHARED_SETTINGS};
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
                "the required plugin {} is not enabled; add it to enabledPlugins in {SHARED_SETTINGS}",
                name.value
            );
            reader.warn(Severity::Problem, name.place.problem(message));
        }
    }
}

/// The catalog reports a settings file that does not parse.
fn enabled_by_project(reader: &mut Reader) -> Option<Vec<String>> {
    claude_files::enabled_plugins(&reader.read(&reader.folder.join(SHARED_SETTINGS)).ok()??)
}
