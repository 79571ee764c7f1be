//! The survey's one way to the file system, so that whatever it looks at is also watched.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::json_comments::{without_comments, without_trailing_commas};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{Excerpt, KeyPath, MAX_JSON_BYTES, Stamp, read_optional_text};
use crate::catalog::{ElementFile, Kind, Source, Survey};

/// Large installations have a few thousand.
const MAX_FILES: usize = 100_000;
/// Ends the walk of a link that leads to a whole disk.
const MAX_ENTRIES: usize = 5 * MAX_FILES;
/// Real trees of commands and agents are three or four deep.
const MAX_DEPTH: usize = 16;

#[derive(Default)]
pub struct Scanner {
    pub survey: Survey,
    watched: Vec<(PathBuf, Stamp)>,
    entries_seen: usize,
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
        if let Some(first) = self.survey.files.get(MAX_FILES).map(|file| file.path.clone()) {
            let more = self.survey.files.drain(MAX_FILES..).len() - 1;
            self.report(&first, format!("skipped with {more} more: over {MAX_FILES} elements"));
        }
        Survey { watched: self.watched, ..self.survey }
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
            self.watched.push((path.to_owned(), stamp));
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
        let text = self.text(path);
        self.parse_json(path, text.as_deref())
    }

    /// Like [`Self::json`], for a file that keeps changing. Only the `wanted` values are watched.
    pub fn json_excerpt(&mut self, path: &Path, wanted: Vec<KeyPath>) -> Value {
        let text = self.text(path);
        if let Some((_, stamp)) = self.watched.pop_if(|(last, _)| last == path) {
            self.survey.excerpts.push(Excerpt::new(path, stamp, text.as_deref(), wanted));
        }
        self.parse_json(path, text.as_deref())
    }

    /// Like [`Self::json`], where comments and trailing commas are allowed.
    pub fn json_with_comments(&mut self, path: &Path) -> Value {
        let text = self.text(path).map(|text| without_trailing_commas(&without_comments(&text)));
        self.parse_json(path, text.as_deref())
    }

    /// Like [`Self::json`], for TOML.
    pub fn toml(&mut self, path: &Path) -> Value {
        let Some(text) = self.text(path) else { return Value::Null };
        toml::from_str(&text).unwrap_or_else(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            let message = format!("skipped: not valid TOML: {}", error.message());
            let line = before.matches('\n').count() as u32 + 1;
            self.survey.diagnostics.push(Diagnostic::new(path, message).at_line(line));
            Value::Null
        })
    }

    fn parse_json(&mut self, path: &Path, text: Option<&str>) -> Value {
        let Some(text) = text.filter(|text| !text.trim().is_empty()) else { return Value::Null };
        serde_json::from_str(text).unwrap_or_else(|error| {
            let diagnostic = Diagnostic::new(path, format!("skipped: not valid JSON: {error}"));
            self.survey.diagnostics.push(diagnostic.at_line(error.line() as u32));
            Value::Null
        })
    }

    /// The names in a folder, sorted. A missing folder has none.
    pub fn entries(&mut self, folder: &Path) -> Vec<String> {
        if self.entries_seen > MAX_ENTRIES || self.watch(folder).is_none() {
            return Vec::new();
        }
        let mut names = Vec::new();
        match fs::read_dir(folder) {
            Ok(entries) => names.extend(entries.flatten().map(|entry| entry.file_name())),
            Err(error) => self.report(folder, format!("skipped: {error}")),
        }
        self.entries_seen += names.len();
        if self.entries_seen > MAX_ENTRIES {
            let limit = format!("over {MAX_ENTRIES} files and folders");
            self.report(folder, format!("skipped, like every later folder: {limit}"));
            return Vec::new();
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Naming;

    #[test]
    fn files_past_the_limit_get_one_diagnostic() {
        let file = |number: usize| ElementFile {
            path: number.to_string().into(),
            stamp: Stamp(number as u64),
            kind: Kind::Agent,
            source: Source::User,
            naming: Naming::FrontmatterOnly,
            precedence: 0,
        };
        let mut scanner = Scanner::default();
        scanner.survey.files.extend((0..MAX_FILES + 3).map(file));
        let Survey { files, diagnostics, .. } = scanner.finish();
        assert_eq!(files.len(), MAX_FILES);
        let messages: Vec<_> = diagnostics.iter().map(Diagnostic::to_string).collect();
        assert_eq!(messages, ["100000: skipped with 2 more: over 100000 elements"]);
    }
}
