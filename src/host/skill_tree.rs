//! Finding skills in the layout of the Agent Skills standard, which all but Claude Code follow.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::path_variable;
use super::scanner::Scanner;
use crate::base::files::Stamp;
use crate::catalog::{ElementFile, Kind, Naming, SKILL_FILE, Source, StandardNaming};

/// Large, quick to change, and not where anyone keeps a skill.
const NEVER_SEARCHED: [&str; 2] = [".git", "node_modules"];

/// How one host searches a folder of skills.
pub struct SkillTree {
    /// How many folders below the root a skill may lie.
    pub depth: usize,
    pub enters_hidden_folders: bool,
    /// The name of a skill in the given folder.
    pub naming: fn(folder: &str) -> StandardNaming,
}

impl SkillTree {
    /// Adds the skills under `root`. They win a clash with any that were added before.
    pub fn add(&self, scanner: &mut Scanner, root: &Path, source: &Source) {
        let precedence = scanner.survey.files.last().map_or(u32::MAX, |last| last.precedence) - 1;
        let mut found = Vec::new();
        self.search(scanner, root, self.depth, &mut HashSet::new(), &mut found);
        for (path, stamp) in found {
            let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
            let naming = Naming::Standard((self.naming)(&folder.to_string_lossy()));
            let (kind, source) = (Kind::Skill, source.clone());
            let file = ElementFile { path, stamp, kind, source, naming, precedence };
            scanner.survey.files.push(file);
        }
    }

    fn search(
        &self,
        scanner: &mut Scanner,
        folder: &Path,
        depth: usize,
        links: &mut HashSet<PathBuf>,
        found: &mut Vec<(PathBuf, Stamp)>,
    ) {
        for name in scanner.entries(folder) {
            let path = folder.join(&name);
            if name == SKILL_FILE {
                found
                    .extend(scanner.metadata(&path).map(|metadata| (path, Stamp::from(&metadata))));
            } else if name.eq_ignore_ascii_case(SKILL_FILE) {
                scanner.report(&path, "skipped: the host loads only the name SKILL.md");
            } else if depth > 0
                && self.enters(&name)
                && scanner.metadata(&path).is_some_and(|metadata| metadata.is_dir())
                // Links can lead in a circle.
                && (!path.is_symlink() || path.canonicalize().is_ok_and(|to| links.insert(to)))
            {
                self.search(scanner, &path, depth - 1, links, found);
            }
        }
    }

    fn enters(&self, name: &str) -> bool {
        !NEVER_SEARCHED.contains(&name) && (self.enters_hidden_folders || !name.starts_with('.'))
    }
}

/// From the repository's root down to the launch directory. `None` outside a repository.
pub fn repository_folders<'a>(scanner: &mut Scanner, launch: &'a Path) -> Option<Vec<&'a Path>> {
    // A `.git` that exists changes with every commit, so only a missing one is watched.
    let is_root = |folder: &Path| {
        let git = folder.join(".git");
        git.exists() || scanner.watch(&git).is_some()
    };
    let count = launch.ancestors().position(is_root)? + 1;
    let mut folders: Vec<_> = launch.ancestors().take(count).collect();
    folders.reverse();
    Some(folders)
}

/// The folder that an administrator fills, which `SKILLCUE_MANAGED_DIR` moves.
pub fn managed_dir(usual: &str) -> PathBuf {
    path_variable("SKILLCUE_MANAGED_DIR").unwrap_or_else(|| usual.into())
}
