//! The files of standing instructions, such as `CLAUDE.md`, that a host loads whole.
//!
//! They are no elements: nothing is suggested from them, and the index does not hold them.

use crate::base::paths;
use std::path::{Path, PathBuf};

use super::Environment;

/// The names under which a team keeps its instructions, for one host or another.
const SHARED_NAMES: [&str; 4] = ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md", "GEMINI.md"];

/// Those that this host loads: the user's, then the project's.
pub fn loaded(environment: &Environment) -> Vec<PathBuf> {
    let names = environment.host.adapter().memory_files();
    let users = names.first().map(|name| environment.host_dir.join(name));
    users.into_iter().filter(|path| path.is_file()).chain(in_project(environment, names)).collect()
}

/// The project's, whichever host they were written for. None is one person's own.
pub fn shared(environment: &Environment) -> Vec<PathBuf> {
    in_project(environment, &SHARED_NAMES)
}

/// Nearest first, up to the git root.
fn in_project(environment: &Environment, names: &[&str]) -> Vec<PathBuf> {
    let project = &environment.project;
    let levels = paths::up_to(project, paths::git_root(project).or(Some(project)));
    let real = |path: &Path| paths::real(path).ok();
    let users = [&environment.host_dir, &environment.claude_dir].map(|folder| real(folder));
    levels
        .into_iter()
        .flat_map(|folder| names.iter().map(|name| folder.join(name)))
        .filter(|path| path.is_file() && !users.contains(&path.parent().and_then(real)))
        .collect()
}
