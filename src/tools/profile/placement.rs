//! Where an agent's profile is kept, and how the hook finds it.

use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::agent::{is_same_file, profile_name};
use super::format::{FILE_SUFFIX, Profile};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::read_text;
use crate::base::glob::Located;
use crate::base::paths;
use crate::base::state;
use crate::catalog::{Element, Source};
use crate::host::Environment;

/// Longer than any path.
const MAX_LINK_BYTES: u64 = 1 << 16;

pub fn default_path(environment: &Environment, name: &str) -> PathBuf {
    environment.claude_dir.join("agents").join(file_name(name))
}

/// What a profile has as `agent.path`. A project's agent gets a relative path, which holds in every
/// checkout. It starts at the profile's folder if that is in the project too, and else at the project.
pub fn agent_path(environment: &Environment, agent: &Path, profile: &Path) -> String {
    let within = |file: &Path| {
        let file = paths::without_dots(&std::path::absolute(file).ok()?);
        let relative = Located::new(&file, &environment.project, None).relative?;
        (!file.starts_with(&environment.claude_dir)).then_some(relative)
    };
    let Some(from_project) = within(agent) else { return agent.to_string_lossy().into_owned() };
    let profile = within(profile).unwrap_or_default();
    let mut up: Vec<&str> = profile.split('/').collect();
    up.pop();
    let down: Vec<&str> = from_project.split('/').collect();
    let shared = up.iter().zip(&down).take_while(|(a, b)| a == b).count();
    "../".repeat(up.len() - shared) + &down[shared..].join("/")
}

/// The profile that takes effect for this agent. A draft has none until it is reviewed or applied.
pub fn find(environment: &Environment, agent: &Element) -> Result<Option<Profile>, Diagnostic> {
    let applied = linked(environment, &agent.path);
    first(environment, agent, |profile| {
        profile.unreviewed.is_none() || Some(&profile.file) == applied.as_ref()
    })
}

/// Like [`find`], with drafts.
pub fn find_any(environment: &Environment, agent: &Element) -> Result<Option<Profile>, Diagnostic> {
    first(environment, agent, |_| true)
}

/// The first profile in the usual places that is meant for this agent, and not for a namesake.
fn first(
    environment: &Environment,
    agent: &Element,
    counts: impl Fn(&Profile) -> bool,
) -> Result<Option<Profile>, Diagnostic> {
    let linked = linked(environment, &agent.path);
    for path in linked.into_iter().chain(usual_places(environment, &agent.name, &agent.path)) {
        if path.exists() {
            environment.boundary().check(&path)?;
            let profile = Profile::read(&path)?;
            if is_meant_for(&profile, agent, &environment.project) && counts(&profile) {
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

/// A new draft in the place of the applied profile has not been applied itself.
pub fn unlink(environment: &Environment, agent_file: &Path, draft: &Path) {
    if linked(environment, agent_file).is_some_and(|it| is_same_file(&it, draft)) {
        // With no state to write in, the hook has no index to name skills from either.
        let _ = std::fs::remove_file(link_path(environment, agent_file));
    }
}

fn linked(environment: &Environment, agent_file: &Path) -> Option<PathBuf> {
    read_text(&link_path(environment, agent_file), MAX_LINK_BYTES).ok().map(PathBuf::from)
}

fn usual_places(environment: &Environment, name: &str, agent_file: &Path) -> [PathBuf; 3] {
    let in_project = environment.project_claude_dir().join("agents").join(file_name(name));
    [in_project, agent_file.with_file_name(file_name(name)), default_path(environment, name)]
}

/// A plugin's path changes with each version, and a project's with each checkout.
fn is_meant_for(profile: &Profile, agent: &Element, project: &Path) -> bool {
    let file = profile.agent_file(project).unwrap_or_default();
    let has_its_name =
        profile.name.as_ref().is_some_and(|it| it.value == profile_name(&agent.name));
    is_same_file(&file, &agent.path)
        || has_its_name
            && match &agent.source {
                Source::Plugin(plugin) => {
                    profile.plugin().is_some_and(|it| it.split([':', '@']).next() == Some(plugin))
                }
                Source::User | Source::Managed if profile.is_for_a_project() => false,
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
