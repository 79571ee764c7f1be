//! Building the index, and keeping the state directory bounded.

mod build;
mod corpus;
mod listables;
mod lock;
mod prune;
mod tuning;

use crate::host::{Environment, Host};
use crate::index::{Error, Index, known_projects};
pub use build::{Progress, Silent, preview, rebuild, update};
use lock::BuildLock;
pub use lock::can_start_build;
pub use prune::is_pruning_due;

/// The project's index, built first if it is missing, damaged or behind the files.
///
/// With nothing changed, this costs one `stat` for each file and folder that went into it.
pub fn refresh(environment: &Environment, progress: &dyn Progress) -> Result<Index, Error> {
    match Index::open(environment) {
        Ok(index) if index.is_current() => Ok(index),
        _ => update(environment, progress),
    }
}

/// Like [`refresh`], for a change that conversations in other projects and hosts must see at once.
pub fn refresh_all(environment: &Environment, progress: &dyn Progress) -> Result<Index, Error> {
    let index = refresh(environment, progress)?;
    let in_host = |host| Environment::new(host, environment.project.clone()).ok();
    for project in Host::ALL.into_iter().filter_map(in_host).flat_map(|it| known_projects(&it)) {
        refresh(&project.environment, &Silent)?;
    }
    Ok(index)
}

/// Removes the state of vanished projects and old conversations. Every build does so too.
pub fn tidy(environment: &Environment) -> Result<(), Error> {
    prune::prune(environment, &BuildLock::wait(environment)?);
    Ok(())
}
