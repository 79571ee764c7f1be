//! The files of the state directory.
//!
//! ```text
//! views/HASH           one a project and host
//! corpora/ROLE-HASH    shared by every view that has the same inputs
//! conversations/HASH   what a conversation has been told
//! build.lock, draft    the builder's lock, and the file that it is writing
//! ```

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::environment::Environment;

pub fn views(environment: &Environment) -> PathBuf {
    environment.state_dir.join("views")
}

/// Going by components ignores a trailing slash.
pub fn view(environment: &Environment) -> PathBuf {
    let parts = environment.host_dir.components().chain(environment.project.components());
    let hash = parts.fold(environment.host as u64, |hash, part| {
        xxh3_64_with_seed(part.as_os_str().as_encoded_bytes(), hash)
    });
    views(environment).join(format!("{hash:016x}"))
}

pub fn corpora(environment: &Environment) -> PathBuf {
    environment.state_dir.join("corpora")
}

pub fn corpus(environment: &Environment, name: &str) -> PathBuf {
    corpora(environment).join(name)
}

/// The id comes from outside, so only its hash goes into a path.
pub fn conversation(environment: &Environment, id: &str) -> PathBuf {
    environment.state_dir.join(format!("conversations/{:016x}", xxh3_64(id.as_bytes())))
}

pub fn build_lock(environment: &Environment) -> PathBuf {
    environment.state_dir.join("build.lock")
}

pub fn draft(environment: &Environment) -> PathBuf {
    environment.state_dir.join("draft")
}

/// Opens a file for writing, and makes it and its folder if need be. Nothing is truncated.
pub fn create(path: &Path) -> io::Result<File> {
    let open = || OpenOptions::new().write(true).create(true).truncate(false).open(path);
    match (open(), path.parent()) {
        (Err(error), Some(folder)) if error.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(folder)?;
            open()
        }
        (result, _) => result,
    }
}

/// A folder that cannot be read has no files.
pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
