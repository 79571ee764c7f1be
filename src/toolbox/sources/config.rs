//! The project's `.agents.yml`, with `.agents.local.yml` laid over it.

use std::path::{Path, PathBuf};

use super::Reader;
use crate::base::config::{Node, Placed, Syntax, decode};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::spelling::{closest, same_key};
use crate::toolbox::Severity;
use crate::toolbox::format::AgentsFile;

pub const FILE: &str = ".agents.yml";
const LOCAL_FILE: &str = ".agents.local.yml";
const VARIABLE: &str = "AGENTS_CONFIG";

/// A file with one of these keys is ours.
const OWN_KEYS: [&str; 4] = ["tech_stack", "toolbox", "quality_gate", "enforce"];
/// Keys by which other tools' files of the same name are known.
const FOREIGN_KEYS: [&str; 4] = ["agents", "roles", "mode", "packs"];
/// What binds the whole team is not for a personal file to change.
const SHARED_ONLY_KEYS: [&str; 2] = ["extends", "enforce"];

/// Gives an empty configuration where there is no file, or only another tool's.
pub fn read(reader: &mut Reader) -> Result<AgentsFile, Diagnostic> {
    let folder = reader.folder;
    let path = config_path(folder);
    let mut tree = read_tree(reader, &path)?;
    if config_variable().is_some() {
        if !path.exists() {
            let place = Place::file(reader.label(&path));
            return Err(place.problem(format!("no such file, though {VARIABLE} names it")));
        }
    } else if let Some(mut local) = read_tree(reader, &folder.join(LOCAL_FILE))? {
        for key in SHARED_ONLY_KEYS {
            if let Some(node) = local.take(key) {
                reader.warn(
                    Severity::Problem,
                    node.place.problem(format!("{key} belongs in {FILE}")),
                );
            }
        }
        match &mut tree {
            Some(tree) => tree.overlay(local),
            None => tree = Some(local),
        }
    }
    tree.map_or_else(|| Ok(AgentsFile::default()), |tree| from_tree(reader, &tree))
}

pub fn config_path(folder: &Path) -> PathBuf {
    folder.join(config_variable().unwrap_or_else(|| FILE.into()))
}

/// The toolbox's one input besides files. A view built under another value is stale.
pub fn config_variable() -> Option<PathBuf> {
    std::env::var_os(VARIABLE).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// Whether the file says anything about the toolbox.
pub fn has_own_key(tree: &Node) -> bool {
    OWN_KEYS.iter().chain(&SHARED_ONLY_KEYS).any(|key| tree.get(key).is_some())
}

/// Leaves the one quality gate that counts under `toolbox`.
pub fn from_tree(reader: &mut Reader, tree: &Node) -> Result<AgentsFile, Diagnostic> {
    let decoded = decode::<AgentsFile>(tree)?;
    // The top level is shared with other readers of this file.
    for key in
        decoded.ignored.into_iter().filter(|key| key.meant.is_some() || !key.within.is_empty())
    {
        // An unknown rule is one that nobody enforces.
        let is_problem = key.meant.is_some()
            || key.within == "enforce"
            || key.within.starts_with("toolbox.guard_rules");
        reader.warn(if is_problem { Severity::Problem } else { Severity::Note }, key.problem);
    }
    let mut file = decoded.value;
    let (top, gate) = (std::mem::take(&mut file.quality_gate), &mut file.toolbox.quality_gate);
    prefer_top_level(reader, "reviewers", top.reviewers, &mut gate.reviewers);
    prefer_top_level(reader, "strictness", top.strictness, &mut gate.strictness);
    Ok(file)
}

fn prefer_top_level<T: PartialEq>(
    reader: &mut Reader,
    key: &str,
    top: Option<Placed<T>>,
    nested: &mut Option<Placed<T>>,
) {
    let Some(top) = top else { return };
    if let Some(other) = nested.as_ref().filter(|&other| *other != top) {
        let message = format!(
            "quality_gate.{key} differs from toolbox.quality_gate.{key} at {}; the top-level value wins",
            other.place
        );
        reader.warn(Severity::Note, top.place.problem(message));
    }
    *nested = Some(top);
}

fn read_tree(reader: &mut Reader, path: &Path) -> Result<Option<Node>, Diagnostic> {
    let Some(text) = reader.read(path)? else { return Ok(None) };
    match Syntax::Yaml.parse(&text, Place::file(reader.label(path))) {
        Ok(tree) => {
            let keys: Vec<_> = tree.entries().iter().map(|(key, _)| key.as_str()).collect();
            Ok((!tree.is_list() && !is_foreign(&keys)).then_some(tree))
        }
        Err(fault) => {
            let unindented = text.lines().filter(|line| !line.starts_with([' ', '\t']));
            let keys: Vec<_> =
                unindented.filter_map(|line| Some(line.split_once(':')?.0)).collect();
            if is_foreign(&keys) { Ok(None) } else { Err(fault) }
        }
    }
}

fn is_foreign(keys: &[&str]) -> bool {
    let is_theirs = |key: &&str| FOREIGN_KEYS.iter().any(|known| same_key(known, key));
    keys.iter().any(is_theirs) && keys.iter().all(|key| closest(key, OWN_KEYS).is_none())
}
