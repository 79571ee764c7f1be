//! What the layers above need to know of Claude Code's folders.
//!
//! Whatever the host, skillcue keeps a project's settings and profiles among Claude Code's.

use std::path::Path;

use serde_json::Value;

use crate::base::files::read_text;
use crate::base::paths;
use crate::catalog::MAX_FILE_BYTES;
use crate::host::Environment;

/// The host's folder in a project.
pub const PROJECT_FOLDER: &str = ".claude";
/// The settings that a project's team shares.
pub const SHARED_SETTINGS: &str = ".claude/settings.json";
/// The folder that makes the one around it a plugin.
pub const PLUGIN_FOLDER: &str = ".claude-plugin";
pub const PLUGIN_MANIFEST: &str = ".claude-plugin/plugin.json";

/// The ids of the plugins that the text of a settings file turns on.
pub fn enabled_plugins(settings: &str) -> Option<Vec<String>> {
    let settings: Value = serde_json::from_str(settings).ok()?;
    let plugins = settings.get("enabledPlugins")?.as_object()?.iter();
    Some(plugins.filter(|(_, on)| **on == true).map(|(id, _)| id.clone()).collect())
}

/// The name of the plugin that a file belongs to, whether or not that is switched on.
pub fn plugin_around(file: &Path, environment: &Environment) -> Option<String> {
    let file = paths::real(file).ok()?;
    let is_cached = paths::is_inside(&file, &environment.claude_dir.join("plugins"));
    // The repository of a plugin can have agents of its own, in `.claude/`.
    let mut folders =
        file.ancestors().take_while(|folder| is_cached || !folder.ends_with(PROJECT_FOLDER));
    let Some(root) = folders.find(|folder| folder.join(PLUGIN_MANIFEST).is_file()) else {
        return is_cached.then(|| "unknown".to_owned());
    };
    let manifest = read_text(&root.join(PLUGIN_MANIFEST), MAX_FILE_BYTES).unwrap_or_default();
    let manifest: Value = serde_json::from_str(&manifest).unwrap_or_default();
    Some(manifest["name"].as_str().or(root.file_name()?.to_str())?.to_owned())
}
