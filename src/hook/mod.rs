//! `skillcue hook`: one event in, one JSON object or nothing out, and exit code 0 whatever happens.

mod background;
mod change;
mod flags;
mod input;
mod panics;
mod prompt;
mod session_start;
mod silence;
mod standby;
mod subagent_start;
mod usable;
mod usage;
mod wording;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use crate::base::paths;
use crate::base::process;
use crate::host::{Environment, EventKind};
pub use input::{MAX_INPUT_BYTES, read_object};
use silence::{Silence, is_switched_on, keep_for_doctor, log};

/// `flags` are the arguments after `hook`.
pub fn run(flags: &[OsString]) {
    process::exit_quietly_on_faults();
    panics::exit_quietly(None);
    if let Err(silence) = answer(flags) {
        log(format_args!("silent: {silence}"));
        if silence.is_failure() {
            keep_for_doctor(&silence);
        }
    }
}

pub fn is_disabled() -> bool {
    is_switched_on("SKILLCUE_DISABLE")
}

fn answer(flags: &[OsString]) -> Result<(), Silence> {
    let flags = flags::parse(flags);
    if let Ok(flags::Flags { job: Some(job), project: Some(project), host }) = &flags {
        return job.run(Environment::new(*host, project.clone())?);
    }
    // An event is read even if it goes unanswered, so that the host never writes to a closed pipe.
    let json = input::read_event()?;
    if is_disabled() {
        return Err(Silence::Disabled);
    }
    let flags = flags?;
    let event = flags.host.adapter().parse(&json)?.ok_or(Silence::OtherEvent)?;

    let project = (flags.project.or_else(|| flags.host.adapter().launch_dir()))
        .unwrap_or_else(|| PathBuf::from(event.working_directory.as_deref().unwrap_or(".")));
    let project = std::path::absolute(project).map_err(Silence::NoProject)?;
    let environment = Environment::new(flags.host, project)?;
    if standby::is_left_to_settings(&environment, &event.kind) {
        return Err(Silence::LeftToSettings);
    }
    let conversation = event.conversation.as_deref();
    let reply = match &event.kind {
        EventKind::Prompt(text) => prompt::answer(environment, conversation, text)?,
        EventKind::SessionStart(how) => session_start::answer(environment, conversation, *how)?,
        EventKind::SubagentStart { agent, parent } => {
            subagent_start::answer(environment, parent.as_deref(), agent)?
        }
        EventKind::Change => return Err(change::follow(environment, conversation)),
        EventKind::Use(used) => return Err(usage::observe(environment, conversation, used)),
    };

    for text in [&reply.context, &reply.notice].into_iter().flatten() {
        log(format_args!("{text}"));
    }
    let mut stdout = io::stdout().lock();
    let line = flags.host.adapter().render(&event.kind, &reply);
    stdout.write_all(line.as_bytes()).and_then(|()| stdout.flush()).map_err(Silence::Output)
}

/// An index is filed under the project's real path, which takes a system call for each folder.
fn with_links_resolved(environment: Environment) -> Environment {
    match paths::real(&environment.project) {
        Ok(project) => Environment { project, ..environment },
        Err(_) => environment,
    }
}
