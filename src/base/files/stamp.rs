//! Telling that a file changed without reading it.

use std::fs::{self, Metadata};
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// FAT keeps times to two seconds.
const COARSEST_TICK: Duration = Duration::from_secs(2);

/// A digest of a file's or folder's metadata.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stamp(pub u64);

impl Stamp {
    pub const MISSING: Self = Self(0);
    /// No file has this stamp, so whatever depends on it is made again.
    pub const UNKNOWN: Self = Self(1);

    /// One `stat`, following symbolic links.
    pub fn of(path: &Path) -> Self {
        fs::metadata(path).map_or(Self::MISSING, |metadata| Self::from(&metadata))
    }

    /// Like [`Self::of`] for many paths in one folder, which is looked up only once.
    #[cfg(unix)]
    pub fn within(folder: &Path) -> impl Fn(&str) -> Self {
        use rustix::fs::{AtFlags, Mode, OFlags, open, statat};
        let opened = open(folder, OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty());
        move |path| {
            let Ok(opened) = &opened else { return Self::of(&folder.join(path)) };
            statat(opened, path, AtFlags::empty()).map_or(Self::MISSING, |it| {
                #[allow(clippy::unnecessary_cast, reason = "the types differ between systems")]
                Self::digest(&[
                    it.st_ino as u64,
                    it.st_size as u64,
                    it.st_mtime as u64,
                    it.st_mtime_nsec as u64,
                    it.st_ctime as u64,
                    it.st_ctime_nsec as u64,
                ])
            })
        }
    }

    #[cfg(not(unix))]
    pub fn within(folder: &Path) -> impl Fn(&str) -> Self {
        move |path| Self::of(&folder.join(path))
    }

    /// The stamp even of a file that could still change unseen, for telling one file from the next.
    pub fn exact(metadata: &Metadata) -> Self {
        Self::digest(&changing_fields(metadata))
    }

    fn digest<const N: usize>(fields: &[u64; N]) -> Self {
        Self(xxh3_64(fields.map(u64::to_le_bytes).as_flattened()))
    }
}

impl From<&Metadata> for Stamp {
    /// Some file systems keep times in whole seconds, so a second edit of the same size can leave
    /// the metadata as it was. A file that has only just changed there gets a stamp that holds in
    /// this process alone, and so is read again by the next.
    fn from(metadata: &Metadata) -> Self {
        static NOW: LazyLock<Duration> = LazyLock::new(|| UNIX_EPOCH.elapsed().unwrap_or_default());
        let Self(exact) = Self::exact(metadata);
        match last_change(metadata) {
            time if time.subsec_nanos() == 0 && time.abs_diff(*NOW) <= COARSEST_TICK => {
                Self::digest(&[exact, NOW.as_nanos() as u64])
            }
            _ => Self(exact),
        }
    }
}

/// The time since the Unix epoch.
fn last_change(metadata: &Metadata) -> Duration {
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    modified.unwrap_or_default()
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
    [metadata.len(), last_change(metadata).as_nanos() as u64]
}
