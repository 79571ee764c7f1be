//! Patterns for files, read as in a `.gitignore`, with `{a,b}` too.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::paths;

/// Each `**` multiplies the work of a failed match. Real patterns have two at most.
const MAX_BYTES: usize = 512;

/// Without a `/` it matches a name at any depth. One that matches a folder matches all in it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Glob(String);

/// A file under the spellings that a [`Glob`] may mean, with `/` between the folders.
pub struct Located {
    pub absolute: PathBuf,
    /// From the project's folder, if it lies there.
    pub relative: Option<String>,
    /// Starts with `~/`.
    in_home: Option<String>,
}

impl Glob {
    /// The error is the cause.
    pub fn new(written: &str) -> Result<Self, String> {
        let written = written.trim().trim_end_matches('/');
        if written.is_empty() || written.len() > MAX_BYTES {
            return Err(format!("it is empty or over the limit of {MAX_BYTES} bytes"));
        }
        fast_glob::validate(written).map_err(|error| error.to_string())?;
        Ok(Self(match written.strip_prefix("./").or(written.strip_prefix('/')) {
            Some(anchored) => anchored.to_owned(),
            None if written.contains('/') => written.to_owned(),
            None => format!("**/{written}"),
        }))
    }

    pub fn matches(&self, file: &Located) -> bool {
        let path = if self.0.starts_with("~/") { &file.in_home } else { &file.relative };
        let Some(path) = path else { return false };
        let mut ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
        ends.any(|end| fast_glob::glob_match(&self.0, &path[..end]))
    }

    /// A text that the path of every matching file holds, to look for first.
    pub fn fixed_text(&self) -> &str {
        let outside_groups = self.0.split(['{', '[', '\\']).next().unwrap_or_default();
        let runs = outside_groups.trim_start_matches('~').split(['*', '?', '/']);
        runs.max_by_key(|run| run.len()).filter(|run| !run.is_empty()).unwrap_or("/")
    }
}

impl Located {
    /// `project` is a real path. Links are resolved in the folders above the file, and not in its
    /// own name, since to remove or replace a link leaves its target alone.
    pub fn new(path: &Path, project: &Path, home: Option<&Path>) -> Self {
        let real = path.ancestors().skip(1).find_map(|folder| {
            Some(paths::real(folder).ok()?.join(path.strip_prefix(folder).ok()?))
        });
        let absolute = real.unwrap_or_else(|| path.to_owned());
        let below = |folder: &Path| {
            let rest = absolute.strip_prefix(paths::real_or_given(folder)).ok()?;
            Some(paths::with_slashes(rest))
        };
        let (relative, in_home) =
            (below(project), home.and_then(below).map(|it| format!("~/{it}")));
        Self { absolute, relative, in_home }
    }
}
