//! Keeping a repository's paths and links within the repository.

use std::path::Path;

/// Whether `path` exists and, with every link and `..` followed, lies in `folder`.
pub fn is_inside(path: &Path, folder: &Path) -> bool {
    match (path.canonicalize(), folder.canonicalize()) {
        (Ok(path), Ok(folder)) => path.starts_with(folder),
        _ => false,
    }
}
