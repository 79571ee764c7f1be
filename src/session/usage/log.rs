//! The log's two files of JSON lines. When the current one is full, it replaces the older.
//!
//! Each append is one write to a file opened for appending, so writers need no lock.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::PathBuf;

use super::Entry;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{open_without_waiting, read_exact_at, read_optional_bytes};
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
        entries.extend(bytes.split(|&byte| byte == b'\n').filter_map(parse));
    }
    Ok(entries)
}

/// The last bytes of the log, whose lines are parsed only as they are asked for.
pub struct Latest(Vec<u8>);

impl Latest {
    /// What cannot be read has no entries.
    pub fn read(environment: &Environment, max_bytes: usize) -> Self {
        // A line break parts the two files, and stands for whatever is not read.
        let (mut bytes, mut filled) = (vec![b'\n'; max_bytes + 1], 0);
        for path in paths(environment).iter().rev() {
            if filled < max_bytes
                && let Ok(mut file) = open_without_waiting(path)
                && let Ok(length) = file.seek(SeekFrom::End(0))
            {
                let count = (max_bytes - filled).min(length as usize);
                read_exact_at(&file, length as usize - count, &mut bytes[filled..filled + count]);
                filled += count + 1;
            }
        }
        bytes.truncate(filled);
        Self(bytes)
    }

    /// In no order.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.0.split(|&byte| byte == b'\n').filter_map(parse)
    }

    /// Those about one name. A search for it takes a fiftieth of the time of parsing every line.
    pub fn entries_of(&self, name: &str) -> Vec<Entry> {
        let line_around = |at: usize| {
            let start = memchr::memrchr(b'\n', &self.0[..at]).map_or(0, |before| before + 1);
            &self.0[start..at + memchr::memchr(b'\n', &self.0[at..]).unwrap_or(0)]
        };
        // With the end of its object, so that a skill called `skill` is found once a line.
        let ending = serde_json::Value::from(name).to_string() + "}";
        let lines = memchr::memmem::find_iter(&self.0, &ending).map(line_around);
        lines.filter_map(parse).filter(|entry| entry.name == name).collect()
    }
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
    let entry = serde_json::from_slice(line).or_else(|_| serde_json::from_slice(last_entry()));
    entry.ok().filter(|entry: &Entry| entry.version == VERSION)
}

/// The older first.
fn paths(environment: &Environment) -> [PathBuf; 2] {
    environment.state.usage_logs()
}
