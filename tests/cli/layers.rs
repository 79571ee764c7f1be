//! The order of the layers in `src/`, as `ARCHITECTURE.md` draws it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

/// A module may import only those on the lines below its own.
const LAYERS: [&[&str]; 10] = [
    &["cli"],
    &["hook"],
    &["tools"],
    &["suggest"],
    &["indexer", "session"],
    &["index"],
    &["toolbox", "settings"],
    &["host", "tech"],
    &["catalog"],
    &["base"],
];

struct Source {
    /// From the top-level module down to the file's own.
    module: Vec<String>,
    code: String,
}

#[test]
fn a_module_imports_only_the_layers_below_it() {
    let breaches: Vec<_> = sources().iter().flat_map(Source::breaches).collect();
    assert_eq!(breaches, [""; 0]);
}

#[test]
fn a_breach_is_seen_however_the_path_is_written() {
    for (module, code, count) in [
        ("index::view", "use crate::host::Host; use super::Error; use crate::index::Index;", 0),
        ("index::view", "use crate::hook::run;", 1),
        ("index::view", "use crate::{base::{files, inert}, session, cli::run};", 2),
        ("index::view", "let a = super::super::suggest::suggest();", 1),
        ("session::start", "use crate::indexer;", 1),
        ("tools::lint::code", "use crate::tools::lint::Code; use crate::suggest;", 0),
        ("tools::lint::code", "use crate::tools::{eval, profile::Agent};", 2),
        ("tools::lint", "use super::profile;", 1),
        ("catalog::element", "#[derive(clap::ValueEnum)]", 1),
    ] {
        let source = Source { module: segments(module), code: code.into() };
        assert_eq!(source.breaches().len(), count, "{module}: {code}");
    }
}

impl Source {
    fn breaches(&self) -> BTreeSet<String> {
        let own = &self.module;
        let is_allowed = |path: &Vec<String>| match (&own[..], &path[..]) {
            ([top, tool, ..], [other, its_tool, ..]) if top == "tools" && other == top => {
                tool == its_tool
            }
            ([top, ..], [other, ..]) => top == other || depth(top) < depth(other),
            _ => true,
        };
        let mut wrong: Vec<_> = self.imports().into_iter().filter(|it| !is_allowed(it)).collect();
        if own[0] != "cli" && self.code.contains("clap::") {
            wrong.push(segments("clap"));
        }
        wrong.iter().map(|path| format!("{} uses {}", own.join("::"), path.join("::"))).collect()
    }

    /// Each path that starts with `crate` or `super`, as from the crate's root.
    fn imports(&self) -> Vec<Vec<String>> {
        let pattern = Regex::new(r"\b(crate::|(?:super::)+)((?:\w+::)*)(\w+|\{[^;]*)").unwrap();
        let inner_group = Regex::new(r"::\{[^{}]*\}").unwrap();
        let mut paths = Vec::new();
        for found in pattern.captures_iter(&self.code) {
            let kept = match found[1].matches("super").count() {
                0 => 0,
                steps_up => self.module.len().saturating_sub(steps_up),
            };
            let last = inner_group.replace_all(&found[3], "");
            for item in last.split([',', '{', '}']).map(str::trim).filter(|it| !it.is_empty()) {
                paths.push(
                    [&self.module[..kept], &segments(&(found[2].to_owned() + item))].concat(),
                );
            }
        }
        paths
    }
}

fn depth(module: &str) -> usize {
    let found = LAYERS.iter().position(|layer| layer.contains(&module));
    found.unwrap_or_else(|| panic!("{module} has no layer"))
}

fn segments(path: &str) -> Vec<String> {
    path.split("::").map(String::from).collect()
}

/// The files in the folders of `src/`, each up to its unit tests.
fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut waiting: Vec<PathBuf> = entries(&root).filter(|path| path.is_dir()).collect();
    assert_eq!(waiting.len(), LAYERS.concat().len());
    let mut sources = Vec::new();
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(entries(&path));
        } else if path.extension().is_some_and(|it| it == "rs") {
            let relative = path.strip_prefix(&root).unwrap().with_extension("");
            let names = relative.iter().map(|name| name.to_str().unwrap().to_owned());
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("\nmod tests {").next().unwrap().to_owned();
            sources.push(Source { module: names.filter(|name| name != "mod").collect(), code });
        }
    }
    sources
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}
