//! Text as people really save it, turned into clean UTF-8 with `\n` line ends.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use crate::base::diagnostic::Diagnostic;

/// Reads a regular file of at most `max_bytes`.
pub fn read_text(path: &Path, max_bytes: u64) -> Result<String, Diagnostic> {
    read_bytes(path, max_bytes).map(decode)
}

/// Like [`read_text`], before decoding.
pub fn read_bytes(path: &Path, max_bytes: u64) -> Result<Vec<u8>, Diagnostic> {
    read_optional_bytes(path, max_bytes)?.ok_or_else(|| Diagnostic::new(path, "no such file"))
}

/// Like [`read_text`], for a file that need not exist.
pub fn read_optional_text(path: &Path, max_bytes: u64) -> Result<Option<String>, Diagnostic> {
    Ok(read_optional_bytes(path, max_bytes)?.map(decode))
}

/// The bytes as they are, for a file that will be written back.
pub fn read_optional_bytes(path: &Path, max_bytes: u64) -> Result<Option<Vec<u8>>, Diagnostic> {
    match read_regular(path, max_bytes) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(Diagnostic::new(path, error)),
    }
}

/// Drops a byte-order mark, follows it to UTF-16, and replaces what is not valid with U+FFFD.
pub fn decode(bytes: Vec<u8>) -> String {
    let text = match bytes.as_slice() {
        [0xFF, 0xFE, rest @ ..] => decode_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => decode_utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] => String::from_utf8_lossy(rest).into_owned(),
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
    };
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

pub fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

pub(super) fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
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

fn read_regular(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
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
