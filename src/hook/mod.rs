//! `skillcue hook`: one event in, one JSON object or nothing out, and exit code 0 whatever happens.
//!
//! Each kind of event has a file. What to say is decided in `suggest`, and worded in `wording`.

mod background;
mod change;
mod crash;
mod flags;
mod gates;
mod input;
mod listing;
mod log;
mod outcome;
mod prompt;
mod session_start;
mod standby;
mod status;
mod subagent_start;
mod tool_call;
mod usage;
mod wording;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use crate::base::paths;
use crate::base::process;
use crate::base::state;
use crate::host::{Environment, Event, EventKind, Host, Reply};
use crate::index::{self, Index};
use flags::Flags;
pub use input::{MAX_INPUT_BYTES, read_object};
use log::{is_switched_on, keep_for_doctor, log};
use outcome::{Failure, Outcome, Silence};

/// `arguments` are those after `hook`.
pub fn run(arguments: &[OsString]) {
    process::catch_faults();
    let flags = flags::parse(arguments);
    // This process stands in for one that crashed. It has no guard, or a second fault could loop.
    if let Ok(Flags { crashed: Some(signal), host, project, .. }) = flags {
        let suspect = project.and_then(|project| Environment::new(host, project).ok());
        return crash::report(&format_args!("a memory fault ({signal})"), suspect.as_ref());
    }
    crash::guard(None);
    match serve(flags) {
        Ok(Outcome::Reply(_) | Outcome::ToMod(_)) => {}
        Ok(Outcome::Silent(reason)) => log(format_args!("silent: {reason}")),
        Err(failure) => {
            log(format_args!("silent: {failure}"));
            if failure.is_for_doctor() {
                keep_for_doctor(&failure);
            }
        }
    }
}

/// Starts a process that refreshes every known project's index, and does not wait for it.
pub fn refresh_all_in_background(environment: &Environment) -> io::Result<()> {
    background::spawn(background::Job::RefreshAll, environment).map(drop)
}

pub fn is_disabled() -> bool {
    is_switched_on("SKILLCUE_DISABLE")
}

/// Reads the event, and prints the reply if there is one.
fn serve(flags: Result<Flags, Failure>) -> Result<Outcome, Failure> {
    if let Ok(Flags { job: Some(job), project: Some(project), host, .. }) = flags {
        job.run(Environment::new(host, project)?)?;
        return Ok(Outcome::Silent(Silence::NoAnswerNeeded));
    }
    // An event is read even if it goes unanswered, so that the host never writes to a closed pipe.
    let json = input::read_event()?;
    if is_disabled() {
        return Ok(Outcome::Silent(Silence::Disabled));
    }
    let Flags { host, project, .. } = flags?;
    let Some(event) = host.adapter().parse(&json)? else {
        return Ok(Outcome::Silent(Silence::OtherEvent));
    };
    let project = (project.or_else(|| host.adapter().launch_dir()))
        .unwrap_or_else(|| PathBuf::from(event.working_directory.as_deref().unwrap_or(".")));
    let project = std::path::absolute(project).map_err(Failure::NoProject)?;
    let environment = Environment::new(host, project)?;
    crash::guard(Some(&environment));
    crash::panic_if_asked(&json);

    let outcome = answer(environment, &event)?;
    let line = match &outcome {
        Outcome::Reply(reply) => render(host, &event.kind, reply),
        Outcome::ToMod(reply) => reply.render(),
        Outcome::Silent(_) => return Ok(outcome),
    };
    let mut stdout = io::stdout().lock();
    stdout.write_all(line.as_bytes()).and_then(|()| stdout.flush()).map_err(Failure::Output)?;
    Ok(outcome)
}

fn answer(environment: Environment, event: &Event) -> Result<Outcome, Failure> {
    if standby::is_left_to_settings(&environment, &event.kind) {
        return Ok(Outcome::Silent(Silence::LeftToSettings));
    }
    let conversation = event.conversation.as_deref();
    // For `doctor`. A try by hand has no conversation, and is no evidence that the host runs the hook.
    if conversation.is_some()
        && matches!(event.kind, EventKind::SessionStart(_) | EventKind::Prompt(_))
    {
        let _ = state::touch(&environment.run_marker());
    }
    match &event.kind {
        EventKind::Prompt(text) => {
            prompt::answer(environment, conversation, event.agent.as_deref(), text)
        }
        EventKind::SessionStart(reason) => {
            session_start::answer(environment, conversation, event.agent.as_deref(), *reason)
        }
        EventKind::SubagentStart { agent, parent } => {
            subagent_start::answer(environment, parent.as_deref(), agent)
        }
        EventKind::ToolCall(call) => {
            tool_call::answer(environment, event.working_directory.as_deref(), call)
        }
        EventKind::Listing(event) => listing::answer(environment, conversation, event),
        EventKind::Status => status::answer(environment, conversation),
        EventKind::Change => Ok(change::follow(environment, conversation)),
        EventKind::Use(used) => Ok(usage::observe(environment, conversation, used)),
    }
}

fn render(host: Host, kind: &EventKind, reply: &Reply) -> String {
    for text in [&reply.context, &reply.notice].into_iter().flatten() {
        log(format_args!("{text}"));
    }
    host.adapter().render(kind, reply)
}

/// The host nearly always gives the real path, so that is tried before links are resolved.
fn open_index(environment: Environment) -> (Result<Index, index::Error>, Environment) {
    if let Ok(index) = Index::open(&environment) {
        return (Ok(index), environment);
    }
    let environment = with_links_resolved(environment);
    (Index::open(&environment), environment)
}

/// Resolves links in the project's path, since indexes are filed under real paths. It takes a
/// system call for each folder.
fn with_links_resolved(environment: Environment) -> Environment {
    match paths::real(&environment.project) {
        Ok(project) => Environment { project, ..environment },
        Err(_) => environment,
    }
}
