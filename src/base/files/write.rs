//! Replacing a user's file so that a crash leaves either the old or the new one.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::base::diagnostic::Diagnostic;

/// Linux's own limit on a chain of symbolic links.
const MAX_LINK_HOPS: usize = 40;

/// Writes through symbolic links, keeps the file's permissions, and creates missing folders.
pub fn replace_user_file(path: &Path, contents: &[u8]) -> Result<(), Diagnostic> {
    replace(path, contents).map_err(|error| Diagnostic::new(path, format!("cannot write: {error}")))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let target = link_target(&std::path::absolute(path)?)?;
    let folder = target.parent().ok_or_else(|| io::Error::other("not a file name"))?;
    fs::create_dir_all(folder)?;

    let mut builder = tempfile::Builder::new();
    builder.prefix(".skillcue-");
    // A new file gets the usual mode under the umask, not a temporary file's private one.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut draft = builder.tempfile_in(folder)?;
    if let Ok(existing) = fs::metadata(&target) {
        if !existing.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    Ok(())
}

/// Unlike `canonicalize`, this also follows a link whose target does not exist yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut current = path.to_owned();
    for _ in 0..MAX_LINK_HOPS {
        let Ok(next) = fs::read_link(&current) else { return Ok(current) };
        current.pop();
        current.push(next);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
