//! The survey's one way to the file system, so that whatever it looks at is also watched.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::base::diagnostic::Diagnostic;
use crate::base::files::{
    Excerpt, Found, KeyPath, MAX_JSON_BYTES, Search, Stamp, Walker, read_optional_text,
    saw_transient_error,
};
use crate::base::json::{self, Syntax};
use crate::base::paths;
use crate::catalog::{ElementFile, Kind, Source, Survey};

/// Large installations have a few thousand.
const MAX_FILES: usize = 100_000;

#[derive(Default)]
pub struct Scanner {
    pub survey: Survey,
    pub walker: Walker,
}

/// A Markdown file in a tree.
pub struct MarkdownFile {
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
        // These paths are shown, and joining `.agents/skills` has mixed the separators on Windows.
        for file in self.survey.files.iter_mut().filter(|_| cfg!(windows)) {
            file.path = file.path.components().collect();
        }
        if let Some(first) = self.survey.files.get(MAX_FILES).map(|file| file.path.clone()) {
            let more = self.survey.files.drain(MAX_FILES..).len() - 1;
            let message = format!("skipped with {more} more: over {MAX_FILES} elements");
            self.walker.diagnostics.push(Diagnostic::new(&first, message));
        }
        Survey { watched: self.walker.watched, diagnostics: self.walker.diagnostics, ..self.survey }
    }

    pub fn text(&mut self, path: &Path) -> Option<String> {
        self.walker.watch(path)?;
        read_optional_text(path, MAX_JSON_BYTES).unwrap_or_else(|diagnostic| {
            self.walker.diagnostics.push(diagnostic);
            None
        })
    }

    /// Like [`Self::text`], for a file that can deny elements. If an error that may pass keeps it
    /// from being read, all of them count as denied until it can be.
    fn settings_text(&mut self, path: &Path) -> Option<String> {
        let text = self.text(path);
        if text.is_none() && saw_transient_error() && path.try_exists().unwrap_or(true) {
            self.survey.unread_settings = Some(path.to_owned());
        }
        text
    }

    /// Like [`Self::json`], for a file of settings.
    pub fn json_settings(&mut self, path: &Path) -> Value {
        let text = self.settings_text(path);
        self.parse_json(path, text, Syntax::Plain)
    }

    /// Null if the file is missing, blank or broken, so that any key of it reads as null too.
    pub fn json(&mut self, path: &Path) -> Value {
        let text = self.text(path);
        self.parse_json(path, text, Syntax::Plain)
    }

    /// Like [`Self::json`], for a file that keeps changing. Only the `wanted` values are watched.
    pub fn json_excerpt(&mut self, path: &Path, wanted: Vec<KeyPath>) -> Value {
        let text = self.text(path);
        if let Some((_, stamp)) = self.walker.watched.pop_if(|(last, _)| last == path) {
            self.survey.excerpts.push(Excerpt::new(path, stamp, text.as_deref(), wanted));
        }
        self.parse_json(path, text, Syntax::Plain)
    }

    /// Like [`Self::json`], where comments and trailing commas are allowed.
    pub fn json_with_comments(&mut self, path: &Path) -> Value {
        let text = self.settings_text(path);
        self.parse_json(path, text, Syntax::WithCommentsAndTrailingCommas)
    }

    /// Like [`Self::json`], for TOML.
    pub fn toml(&mut self, path: &Path) -> Value {
        let Some(text) = self.settings_text(path) else { return Value::Null };
        toml::from_str(&text).unwrap_or_else(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            let message = format!("skipped: not valid TOML: {}", error.message());
            let line = before.matches('\n').count() as u32 + 1;
            self.walker.diagnostics.push(Diagnostic::new(path, message).at_line(line));
            Value::Null
        })
    }

    fn parse_json(&mut self, path: &Path, text: Option<String>, syntax: Syntax) -> Value {
        json::parse(path, &text.unwrap_or_default(), syntax).unwrap_or_else(|fault| {
            let message = format!("skipped: {}", fault.message);
            self.walker.diagnostics.push(Diagnostic { message, ..fault });
            Value::Null
        })
    }

    /// Every `*.md` under a folder, or the file itself if `root` is one.
    pub fn markdown(&mut self, root: &Path) -> Vec<MarkdownFile> {
        let is_markdown = |name: &str| name.ends_with(".md");
        // A cloned collection's `.git` changes often and holds no element.
        let enters = &|folder: &Path, _| !folder.ends_with(".git");
        let found = match self.walker.watch(root) {
            Some(it) if it.is_dir() => {
                self.walker.files(root, &mut Search { enters, ..Search::new(&is_markdown) })
            }
            Some(it) => vec![Found { path: root.to_owned(), stamp: Stamp::from(&it) }],
            None => Vec::new(),
        };
        let described = |Found { path, stamp }| {
            let stem = path.to_str().and(path.file_name()?.to_str())?.strip_suffix(".md")?.into();
            let between = path.parent()?.strip_prefix(root).into_iter().flatten();
            let folders = between.map(|name| name.to_string_lossy().into_owned()).collect();
            Some(MarkdownFile { path, stamp, folders, stem })
        };
        found.into_iter().filter_map(described).collect()
    }

    /// Finds the git root, and watches for a nearer one to appear.
    ///
    /// A `.git` that exists changes with every commit, so only the missing ones are watched.
    pub fn git_root<'a>(&mut self, launch: &'a Path) -> Option<&'a Path> {
        let root = paths::git_root(launch);
        for folder in launch.ancestors().take_while(|&folder| Some(folder) != root) {
            self.walker.watched.push((folder.join(".git"), Stamp::MISSING));
        }
        root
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
            || paths::real(&file.path).map_or(true, |target| targets.insert((scope(file), target)))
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
            is_outside: false,
        };
        let mut scanner = Scanner::default();
        scanner.survey.files.extend((0..MAX_FILES + 3).map(file));
        let Survey { files, diagnostics, .. } = scanner.finish();
        assert_eq!(files.len(), MAX_FILES);
        let messages: Vec<_> = diagnostics.iter().map(Diagnostic::to_string).collect();
        assert_eq!(messages, ["100000: skipped with 2 more: over 100000 elements"]);
    }
}
