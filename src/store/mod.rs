//! skillcue's state on disk: the index, kept current, and conversations' memory.

mod build;
mod corpus;
mod error;
mod freshness;
mod index;
mod layout;
mod lock;
mod mapped;
mod memory;
mod view;

use std::path::PathBuf;

use crate::environment::Environment;
pub use build::{Progress, Silent, rebuild};
pub use error::Error;
pub use index::Index;
pub use lock::can_start_build;
pub use memory::Memory;
pub use view::Briefing;

/// The project's index, built first if it is missing, damaged or behind the files.
///
/// With nothing changed, this costs one `stat` for each file and folder that went into it.
pub fn refresh(environment: &Environment, progress: &dyn Progress) -> Result<Index, Error> {
    match Index::open(environment) {
        Ok(index) if index.is_current() => Ok(index),
        _ => rebuild(environment, progress),
    }
}

/// The projects that have an index under this host's configuration and still exist, in order.
pub fn known_projects(environment: &Environment) -> Vec<PathBuf> {
    let project_of = |path: PathBuf| {
        let project = view::project_of(&path).ok()?;
        let theirs = Environment { project, ..environment.clone() };
        (layout::view(&theirs) == path && theirs.project.is_dir()).then_some(theirs.project)
    };
    let views = layout::files_in(&layout::views(environment));
    let mut projects: Vec<_> = views.filter_map(project_of).collect();
    projects.sort();
    projects
}
