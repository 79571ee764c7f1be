//! Configuration shared between projects: the bases that `extends` names, and their lock file.
//!
//! A cloned repository chooses what `extends` says, so nothing outside the repository is used until
//! this user runs `toolbox lock`. That command alone runs git.

mod address;
mod bases;
mod consent;
mod git;
mod lock;
mod required;

use std::path::PathBuf;

use super::Severity;
use super::format::AgentsFile;
use super::merge::Overrides;
use super::sources::{Reader, config};
use crate::base::diagnostic::Diagnostic;
use crate::host::Environment;
use bases::Supply;
use lock::Lock;
pub use lock::Pin;
pub(super) use required::{check_required_names, check_required_plugins, required_names};

/// What `toolbox lock` did.
pub struct Locked {
    pub path: PathBuf,
    pub pins: Vec<Pin>,
    pub is_changed: bool,
}

/// Whether locking also lets the project read bases that lie outside its repository.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Consent {
    Give,
    /// For a project that the user is not looking at, which may be anyone's clone.
    AsBefore,
}

#[derive(Debug, thiserror::Error)]
pub enum LockError {
    #[error(transparent)]
    Invalid(Diagnostic),
    #[error("{0}")]
    Failed(String),
}

/// The bases of `own`, farthest first. It fetches nothing, and warns of a base that it must skip.
pub(super) fn read_bases(reader: &mut Reader, own: &AgentsFile) -> Vec<Overrides> {
    let lock = Lock::read(reader).unwrap_or_else(|fault| {
        reader.warn(Severity::Problem, fault);
        None
    });
    let found = bases::follow(reader, own, Supply::Locked(lock.as_ref()));
    if let Some(lock) = lock.filter(|_| found.faults.is_empty()) {
        let is_read = reader.warnings.iter().all(|warning| warning.severity < Severity::Invalid);
        for drift in lock.drift(&found.pins).into_iter().filter(|_| is_read) {
            reader.warn(Severity::Problem, drift);
        }
    }
    reader.warnings.extend(found.faults);
    found.overrides
}

pub fn lock_path(environment: &Environment) -> PathBuf {
    Lock::path(&Reader::new(environment))
}

/// Fetches every base and records it. On any fault the old lock file stays as it is.
pub fn lock(environment: &Environment, consent: Consent) -> Result<Locked, LockError> {
    let mut reader = Reader::new(environment);
    let own = config::read(&mut reader).map_err(LockError::Invalid)?;
    let found = bases::follow(&mut reader, &own, Supply::Fresh(git::Fetcher::default()));
    if let Some(fault) = found.faults.into_iter().next() {
        return Err(LockError::Failed(fault.text));
    }
    if consent == Consent::AsBefore
        && found.outside.iter().any(|file| !consent::is_given(&mut reader, file))
    {
        let message =
            format!("it extends a file outside itself; {} in it if you trust it", lock::RUN_LOCK);
        return Err(LockError::Failed(message));
    }
    let is_changed = Lock::write(&mut reader, &found.pins).map_err(LockError::Failed)?;
    consent::give(&reader, &found.outside).map_err(LockError::Failed)?;
    Ok(Locked { path: Lock::path(&reader), pins: found.pins, is_changed })
}
