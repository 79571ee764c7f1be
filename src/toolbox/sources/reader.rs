//! The one way in for the toolbox's files: it notes what was read and keeps to the repository.

use std::fmt;
use std::path::{Path, PathBuf};

use super::config;
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::files::{self, Stamp};
use crate::base::paths;
use crate::host::Environment;
use crate::toolbox::{Severity, Warning};

/// A file of a thousand hooks is a fifth of this.
const MAX_FILE_BYTES: u64 = 1 << 20;

pub struct Reader<'a> {
    pub environment: &'a Environment,
    /// The folder of the `.agents.yml` that applies, from which its paths start.
    pub folder: &'a Path,
    pub repository: &'a Path,
    pub watched: Vec<(PathBuf, Stamp)>,
    pub warnings: Vec<Warning>,
}

impl<'a> Reader<'a> {
    pub fn new(environment: &'a Environment) -> Self {
        let (folder, repository) = (environment.project.as_path(), environment.repository());
        let mut reader =
            Self { environment, folder, repository, watched: Vec::new(), warnings: Vec::new() };
        // A session that starts in a subfolder is bound by the team's rules too.
        if folder != repository && config::config_variable().is_none() {
            let mut folders = folder.ancestors().take_while(|it| it.starts_with(repository));
            reader.folder =
                folders.find(|it| reader.watch(&it.join(config::FILE))).unwrap_or(folder);
        }
        reader
    }

    /// Refuses a file of the repository that is a link to one outside it.
    pub fn read(&mut self, path: &Path) -> Result<Option<String>, Diagnostic> {
        self.read_up_to(path, MAX_FILE_BYTES)
    }

    pub fn read_up_to(
        &mut self,
        path: &Path,
        max_bytes: u64,
    ) -> Result<Option<String>, Diagnostic> {
        let place = Place::file(self.label(path));
        self.watch(path);
        self.environment.boundary().read(path, max_bytes).map_err(|it| place.problem(it.message))
    }

    /// For a file that the user, not the repository, has put in place or vouched for.
    pub fn read_anywhere(&mut self, path: &Path) -> Result<Option<String>, Diagnostic> {
        self.watch(path);
        files::read_optional_text(path, MAX_FILE_BYTES)
            .map_err(|error| Place::file(self.label(path)).problem(error.message))
    }

    /// Makes the view depend on `path`, and tells whether it exists.
    pub fn watch(&mut self, path: &Path) -> bool {
        let stamp = Stamp::of(path);
        self.watched.push((path.to_owned(), stamp));
        stamp != Stamp::MISSING
    }

    pub fn holds(&self, path: &Path) -> bool {
        paths::is_inside(path, self.repository)
    }

    /// The file that the configuration names, as seen from the project, if the repository has it.
    pub fn project_file(&mut self, written: &str) -> Option<String> {
        let path = self.folder.join(written);
        let below = self.environment.project.strip_prefix(self.folder).ok()?;
        let levels = if Path::new(written).has_root() { 0 } else { below.iter().count() };
        (self.watch(&path) && self.holds(&path)).then(|| "../".repeat(levels) + written)
    }

    /// Relative to [`Self::folder`], where it lies inside.
    pub fn label(&self, path: &Path) -> String {
        paths::with_slashes(path.strip_prefix(self.folder).unwrap_or(path))
    }

    pub fn warn(&mut self, severity: Severity, text: impl fmt::Display) {
        self.warnings.push(severity.warning(text));
    }
}
