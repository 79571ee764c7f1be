//! Which plugins are on, and the folder that the host reads each from.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::layout::Layout;
use super::refusals::manifest_fault;
use super::settings::Settings;
use crate::base::json::one_or_more;
use crate::catalog::Plugin;
use crate::host::scanner::Scanner;

pub const MANIFEST: &str = ".claude-plugin/plugin.json";
/// Ends the id of a plugin that needs no marketplace.
pub const AMONG_SKILLS: &str = "@skills-dir";
/// Ends the id of a plugin that is loaded straight from a folder.
pub const INLINE: &str = "@inline";
/// Lists such folders, as `PATH` does.
pub const DIRS_VARIABLE: &str = "CLAUDE_CODE_PLUGIN_DIRS";

pub struct Installed {
    pub plugin: Plugin,
    /// Its `plugin.json`, or null.
    pub manifest: Value,
    /// Its entry in the marketplace, or null. This can name components too.
    pub entry: Value,
    /// Its folder is among the skills, where its own `SKILL.md` loads as an ordinary skill.
    pub is_skill_folder: bool,
}

pub struct Marketplace {
    /// Set if it is a local folder, whose plugins load in place.
    pub local_root: Option<PathBuf>,
    pub manifest: Value,
}

/// Goes by the host's records. Its cache also holds old and uninstalled versions.
pub fn from_marketplaces(
    scanner: &mut Scanner,
    layout: &Layout,
    settings: &Settings,
) -> Vec<Installed> {
    let records = scanner.json(&layout.plugins.join("installed_plugins.json"));
    let known = scanner.json(&layout.plugins.join("known_marketplaces.json"));
    let mut marketplaces = HashMap::new();
    let mut installed = Vec::new();
    for (id, _) in settings.plugins.iter().filter(|(_, is_on)| **is_on) {
        let Some((name, market)) = id.rsplit_once('@') else { continue };
        let marketplace = marketplaces
            .entry(market)
            .or_insert_with(|| Marketplace::read(scanner, layout, &known[market]));
        let entry = marketplace.entry(name);
        let recorded = || install_path(scanner, &records["plugins"][id], layout);
        let Some(root) = marketplace.folder_of(&entry).or_else(recorded) else { continue };
        let refusal = if !settings.managed.allows_marketplace(&known[market]["source"]) {
            Some("managed settings bar its marketplace")
        } else if known.is_object() && marketplace.manifest.is_null() {
            Some("its marketplace is gone")
        } else if known.is_object() && entry.is_null() {
            Some("its marketplace no longer lists it")
        } else {
            None
        };
        if let Some(cause) = refusal {
            scanner.walker.skip(&root, format!("the host refuses the plugin {id}: {cause}"));
        } else if scanner.walker.watch(&root).is_none() {
            scanner.walker.skip(&root, format!("the folder of the plugin {id} is missing"));
        } else if let Some(manifest) = manifest(scanner, &root, &entry) {
            let name = manifest["name"].as_str().unwrap_or(name).to_owned();
            let plugin = Plugin { name, id: id.clone(), root };
            installed.push(Installed { plugin, manifest, entry, is_skill_folder: false });
        }
    }
    for (id, _) in settings.plugins.iter().filter(|(_, is_on)| !**is_on) {
        let Some(root) = install_path(scanner, &records["plugins"][id], layout) else { continue };
        let skills = scanner.walker.names(&root.join("skills"));
        scanner.survey.switched_off.extend(skills.into_iter().map(|name| (name, id.clone())));
    }
    installed
}

/// A folder among the skills that has a manifest is a plugin, on unless it is switched off.
pub fn among_skills(
    scanner: &mut Scanner,
    folders: &[PathBuf],
    settings: &Settings,
) -> Vec<Installed> {
    let managed = &settings.managed;
    if managed.is_plugin_only("skills")
        || !managed.allows_marketplace(&json!({"source": "skills-dir"}))
    {
        return Vec::new();
    }
    let as_plugin = |root: &PathBuf| {
        scanner.walker.watch(&root.join(".claude-plugin"))?;
        let manifest = manifest(scanner, root, &Value::Null)?;
        let name = manifest["name"].as_str()?.to_owned();
        let id = format!("{name}{AMONG_SKILLS}");
        let is_on = settings.plugins.get(&id).copied();
        is_on.unwrap_or(manifest["defaultEnabled"] != false).then(|| Installed {
            plugin: Plugin { name, id, root: root.clone() },
            manifest,
            entry: Value::Null,
            is_skill_folder: true,
        })
    };
    folders.iter().filter_map(as_plugin).collect()
}

/// The plugins in the folders of [`DIRS_VARIABLE`]. Each is a plugin, or holds several.
pub fn inline(scanner: &mut Scanner, layout: &Layout, settings: &Settings) -> Vec<Installed> {
    let folders = settings.variable(DIRS_VARIABLE).unwrap_or_default();
    let mut installed = Vec::new();
    for folder in std::env::split_paths(&folders).filter(|it| !it.as_os_str().is_empty()) {
        let folder = layout.launch.join(folder);
        let mut roots = Vec::new();
        if scanner.walker.watch(&folder.join(MANIFEST)).is_none() {
            roots.extend(scanner.walker.names(&folder).into_iter().map(|name| folder.join(name)));
            roots.retain(|root| root.join(MANIFEST).exists());
        }
        for root in if roots.is_empty() && folder.is_dir() { vec![folder] } else { roots } {
            let Some(manifest) = manifest(scanner, &root, &Value::Null) else { continue };
            let folder_name = root.file_name().unwrap_or_default().to_string_lossy();
            let name = manifest["name"].as_str().unwrap_or(&folder_name).to_owned();
            let id = format!("{name}{INLINE}");
            if settings.plugins.get(&id) != Some(&false) {
                let (plugin, entry) = (Plugin { name, id, root }, Value::Null);
                installed.push(Installed { plugin, manifest, entry, is_skill_folder: false });
            }
        }
    }
    installed
}

/// Null if there is none. Absent if it is faulty, since the host then loads nothing of the plugin.
pub fn manifest(scanner: &mut Scanner, root: &Path, entry: &Value) -> Option<Value> {
    let path = root.join(MANIFEST);
    let manifest = scanner.json(&path);
    if let Some(fault) = manifest_fault(&manifest, entry) {
        scanner.walker.skip(&path, format!("the host refuses the plugin: {fault}"));
        return None;
    }
    (manifest.is_object() || !path.exists()).then_some(manifest)
}

/// This project's own installation comes first, then the user's. Another project's does not count.
fn install_path(scanner: &mut Scanner, records: &Value, layout: &Layout) -> Option<PathBuf> {
    // The first version of the file held one record a plugin.
    let records = one_or_more(records);
    let is_own =
        |it: &&Value| it["projectPath"].as_str().is_some_and(|it| layout.is_project(it.as_ref()));
    let own = records.iter().find(is_own);
    let record = own.or_else(|| records.iter().find(|it| it["projectPath"].is_null()))?;
    Some(relocated(scanner, record["installPath"].as_str()?, layout))
}

/// A `.claude` folder that is mounted into a container has paths recorded under another home. The
/// host then looks in the same place under the present plugins folder.
fn relocated(scanner: &mut Scanner, recorded: &str, layout: &Layout) -> PathBuf {
    let parts: Vec<&str> = recorded.split(['/', '\\']).collect();
    let is_start = |pair: &[&str]| matches!(pair, ["plugins", "cache" | "marketplaces"]);
    let below = parts.windows(2).position(is_start).map(|at| PathBuf::from_iter(&parts[at + 1..]));
    match below.map(|below| layout.plugins.join(below)) {
        Some(here) if scanner.walker.watch(&here).is_some() => here,
        _ => recorded.into(),
    }
}

impl Marketplace {
    pub fn read(scanner: &mut Scanner, layout: &Layout, record: &Value) -> Self {
        let Some(location) = record["installLocation"].as_str() else {
            return Self { local_root: None, manifest: Value::Null };
        };
        let location = relocated(scanner, location, layout);
        // One fetched from a URL is stored as a lone file.
        let manifest = if location.is_file() {
            scanner.json(&location)
        } else {
            scanner.json(&location.join(".claude-plugin/marketplace.json"))
        };
        let is_local = matches!(record["source"]["source"].as_str(), Some("directory" | "file"));
        Self { local_root: (is_local && location.is_dir()).then_some(location), manifest }
    }

    fn entry(&self, name: &str) -> Value {
        let mut entries = self.manifest["plugins"].as_array().into_iter().flatten();
        entries.find(|entry| entry["name"] == name).cloned().unwrap_or_default()
    }

    pub fn folder_of(&self, entry: &Value) -> Option<PathBuf> {
        let source = entry["source"].as_str()?;
        let base = self.manifest["metadata"]["pluginRoot"].as_str();
        let base = base.filter(|_| !source.starts_with('.')).unwrap_or_default();
        Some(self.local_root.as_ref()?.join(base).join(source).components().collect())
    }
}
