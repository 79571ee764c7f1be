//! Telling that a file changed without reading it.

use std::fs::{self, Metadata};
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// A digest of a file's or folder's metadata.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stamp(pub u64);

impl Stamp {
    pub const MISSING: Self = Self(0);

    /// One `stat`, following symbolic links.
    pub fn of(path: &Path) -> Self {
        fs::metadata(path).map_or(Self::MISSING, |metadata| Self::from(&metadata))
    }
}

impl From<&Metadata> for Stamp {
    fn from(metadata: &Metadata) -> Self {
        Self(xxh3_64(changing_fields(metadata).map(u64::to_le_bytes).as_flattened()))
    }
}

/// The change time catches tools that restore the modification time.
#[cfg(unix)]
fn changing_fields(metadata: &Metadata) -> [u64; 6] {
    use std::os::unix::fs::MetadataExt;
    [
        metadata.ino(),
        metadata.len(),
        metadata.mtime() as u64,
        metadata.mtime_nsec() as u64,
        metadata.ctime() as u64,
        metadata.ctime_nsec() as u64,
    ]
}

#[cfg(not(unix))]
fn changing_fields(metadata: &Metadata) -> [u64; 2] {
    let modified =
        metadata.modified().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    [metadata.len(), modified.map_or(0, |age| age.as_nanos() as u64)]
}
