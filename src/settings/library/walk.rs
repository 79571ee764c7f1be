//! Finding every `SKILL.md` in a library, at any depth.

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};

use crate::base::diagnostic::Diagnostic;
use crate::base::files::Stamp;
use crate::base::inert;
use crate::catalog::{ElementFile, Kind, Naming, SKILL_FILE, Source, Survey};

/// Large, ever changing, and not part of the collection.
const PASSED_OVER: [&str; 4] = [".git", "node_modules", ".venv", "__pycache__"];
/// Collections of plugins put their skills about six folders down.
const MAX_DEPTH: usize = 32;
/// Three of these still leave the injected text short.
const MAX_PATH_CHARS: usize = 1_000;

/// The real paths of the folders seen so far: libraries can overlap, and links can loop.
pub type Visited = HashSet<PathBuf>;

/// `root` is a real path. No link is followed out of `fence`.
pub fn add_skills(survey: &mut Survey, root: &Path, fence: Option<&Path>, visited: &mut Visited) {
    Walk { survey, root, fence, visited }.folder(root, root.to_owned(), 0);
}

struct Walk<'a> {
    survey: &'a mut Survey,
    root: &'a Path,
    fence: Option<&'a Path>,
    visited: &'a mut Visited,
}

impl Walk<'_> {
    fn folder(&mut self, path: &Path, real: PathBuf, depth: usize) {
        if depth == MAX_DEPTH {
            return self.skip(path, format!("over {MAX_DEPTH} folders deep"));
        }
        if !self.visited.insert(real.clone()) {
            return;
        }
        self.survey.watched.push((path.to_owned(), Stamp::of(path)));
        let mut entries: Vec<DirEntry> = match fs::read_dir(path) {
            Ok(entries) => entries.flatten().collect(),
            Err(error) => return self.skip(path, error),
        };
        entries.sort_by_cached_key(DirEntry::file_name);
        for entry in entries {
            let (name, Ok(kind)) = (entry.file_name(), entry.file_type()) else { continue };
            let is_skill = name.eq_ignore_ascii_case(SKILL_FILE);
            if (kind.is_file() && !is_skill) || PASSED_OVER.iter().any(|it| name == *it) {
                continue;
            }
            let path = entry.path();
            let target = if kind.is_symlink() { path.canonicalize() } else { Ok(real.join(name)) };
            let Ok(target) = target else { continue };
            let is_folder = kind.is_dir() || (kind.is_symlink() && target.is_dir());
            if !is_folder && !is_skill {
                continue;
            }
            if self.fence.is_some_and(|fence| !target.starts_with(fence)) {
                self.skip(&path, "the link leads out of the project");
            } else if is_folder {
                self.folder(&path, target, depth + 1);
            } else {
                self.skill(path);
            }
        }
    }

    fn skill(&mut self, path: PathBuf) {
        let name = path.parent().and_then(Path::file_name).and_then(|name| name.to_str());
        let Some(name) = name.filter(|_| path.to_str().is_some_and(is_quotable)) else {
            return self.skip(&path, "the path cannot be shown safely; rename it");
        };
        self.survey.files.push(ElementFile {
            stamp: Stamp::of(&path),
            kind: Kind::Skill,
            source: Source::Library(self.root.to_owned()),
            naming: Naming::PathWithAlias { name: name.to_owned(), prefix: String::new() },
            precedence: u32::MAX,
            path,
        });
    }

    fn skip(&mut self, path: &Path, cause: impl Display) {
        self.survey.diagnostics.push(Diagnostic::new(path, format!("skipped: {cause}")));
    }
}

/// The model is given the path, and has to copy it exactly.
fn is_quotable(path: &str) -> bool {
    path.chars().count() <= MAX_PATH_CHARS && inert::escaped(path) == path
}
