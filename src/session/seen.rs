//! What the model has been shown of each skill and agent in one conversation.
//!
//! There is a file for each of the two listings, since the host asks about both at once. It is a row
//! of 5-byte entries: four bytes of a name's hash, and a [`Shown`]. It goes by names, so it outlasts
//! a reindex. Any bytes make a valid file, so it needs no lock and no rename.

use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;

use xxhash_rust::xxh3::xxh3_64;

use crate::base::files::open_without_waiting;
use crate::base::state;
use crate::host::Environment;
use crate::host::listing::Listed;

type Key = [u8; 4];
type Row = [u8; 5];
const STATE: usize = 4;
/// Set beside a [`Shown`] for an element that the host has listed although the index holds it back.
const UNLOCKED: u8 = 0x80;
/// Room for 100,000 names.
const MAX_BYTES: u64 = 100_000 * size_of::<Row>() as u64;
/// Most files are read in one call.
const USUAL_BYTES: usize = 8 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    /// The host left it out of a whole listing, so the model cannot invoke it.
    Nothing = 1,
    /// Its description is still to be had.
    Name,
    /// It has its description, or is never to have one.
    Enough,
    /// Its description came with a later prompt.
    Later,
}

/// The default has no file, and has seen no listing.
#[derive(Default)]
pub struct Seen {
    path: Option<PathBuf>,
    /// Whole rows. Where a name has several, the last counts.
    bytes: Vec<u8>,
    changed: bool,
}

impl Seen {
    /// What cannot be read is a conversation in which no listing was seen.
    pub fn of(environment: &Environment, conversation: &str, listed: Listed) -> Self {
        let path = path(environment, conversation, listed);
        let mut bytes = Vec::new();
        if let Ok(file) = open_without_waiting(&path) {
            bytes.reserve(USUAL_BYTES);
            let _ = file.take(MAX_BYTES).read_to_end(&mut bytes);
        }
        bytes.truncate(bytes.len() - bytes.len() % size_of::<Row>());
        Self { path: Some(path), bytes, changed: false }
    }

    pub fn forget(environment: &Environment, conversation: &str) -> io::Result<()> {
        for listed in [Listed::Skills, Listed::Agents] {
            match fs::remove_file(path(environment, conversation, listed)) {
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }

    pub fn shown(&self, name: &str) -> Option<Shown> {
        self.row(name).and_then(shown)
    }

    pub fn has(&self, wanted: Shown) -> bool {
        self.rows().any(|row| is(row, wanted))
    }

    pub fn count(&self, wanted: Shown) -> usize {
        self.rows().filter(|row| is(row, wanted)).count()
    }

    pub fn unlocked(&self) -> Names {
        Names::of(self.rows().filter(|row| row[STATE] & UNLOCKED != 0))
    }

    /// All that the host has listed so far.
    pub fn listed(&self) -> Names {
        Names::of(self.rows().filter(|row| !is(row, Shown::Nothing)))
    }

    pub fn note(&mut self, name: &str, shown: Shown, is_unlocked: bool) {
        let [a, b, c, d] = key(name);
        self.bytes.extend([a, b, c, d, shown as u8 | if is_unlocked { UNLOCKED } else { 0 }]);
        self.changed = true;
    }

    pub fn clear(&mut self) {
        self.changed |= !self.bytes.is_empty();
        self.bytes.clear();
    }

    pub fn save(&self) -> io::Result<()> {
        match &self.path {
            Some(path) if self.changed => state::overwrite(path, &self.bytes),
            _ => Ok(()),
        }
    }

    fn rows(&self) -> impl DoubleEndedIterator<Item = &Row> {
        self.bytes.as_chunks().0.iter()
    }

    fn row(&self, name: &str) -> Option<&Row> {
        let key = key(name);
        self.rows().rfind(|row| row.first_chunk() == Some(&key))
    }
}

/// A set of names, known by their hashes, in order.
pub struct Names(Vec<u32>);

impl Names {
    fn of<'a>(rows: impl Iterator<Item = &'a Row>) -> Self {
        let mut keys: Vec<_> =
            rows.map(|&[a, b, c, d, _]| u32::from_le_bytes([a, b, c, d])).collect();
        keys.sort_unstable();
        Self(keys)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.binary_search(&u32::from_le_bytes(key(name))).is_ok()
    }
}

fn path(environment: &Environment, conversation: &str, listed: Listed) -> PathBuf {
    environment.state.listing(listed.as_str(), conversation)
}

fn key(name: &str) -> Key {
    (xxh3_64(name.as_bytes()) as u32).to_le_bytes()
}

fn shown(row: &Row) -> Option<Shown> {
    let all = [Shown::Nothing, Shown::Name, Shown::Enough, Shown::Later];
    all.into_iter().find(|&shown| is(row, shown))
}

fn is(row: &Row, shown: Shown) -> bool {
    row[STATE] & !UNLOCKED == shown as u8
}
