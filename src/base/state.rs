//! The files of the state directory.
//!
//! ```text
//! views/HASH           one a project and host
//! corpora/ROLE-HASH    shared by every view that has the same inputs
//! conversations/HASH   what a conversation has been told
//! starts/HASH          what the host had loaded when a conversation started
//! starts/plugin-HASH   the events that the plugin leaves to a project's settings
//! profiles/HASH.link   the path of the profile last applied to an agent
//! usage[.old].jsonl    the usage log
//! bases/HASH           the files outside a project that `toolbox lock` was run for
//! last-error, pruned   the hook's latest failure, and the time of the latest pruning
//! build.lock, draft    the builder's lock, and the file that it is writing
//! ```

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::host::Environment;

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

pub fn conversations(environment: &Environment) -> PathBuf {
    environment.state_dir.join("conversations")
}

pub fn start(environment: &Environment, id: &str) -> PathBuf {
    environment.state_dir.join(format!("starts/{:016x}", xxh3_64(id.as_bytes())))
}

pub fn standby(environment: &Environment) -> PathBuf {
    let project = xxh3_64(environment.project.as_os_str().as_encoded_bytes());
    starts(environment).join(format!("plugin-{project:016x}"))
}

pub fn starts(environment: &Environment) -> PathBuf {
    environment.state_dir.join("starts")
}

pub fn last_error(environment: &Environment) -> PathBuf {
    environment.state_dir.join("last-error")
}

pub fn pruned(environment: &Environment) -> PathBuf {
    environment.state_dir.join("pruned")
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

/// The files whose names end in a hash. Any other is the user's, and is left alone.
pub fn state_files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_ours = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let hash = name.as_encoded_bytes().last_chunk::<16>();
        hash.is_some_and(|hash| hash.iter().all(u8::is_ascii_hexdigit))
    };
    fs::read_dir(folder).into_iter().flatten().flatten().filter(is_ours).map(|entry| entry.path())
}

/// The time since the file was written. One from the future is new.
pub fn age(path: &Path) -> Option<Duration> {
    Some(path.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default())
}
