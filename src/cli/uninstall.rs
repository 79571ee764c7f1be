use std::io;
use std::path::Path;

use anyhow::Context;
use clap::Args;

use super::executable::{self, Executable};
use super::install::{Target, in_scope, refusal};
use super::library::withdraw_rule;
use super::terminal::{remark, say, shown, warn};
use super::{Globals, Outcome, own_files};
use crate::host::{Environment, Host, Registered, Setup};
use crate::index::known_projects;
use crate::indexer;
use crate::settings::{self, Layer, library};

/// Turn it off, and remove all that install added
///
/// Your skillcue.toml and the usage log are kept.
#[derive(Args)]
#[command(after_help = "Examples:\n  skillcue uninstall\n  skillcue uninstall --scope project")]
pub struct Uninstall {
    #[command(flatten)]
    target: Target,
}

impl Uninstall {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let Self { target } = self;
        let environment = globals.environment()?;
        let program = Executable::for_scope(&environment, target.scope)?.command;
        let setup = Setup { environment: &environment, scope: target.scope, program: &program };
        let edit = environment.host.adapter().uninstall(&setup).with_context(refusal)?;

        let report = match (edit.changes_anything(), target.dry_run) {
            (false, _) => "skillcue has no hooks in",
            (true, true) => "would remove skillcue's hooks from",
            (true, false) => {
                edit.apply()?;
                "removed skillcue's hooks from"
            }
        };
        say(format_args!("{report} {}", shown(&edit.path)))?;
        own_files::uninstall(&setup, &target)?;
        if !target.dry_run && environment.wiring().places.is_empty() {
            withdraw_read_rules(&environment)?;
        }
        for place in environment.wiring().places {
            if place.path != edit.path {
                point_out(&place, environment.host)?;
            }
        }
        if edit.changes_anything() && !target.dry_run {
            clean_up(&environment)?;
        }
        Ok(Outcome::Fine)
    }
}

/// Removes the copy of the executable and the index, once no known hook needs them.
fn clean_up(environment: &Environment) -> io::Result<()> {
    let in_host = |host| Environment::new(host, environment.project.clone()).ok();
    let mut programs = Vec::new();
    for here in Host::ALL.into_iter().filter_map(in_host) {
        let elsewhere = known_projects(&here).into_iter().map(|project| project.environment);
        for environment in elsewhere.chain([here]) {
            let places = environment.wiring().places;
            programs.extend(places.into_iter().flat_map(|it| it.handlers).map(|it| it.program));
        }
    }
    let copy = executable::copy_path(environment);
    if copy.exists() && programs.iter().all(|program| copy != Path::new(program)) {
        match executable::remove_copy(&copy) {
            Ok(()) => say(format_args!("removed {}", shown(&copy)))?,
            Err(error) => warn(format_args!("cannot remove {}: {error}", shown(&copy)))?,
        }
    }
    let state = environment.state.path();
    if programs.is_empty() && state.exists() {
        indexer::discard_caches(environment);
        say("removed the index")?;
        if state.exists() {
            say(format_args!("kept your own data, such as the usage log, in {}", shown(state)))?;
        }
    }
    let settings = Layer::User.path(environment);
    if programs.is_empty() && settings.exists() {
        say(format_args!("kept your settings and examples in {}", shown(&settings)))?;
    }
    Ok(())
}

/// With no hook left to offer a library's skills, the host has no more need to read them unasked.
fn withdraw_read_rules(environment: &Environment) -> anyhow::Result<()> {
    for library in library::all(environment, &settings::load(environment).settings) {
        if library.entry.is_some_and(|entry| entry.layer == Layer::User)
            && let Some(report) = withdraw_rule(environment, &library.root)?
        {
            say(report)?;
        }
    }
    Ok(())
}

/// Whoever uninstalls expects the suggestions to stop.
fn point_out(place: &Registered, host: Host) -> io::Result<()> {
    let removal = |scope| format!("; {} removes them", in_scope("uninstall", scope, host));
    let remedy = place.scope.map(removal).unwrap_or_default();
    remark(format_args!("skillcue still has hooks in {}{remedy}", shown(&place.path)))
}
