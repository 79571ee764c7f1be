//! The part of `install` and `uninstall` that concerns the mod.

use super::Report;
use crate::cli::install::Target;
use crate::cli::terminal::{say, shown, warn};
use crate::host::claude_mod::{ListingMod, ModState};
use crate::host::{Environment, Host, Setup};
use crate::index::Index;

pub fn install(setup: &Setup, target: &Target) -> anyhow::Result<()> {
    let Some(the_mod) = for_setup(setup) else { return Ok(()) };
    let folder = shown(&the_mod.folder);
    let verb = match (the_mod.state(), target.dry_run) {
        (ModState::Current, _) => return Ok(()),
        (ModState::Foreign, _) => {
            return Ok(warn(format_args!("left {folder} as it is: something else has that name"))?);
        }
        (_, true) => "would write",
        // The hooks are in place by now, and work without the mod.
        (_, false) => match the_mod.write() {
            Ok(()) => "wrote",
            Err(error) => return Ok(warn(format_args!("the mod is not installed: {error}"))?),
        },
    };
    Ok(say(format_args!("{verb} the mod to {folder}"))?)
}

/// Like [`install`], without a word.
pub fn renew(setup: &Setup) -> anyhow::Result<()> {
    match for_setup(setup) {
        Some(the_mod) if the_mod.state() != ModState::Foreign => Ok(the_mod.write()?),
        _ => Ok(()),
    }
}

pub fn uninstall(setup: &Setup, target: &Target) -> anyhow::Result<()> {
    let Some(the_mod) = for_setup(setup) else { return Ok(()) };
    let verb = match (the_mod.state(), target.dry_run) {
        (ModState::Absent | ModState::Foreign, _) => return Ok(()),
        (_, true) => "would remove",
        (_, false) => the_mod.remove().map(|()| "removed")?,
    };
    Ok(say(format_args!("{verb} the mod from {}", shown(&the_mod.folder)))?)
}

/// The last line of `install`: what the host's listings lose or cost here, if that is worth saying.
pub fn conclude(environment: &Environment) -> anyhow::Result<()> {
    if environment.host == Host::Claude
        && let Some(line) = Report::new(environment, &Index::open(environment)?)?.headline()
    {
        say(format_args!("{line}; see skillcue listing"))?;
    }
    Ok(())
}

fn for_setup(setup: &Setup) -> Option<ListingMod> {
    (setup.environment.host == Host::Claude).then(|| ListingMod::for_setup(setup))
}
