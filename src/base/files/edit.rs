//! The one way to change a user's file.
//!
//! An edit is a function from the old text to the new. It is worked out first, and the result is
//! swapped in only if the file still holds the bytes that were read. If someone else has saved the
//! file meanwhile, the function runs again on what they saved, so both changes stay. skillcue's own
//! processes take turns at the swap. Other programs take no lock, which is why the bytes are compared.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use super::replace::{remove_drafts, replace_if_unchanged};
use super::{Boundary, Text, create_folders, read_optional_bytes};
use crate::base::diagnostic::Diagnostic;

/// Far above any settings file, profile or file of instructions.
pub(super) const MAX_BYTES: u64 = 64 << 20;
/// Only a program that saves the file without pause wins this many races in a row.
const MAX_ATTEMPTS: usize = 20;
/// An editor that saves in place empties the file first, and has written it well within this time.
const SAVING_TIME: Duration = Duration::from_secs(2);
/// A turn takes milliseconds, so a process that keeps it for this long has been stopped.
const MAX_WAIT: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(5);
/// Linux's own limit on a chain of symbolic links.
const MAX_LINK_HOPS: usize = 40;

pub enum Change {
    None,
    /// The new text, with `\n` line ends. See [`Text::encode`] for how it is saved.
    Write(String),
    Remove,
}

/// Changes the file as `change` says, and tells whether it is different now.
///
/// `change` sees a missing file as empty, and may be called more than once. The file keeps its
/// owner, its mode and the links to it, and missing folders are made.
pub fn edit<E: From<Diagnostic>>(
    path: &Path,
    boundary: &Boundary,
    mut change: impl FnMut(&Text) -> Result<Change, E>,
) -> Result<bool, E> {
    let failure = |error| cannot_write(path, &error);
    let target = link_target(path).map_err(failure)?;
    let folder = target.parent().unwrap_or(&target);
    let mut turn = None;
    for _ in 0..MAX_ATTEMPTS {
        let old = read_when_saved(path, boundary)?;
        let text = Text::decode(old.clone().unwrap_or_default());
        let new = match change(&text)? {
            Change::Write(new) if old.is_none() || new != text.as_str() => text.encode(&new),
            Change::Remove if old.is_some() => {
                fs::remove_file(path).map_err(failure)?;
                return Ok(true);
            }
            _ => return Ok(false),
        };
        if turn.is_none() {
            create_folders(folder, 0o777).map_err(failure)?;
            turn = wait_for_turn(folder).map_err(failure)?;
        }
        if replace_if_unchanged(&target, old.as_deref(), &new).map_err(failure)? {
            return Ok(true);
        }
    }
    Err(Diagnostic::new(path, "another program keeps changing it; try again").into())
}

/// Tells whether [`edit`] would change the file, and writes nothing.
pub fn would_edit<E: From<Diagnostic>>(
    path: &Path,
    boundary: &Boundary,
    change: impl FnOnce(&Text) -> Result<Change, E>,
) -> Result<bool, E> {
    let old = read_when_saved(path, boundary)?.map(Text::decode);
    Ok(match change(&old.clone().unwrap_or_default())? {
        Change::None => false,
        Change::Write(new) => old.is_none_or(|old| old.as_str() != new),
        Change::Remove => old.is_some(),
    })
}

/// Like [`edit`], for a file whose whole text is skillcue's.
pub fn overwrite(path: &Path, boundary: &Boundary, text: &str) -> Result<bool, Diagnostic> {
    edit(path, boundary, |_| Ok(Change::Write(text.to_owned())))
}

/// Reads the file, but gives an editor that has only just emptied it the time to write it.
fn read_when_saved(path: &Path, boundary: &Boundary) -> Result<Option<Vec<u8>>, Diagnostic> {
    boundary.check(path)?;
    let is_recent = || {
        let modified = path.metadata().and_then(|metadata| metadata.modified());
        modified.is_ok_and(|time| time.elapsed().unwrap_or_default() < SAVING_TIME)
    };
    let mut polls = 0..SAVING_TIME.as_millis() / POLL.as_millis();
    loop {
        match read_optional_bytes(path, MAX_BYTES)? {
            Some(bytes) if bytes.is_empty() && is_recent() && polls.next().is_some() => sleep(POLL),
            bytes => return Ok(bytes),
        }
    }
}

/// Holds the turn for as long as the file is open. `None` where the file system has no locks.
///
/// On Unix the folder itself is locked, which leaves nothing behind and binds every user.
fn wait_for_turn(folder: &Path) -> io::Result<Option<File>> {
    let lock = if cfg!(unix) {
        File::open(folder)
    } else {
        File::create(std::env::temp_dir().join("skillcue-edit.lock"))
    };
    let Ok(lock) = lock else { return Ok(None) };
    for _ in 0..MAX_WAIT.as_millis() / POLL.as_millis() {
        match lock.try_lock() {
            Ok(()) => {
                remove_drafts(folder);
                return Ok(Some(lock));
            }
            Err(TryLockError::WouldBlock) => sleep(POLL),
            Err(TryLockError::Error(_)) => return Ok(None),
        }
    }
    Err(io::Error::other("another process has locked its folder; let that finish, or end it"))
}

/// Where a chain of links ends, even if nothing is there yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut current = std::path::absolute(path)?;
    for _ in 0..MAX_LINK_HOPS {
        let Ok(next) = fs::read_link(&current) else { return Ok(current) };
        current.pop();
        current.push(next);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    let remedy = match error.kind() {
        ErrorKind::ResourceBusy | ErrorKind::CrossesDevices => {
            "; a file that is mounted by itself cannot be replaced, so mount its folder instead"
        }
        ErrorKind::ReadOnlyFilesystem | ErrorKind::PermissionDenied => {
            "; make it and its folder writable, or if a tool such as Nix provides it, make the \
             change in that tool's configuration"
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "; free some space",
        _ => "",
    };
    Diagnostic::new(path, format!("cannot write: {error}{remedy}"))
}
