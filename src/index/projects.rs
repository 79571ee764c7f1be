//! The projects that have an index.

use std::path::PathBuf;
use std::time::Duration;

use super::view;
use crate::base::state;
use crate::host::Environment;

pub struct Project {
    /// The one given, in this project.
    pub environment: Environment,
    /// The time since its index was built.
    pub age: Duration,
}

/// Those that have an index under this host's configuration and still exist, by path.
pub fn known_projects(environment: &Environment) -> Vec<Project> {
    let project_of = |path: PathBuf| {
        let project = view::project_of(&path).ok().filter(|project| project.is_dir())?;
        let environment = Environment { project, ..environment.clone() };
        let age = state::age(&path)?;
        (path.file_stem()? == environment.key().as_str()).then_some(Project { environment, age })
    };
    let views = state::files_in(&environment.state.views());
    let mut projects: Vec<_> = views.filter_map(project_of).collect();
    // Each version of skillcue has a view of its own, and the newest counts.
    projects.sort_by_key(|it| (it.environment.project.clone(), it.age));
    projects.dedup_by(|a, b| a.environment.project == b.environment.project);
    projects
}

/// The time since the project's index was built.
pub fn index_age(environment: &Environment) -> Option<Duration> {
    state::age(&view::path(environment))
}
