//! What one plugin provides, from its default folders and the paths in its manifest.

use std::path::{Component, Path, PathBuf};

use serde_json::Value;

use super::declared;
use super::elements::{self, Origin};
use super::plugins::{Installed, MANIFEST};
use super::refusals::path_fault;
use crate::base::files::Stamp;
use crate::base::json::one_or_more;
use crate::base::name;
use crate::catalog::{Kind, Naming, Source};
use crate::host::scanner::Scanner;

type ReadFolder = fn(&mut Scanner, &Path, &Origin);
type ReadDeclared = fn(&mut Scanner, &Value, &Path, &Source);

/// The manifest's key, and the default folder that the key replaces.
const FOLDERS: [(&str, &str, ReadFolder); 3] = [
    ("commands", "commands", elements::commands),
    ("agents", "agents", elements::agents),
    ("outputStyles", "output-styles", elements::output_styles),
];

/// The manifest's key, and the default file that the key adds to.
const DECLARATIONS: [(&str, &str, ReadDeclared); 3] = [
    ("mcpServers", ".mcp.json", declared::mcp_servers),
    ("lspServers", ".lsp.json", declared::lsp_servers),
    ("hooks", "hooks/hooks.json", declared::hooks),
];

pub fn add(scanner: &mut Scanner, installed: Installed) {
    let root = &installed.plugin.root;
    if !name::is_safe(&installed.plugin.name) {
        return scanner.walker.skip(root, "the plugin's name cannot be shown safely");
    }
    let contents =
        Contents { installed: &installed, origin: Origin::plugin(&installed.plugin.name) };
    contents.skills(scanner);
    contents.named_commands(scanner);
    for (key, default, read) in FOLDERS {
        let mut paths = contents.paths(scanner, key);
        if installed.manifest[key].is_null() && installed.entry[key].is_null() {
            paths.push(root.join(default));
        }
        for path in paths {
            read(scanner, &path, &contents.origin);
        }
    }
    for (key, default, read) in DECLARATIONS {
        contents.declarations(scanner, key, default, read);
    }
    scanner.survey.plugins.push(installed.plugin);
}

struct Contents<'a> {
    installed: &'a Installed,
    origin: Origin,
}

impl Contents<'_> {
    fn skills(&self, scanner: &mut Scanner) {
        let Installed { plugin, entry, is_skill_folder, .. } = self.installed;
        let listed = self.paths(scanner, "skills");
        // Entries that share their marketplace's root each pick their own skills from it.
        let picks =
            matches!(entry["source"].as_str(), Some("./" | ".")) && !entry["skills"].is_null();
        let default = plugin.root.join("skills");
        if !picks && scanner.walker.watch(&default).is_some() {
            elements::skills(scanner, &default, &self.origin);
        } else if listed.is_empty() && !is_skill_folder {
            elements::lone_skill(scanner, &plugin.root, &self.origin);
        }
        for folder in listed.iter().filter(|folder| !is_skill_folder || **folder != plugin.root) {
            if !elements::lone_skill(scanner, folder, &self.origin) {
                elements::skills(scanner, folder, &self.origin);
            }
        }
    }

    /// `"commands": {"name": {"source": "./file.md"}}`.
    fn named_commands(&self, scanner: &mut Scanner) {
        for (name, command) in self.values("commands").filter_map(Value::as_object).flatten() {
            let Some(path) = self.path(scanner, &command["source"]) else { continue };
            let naming = Naming::Path(format!("{}{name}", self.origin.prefix()));
            let stamp = Stamp::of(&path);
            self.origin.add(scanner, Kind::Command, (path, stamp), naming);
        }
    }

    fn declarations(&self, scanner: &mut Scanner, key: &str, default: &str, read: ReadDeclared) {
        let root = &self.installed.plugin.root;
        let mut paths = vec![root.join(default)];
        paths.extend(self.paths(scanner, key).into_iter().filter(|path| !path.ends_with(default)));
        // A key may also name a packed server, which is not JSON.
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
        for path in paths {
            let file = scanner.json(&path);
            read(scanner, file.get(key).unwrap_or(&file), &path, &self.origin.source);
        }
        for inline in self.values(key).filter(|value| value.is_object()) {
            let inline = inline.get(key).unwrap_or(inline);
            read(scanner, inline, &root.join(MANIFEST), &self.origin.source);
        }
    }

    /// What the manifest and the marketplace entry give for a key, as one value or a list.
    fn values(&self, key: &str) -> impl Iterator<Item = &Value> {
        [&self.installed.manifest[key], &self.installed.entry[key]]
            .into_iter()
            .flat_map(one_or_more)
    }

    fn paths(&self, scanner: &mut Scanner, key: &str) -> Vec<PathBuf> {
        let is_sound = |it: &&Value| it.as_str().is_some_and(|it| path_fault(key, it).is_none());
        self.values(key).filter(is_sound).filter_map(|value| self.path(scanner, value)).collect()
    }

    fn path(&self, scanner: &mut Scanner, value: &Value) -> Option<PathBuf> {
        let relative = Path::new(value.as_str().filter(|text| !text.contains("://"))?);
        let root = &self.installed.plugin.root;
        let path: PathBuf = root.join(relative).components().collect();
        let stays_inside = |part| matches!(part, Component::CurDir | Component::Normal(_));
        if !relative.components().all(stays_inside) {
            scanner.walker.skip(&path, "a plugin may only name paths inside its folder");
        } else if scanner.walker.watch(&path).is_none() {
            scanner.walker.skip(&path, "the plugin names this path, but it does not exist");
        } else {
            return Some(path);
        }
        None
    }
}
