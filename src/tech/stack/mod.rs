//! What a project is written in, from its own files.

mod dependencies;
mod folder;
mod in_use;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::base::files::Stamp;
use crate::tech::technology::{TABLE, Technology};
use folder::Folder;
pub use in_use::Stack;

/// Reaches `packages/group/member`.
const MAX_DEPTH: usize = 3;
/// Folders are read nearest first, so a huge tree loses only its far members.
const MAX_FOLDERS: usize = 400;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Detected {
    /// In lower case, the main one first.
    pub languages: Vec<String>,
    pub frameworks: Vec<String>,
    /// The folders below the root that are projects of their own.
    pub members: Vec<Member>,
    /// The first reason for each language and framework.
    pub evidence: Vec<Evidence>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Member {
    pub path: String,
    /// Its languages, then its frameworks.
    pub stack: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Evidence {
    pub name: String,
    /// Relative to the project, with `/` between folders.
    pub file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dependency: Option<String>,
}

/// Follows no link out of `project`. Adds each folder and file that it reads to `watched`.
pub fn detect(project: &Path, watched: &mut Vec<(PathBuf, Stamp)>) -> Detected {
    let mut stack = Detected::default();
    let mut loose_sources = Vec::new();
    let mut tooling = None;
    let mut queue = VecDeque::from([(String::new(), 0)]);
    for _ in 0..MAX_FOLDERS {
        let Some((relative, depth)) = queue.pop_front() else { break };
        let mut folder = Folder::read(project, &relative, watched);
        let languages = folder.languages();
        if depth < MAX_DEPTH {
            queue.extend(folder.children(&languages).map(|child| (child, depth + 1)));
        }
        if relative.is_empty() || relative == "src" {
            loose_sources.extend(folder.source_languages());
        }
        if !languages.is_empty() {
            let frameworks = folder.frameworks();
            if relative.is_empty() && frameworks.is_empty() && is_tooling(&languages, &mut folder) {
                tooling = languages.first().map(|it| it.name.clone());
            }
            stack.add(&relative, languages, frameworks);
        }
    }
    if let Some(name) =
        tooling.filter(|name| !stack.members.iter().any(|it| it.stack.contains(name)))
    {
        stack.languages.sort_by_key(|language| *language == name);
    }
    if stack.is_empty() {
        stack.add("", loose_sources, Vec::new());
    }
    stack
}

/// Whether the folder's only sign is a `package.json` with no sources of its own, as for a site
/// of docs or a formatter. The project's main language is then a member's.
fn is_tooling(languages: &[Evidence], folder: &mut Folder) -> bool {
    let [only] = languages else { return false };
    Technology::named(&only.name).is_some_and(|it| it.runtime.is_some() && !folder.has_sources(it))
}

/// The language whose source files have this extension.
pub fn language_of(extension: &str) -> Option<&'static str> {
    let mut languages = TABLE.languages.iter();
    languages.find(|it| it.sources.iter().any(|own| own == extension)).map(|it| it.name.as_str())
}

impl Detected {
    /// All that the project and its members depend on, in lower case.
    pub fn dependencies(&self, project: &Path) -> Vec<String> {
        let folders = self.members.iter().map(|member| member.path.as_str()).chain([""]);
        folders.flat_map(|it| Folder::read(project, it, &mut Vec::new()).dependencies()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.languages.is_empty()
    }

    /// Languages, their runtimes, then frameworks: from the general to the specific.
    pub fn names(&self) -> Vec<String> {
        let found = TABLE.languages.iter().filter(|known| self.languages.contains(&known.name));
        let mut runtimes: Vec<_> = found.filter_map(|language| language.runtime.clone()).collect();
        runtimes.dedup();
        [self.languages.as_slice(), &runtimes, &self.frameworks].concat()
    }

    fn add(&mut self, folder: &str, languages: Vec<Evidence>, frameworks: Vec<Evidence>) {
        if !folder.is_empty() {
            let stack = languages.iter().chain(&frameworks).map(|it| it.name.clone()).collect();
            self.members.push(Member { path: folder.to_owned(), stack });
        }
        for (names, found) in [(&mut self.languages, languages), (&mut self.frameworks, frameworks)]
        {
            for evidence in found {
                if !names.contains(&evidence.name) {
                    names.push(evidence.name.clone());
                    self.evidence.push(evidence);
                }
            }
        }
    }
}
