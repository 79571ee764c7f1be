//! The files of the state directory.
//!
//! ```text
//! views/HASH.ED        one a project, host and edition of the index
//! corpora/ROLE-HASH.ED shared by every view that has the same inputs
//! conversations/HASH   what a conversation has been told
//! listings/KIND-HASH   what a conversation's listing of skills, or of agents, has shown
//! starts/HASH          what the host had loaded when a conversation started
//! starts/plugin-HASH   the events that the plugin leaves to a project's settings
//! nested/HASH          the subfolders of a project in which skills have been found
//! runs/HOST-HASH       touched whenever the hook runs for a project
//! profiles/HASH.link   the path of the profile last applied to an agent
//! usage[.old].jsonl    the usage log
//! bases/HASH           the files outside a project that `toolbox lock` was run for
//! last-error, pruned   the hook's latest failure, and the time of the latest pruning
//! last-listing         the size of the latest listing that the mod asked about
//! build.lock, draft    the builder's lock, and the file that it is writing
//! ```

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use xxhash_rust::xxh3::xxh3_64;

use super::diagnostic::Diagnostic;
use super::files::{self, Boundary};

/// The state directory. Its methods give paths, and touch no file.
#[derive(Debug, Clone)]
pub struct StateDir(PathBuf);

impl StateDir {
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn views(&self) -> PathBuf {
        self.0.join("views")
    }

    pub fn corpora(&self) -> PathBuf {
        self.0.join("corpora")
    }

    pub fn corpus(&self, name: &str) -> PathBuf {
        self.corpora().join(name)
    }

    pub fn conversations(&self) -> PathBuf {
        self.0.join("conversations")
    }

    pub fn conversation(&self, id: &str) -> PathBuf {
        self.conversations().join(hashed(id.as_bytes()))
    }

    pub fn listings(&self) -> PathBuf {
        self.0.join("listings")
    }

    pub fn listing(&self, kind: &str, id: &str) -> PathBuf {
        self.listings().join(format!("{kind}-{}", hashed(id.as_bytes())))
    }

    pub fn last_listing(&self) -> PathBuf {
        self.0.join("last-listing")
    }

    pub fn starts(&self) -> PathBuf {
        self.0.join("starts")
    }

    pub fn start(&self, id: &str) -> PathBuf {
        self.starts().join(hashed(id.as_bytes()))
    }

    pub fn standby(&self, project: &Path) -> PathBuf {
        self.starts().join(format!("plugin-{}", hashed(project.as_os_str().as_encoded_bytes())))
    }

    pub fn nested(&self) -> PathBuf {
        self.0.join("nested")
    }

    pub fn runs(&self) -> PathBuf {
        self.0.join("runs")
    }

    pub fn profiles(&self) -> PathBuf {
        self.0.join("profiles")
    }

    pub fn bases(&self) -> PathBuf {
        self.0.join("bases")
    }

    pub fn last_error(&self) -> PathBuf {
        self.0.join("last-error")
    }

    pub fn pruned(&self) -> PathBuf {
        self.0.join("pruned")
    }

    pub fn build_lock(&self) -> PathBuf {
        self.0.join("build.lock")
    }

    pub fn draft(&self) -> PathBuf {
        self.0.join("draft")
    }

    /// The older one first.
    pub fn usage_logs(&self) -> [PathBuf; 2] {
        ["usage.old.jsonl", "usage.jsonl"].map(|name| self.0.join(name))
    }
}

/// An id comes from outside, so only its hash goes into a path.
fn hashed(id: &[u8]) -> String {
    format!("{:016x}", xxh3_64(id))
}

/// Opens a file for writing, and makes it and its folder if need be. Nothing is truncated.
pub fn create(path: &Path) -> io::Result<File> {
    open(path, OpenOptions::new().write(true))
}

/// Like [`create`], with the caller's kind of access.
///
/// The state holds descriptions of private skills and the paths of projects, so only its owner may
/// read it. A FIFO in a file's place must not hold up a prompt.
pub fn open(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::OpenOptionsExt;
        options.mode(0o600).custom_flags(libc::O_NONBLOCK);
    }
    match options.open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        existing => return existing,
    }
    create_folder(path.parent().unwrap_or(path))?;
    options.create(true).open(path).inspect(|_| files::adopt(path))
}

pub fn create_folder(folder: &Path) -> io::Result<()> {
    files::create_folders(folder, 0o700)
}

/// Sets a file's time to now, and makes the file if need be.
pub fn touch(path: &Path) -> io::Result<()> {
    // Nearly always the file is there, and one system call does it.
    #[cfg(unix)]
    {
        use rustix::fs::{AtFlags, CWD, Timespec, Timestamps, UTIME_NOW, utimensat};
        let now = Timespec { tv_sec: 0, tv_nsec: UTIME_NOW };
        let times = Timestamps { last_access: now, last_modification: now };
        if utimensat(CWD, path, &times, AtFlags::empty()).is_ok() {
            return Ok(());
        }
    }
    create(path)?.set_modified(SystemTime::now())
}

/// Replaces a small record whole.
pub fn replace(path: &Path, text: &str) -> Result<(), Diagnostic> {
    let folder = path.parent().unwrap_or(path);
    create_folder(folder).map_err(|error| Diagnostic::new(folder, error))?;
    files::overwrite(path, &Boundary::default(), text).map(drop)
}

/// Writes over a file. Emptying it first would make some file systems flush it as it closes.
pub fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = create(path)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)
}

/// The files whose names end in a hash, and perhaps an edition. Any other is the user's.
pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_hex = |digits: &[u8]| digits.iter().all(u8::is_ascii_hexdigit);
    let is_ours = move |path: &PathBuf| {
        let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
        stem.last_chunk::<16>().is_some_and(|hash| is_hex(hash))
            && path.extension().is_none_or(|edition| is_hex(edition.as_encoded_bytes()))
    };
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_ours)
}

/// The time since the file was written. One from the future is new.
pub fn age(path: &Path) -> Option<Duration> {
    Some(path.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default())
}
