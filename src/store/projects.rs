//! The projects that have an index.

use std::path::PathBuf;
use std::time::Duration;

use super::{layout, view};
use crate::environment::Environment;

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
        let age = layout::age(&path)?;
        (layout::view(&environment) == path).then_some(Project { environment, age })
    };
    let views = layout::state_files(&layout::views(environment));
    let mut projects: Vec<_> = views.filter_map(project_of).collect();
    projects.sort_by(|a, b| a.environment.project.cmp(&b.environment.project));
    projects
}

/// The time since the project's index was built.
pub fn index_age(environment: &Environment) -> Option<Duration> {
    layout::age(&layout::view(environment))
}
