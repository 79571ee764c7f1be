//! The right to change index files. Readers never take it.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, SystemTime};

use super::Progress;
use crate::base::{files, state};
use crate::host::Environment;
use crate::index::Error;

/// Linux caches what is written at once in pieces as large, and maps those with less work.
const WRITE_BYTES: usize = 2 << 20;
const POLL: Duration = Duration::from_millis(10);
const HEARTBEAT: Duration = Duration::from_millis(500);
/// After this long without a heartbeat, the holder is taken to be stopped.
const MAX_SILENCE: Duration = Duration::from_secs(10);
/// Most builds are over sooner than a word about waiting could be read.
const QUIET_WAIT: Duration = Duration::from_secs(1);

/// One builder at a time, or one could sweep away a corpus that another is about to use.
///
/// The system releases the lock however the process ends, but not while it is stopped, as by Ctrl-Z.
/// So the holder touches the lock file as a heartbeat. The others wait for as long as that goes on,
/// however slow the build is, and give up once it does not.
pub struct BuildLock {
    _file: File,
    /// Dropping it ends the heartbeat.
    _alive: mpsc::Sender<()>,
    draft: PathBuf,
}

impl BuildLock {
    pub fn wait(environment: &Environment, progress: &dyn Progress) -> Result<Self, Error> {
        let path = environment.state.build_lock();
        let file = state::create(&path).map_err(Error::writing(&path))?;
        wait_for(&file, progress).map_err(Error::writing(&path))?;
        let (_alive, ended) = mpsc::channel();
        // Where no thread can start, the build goes on without a heartbeat.
        let _ = thread::Builder::new().spawn(move || {
            while ended.recv_timeout(HEARTBEAT) == Err(mpsc::RecvTimeoutError::Timeout) {
                let _ = state::touch(&path);
            }
        });
        Ok(Self { _file: file, _alive, draft: environment.state.draft() })
    }

    /// Readers see the old file or the new one. Nothing is synced: a torn cache is rebuilt.
    pub fn replace(
        &self,
        path: &Path,
        contents: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), Error> {
        let written = path
            .parent()
            .map_or(Ok(()), state::create_folder)
            .and_then(|()| write(&self.draft, contents))
            .and_then(|()| files::rename_past_readers(&self.draft, path));
        if written.is_err() {
            // Most likely the disk is full, and the draft is part of the problem.
            let _ = fs::remove_file(&self.draft);
        }
        written.map_err(Error::writing(path))
    }
}

/// Counts its own pauses instead of reading a clock, so that a suspended machine costs nothing.
fn wait_for(lock: &File, progress: &dyn Progress) -> io::Result<()> {
    let (mut waited, mut silence, mut last_beat) = (Duration::ZERO, Duration::ZERO, None);
    loop {
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(POLL),
            Err(TryLockError::Error(error)) if error.kind() != ErrorKind::Unsupported => {
                return Err(error);
            }
            // A queue of short builds is no silence either.
            _ => return lock.set_modified(SystemTime::now()).or(Ok(())),
        }
        let beat = lock.metadata().and_then(|metadata| metadata.modified()).ok();
        silence = if beat == last_beat { silence + POLL } else { Duration::ZERO };
        (waited, last_beat) = (waited + POLL, beat);
        if waited == QUIET_WAIT {
            progress.wait();
        }
        if silence > MAX_SILENCE {
            let cause = "a stopped skillcue process holds this lock; resume it or end it";
            return Err(io::Error::other(cause));
        }
    }
}

fn write(
    path: &Path,
    contents: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<()> {
    // What a killed builder left may be longer, or of another mode.
    let _ = fs::remove_file(path);
    let mut file = BufWriter::with_capacity(WRITE_BYTES, state::create(path)?);
    contents(&mut file)?;
    file.flush()
}

/// Whether the state directory is writable and no builder is at work. It never waits.
pub fn can_start_build(environment: &Environment) -> bool {
    state::create(&environment.state.build_lock())
        .is_ok_and(|file| !matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
}
