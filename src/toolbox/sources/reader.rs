//! The one way in for the toolbox's files: it notes what was read and keeps to the repository.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::environment::Environment;
use crate::files::{self, Stamp};
use crate::toolbox::format::{Fault, Place};
use crate::toolbox::{Gravity, Warning};

/// A file of a thousand hooks is a fifth of this.
const MAX_FILE_BYTES: u64 = 1 << 20;

pub struct Reader<'a> {
    pub environment: &'a Environment,
    pub repository: &'a Path,
    pub watched: Vec<(PathBuf, Stamp)>,
    pub warnings: Vec<Warning>,
}

impl<'a> Reader<'a> {
    pub fn new(environment: &'a Environment) -> Self {
        let repository = environment.repository();
        Self { environment, repository, watched: Vec::new(), warnings: Vec::new() }
    }

    /// Refuses a file of the repository that is a link to one outside it.
    pub fn read(&mut self, path: &Path) -> Result<Option<String>, Fault> {
        self.read_up_to(path, MAX_FILE_BYTES)
    }

    pub fn read_up_to(&mut self, path: &Path, max_bytes: u64) -> Result<Option<String>, Fault> {
        let place = Place::file(&self.label(path));
        if self.watch(path) && path.starts_with(self.repository) && !self.holds(path) {
            return Err(place.fault("it is a link to a file outside the project, and is not read"));
        }
        files::read_optional_text(path, max_bytes).map_err(|error| place.fault(error.message))
    }

    /// For a file that the user, not the repository, has put in place or vouched for.
    pub fn read_anywhere(&mut self, path: &Path) -> Result<Option<String>, Fault> {
        self.watch(path);
        files::read_optional_text(path, MAX_FILE_BYTES)
            .map_err(|error| Place::file(&self.label(path)).fault(error.message))
    }

    /// Makes the view depend on `path`, and tells whether it exists.
    pub fn watch(&mut self, path: &Path) -> bool {
        let stamp = Stamp::of(path);
        self.watched.push((path.to_owned(), stamp));
        stamp != Stamp::MISSING
    }

    pub fn holds(&self, path: &Path) -> bool {
        files::is_inside(path, self.repository)
    }

    pub fn is_project_file(&mut self, relative: &str) -> bool {
        let path = self.environment.project.join(relative);
        self.watch(&path) && self.holds(&path)
    }

    /// Relative to the project, where it lies inside.
    pub fn label(&self, path: &Path) -> String {
        path.strip_prefix(&self.environment.project).unwrap_or(path).display().to_string()
    }

    pub fn warn(&mut self, gravity: Gravity, text: impl fmt::Display) {
        self.warnings.push(gravity.warning(text));
    }
}
