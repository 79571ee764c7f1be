//! Whether the host runs skillcue once for each event.

use std::path::Path;

use clap::ValueEnum;

use super::Finding;
use crate::cli::install::{command_for, is_on_path, is_program};
use crate::environment::Environment;
use crate::host::{Host, Registered, Scope, Setup, Wiring};

pub fn registration(environment: &Environment) -> Vec<Finding> {
    let wiring = environment.host.wiring(environment);
    let mut findings = obstacles(&wiring);
    match wiring.places.as_slice() {
        [] => {
            let message = format!("skillcue is not registered with {}", environment.host.product());
            findings.push(reinstall(environment, message, Some(Scope::User)));
        }
        places => {
            findings.extend(places.iter().filter_map(|it| flaw(environment, it, &wiring.events)));
            findings.extend(overlap(environment, places));
        }
    }
    if let ([], [place]) = (findings.as_slice(), wiring.places.as_slice()) {
        findings.push(Finding::ok(format!("registered once, in {}", place.path.display())));
    }
    findings
}

fn obstacles(wiring: &Wiring) -> Vec<Finding> {
    let unreadable = (wiring.unreadable.iter())
        .map(|cause| Finding::problem(cause, "mend the file; the host ignores all of it"));
    let switched_off = wiring.switched_off.iter().map(|(path, setting)| {
        let message = format!("{} has {setting}, so no hook runs", path.display());
        Finding::problem(message, "remove that setting")
    });
    let disabled = crate::hook::is_disabled()
        .then(|| Finding::problem("SKILLCUE_DISABLE is set, so the hook is silent", "unset it"));
    unreadable.chain(switched_off).chain(disabled).collect()
}

/// One `install` mends all that is wrong in a file, so the file gets one finding.
fn flaw(environment: &Environment, place: &Registered, events: &[&str]) -> Option<Finding> {
    let with_handlers = |wrong: fn(usize) -> bool| {
        let count = |event| place.handlers.iter().filter(|it| it.event == event).count();
        events.iter().copied().filter(|&event| wrong(count(event))).collect::<Vec<_>>().join(", ")
    };
    let (missing, repeated) = (with_handlers(|count| count == 0), with_handlers(|count| count > 1));
    let mut programs = place.handlers.iter().map(|handler| handler.program.as_str());
    let lost = programs.find(|program| !can_run(environment, program));
    let flaws: Vec<_> = [
        lost.map(|program| format!("runs {program}, which is missing or not executable")),
        (!missing.is_empty()).then(|| format!("has no hook for {missing}")),
        (!repeated.is_empty()).then(|| format!("runs skillcue more than once for {repeated}")),
    ]
    .into_iter()
    .flatten()
    .collect();
    let message = format!("{} {}", place.path.display(), flaws.join(", and "));
    match lost {
        _ if flaws.is_empty() => None,
        Some("skillcue") if place.scope == Some(Scope::Project) => {
            Some(Finding::problem(message, "put skillcue on PATH"))
        }
        _ => Some(reinstall(environment, message, place.scope)),
    }
}

fn overlap(environment: &Environment, places: &[Registered]) -> Option<Finding> {
    // The narrowest scope is the one that can go without loss to other projects.
    let spare = places.iter().filter_map(|place| place.scope).next_back();
    let paths: Vec<_> = places.iter().map(|place| place.path.to_string_lossy()).collect();
    let message = format!("skillcue is registered more than once: in {}", paths.join(" and "));
    let remedy =
        spare.map_or("keep one".into(), |scope| invocation(environment, "uninstall", scope));
    (places.len() > 1).then(|| Finding::problem(message, remedy))
}

/// A project's settings are the team's, and a plugin's or managed ones are not ours to edit.
fn reinstall(environment: &Environment, message: String, scope: Option<Scope>) -> Finding {
    let Some(scope) = scope else {
        return Finding::problem(message, "update the plugin or the managed settings");
    };
    let finding = Finding::problem(message, invocation(environment, "install", scope));
    if scope == Scope::Project {
        return finding;
    }
    finding.fixed_by(move |environment| {
        environment
            .host
            .install(&Setup { environment, scope, program: &command_for(scope)? })?
            .apply()
    })
}

fn invocation(environment: &Environment, command: &str, scope: Scope) -> String {
    let mut line = format!("run skillcue {command}");
    if let Some(value) = scope.to_possible_value().filter(|_| scope != Scope::default()) {
        line += &format!(" --scope {}", value.get_name());
    }
    if environment.host != Host::default() {
        line += &format!(" --host {}", environment.host.id());
    }
    line
}

/// A path with a variable in it is the host's or a shell's to expand, and is taken on trust.
fn can_run(environment: &Environment, program: &str) -> bool {
    if program.contains('$') {
        true
    } else if Path::new(program).components().count() == 1 {
        is_on_path(program)
    } else {
        is_program(&environment.project.join(program))
    }
}
