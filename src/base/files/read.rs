//! Reading a file within a limit, and without ever waiting for a writer.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::{Text, transient};
use crate::base::diagnostic::Diagnostic;

/// Reads a regular file of at most `max_bytes`.
pub fn read_text(path: &Path, max_bytes: u64) -> Result<String, Diagnostic> {
    Text::read(path, max_bytes).map(Text::into_string)
}

/// Like [`read_text`], for a file that need not exist.
pub fn read_optional_text(path: &Path, max_bytes: u64) -> Result<Option<String>, Diagnostic> {
    Ok(Text::read_optional(path, max_bytes)?.map(Text::into_string))
}

/// Like [`read_optional_text`], before decoding.
pub fn read_optional_bytes(path: &Path, max_bytes: u64) -> Result<Option<Vec<u8>>, Diagnostic> {
    match read_regular(path, max_bytes).inspect_err(transient::note) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(Diagnostic::new(path, error)),
    }
}

/// Opening a FIFO would otherwise wait for a writer.
pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    options.read(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    options.open(path)
}

/// Whether `buffer` could be filled from `offset`.
#[cfg(unix)]
pub fn read_exact_at(file: &File, offset: usize, buffer: &mut [u8]) -> bool {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset as u64).is_ok()
}

#[cfg(windows)]
pub fn read_exact_at(file: &File, offset: usize, buffer: &mut [u8]) -> bool {
    std::os::windows::fs::FileExt::seek_read(file, buffer, offset as u64)
        .is_ok_and(|count| count == buffer.len())
}

pub(super) fn read_regular(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let file = open_without_waiting(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    if metadata.len() > max_bytes {
        let size = metadata.len();
        return Err(io::Error::other(format!("{size} bytes is over the limit of {max_bytes}")));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    file.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}
