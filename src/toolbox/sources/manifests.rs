//! Plugins' `toolbox.yml`. A bad one is skipped with a warning.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::Reader;
use crate::base::config::{Syntax, decode};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::paths;
use crate::catalog::Plugin;
use crate::toolbox::Severity;
use crate::toolbox::format::Manifest;
use crate::toolbox::merge::Layer;

const MANIFEST: &str = ".claude-plugin/toolbox.yml";
const SCHEMA_VERSION: i64 = 1;
const DEFAULT_PRIORITY: i64 = 100;

/// One for each plugin name: the project's checkout, else the enabled plugin, else one that was
/// put directly in the user's `plugins/`.
pub fn read(reader: &mut Reader, enabled: &[Plugin]) -> Vec<Layer> {
    let environment = reader.environment;
    let checkouts = subfolders(reader, &reader.folder.join("plugins"));
    let by_hand = subfolders(reader, &environment.claude_dir.join("plugins"));
    let installed = enabled.iter().map(|plugin| plugin.root.clone());

    let mut seen = HashSet::new();
    let mut layers: Vec<Layer> = Vec::new();
    for root in checkouts.into_iter().chain(installed).chain(by_hand) {
        if !seen.insert(paths::real_or_given(&root)) {
            continue;
        }
        match read_one(reader, &root.join(MANIFEST)) {
            Ok(Some(layer)) if layers.iter().all(|it| it.name != layer.name) => layers.push(layer),
            Ok(_) => {}
            Err(fault) => reader.warn(Severity::Flaw, format!("{fault}; the manifest is skipped")),
        }
    }
    layers
}

fn subfolders(reader: &mut Reader, folder: &Path) -> Vec<PathBuf> {
    if !reader.watch(folder) || folder.starts_with(reader.repository) && !reader.holds(folder) {
        return Vec::new();
    }
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut folders: Vec<_> = entries.map(|entry| entry.path()).filter(|it| it.is_dir()).collect();
    folders.sort();
    folders
}

fn read_one(reader: &mut Reader, path: &Path) -> Result<Option<Layer>, Diagnostic> {
    let is_users = path.starts_with(&reader.environment.claude_dir);
    let text = if is_users { reader.read_anywhere(path) } else { reader.read(path) };
    let Some(text) = text? else { return Ok(None) };
    let node = Syntax::Yaml.parse(&text, Place::file(reader.label(path)))?;
    let decoded = decode::<Manifest>(&node)?;
    let manifest = decoded.value;
    let version = &manifest.schema_version;
    if version.value != SCHEMA_VERSION {
        let message = format!("schema_version is {}, and must be {SCHEMA_VERSION}", version.value);
        return Err(version.place.problem(message));
    }
    let name = manifest.plugin.trim().to_owned();
    for (key, is_empty) in
        [("plugin", name.is_empty()), ("tech_stack", manifest.tech_stack.0.is_empty())]
    {
        if is_empty {
            return Err(node.get(key).unwrap_or(&node).place.problem(format!("{key} is empty")));
        }
    }
    for key in
        decoded.ignored.into_iter().filter(|key| key.meant.is_some() || !key.within.is_empty())
    {
        reader.warn(if key.meant.is_some() { Severity::Flaw } else { Severity::Note }, key.problem);
    }
    Ok(Some(Layer {
        name,
        is_preset: false,
        stacks: manifest.tech_stack.0.clone(),
        priority: manifest.priority.unwrap_or(DEFAULT_PRIORITY),
        settings: manifest.into_settings(),
    }))
}
