//! Whether the host runs skillcue once for each event.

use std::path::Path;

use super::Diagnosis;
use crate::base::files::{can_run, is_on_path};
use crate::cli::executable::Executable;
use crate::cli::install::in_scope;
use crate::cli::own_files;
use crate::host::{Environment, Registered, Scope, Setup, Wiring};

pub fn registration(environment: &Environment) -> Vec<Diagnosis> {
    let wiring = environment.wiring();
    let mut findings = obstacles(&wiring);
    match wiring.places.as_slice() {
        [] => {
            let message =
                format!("skillcue is not registered with {}", environment.host.adapter().product());
            findings.push(reinstall(environment, message, Some(Scope::User)));
        }
        places => {
            findings.extend(places.iter().filter_map(|it| flaw(environment, it, &wiring.events)));
            // A plugin stands by for the settings, but not for another plugin.
            let (plugins, settings) = by_origin(places);
            if settings.is_empty() {
                findings.extend(plugins.iter().copied().filter_map(unlinked));
                findings.extend(overlap(environment, &plugins));
            }
            findings.extend(overlap(environment, &settings));
        }
    }
    if findings.is_empty() {
        let (plugins, settings) = by_origin(&wiring.places);
        findings.push(Diagnosis::ok(match (settings.first(), plugins.is_empty()) {
            (Some(place), false) => {
                format!("registered in {}; the plugin stands by", place.path.display())
            }
            _ => format!("registered once, in {}", wiring.places[0].path.display()),
        }));
    }
    findings
}

/// Plugins' files, and settings files.
fn by_origin(places: &[Registered]) -> (Vec<&Registered>, Vec<&Registered>) {
    places.iter().partition(|place| place.link.is_some())
}

/// Until its launcher has made the link, a plugin has nothing to run.
fn unlinked(plugin: &Registered) -> Option<Diagnosis> {
    // On Windows it is a copy. Elsewhere a plain file is the script that stands in for a link.
    let is_made = |link: &Path| (link.is_symlink() || cfg!(windows)) && link.exists();
    let link = plugin.link.as_ref().filter(|link| !is_made(link))?;
    let message = format!("the plugin has not linked {} to the executable", link.display());
    // The packaged plugin brings the executable along, with a command for it in `bin/`.
    Some(if is_on_path("skillcue") || plugin.path.with_file_name("bin").exists() {
        Diagnosis::warning(message, "start the host again")
    } else {
        Diagnosis::problem(message, "put skillcue on PATH, and start the host again")
    })
}

fn obstacles(wiring: &Wiring) -> Vec<Diagnosis> {
    let unreadable = (wiring.unreadable.iter())
        .map(|cause| Diagnosis::problem(cause, "mend the file; the host ignores all of it"));
    let switched_off = wiring.switched_off.iter().map(|(path, setting)| {
        let message = format!("{} has {setting}, so no hook runs", path.display());
        Diagnosis::problem(message, "remove that setting")
    });
    let disabled = crate::hook::is_disabled()
        .then(|| Diagnosis::problem("SKILLCUE_DISABLE is set, so the hook is silent", "unset it"));
    unreadable.chain(switched_off).chain(disabled).collect()
}

/// One `install` mends all that is wrong in a file, so the file gets one finding.
fn flaw(environment: &Environment, place: &Registered, events: &[&str]) -> Option<Diagnosis> {
    let with_handlers = |wrong: fn(usize) -> bool| {
        let count = |event| place.handlers.iter().filter(|it| it.event == event).count();
        events.iter().copied().filter(|&event| wrong(count(event))).collect::<Vec<_>>().join(", ")
    };
    let (missing, repeated) = (with_handlers(|count| count == 0), with_handlers(|count| count > 1));
    let mut programs = place.handlers.iter().map(|handler| handler.program.as_str());
    let lost = programs.find(|program| !can_run(program, &environment.project));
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
            Some(Diagnosis::problem(message, "put skillcue on PATH"))
        }
        // The first release registered no such hook, and suggestions work without it.
        None if repeated.is_empty() && missing == environment.host.adapter().tool_call_event() => {
            let message = message + ", so guards and reminders at tool calls are off";
            Some(reinstall(environment, message, place.scope).into_warning())
        }
        _ => Some(reinstall(environment, message, place.scope)),
    }
}

fn overlap(environment: &Environment, places: &[&Registered]) -> Option<Diagnosis> {
    // The narrowest scope is the one that can go without loss to other projects.
    let spare = places.iter().filter_map(|place| place.scope).next_back();
    let paths: Vec<_> = places.iter().map(|place| place.path.to_string_lossy()).collect();
    let message = format!("skillcue is registered more than once: in {}", paths.join(" and "));
    let remedy =
        spare.map_or("keep one".into(), |scope| invocation(environment, "uninstall", scope));
    (places.len() > 1).then(|| Diagnosis::problem(message, remedy))
}

/// A project's settings are the team's, and a plugin's or managed ones are not ours to edit.
fn reinstall(environment: &Environment, message: String, scope: Option<Scope>) -> Diagnosis {
    let Some(scope) = scope else {
        return Diagnosis::problem(message, "update the plugin or the managed settings");
    };
    let finding = Diagnosis::problem(message, invocation(environment, "install", scope));
    if scope == Scope::Project {
        return finding;
    }
    finding.fixed_by(move |environment| {
        let executable = Executable::for_scope(environment, scope)?;
        executable.provide()?;
        let setup = Setup { environment, scope, program: &executable.command };
        environment.host.adapter().install(&setup)?.apply()?;
        own_files::renew_mod(&setup)
    })
}

fn invocation(environment: &Environment, command: &str, scope: Scope) -> String {
    format!("run {}", in_scope(command, scope, environment.host))
}
