//! Where an agent's profile is kept, and how the hook finds it.

use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::agent::{is_same_file, profile_name};
use super::format::{FILE_SUFFIX, Profile};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::read_text;
use crate::base::paths;
use crate::base::state;
use crate::catalog::{Element, Source};
use crate::host::Environment;

/// Longer than any path.
const MAX_LINK_BYTES: u64 = 1 << 16;

pub fn default_path(environment: &Environment, name: &str) -> PathBuf {
    environment.claude_dir.join("agents").join(file_name(name))
}

/// The first profile in the usual places that is meant for this agent, and not for a namesake.
pub fn find(environment: &Environment, agent: &Element) -> Result<Option<Profile>, Diagnostic> {
    let linked =
        read_text(&link_path(environment, &agent.path), MAX_LINK_BYTES).ok().map(PathBuf::from);
    for path in linked.into_iter().chain(usual_places(environment, &agent.name, &agent.path)) {
        if path.exists() {
            environment.boundary().check(&path)?;
            let profile = Profile::read(&path)?;
            if is_meant_for(&profile, agent) {
                return Ok(Some(profile));
            }
        }
    }
    Ok(None)
}

/// Makes this the profile that [`find`] gives for the agent, wherever it is kept.
pub fn link(
    environment: &Environment,
    agent_file: &Path,
    profile: &Path,
) -> Result<(), Diagnostic> {
    let profile = std::path::absolute(profile).map_err(|error| Diagnostic::new(profile, error))?;
    state::replace(&link_path(environment, agent_file), &profile.to_string_lossy())
}

fn usual_places(environment: &Environment, name: &str, agent_file: &Path) -> [PathBuf; 3] {
    let in_project = environment.project_claude_dir().join("agents").join(file_name(name));
    [in_project, agent_file.with_file_name(file_name(name)), default_path(environment, name)]
}

/// A plugin's path changes with each version, and a project's with each checkout.
fn is_meant_for(profile: &Profile, agent: &Element) -> bool {
    let file = profile.agent_file().unwrap_or_default();
    let has_its_name =
        profile.name.as_ref().is_some_and(|it| it.value == profile_name(&agent.name));
    is_same_file(&file, &agent.path)
        || has_its_name
            && match &agent.source {
                Source::Plugin(plugin) => {
                    profile.plugin().is_some_and(|it| it.split([':', '@']).next() == Some(plugin))
                }
                _ => {
                    profile.plugin().is_none()
                        && (!file.is_file()
                            || profile.file.parent() == agent.path.parent()
                                && agent.source == Source::Project)
                }
            }
}

fn file_name(name: &str) -> String {
    profile_name(name) + FILE_SUFFIX
}

fn link_path(environment: &Environment, agent_file: &Path) -> PathBuf {
    let file = paths::real_or_given(agent_file);
    let hash = xxh3_64(file.as_os_str().as_encoded_bytes());
    environment.state.profiles().join(format!("{hash:016x}.link"))
}
