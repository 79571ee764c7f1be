//! The right to change index files. Readers never take it.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use skillcue_index::ContainerWriter;

use crate::base::state;
use crate::host::Environment;
use crate::index::Error;

/// Linux caches what is written at once in pieces as large, and maps those with less work.
const WRITE_BYTES: usize = 2 << 20;

/// One builder at a time, or one could sweep away a corpus that another is about to use.
/// The system releases the lock however the process ends.
pub struct BuildLock {
    _file: File,
    draft: PathBuf,
}

impl BuildLock {
    pub fn wait(environment: &Environment) -> Result<Self, Error> {
        let path = environment.state.build_lock();
        let file = state::create(&path).map_err(Error::writing(&path))?;
        match file.lock() {
            Err(error) if error.kind() != ErrorKind::Unsupported => {
                Err(Error::writing(&path)(error))
            }
            _ => Ok(Self { _file: file, draft: environment.state.draft() }),
        }
    }

    /// Readers see the old file or the new one. Nothing is synced: a torn cache is rebuilt.
    pub fn replace(&self, path: &Path, contents: &ContainerWriter) -> Result<(), Error> {
        let written = path
            .parent()
            .map_or(Ok(()), state::create_folder)
            .and_then(|()| write(&self.draft, contents))
            .and_then(|()| fs::rename(&self.draft, path));
        if written.is_err() {
            // Most likely the disk is full, and the draft is part of the problem.
            let _ = fs::remove_file(&self.draft);
        }
        written.map_err(Error::writing(path))
    }
}

fn write(path: &Path, contents: &ContainerWriter) -> io::Result<()> {
    // What a killed builder left may be longer, or of another mode.
    let _ = fs::remove_file(path);
    let mut file = BufWriter::with_capacity(WRITE_BYTES, state::create(path)?);
    contents.write_to(&mut file)?;
    file.flush()
}

/// Whether the state directory is writable and no builder is at work. It never waits.
pub fn can_start_build(environment: &Environment) -> bool {
    state::create(&environment.state.build_lock())
        .is_ok_and(|file| !matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
}
