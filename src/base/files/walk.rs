//! The one directory walker. It stamps whatever it looks at, so that an index knows its inputs.
//!
//! `walkdir` cannot do this job. It lists a sorted folder before it yields it, which is too late to
//! stamp the folder, and it enters a folder once for each link to it, where a host loads it once.

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::{self, FileType, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{Boundary, Stamp, transient};
use crate::base::diagnostic::Diagnostic;
use crate::base::paths;

/// Ends the walk of a link that leads to a whole disk.
const MAX_ENTRIES: usize = 500_000;
/// Collections of plugins put their skills about six folders down.
const MAX_DEPTH: usize = 32;
/// Tools fill these folders. They are large, change often, and hold nobody's own skills.
const TOOL_FOLDERS: [&str; 4] = [".git", "node_modules", ".venv", "__pycache__"];

#[derive(Default)]
pub struct Walker {
    /// Each path whose change could alter what was found, stamped before it was read.
    pub watched: Vec<(PathBuf, Stamp)>,
    /// What was skipped, and why.
    pub diagnostics: Vec<Diagnostic>,
    entries_seen: usize,
}

/// What one walk looks for.
pub struct Search<'a> {
    /// Decides by its name whether a file is wanted.
    pub wants: &'a dyn Fn(&str) -> bool,
    /// Decides whether a folder is entered, given its path and how far below the root it lies.
    pub enters: &'a dyn Fn(&Path, usize) -> bool,
    pub boundary: Boundary,
    /// Whether a link that leads nowhere goes unreported, as in a collection of other people's.
    pub ignores_broken_links: bool,
    /// The real paths of the folders entered so far. Links can lead to one twice, or in a circle.
    pub visited: HashSet<PathBuf>,
}

pub struct Found {
    pub path: PathBuf,
    pub stamp: Stamp,
}

impl<'a> Search<'a> {
    /// Searches every folder but those that tools fill.
    pub fn new(wants: &'a dyn Fn(&str) -> bool) -> Self {
        let enters = &|folder: &Path, _| !is_tool_folder(folder);
        Self {
            wants,
            enters,
            boundary: Boundary::default(),
            ignores_broken_links: false,
            visited: HashSet::new(),
        }
    }
}

/// Like [`fs::metadata`], for a file on which an index depends.
pub fn stat(path: &Path) -> io::Result<Metadata> {
    fs::metadata(path).inspect_err(transient::note)
}

pub fn is_tool_folder(folder: &Path) -> bool {
    TOOL_FOLDERS.iter().any(|name| folder.ends_with(name))
}

impl Walker {
    /// The wanted files under `root`, in the order of their names. Links are followed.
    pub fn files(&mut self, root: &Path, search: &mut Search) -> Vec<Found> {
        let mut found = Vec::new();
        self.enter(root, paths::real_or_given(root), 0, search, &mut found);
        found
    }

    /// The names in a folder, sorted. A missing folder has none.
    pub fn names(&mut self, folder: &Path) -> Vec<String> {
        self.entries(folder).into_iter().map(|(name, _)| name).collect()
    }

    /// Watches a path, and gives its metadata if it exists.
    pub fn watch(&mut self, path: &Path) -> Option<Metadata> {
        let metadata = stat(path).ok();
        // The index stores paths as text.
        if path.to_str().is_some() {
            let stamp = metadata.as_ref().map_or(Stamp::MISSING, Stamp::from);
            self.watched.push((path.to_owned(), stamp));
        }
        metadata
    }

    /// Follows links. One that leads nowhere is reported, and watched for its target's return.
    pub fn metadata(&mut self, path: &Path) -> Option<Metadata> {
        let error = match stat(path) {
            Ok(metadata) => return Some(metadata),
            Err(error) => error,
        };
        self.watch(path);
        if error.kind() != ErrorKind::NotFound {
            self.skip(path, error);
        } else if path.is_symlink() {
            self.skip(path, "the link's target does not exist");
        }
        None
    }

    pub fn skip(&mut self, path: &Path, cause: impl Display) {
        self.diagnostics.push(Diagnostic::new(path, format!("skipped: {cause}")));
    }

    /// `real` is the folder's real path, which costs a system call only where there is a link.
    fn enter(
        &mut self,
        folder: &Path,
        real: PathBuf,
        depth: usize,
        search: &mut Search,
        found: &mut Vec<Found>,
    ) {
        if depth > MAX_DEPTH {
            return self.skip(folder, format!("over {MAX_DEPTH} folders deep"));
        }
        if !search.visited.insert(real.clone()) {
            return;
        }
        for (name, kind) in self.entries(folder) {
            let (path, is_wanted) = (folder.join(&name), (search.wants)(&name));
            let is_ignored = || search.ignores_broken_links && kind.is_symlink() && !path.exists();
            if (kind.is_file() && !is_wanted) || is_ignored() {
                continue;
            }
            let Some(metadata) = self.metadata(&path) else { continue };
            if !(if metadata.is_dir() { (search.enters)(&path, depth + 1) } else { is_wanted }) {
                continue;
            }
            let real =
                if kind.is_symlink() { paths::real_or_given(&path) } else { real.join(name) };
            if kind.is_symlink() && search.boundary.check(&path).is_err() {
                self.skip(&path, "the link leads out of the project");
            } else if metadata.is_dir() {
                self.enter(&path, real, depth + 1, search, found);
            } else {
                found.push(Found { path, stamp: Stamp::from(&metadata) });
            }
        }
    }

    fn entries(&mut self, folder: &Path) -> Vec<(String, FileType)> {
        let mut entries = Vec::new();
        if self.entries_seen > MAX_ENTRIES || self.watch(folder).is_none() {
            return entries;
        }
        let listing: Result<Vec<_>, _> =
            fs::read_dir(folder).and_then(Iterator::collect).inspect_err(transient::note);
        let mut listing = listing.inspect_err(|error| self.skip(folder, error)).unwrap_or_default();
        self.entries_seen += listing.len();
        if self.entries_seen > MAX_ENTRIES {
            self.skip(folder, format!("like every later folder: over {MAX_ENTRIES} entries"));
            return entries;
        }
        listing.sort_by_cached_key(fs::DirEntry::file_name);
        for entry in listing {
            match (folder.to_str().and(entry.file_name().into_string().ok()), entry.file_type()) {
                (Some(name), Ok(kind)) => entries.push((name, kind)),
                (None, _) => self.skip(&entry.path(), "the path is not valid UTF-8"),
                (_, Err(error)) => self.skip(&entry.path(), error),
            }
        }
        entries
    }
}
