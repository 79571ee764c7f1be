//! Skills that the host offers only once the conversation has read a certain file.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Listable;
use crate::base::glob::{Glob, Located};

#[derive(Serialize, Deserialize)]
pub struct Gate {
    pub skill: Listable,
    /// For a skill in a subfolder of the project, that folder. The file must lie below it.
    pub folder: Option<PathBuf>,
    /// The skill's `paths`. If it has any, the file must match one, and none of the exclusions.
    pub paths: Option<Vec<Glob>>,
    pub exclusions: Vec<Glob>,
}

impl Gate {
    pub fn is_opened_by(&self, file: &Located) -> bool {
        let is_matched = |globs: &[Glob]| globs.iter().any(|glob| glob.matches(file));
        self.folder.as_ref().is_none_or(|folder| file.absolute.starts_with(folder))
            && self.paths.as_deref().is_none_or(is_matched)
            && !is_matched(&self.exclusions)
    }
}
