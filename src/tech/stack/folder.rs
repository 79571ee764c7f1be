//! What one folder's files say.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Evidence, dependencies};
use crate::base::files::{Boundary, Stamp};
use crate::tech::technology::{TABLE, Technology};

/// A folder of more entries holds data, not a project's files.
const MAX_ENTRIES: usize = 5_000;
/// How many folders down a project's sources are looked for, and in how many of each level.
const SOURCE_DEPTH: usize = 2;
const MAX_SOURCE_FOLDERS: usize = 12;
const MAX_FILE_BYTES: u64 = 1 << 20;

pub struct Folder<'a> {
    project: &'a Path,
    /// Empty for the root, else ending in `/`.
    prefix: String,
    /// Sorted, so that the result does not depend on the file system.
    names: Vec<String>,
    subfolders: Vec<String>,
    dependencies: HashMap<String, Vec<String>>,
    watched: &'a mut Vec<(PathBuf, Stamp)>,
}

impl<'a> Folder<'a> {
    pub fn read(project: &'a Path, relative: &str, watched: &'a mut Vec<(PathBuf, Stamp)>) -> Self {
        let path = project.join(relative);
        watched.push((path.clone(), Stamp::of(&path)));
        let (mut names, mut subfolders) = (Vec::new(), Vec::new());
        for entry in fs::read_dir(path).into_iter().flatten().flatten().take(MAX_ENTRIES) {
            let Ok(name) = entry.file_name().into_string() else { continue };
            if name.starts_with('.') {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                subfolders.push(name.clone());
            }
            names.push(name);
        }
        names.sort_unstable();
        subfolders.sort_unstable();
        let prefix = if relative.is_empty() { String::new() } else { format!("{relative}/") };
        Self { project, prefix, names, subfolders, dependencies: HashMap::new(), watched }
    }

    /// The languages whose project files are here, the one with the most sources first.
    pub fn languages(&mut self) -> Vec<Evidence> {
        let mut found: Vec<(&Technology, Evidence)> =
            TABLE.languages.iter().filter_map(|it| Some((it, self.marker_of(it)?))).collect();
        let replaced: Vec<_> = found.iter().filter_map(|(it, _)| it.replaces.as_ref()).collect();
        found.retain(|(it, _)| !replaced.contains(&&it.name) || self.has_source_folder(it));
        if found.is_empty() {
            let hint = |it: &Technology| Some(self.evidence(it, it.last_resort.find(&self.names)?));
            return TABLE.languages.iter().filter_map(hint).collect();
        }
        if found.len() > 1 {
            // Projects in any language keep a `package.json` for their tools, so it loses a tie.
            found.sort_by_cached_key(|(it, _)| {
                (Reverse(self.count_sources(it, SOURCE_DEPTH)), it.runtime.is_some())
            });
        }
        found.into_iter().map(|(_, evidence)| evidence).collect()
    }

    /// The languages whose source files are here.
    pub fn source_languages(&self) -> Vec<Evidence> {
        let source = |it| Some(self.evidence(it, self.source_file(it)?));
        TABLE.languages.iter().filter_map(source).collect()
    }

    pub fn frameworks(&mut self) -> Vec<Evidence> {
        let mut found: Vec<_> =
            TABLE.frameworks.iter().filter_map(|it| self.dependency_on(it)).collect();
        let replaced: Vec<_> =
            found.iter().filter_map(|it| Technology::named(&it.name)?.replaces.as_ref()).collect();
        found.retain(|it| !replaced.contains(&&it.name));
        found
    }

    fn dependency_on(&mut self, framework: &Technology) -> Option<Evidence> {
        let manifests = &Technology::named(framework.runs_on.first()?)?.manifests;
        let files: Vec<_> = self.names.iter().filter(|it| manifests.matches(it)).cloned().collect();
        files.iter().find_map(|file| {
            let dependency = framework.packages.find(self.dependencies_in(file))?.clone();
            Some(Evidence { dependency: Some(dependency), ..self.evidence(framework, file) })
        })
    }

    pub fn dependencies(&mut self) -> Vec<String> {
        let lists = |name: &&String| TABLE.languages.iter().any(|it| it.manifests.matches(name));
        let files: Vec<_> = self.names.iter().filter(lists).cloned().collect();
        files.iter().flat_map(|name| self.dependencies_in(name).to_vec()).collect()
    }

    /// The subfolders that could hold members of a project in `languages`.
    pub fn children(&self, languages: &[Evidence]) -> impl Iterator<Item = String> {
        let is_generated = |name: &str| {
            let here = |it: &&Technology| languages.iter().any(|found| found.name == it.name);
            TABLE.languages.iter().filter(here).any(|language| language.skip.matches(name))
        };
        // A Python virtual environment can have any name.
        let is_environment = self.names.iter().any(|name| name == "pyvenv.cfg");
        self.subfolders
            .iter()
            .filter(move |name| !is_environment && !TABLE.skip.matches(name) && !is_generated(name))
            .map(|name| format!("{}{name}", self.prefix))
    }

    fn marker_of(&mut self, language: &Technology) -> Option<Evidence> {
        if let Some(name) = language.files.find(&self.names) {
            return Some(self.evidence(language, name));
        }
        let shared = language.shared_files.find(&self.names)?.clone();
        let confirmed = self.has_sources(language)
            || !language.packages.0.is_empty()
                && language.packages.find(self.dependencies_in(&shared)).is_some();
        confirmed.then(|| self.evidence(language, &shared))
    }

    pub fn has_sources(&mut self, language: &Technology) -> bool {
        self.source_file(language).is_some() || self.count_sources(language, SOURCE_DEPTH) > 0
    }

    fn count_sources(&mut self, language: &Technology, depth: usize) -> usize {
        if self.has_source_folder(language) {
            return MAX_ENTRIES;
        }
        let mut count = self.names.iter().filter(|name| is_source(name, language)).count();
        let mut children: Vec<_> = self.children(&[]).filter(|_| depth > 0).collect();
        children.sort_by_key(|child| !child.ends_with("src"));
        for child in children.iter().take(MAX_SOURCE_FOLDERS) {
            let mut child = Folder::read(self.project, child, self.watched);
            // A project of its own speaks for itself.
            if !child
                .names
                .iter()
                .any(|name| TABLE.languages.iter().any(|it| it.files.matches(name)))
            {
                count += child.count_sources(language, depth - 1);
            }
        }
        count
    }

    /// Maven's and Gradle's layout names the language: `src/main/kotlin`.
    fn has_source_folder(&self, language: &Technology) -> bool {
        self.project.join(&self.prefix).join("src/main").join(&language.name).is_dir()
    }

    fn source_file(&self, language: &Technology) -> Option<&String> {
        self.names.iter().find(|name| is_source(name, language))
    }

    /// An unreadable file lists nothing: its language is still known by its name.
    fn dependencies_in(&mut self, name: &str) -> &[String] {
        self.dependencies.entry(name.to_owned()).or_insert_with(|| {
            let path = self.project.join(&self.prefix).join(name);
            self.watched.push((path.clone(), Stamp::of(&path)));
            let text = Boundary::around(self.project, &[]).read(&path, MAX_FILE_BYTES);
            dependencies::names(name, &text.unwrap_or_default().unwrap_or_default())
        })
    }

    fn evidence(&self, of: &Technology, name: &str) -> Evidence {
        let file = format!("{}{name}", self.prefix);
        Evidence { name: of.name.clone(), file, dependency: None }
    }
}

/// A tool's settings, such as `eslint.config.js`, are not source.
fn is_source(file: &str, language: &Technology) -> bool {
    file.rsplit_once('.').is_some_and(|(stem, extension)| {
        language.sources.iter().any(|known| known == extension) && !stem.ends_with(".config")
    })
}
