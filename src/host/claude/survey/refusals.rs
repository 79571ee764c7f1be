//! Why Claude Code refuses a plugin that is installed and switched on.

use semver::{Version, VersionReq};
use serde_json::Value;

use super::plugins::Installed;
use crate::base::json::one_or_more;
use crate::host::scanner::Scanner;

/// The keys of a manifest that name paths in the plugin.
const PATH_KEYS: [&str; 7] =
    ["skills", "commands", "agents", "outputStyles", "hooks", "mcpServers", "lspServers"];
/// Those of them that a marketplace's entry cannot give beside a manifest, unless it is strict.
const COMPONENT_KEYS: [&str; 5] = ["skills", "commands", "agents", "outputStyles", "hooks"];

/// What is wrong with a plugin's own `plugin.json`, or between that and its marketplace's entry.
pub fn manifest_fault(manifest: &Value, entry: &Value) -> Option<String> {
    if manifest.is_null() {
        return None;
    }
    if entry["strict"] == false && COMPONENT_KEYS.iter().any(|key| !entry[key].is_null()) {
        return Some(
            "its marketplace entry names components with strict: false, beside a plugin.json"
                .into(),
        );
    }
    if manifest["name"].as_str().is_some_and(|name| name.contains(' ')) {
        return Some("its name has a space".into());
    }
    if manifest.get("version").is_some_and(|version| !version.is_string()) {
        return Some("its version is not a string".into());
    }
    PATH_KEYS.into_iter().find_map(|key| {
        let mut paths = one_or_more(&manifest[key]).iter().filter_map(Value::as_str);
        paths.find_map(|path| {
            Some(format!("the path {path} under {key} {}", path_fault(key, path)?))
        })
    })
}

pub fn path_fault(key: &str, path: &str) -> Option<&'static str> {
    let is_special =
        (key == "skills" && path == ".") || (key == "mcpServers" && path.contains("://"));
    if !path.starts_with("./") && !is_special {
        Some("does not start with ./")
    } else if key == "agents" && !path.ends_with(".md") {
        Some("is not a .md file")
    } else {
        None
    }
}

/// Drops each plugin that needs one which is not loaded, and then those that needed it in turn.
pub fn drop_unmet_dependencies(scanner: &mut Scanner, plugins: &mut Vec<Installed>) {
    while let Some((at, needed)) =
        plugins.iter().enumerate().find_map(|(at, it)| Some((at, unmet_dependency(it, plugins)?)))
    {
        let plugin = plugins.remove(at).plugin;
        let cause = format!("the plugin {} needs {needed}, which is not loaded", plugin.id);
        scanner.walker.skip(&plugin.root, cause);
    }
}

/// A dependency is `name`, `name@marketplace`, or an object with those and a range of versions.
fn unmet_dependency(plugin: &Installed, all: &[Installed]) -> Option<String> {
    let declaration = if plugin.manifest.is_null() { &plugin.entry } else { &plugin.manifest };
    let (_, own_marketplace) = plugin.plugin.id.rsplit_once('@')?;
    declaration["dependencies"].as_array()?.iter().find_map(|dependency| {
        let mut parts = dependency.as_str().or(dependency["name"].as_str())?.split('@');
        let name = parts.next()?;
        let marketplace = parts.next().or(dependency["marketplace"].as_str());
        let id = format!("{name}@{}", marketplace.unwrap_or(own_marketplace));
        // A plugin without a marketplace has no entry, and goes by names alone.
        let goes_by_name = marketplace.is_none() && plugin.entry.is_null();
        let range = dependency["version"].as_str();
        let is_met = all.iter().any(|other| {
            (other.plugin.id == id || (goes_by_name && other.plugin.name == name))
                && range.is_none_or(|range| is_in_range(other, range).unwrap_or(true))
        });
        (!is_met).then(|| range.map_or(id.clone(), |range| format!("{id} {range}")))
    })
}

/// `None` where either is not written as a semantic version.
fn is_in_range(plugin: &Installed, range: &str) -> Option<bool> {
    let version = Version::parse(plugin.manifest["version"].as_str()?).ok()?;
    Some(VersionReq::parse(range).ok()?.matches(&version))
}
