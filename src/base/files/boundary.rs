//! The limit of what a project's files may lead to.
//!
//! Whoever wrote a cloned repository chose where its links lead. Followed blindly, a link would let
//! the clone read any private file into a prompt, or aim an edit at any file of the user's. So every
//! read and edit on a project's behalf is checked here first. The user's own links are followed.

use std::path::{Path, PathBuf};

use super::read_optional_text;
use crate::base::diagnostic::Diagnostic;
use crate::base::paths;

/// The default has no project, and lets every link pass.
#[derive(Debug, Clone, Default)]
pub struct Boundary {
    /// The real path of the project's root.
    root: Option<PathBuf>,
    /// The user's own configuration folders, which may be kept in the project.
    exempt: Vec<PathBuf>,
}

impl Boundary {
    pub fn around(root: &Path, users_folders: &[&Path]) -> Self {
        // A clone that lies inside such a folder is still a clone.
        let is_exempt = |folder: &&Path| *folder == root || !root.starts_with(folder);
        let exempt = users_folders.iter().copied().filter(is_exempt).map(Path::to_owned).collect();
        Self { root: Some(paths::real_or_given(root)), exempt }
    }

    /// Refuses a path on which a link of the project's leads to nothing in the project.
    pub fn check(&self, path: &Path) -> Result<(), Diagnostic> {
        let Some(link) = self.escaping_link(path) else { return Ok(()) };
        Err(Diagnostic::new(
            &link,
            "it is a link that leads outside the project, and is not followed",
        ))
    }

    /// Reads a file that need not exist, unless a link leads out of the project on the way.
    pub fn read(&self, path: &Path, max_bytes: u64) -> Result<Option<String>, Diagnostic> {
        if path.exists() {
            self.check(path)?;
        }
        read_optional_text(path, max_bytes)
    }

    fn escaping_link(&self, path: &Path) -> Option<PathBuf> {
        let (root, path) = (self.root.as_ref()?, std::path::absolute(path).ok()?);
        if self.exempt.iter().any(|folder| path.starts_with(folder)) {
            return None;
        }
        // `.git` is the user's: it holds their credentials, and hooks that git runs.
        let is_in_project = |path: &Path| {
            paths::real(path)
                .is_ok_and(|it| it.starts_with(root) && !it.starts_with(root.join(".git")))
        };
        let escapes = |step: &&Path| {
            step.is_symlink() && step.parent().is_some_and(is_in_project) && !is_in_project(step)
        };
        path.ancestors().find(escapes).map(Path::to_owned)
    }
}
