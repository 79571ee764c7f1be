//! Whether the mod is in place, and whether the host has run it.

use super::Diagnosis;
use crate::base::files::can_run;
use crate::cli::install::in_scope;
use crate::cli::listing::{Report, last_run};
use crate::cli::own_files;
use crate::host::claude_mod::{ListingMod, OLDEST_HOST};
use crate::host::own_skills::State;
use crate::host::{Environment, Host, Registered, Scope, Setup};
use crate::index::Index;
use crate::session::LastListing;
use crate::settings::ListingMode;

pub fn the_mod(environment: &Environment) -> Vec<Diagnosis> {
    let places = environment.wiring().places;
    if environment.host != Host::Claude || places.is_empty() {
        return Vec::new();
    }
    let flaws: Vec<_> = places.iter().filter_map(|place| flaw(environment, place)).collect();
    if flaws.is_empty() { vec![activity(environment)] } else { flaws }
}

/// Hooks in a settings file should have a mod beside them that runs the same executable.
fn flaw(environment: &Environment, place: &Registered) -> Option<Diagnosis> {
    let (scope, program) = (place.scope?, place.handlers.first()?.program.clone());
    let the_mod = ListingMod::for_setup(&Setup { environment, scope, program: &program });
    let folder = the_mod.folder.display();
    let message = match the_mod.state() {
        // The check of the hooks has reported that, and its remedy renews the mod too.
        _ if !can_run(&program, &environment.project) => return None,
        State::Outdated => format!("the mod in {folder} is out of date"),
        State::Absent if is_needed(environment) => {
            "the mod is not installed, so the listings are the host's own".to_owned()
        }
        _ => return None,
    };
    let remedy = format!("run {}", in_scope("install", scope, environment.host));
    let finding = Diagnosis::warning(message, remedy);
    // A project's files are the team's.
    Some(match scope {
        Scope::Project => finding,
        _ => finding.fixed_by(move |environment| {
            own_files::renew_mod(&Setup { environment, scope, program: &program })
        }),
    })
}

fn activity(environment: &Environment) -> Diagnosis {
    if LastListing::read(environment).is_some_and(|(last, _)| !last.is_understood) {
        let message = "the mod ran, but the host's listing has a form that skillcue does not know";
        return Diagnosis::warning(
            message,
            "update skillcue; the host's own text is sent meanwhile",
        );
    }
    let has_been_started = environment.state.starts().exists();
    match last_run(environment) {
        Some(message) => Diagnosis::ok(message),
        None if has_been_started && is_needed(environment) => Diagnosis::warning(
            "the mod has not run, so the listings are the host's own",
            format!(
                "send a prompt in a new conversation of Claude Code {OLDEST_HOST} or later, with mods on"
            ),
        ),
        None => Diagnosis::ok("the mod has not run yet"),
    }
}

/// Whether the mod would change a listing here.
fn is_needed(environment: &Environment) -> bool {
    let report = Index::open(environment).and_then(|index| Report::new(environment, &index));
    report
        .is_ok_and(|report| report.mode != ListingMode::Off && report.now.chars < report.host_chars)
}
