//! Building the index, and keeping the state directory bounded.

mod build;
mod corpus;
mod demand;
mod listables;
mod lock;
mod nouns;
mod prune;
mod tuning;
mod vendors;

use crate::base::state;
use crate::host::{Environment, Host};
use crate::index::{Error, Index, Project, known_projects};
pub use build::{Progress, Silent, preview, rebuild, update};
use lock::BuildLock;
pub use lock::can_start_build;
pub use prune::{discard_caches, is_pruning_due};

/// The project's index, built first if it is missing, damaged or behind the files.
///
/// With nothing changed, this costs one `stat` for each file and folder that went into it.
pub fn refresh(environment: &Environment, progress: &dyn Progress) -> Result<Index, Error> {
    build::current(environment).map_or_else(|| update(environment, progress), Ok)
}

/// Brings the indexes of up to `limit` projects up to date, under every host, and tells whether that
/// was all of them. Those in which the hook ran last come first.
pub fn refresh_known(environment: &Environment, limit: usize) -> Result<bool, Error> {
    let in_host = |host| Environment::new(host, environment.project.clone()).ok();
    let hosts = Host::ALL.into_iter().filter_map(in_host);
    let mut projects: Vec<_> = hosts.flat_map(|it| known_projects(&it)).collect();
    projects.sort_by_cached_key(|it| state::age(&it.environment.run_marker()).unwrap_or(it.age));
    for Project { environment, .. } in projects.iter().take(limit) {
        if build::current(environment).is_none() {
            build::build(environment, &Silent, &BuildLock::wait(environment, &Silent)?)?;
        }
    }
    // Pruning reads every view, so it is done once for all.
    tidy(environment)?;
    Ok(projects.len() <= limit)
}

/// Removes the state of vanished projects and old conversations. Every build does so too.
pub fn tidy(environment: &Environment) -> Result<(), Error> {
    prune::prune(environment, &BuildLock::wait(environment, &Silent)?);
    Ok(())
}
