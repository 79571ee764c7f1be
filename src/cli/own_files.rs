//! What `install` puts among the host's skills and agents, and `uninstall` takes away again.

use std::path::Path;

use super::install::Target;
use super::terminal::{say, shown, warn};
use crate::base::diagnostic::Diagnostic;
use crate::host::claude_mod::ListingMod;
use crate::host::own_skills::{OwnSkill, State};
use crate::host::{Host, Scope, Setup};

enum OwnFile {
    Skill(OwnSkill),
    /// It is written only on request, and kept up to date from then on.
    Resolver(OwnSkill),
    Mod(ListingMod),
}

pub fn install(setup: &Setup, target: &Target, with_resolver: bool) -> anyhow::Result<()> {
    for file in OwnFile::all(setup) {
        let is_wanted = with_resolver || !matches!(file, OwnFile::Resolver(_));
        match file.state() {
            State::Current => {}
            State::Absent | State::Edited | State::Foreign if !is_wanted => {}
            State::Edited => file.leave_alone("it has been edited")?,
            State::Foreign => file.leave_alone("something else has that name")?,
            _ if target.dry_run => file.report("would write", "to")?,
            // The hooks are in place by now, and work without it.
            _ => match file.write(setup) {
                Ok(()) => file.report("wrote", "to")?,
                Err(error) => file.leave_alone(&error.message)?,
            },
        }
    }
    Ok(())
}

pub fn uninstall(setup: &Setup, target: &Target) -> anyhow::Result<()> {
    for file in OwnFile::all(setup) {
        match file.state() {
            State::Absent | State::Foreign => {}
            _ if !matches!(file, OwnFile::Mod(_)) && serves_another_scope(setup) => {}
            State::Edited => file.leave_alone("it has been edited")?,
            _ if target.dry_run => file.report("would remove", "from")?,
            _ => {
                file.remove(setup)?;
                file.report("removed", "from")?;
            }
        }
    }
    Ok(())
}

/// Writes the mod without a word, for `doctor --fix`.
pub fn renew_mod(setup: &Setup) -> anyhow::Result<()> {
    let is_ours = |it: &OwnFile| matches!(it, OwnFile::Mod(_)) && it.state() != State::Foreign;
    Ok(OwnFile::all(setup).into_iter().filter(is_ours).try_for_each(|it| it.write(setup))?)
}

/// A project's two settings files share one folder of skills, though each has a mod of its own.
fn serves_another_scope(setup: &Setup) -> bool {
    let scope = match setup.scope {
        Scope::User => return false,
        Scope::Project => Scope::Local,
        Scope::Local => Scope::Project,
    };
    let removal = setup.environment.host.adapter().uninstall(&Setup { scope, ..*setup });
    removal.is_ok_and(|edit| edit.changes_anything())
}

impl OwnFile {
    /// They are written for Claude Code, so another host gets none.
    fn all(setup: &Setup) -> Vec<Self> {
        if setup.environment.host != Host::Claude {
            return Vec::new();
        }
        let folder = setup.claude_dir();
        let others = [
            Self::Resolver(OwnSkill::resolver_in(&folder)),
            Self::Mod(ListingMod::for_setup(setup)),
        ];
        OwnSkill::all_in(&folder).into_iter().map(Self::Skill).chain(others).collect()
    }

    fn state(&self) -> State {
        match self {
            Self::Skill(it) | Self::Resolver(it) => it.state,
            Self::Mod(it) => it.state(),
        }
    }

    fn write(&self, setup: &Setup) -> Result<(), Diagnostic> {
        match self {
            Self::Skill(it) | Self::Resolver(it) => it.write(&setup.environment.boundary()),
            Self::Mod(it) => it.write(),
        }
    }

    fn remove(&self, setup: &Setup) -> Result<(), Diagnostic> {
        match self {
            Self::Skill(it) | Self::Resolver(it) => it.remove(&setup.environment.boundary()),
            Self::Mod(it) => it.remove(),
        }
    }

    fn path(&self) -> &Path {
        match self {
            Self::Skill(it) => it.path.parent().unwrap_or(&it.path),
            Self::Resolver(it) => &it.path,
            Self::Mod(it) => &it.folder,
        }
    }

    fn report(&self, verb: &str, preposition: &str) -> std::io::Result<()> {
        let title = match self {
            Self::Skill(it) | Self::Resolver(it) => format!("{} {}", it.name, it.kind),
            Self::Mod(_) => "listing's mod".to_owned(),
        };
        say(format_args!("{verb} the {title} {preposition} {}", shown(self.path())))
    }

    fn leave_alone(&self, why: &str) -> std::io::Result<()> {
        warn(format_args!("left {} as it is: {why}", shown(self.path())))
    }
}
