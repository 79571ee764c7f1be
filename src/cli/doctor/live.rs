//! How the hook has fared, and how it does now.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Diagnosis, process};
use crate::base::inert;
use crate::base::process::own_path;
use crate::base::state;
use crate::catalog::{Access, Element, Kind};
use crate::cli::terminal::ago;
use crate::host::{Environment, Scope};
use crate::index::Index;
use crate::session::LastError;

/// Enough of a description to match its skill, in an event that fits in any pipe.
const MAX_PROMPT_CHARS: usize = 300;
/// A host makes a conversation's transcript within this time of running the hook for it.
const START_TIME: Duration = Duration::from_secs(60);

/// When the host last ran the hook, set against when it last had a conversation.
pub fn last_run(environment: &Environment) -> Vec<Diagnosis> {
    let host = environment.host.adapter();
    let is_this_hosts = |path: &PathBuf| {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(host.id()))
    };
    let markers = state::files_in(&environment.state.runs()).filter(is_this_hosts);
    let ran = markers.filter_map(|path| state::age(&path)).min();
    let message = match (ran, state::age(&environment.run_marker())) {
        (None, _) => format!("{} has not run the hook yet", host.product()),
        (Some(age), None) => format!("{}, but not yet in this project", ago(age)),
        (Some(_), Some(here)) => format!("{} in this project", ago(here)),
    };
    // Only a conversation that began after both the registration and the last run is evidence.
    let places = environment.wiring().places;
    let registered = places
        .iter()
        .filter(|it| it.scope == Some(Scope::User))
        .filter_map(|it| state::age(&it.path));
    let quiet_for = registered.min().map(|age| age.min(ran.unwrap_or(age)));
    let transcripts = host.history().map(|it| it.transcripts(environment)).unwrap_or_default();
    let begun = transcripts
        .iter()
        .filter_map(|it| it.metadata().ok()?.created().ok()?.elapsed().ok())
        .min();
    vec![match begun.zip(quiet_for) {
        Some((begun, quiet_for)) if begun + START_TIME < quiet_for => Diagnosis::warning(
            format!("{message}, though a conversation began {}", ago(begun)),
            "mend any problem above; else see whether the host was started with hooks off, or in \
             a folder that you have not trusted",
        ),
        _ => Diagnosis::ok(message),
    }]
}

pub fn last_error(environment: &Environment) -> Vec<Diagnosis> {
    let fix = environment.host.command("doctor --fix");
    vec![match LastError::read(environment) {
        None => Diagnosis::ok("none"),
        Some(LastError { message, age }) => Diagnosis::warning(
            format!("{}: {message}", ago(age)),
            format!("if it comes back, start the host with SKILLCUE_LOG=1; {fix} forgets it"),
        )
        .fixed_by(|environment| Ok(LastError::clear(environment)?)),
    }]
}

/// Runs this executable, never the one that the settings name: a project could name any program.
pub fn round_trip(environment: &Environment) -> Vec<Diagnosis> {
    // On a damaged index the hook would start a repair, which is for `--fix` to do.
    let elements = Index::open(environment).and_then(|it| it.verify().and_then(|()| it.elements()));
    let Ok(elements) = elements else {
        return vec![Diagnosis::warning("not tried, for want of an index", "mend the index first")];
    };
    let skill = elements.iter().find(|it| it.kind == Kind::Skill && it.access == Access::Model);
    let suggest = environment.host.command("suggest");
    let remedy = format!("run {suggest} with a prompt of your own, which reports any error");
    vec![match (send(environment, skill), skill) {
        (Err(error), _) => Diagnosis::problem(format!("the hook failed: {error:#}"), remedy),
        (Ok((_, took)), None) => {
            Diagnosis::ok(format!("the hook ran in {took:.1} ms; there is no skill to suggest"))
        }
        (Ok((reply, took)), Some(Element { name, .. })) if reply.contains(name) => {
            Diagnosis::ok(format!("the hook named {name} in {took:.1} ms"))
        }
        (Ok((_, took)), Some(Element { name, .. })) => Diagnosis::warning(
            format!("the hook ran in {took:.1} ms, but did not name {name} when asked for it"),
            remedy,
        ),
    }]
}

/// The reply, and the milliseconds that it took. The event has no conversation, so it leaves no trace.
fn send(environment: &Environment, skill: Option<&Element>) -> anyhow::Result<(String, f64)> {
    let ask = |skill: &Element| format!("use the {} skill: {}", skill.name, skill.description);
    let prompt = inert::line(&skill.map_or("hello".into(), ask), MAX_PROMPT_CHARS);
    let event =
        json!({"hook_event_name": environment.host.adapter().prompt_event(), "prompt": prompt});
    let mut hook = Command::new(own_path()?);
    hook.args(["hook", "--host", environment.host.adapter().id(), "--project"])
        .arg(&environment.project);
    let (reply, took) = process::output(hook.env_remove("SKILLCUE_DISABLE"), &event.to_string())?;
    if !reply.is_empty() {
        serde_json::from_str::<Value>(&reply)?;
    }
    Ok((reply, took.as_secs_f64() * 1e3))
}
