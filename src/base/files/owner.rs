//! Keeping files their user's own, when root works in that user's folders.

use std::fs::{DirBuilder, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Makes a folder and its missing parents. `mode` applies on Unix, under the umask.
#[cfg_attr(not(unix), allow(unused_mut, clippy::only_used_in_recursion))]
pub fn create_folders(folder: &Path, mode: u32) -> io::Result<()> {
    if folder.is_dir() {
        return Ok(());
    }
    if let Some(parent) = folder.parent() {
        create_folders(parent, mode)?;
    }
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, mode);
    match builder.create(folder) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists && folder.is_dir() => Ok(()),
        created => created.inspect(|()| adopt(folder)),
    }
}

/// Gives what root has just made to the owner of its folder, who could not use it otherwise.
pub fn adopt(path: &Path) {
    if is_roots(path)
        && let Some(Ok(folder)) = path.parent().map(Path::metadata)
    {
        // Some file systems have no owners to change.
        let _ = copy(&folder, path);
    }
}

/// Gives `path` the owner and the group of another file.
#[cfg(unix)]
pub fn copy(other: &Metadata, path: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, lchown};
    let own = path.symlink_metadata()?;
    if (own.uid(), own.gid()) == (other.uid(), other.gid()) {
        return Ok(());
    }
    lchown(path, Some(other.uid()), Some(other.gid()))
}

#[cfg(unix)]
fn is_roots(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|it| std::os::unix::fs::MetadataExt::uid(&it) == 0)
}

#[cfg(not(unix))]
pub fn copy(_: &Metadata, _: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
fn is_roots(_: &Path) -> bool {
    false
}
