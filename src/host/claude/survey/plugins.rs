//! Which plugins are on, and the folder that the host reads each from.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::layout::Layout;
use super::settings::Settings;
use crate::catalog::Plugin;
use crate::host::scanner::Scanner;

pub const MANIFEST: &str = ".claude-plugin/plugin.json";
/// Ends the id of a plugin that needs no marketplace.
pub const AMONG_SKILLS: &str = "@skills-dir";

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
            .or_insert_with(|| Marketplace::read(scanner, &known[market]));
        let entry = marketplace.entry(name);
        let Some(root) =
            marketplace.folder_of(&entry).or_else(|| install_path(&records["plugins"][id], layout))
        else {
            continue;
        };
        if scanner.walker.watch(&root).is_none() {
            scanner.walker.skip(&root, format!("the folder of the plugin {id} is missing"));
        } else if let Some(manifest) = manifest(scanner, &root) {
            let name = manifest["name"].as_str().unwrap_or(name).to_owned();
            let plugin = Plugin { name, id: id.clone(), root };
            installed.push(Installed { plugin, manifest, entry, is_skill_folder: false });
        }
    }
    for (id, _) in settings.plugins.iter().filter(|(_, is_on)| !**is_on) {
        let Some(root) = install_path(&records["plugins"][id], layout) else { continue };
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
    let as_plugin = |root: &PathBuf| {
        scanner.walker.watch(&root.join(".claude-plugin"))?;
        let manifest = manifest(scanner, root)?;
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

/// Null if there is none. Absent if it is broken, since the host then loads nothing of the plugin.
pub fn manifest(scanner: &mut Scanner, root: &Path) -> Option<Value> {
    let path = root.join(MANIFEST);
    let manifest = scanner.json(&path);
    (manifest.is_object() || !path.exists()).then_some(manifest)
}

/// Of a plugin's installations, this project's own comes first, then the user's.
fn install_path(records: &Value, layout: &Layout) -> Option<PathBuf> {
    // The first version of the file held one record a plugin.
    let records = records.as_array().map_or(std::slice::from_ref(records), Vec::as_slice);
    let distance = |record: &&Value| match record["projectPath"].as_str().map(Path::new) {
        Some(project) if project == layout.launch || project == layout.identity() => 0,
        None => 1,
        Some(_) => 2,
    };
    records.iter().min_by_key(distance)?["installPath"].as_str().map(PathBuf::from)
}

impl Marketplace {
    pub fn read(scanner: &mut Scanner, record: &Value) -> Self {
        let Some(location) = record["installLocation"].as_str().map(Path::new) else {
            return Self { local_root: None, manifest: Value::Null };
        };
        // One fetched from a URL is stored as a lone file.
        let manifest = if location.is_file() {
            scanner.json(location)
        } else {
            scanner.json(&location.join(".claude-plugin/marketplace.json"))
        };
        let is_local = matches!(record["source"]["source"].as_str(), Some("directory" | "file"));
        Self { local_root: (is_local && location.is_dir()).then(|| location.to_owned()), manifest }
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
