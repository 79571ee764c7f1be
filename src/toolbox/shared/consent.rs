//! Which files outside the repository this user has locked for a project.
//!
//! The lock file cannot say that: it comes with a clone, and anyone can work out the digest of a
//! file that they can guess. So the record is kept in the state directory, one for each lock file.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::lock::Lock;
use crate::base::files;
use crate::base::paths;
use crate::base::state;
use crate::host::Environment;
use crate::toolbox::sources::Reader;

/// Room for the longest path, for each of the most bases.
const MAX_RECORD_BYTES: u64 = 1 << 18;

/// Its paths are real ones, so that a link which is pointed elsewhere loses the consent.
#[derive(Serialize, Deserialize)]
struct Record {
    lock: PathBuf,
    files: Vec<PathBuf>,
}

pub fn is_given(reader: &mut Reader, file: &Path) -> bool {
    let lock = real(&Lock::path(reader));
    let path = record_path(reader.environment, &lock);
    reader.watch(&path);
    read(&path).is_some_and(|record| record.lock == lock && record.files.contains(&real(file)))
}

/// Replaces the project's record.
pub fn give(reader: &Reader, files: &[PathBuf]) -> Result<(), String> {
    let environment = reader.environment;
    forget_vanished_projects(environment);
    let lock = real(&Lock::path(reader));
    let path = record_path(environment, &lock);
    if files.is_empty() {
        let _ = fs::remove_file(path);
        return Ok(());
    }
    let record = Record { lock, files: files.iter().map(|file| real(file)).collect() };
    let json = serde_json::to_string(&record).map_err(|error| error.to_string())?;
    state::replace(&path, &json).map_err(|error| error.to_string())
}

/// Keeps the folder bounded. A project that cannot be reached just now has not vanished.
fn forget_vanished_projects(environment: &Environment) {
    for entry in fs::read_dir(folder(environment)).into_iter().flatten().flatten() {
        if read(&entry.path()).is_some_and(|it| matches!(it.lock.try_exists(), Ok(false))) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn read(path: &Path) -> Option<Record> {
    serde_json::from_str(&files::read_text(path, MAX_RECORD_BYTES).ok()?).ok()
}

fn folder(environment: &Environment) -> PathBuf {
    environment.state.bases()
}

fn record_path(environment: &Environment, lock: &Path) -> PathBuf {
    folder(environment).join(format!("{:016x}", xxh3_64(lock.as_os_str().as_encoded_bytes())))
}

fn real(path: &Path) -> PathBuf {
    paths::real_or_given(path)
}
