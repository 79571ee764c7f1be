//! skillcue's state on disk: the index, kept current, and conversations' memory.

mod build;
mod corpus;
mod error;
mod freshness;
mod handles;
mod index;
mod inventory;
mod last_error;
mod layout;
mod lock;
mod mapped;
mod memory;
mod projects;
mod prune;
mod roster;
mod standby;
mod start;
mod switches;
mod view;

use crate::environment::Environment;
use crate::host::Host;
pub use build::{Progress, Silent, rebuild, update};
pub use error::Error;
pub use handles::Handle;
pub use index::Index;
pub use inventory::{Inventory, Item};
pub use last_error::LastError;
use lock::BuildLock;
pub use lock::can_start_build;
pub use memory::Memory;
pub use projects::{Project, index_age, known_projects};
pub use prune::is_pruning_due;
pub use standby::Standby;
pub use start::Start;
pub use switches::Switches;
pub use view::Briefing;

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
