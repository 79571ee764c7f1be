//! Swapping a file's contents so that a crash leaves either the old ones or the new.

use std::fs::{self, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use super::edit::MAX_BYTES;
use super::owner;
use super::read::read_regular;

const DRAFT_PREFIX: &str = ".skillcue-draft-";
/// A hook has a file open for milliseconds, and a virus scanner can have it for seconds.
const READER_PATIENCE: Duration = Duration::from_secs(10);
const RETRY_AFTER: Duration = Duration::from_millis(2);

/// Gives `target` the bytes `new`, unless it no longer holds `old`. `None` is a missing file.
pub fn replace_if_unchanged(target: &Path, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(DRAFT_PREFIX);
    let existing = fs::metadata(target).ok();
    // A new file gets the usual mode under the umask, not a temporary file's private one.
    #[cfg(unix)]
    if existing.is_none() {
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    // The crate's error would name the draft, which means nothing to the user.
    let mut draft =
        builder.tempfile_in(target.parent().unwrap_or(target)).map_err(|it| it.kind())?;
    draft.as_file_mut().write_all(new)?;
    draft.as_file().sync_all()?;

    let (Some(old), Some(existing)) = (old, existing) else {
        owner::adopt(draft.path());
        return if old.is_some() { Ok(false) } else { create(draft, target) };
    };
    let keeps_owner = owner::copy(&existing, draft.path()).is_ok();
    draft.as_file().set_permissions(existing.permissions())?;
    if !holds(target, old)? {
        Ok(false)
    } else if keeps_owner && !has_hard_links(&existing) {
        swap(draft, target, old)
    } else {
        write_in_place(target, &existing, new).map(|()| true)
    }
}

/// Removes what killed edits left in a folder. Only the process that has the turn may call this.
pub fn remove_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_draft(&entry.path()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

pub fn is_draft(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(DRAFT_PREFIX))
}

fn create(draft: NamedTempFile, target: &Path) -> io::Result<bool> {
    match draft.persist_noclobber(target) {
        Ok(_) => Ok(true),
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(failure) => Err(failure.error),
    }
}

/// Where the system can exchange two files, the one taken out shows whether anybody saved it in the
/// instant since it was compared. It is then put back.
#[cfg_attr(not(any(target_os = "linux", target_vendor = "apple")), allow(unused_variables))]
fn swap(draft: NamedTempFile, target: &Path, old: &[u8]) -> io::Result<bool> {
    #[cfg(any(target_os = "linux", target_vendor = "apple"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        let exchange = || renameat_with(CWD, draft.path(), CWD, target, RenameFlags::EXCHANGE);
        if exchange().is_ok() {
            let is_unchanged = holds(draft.path(), old).unwrap_or(false);
            if !is_unchanged {
                exchange()?;
            }
            return Ok(is_unchanged);
        }
    }
    let draft = draft.into_temp_path().keep()?;
    rename_past_readers(&draft, target).inspect_err(|_| drop(fs::remove_file(&draft)))?;
    Ok(true)
}

/// Windows can refuse to replace a file that another process has open, and always does if it is mapped.
pub fn rename_past_readers(from: &Path, to: &Path) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_busy = |error: &io::Error| {
        let is_writable = to.metadata().is_ok_and(|it| !it.permissions().readonly());
        error.raw_os_error() == Some(SHARING_VIOLATION)
            || error.kind() == ErrorKind::PermissionDenied && is_writable
    };
    let start = Instant::now();
    loop {
        match fs::rename(from, to) {
            Err(error) if cfg!(windows) && is_busy(&error) && start.elapsed() < READER_PATIENCE => {
                thread::sleep(RETRY_AFTER);
            }
            result => return result,
        }
    }
}

/// Only this keeps a file's other names, or an owner whom we may not give a file to. It is not
/// atomic, but the draft has shown that the disk has room, and outlives a kill.
fn write_in_place(target: &Path, existing: &Metadata, new: &[u8]) -> io::Result<()> {
    // Root could write it all the same, and a package store shares such a file among packages.
    if existing.permissions().readonly() {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let mut file = OpenOptions::new().write(true).open(target)?;
    file.write_all(new)?;
    file.set_len(new.len() as u64)?;
    file.sync_all()
}

fn holds(path: &Path, expected: &[u8]) -> io::Result<bool> {
    match read_regular(path, MAX_BYTES) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        bytes => Ok(bytes? == expected),
    }
}

#[cfg(unix)]
fn has_hard_links(metadata: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(metadata) > 1
}

#[cfg(not(unix))]
fn has_hard_links(_: &Metadata) -> bool {
    false
}
