//! Which files an audit reads: all that comes with a skill or a plugin, and not only its Markdown.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::base::files::{Boundary, Search, Walker};

use crate::catalog::Kind;
use crate::tools::lint::Targets;

/// What a repository says to people. No host loads these.
const NOTES: [&str; 5] = ["readme", "changelog", "contributing", "license", "security"];

pub struct AuditedFile {
    pub path: PathBuf,
    /// Present for the file that defines a skill, command or agent.
    pub kind: Option<Kind>,
    /// Why the walk passed it over, as it does a link out of the folder that it came with.
    pub skipped: Option<String>,
}

/// Each file once.
#[derive(Default)]
pub struct AuditedFiles {
    pub all: Vec<AuditedFile>,
    seen: HashSet<PathBuf>,
}

impl AuditedFiles {
    /// The targets themselves, and everything in their skills' and plugins' folders.
    pub fn around(targets: &Targets) -> Self {
        let mut files = Self::default();
        for target in &targets.all {
            files.add(&target.path, Some(target.kind), None);
        }
        for folder in targets.all.iter().filter_map(|target| target.own_folder()) {
            files.add_folder(folder, false);
        }
        for plugin in &targets.plugins {
            files.add_folder(plugin, true);
        }
        files
    }

    fn add_folder(&mut self, folder: &Path, skips_notes: bool) {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let boundary = Boundary::around(folder, &[]);
        let enters = &|folder: &Path, _| !folder.ends_with(".git");
        let mut search = Search { enters, boundary, ..Search::new(&|_| true) };
        let mut walker = Walker::default();
        for file in walker.files(folder, &mut search) {
            if !(skips_notes && file.path.parent() == Some(folder) && is_note(&file.path)) {
                self.add(&file.path, None, None);
            }
        }
        for skipped in walker.diagnostics {
            let link =
                skipped.path.read_link().map(|to| format!("it is a link to {}", to.display()));
            self.add(&skipped.path, None, Some(link.unwrap_or(skipped.message)));
        }
    }

    fn add(&mut self, path: &Path, kind: Option<Kind>, skipped: Option<String>) {
        let path = path.strip_prefix(".").unwrap_or(path);
        if self.seen.insert(std::path::absolute(path).unwrap_or_else(|_| path.to_owned())) {
            self.all.push(AuditedFile { path: path.to_owned(), kind, skipped });
        }
    }
}

fn is_note(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    path.extension().is_none_or(|it| it == "md")
        && NOTES.iter().any(|note| stem.eq_ignore_ascii_case(note))
}
