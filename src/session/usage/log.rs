//! The log's two files of JSON lines. When the current one is full, it replaces the older.
//!
//! Each append is one write to a file opened for appending, so writers need no lock.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use super::Entry;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{open_without_waiting, read_optional_bytes};
use crate::base::state;
use crate::host::Environment;

/// Lines of another version are passed over, and left in place.
pub const VERSION: u32 = 1;
/// About 10,000 entries: months of daily work.
const FULL_BYTES: u64 = 1 << 20;
/// Writers that race with a rotation overshoot by a few lines, never by this much.
const MAX_READ_BYTES: u64 = 64 * FULL_BYTES;

pub fn append(environment: &Environment, entries: &[Entry]) -> io::Result<()> {
    let mut lines = Vec::new();
    for entry in entries {
        serde_json::to_writer(&mut lines, entry)?;
        lines.push(b'\n');
    }
    let [older, current] = paths(environment);
    // Windows locks only a file that is open for more than appending.
    let mut file = state::open(&current, OpenOptions::new().append(true).read(cfg!(windows)))?;
    file.write_all(&lines)?;
    // Of several writers that find the file full, one rotates it. The others fail to get the lock,
    // or get it when the path already leads to a new file.
    if file.stream_position()? >= FULL_BYTES
        && !matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))
        && current.metadata().is_ok_and(|metadata| metadata.len() >= FULL_BYTES)
    {
        fs::rename(current, older)?;
    }
    Ok(())
}

/// Oldest first. A damaged line costs only itself.
pub fn read(environment: &Environment) -> Result<Vec<Entry>, Diagnostic> {
    let mut entries = Vec::new();
    for path in paths(environment) {
        let bytes = read_optional_bytes(&path, MAX_READ_BYTES)?.unwrap_or_default();
        let lines = bytes.split(|&byte| byte == b'\n');
        entries.extend(lines.filter_map(parse).filter(|entry| entry.version == VERSION));
    }
    Ok(entries)
}

/// The entries in the last `max_bytes` of the log, in no order. What cannot be read has none.
pub fn read_latest(environment: &Environment, max_bytes: u64) -> Vec<Entry> {
    let mut bytes = Vec::new();
    for path in paths(environment).iter().rev() {
        let wanted = max_bytes.saturating_sub(bytes.len() as u64);
        if let Some(mut file) = open_without_waiting(path).ok().filter(|_| wanted > 0) {
            // A seek to before the start fails, and then the whole file is read.
            let _ = file.seek(SeekFrom::End(-(wanted as i64)));
            let _ = file.take(wanted).read_to_end(&mut bytes);
            bytes.push(b'\n');
        }
    }
    let lines = bytes.split(|&byte| byte == b'\n');
    lines.filter_map(parse).filter(|entry| entry.version == VERSION).collect()
}

pub fn clear(environment: &Environment) -> Result<(), Diagnostic> {
    paths(environment).iter().try_for_each(|path| match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Diagnostic::new(path, error)),
        _ => Ok(()),
    })
}

/// A write that a full disk cut short has no line end, so the next entry follows on its line.
fn parse(line: &[u8]) -> Option<Entry> {
    let last_entry = || &line[memchr::memmem::rfind(line, br#"{"v":"#).unwrap_or(0)..];
    serde_json::from_slice(line).or_else(|_| serde_json::from_slice(last_entry())).ok()
}

/// The older first.
fn paths(environment: &Environment) -> [PathBuf; 2] {
    environment.state.usage_logs()
}
