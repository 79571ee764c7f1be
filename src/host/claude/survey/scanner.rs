//! The survey's one way to the file system, so that whatever it looks at is also watched.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Display;
use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::catalog::{ElementFile, Kind, Source, Survey};
use crate::diagnostic::Diagnostic;
use crate::files::{Stamp, read_optional_text};

/// `.claude.json` keeps a history, and reaches tens of megabytes.
const MAX_JSON_BYTES: u64 = 128 << 20;
/// Real trees of commands and agents are three or four deep.
const MAX_DEPTH: usize = 16;

#[derive(Default)]
pub struct Scanner {
    pub survey: Survey,
    watched: BTreeMap<PathBuf, Stamp>,
}

/// A Markdown file in a tree.
pub struct Found {
    pub path: PathBuf,
    pub stamp: Stamp,
    /// The folders between the tree's root and the file.
    pub folders: Vec<String>,
    /// The file's name without `.md`.
    pub stem: String,
}

impl Scanner {
    pub fn finish(mut self) -> Survey {
        drop_repeated_targets(&mut self.survey.files);
        Survey { watched: self.watched.into_iter().collect(), ..self.survey }
    }

    pub fn report(&mut self, path: &Path, message: impl Display) {
        self.survey.diagnostics.push(Diagnostic::new(path, message));
    }

    /// Watches a path, and gives its metadata if it exists.
    pub fn watch(&mut self, path: &Path) -> Option<Metadata> {
        let metadata = fs::metadata(path).ok();
        // The index stores paths as text.
        if path.to_str().is_some() {
            let stamp = metadata.as_ref().map_or(Stamp::MISSING, Stamp::from);
            self.watched.entry(path.to_owned()).or_insert(stamp);
        }
        metadata
    }

    pub fn text(&mut self, path: &Path) -> Option<String> {
        self.watch(path)?;
        read_optional_text(path, MAX_JSON_BYTES).unwrap_or_else(|diagnostic| {
            self.survey.diagnostics.push(diagnostic);
            None
        })
    }

    /// Null if the file is missing, blank or broken, so that any key of it reads as null too.
    pub fn json(&mut self, path: &Path) -> Value {
        let Some(text) = self.text(path).filter(|text| !text.trim().is_empty()) else {
            return Value::Null;
        };
        serde_json::from_str(&text).unwrap_or_else(|error| {
            let diagnostic = Diagnostic::new(path, format!("skipped: not valid JSON: {error}"));
            self.survey.diagnostics.push(diagnostic.at_line(error.line() as u32));
            Value::Null
        })
    }

    /// The names in a folder, sorted. A missing folder has none.
    pub fn entries(&mut self, folder: &Path) -> Vec<String> {
        if self.watch(folder).is_none() {
            return Vec::new();
        }
        let mut names = Vec::new();
        match fs::read_dir(folder) {
            Ok(entries) => names.extend(entries.flatten().map(|entry| entry.file_name())),
            Err(error) => self.report(folder, format!("skipped: {error}")),
        }
        names.sort_unstable();
        let as_text = |name: std::ffi::OsString| {
            let text = name.to_str().filter(|_| folder.to_str().is_some()).map(str::to_owned);
            if text.is_none() {
                self.report(&folder.join(name), "skipped: the path is not valid UTF-8");
            }
            text
        };
        names.into_iter().filter_map(as_text).collect()
    }

    /// Follows links. One that leads nowhere is reported, and watched for its target's return.
    pub fn metadata(&mut self, path: &Path) -> Option<Metadata> {
        let error = match fs::metadata(path) {
            Ok(metadata) => return Some(metadata),
            Err(error) => error,
        };
        self.watch(path);
        if error.kind() != ErrorKind::NotFound {
            self.report(path, format!("skipped: {error}"));
        } else if path.is_symlink() {
            self.report(path, "skipped: the link's target does not exist");
        }
        None
    }

    /// Every `*.md` under a folder, or the file itself if `root` is one.
    pub fn markdown(&mut self, root: &Path) -> Vec<Found> {
        let mut walk = Walk::default();
        if self.watch(root).is_some() {
            walk.visit(self, root, None);
        }
        walk.found
    }
}

#[derive(Default)]
struct Walk {
    found: Vec<Found>,
    folders: Vec<String>,
    /// Links can lead to a folder twice, or in a circle.
    visited: HashSet<PathBuf>,
}

impl Walk {
    /// `name` is absent for the root, which adds nothing to its files' names.
    fn visit(&mut self, scanner: &mut Scanner, path: &Path, name: Option<String>) {
        let Some(metadata) = scanner.metadata(path) else { return };
        if !metadata.is_dir() {
            let stem = path.to_str().and(path.file_name()).and_then(|name| name.to_str());
            self.found.extend(stem.and_then(|name| name.strip_suffix(".md")).map(|stem| Found {
                path: path.to_owned(),
                stamp: Stamp::from(&metadata),
                folders: self.folders.clone(),
                stem: stem.to_owned(),
            }));
            return;
        }
        let depth = self.folders.len();
        if depth == MAX_DEPTH {
            return scanner.report(path, format!("skipped: over {MAX_DEPTH} folders deep"));
        }
        if !path.canonicalize().is_ok_and(|target| self.visited.insert(target)) {
            return;
        }
        self.folders.extend(name);
        // A cloned collection's `.git` changes often and holds no element.
        for entry in scanner.entries(path).into_iter().filter(|entry| entry != ".git") {
            self.visit(scanner, &path.join(&entry), Some(entry));
        }
        self.folders.truncate(depth);
    }
}

/// The host loads a file once, however many links lead to it. Each plugin counts by itself.
///
/// Paths to one file have equal stamps, so only those pay for resolving their links.
fn drop_repeated_targets(files: &mut Vec<ElementFile>) {
    type Scope = (Kind, Option<String>);
    let scope = |file: &ElementFile| match &file.source {
        Source::Plugin(name) => (file.kind, Some(name.clone())),
        _ => (file.kind, None),
    };
    let mut uses: HashMap<Stamp, u32> = HashMap::with_capacity(files.len());
    for file in files.iter() {
        *uses.entry(file.stamp).or_default() += 1;
    }
    let mut targets: HashSet<(Scope, PathBuf)> = HashSet::new();
    files.retain(|file| {
        uses[&file.stamp] == 1
            || file.path.canonicalize().map_or(true, |target| targets.insert((scope(file), target)))
    });
}
