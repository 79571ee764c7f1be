//! Where a path really leads.

use std::io;
use std::path::{Path, PathBuf};

/// The absolute path with every link resolved, spelt as a host spells it on Windows too.
pub fn real(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// Like [`real`], for a path that need not exist.
pub fn real_or_given(path: &Path) -> PathBuf {
    real(path).unwrap_or_else(|_| path.components().collect())
}

/// Whether `path` exists and, with every link and `..` followed, lies in `folder`.
pub fn is_inside(path: &Path, folder: &Path) -> bool {
    real(path).is_ok_and(|path| real(folder).is_ok_and(|folder| path.starts_with(folder)))
}

/// `folder` and its parents, nearest first, as far as `root`. With no root, all of them.
pub fn up_to<'a>(folder: &'a Path, root: Option<&Path>) -> Vec<&'a Path> {
    folder.ancestors().take_while(|it| root.is_none_or(|root| it.starts_with(root))).collect()
}

/// The root of the git checkout that holds `folder`. In a linked worktree `.git` is a file.
pub fn git_root(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| folder.join(".git").exists())
}

/// The path with `/` between its parts, which every system reads. So it can be shared in a file,
/// and no shell on Windows takes a separator for an escape.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Resolves `.` and `..` as text, as a shell's `cd` does.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part == std::path::Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}
