//! The part of `install` and `uninstall` that concerns the bundled skill.

use super::install::Target;
use super::terminal::{say, shown, warn};
use crate::host::{Environment, Host, Scope, Setup};
use crate::tools::profile::setup_skill::{NAME, SetupSkill, State};

pub fn install(environment: &Environment, target: &Target) -> anyhow::Result<()> {
    let Some(skill) = place(environment, target.scope) else { return Ok(()) };
    let verb = match (skill.state, target.dry_run) {
        (State::Edited, _) => return left_alone(&skill, "it has been edited"),
        (State::Foreign, _) => return left_alone(&skill, "something else has that name"),
        (State::Current, _) => return Ok(()),
        (State::Absent | State::Outdated, true) => "would write",
        // The hooks are in place by now, and work without the skill.
        (State::Absent | State::Outdated, false) => match skill.write(&environment.boundary()) {
            Ok(()) => "wrote",
            Err(error) => return left_alone(&skill, &error.message),
        },
    };
    Ok(say(format_args!("{verb} the {NAME} skill to {}", shown(&skill.path)))?)
}

pub fn uninstall(setup: &Setup, target: &Target) -> anyhow::Result<()> {
    let Some(skill) = place(setup.environment, target.scope) else { return Ok(()) };
    let verb = match (skill.state, target.dry_run) {
        (State::Absent | State::Foreign, _) => return Ok(()),
        _ if serves_another_scope(setup) => return Ok(()),
        (State::Edited, _) => return left_alone(&skill, "it has been edited"),
        (State::Current | State::Outdated, true) => "would remove",
        (State::Current | State::Outdated, false) => {
            skill.remove(&setup.environment.boundary()).map(|()| "removed")?
        }
    };
    Ok(say(format_args!("{verb} the {NAME} skill from {}", shown(&skill.path)))?)
}

/// Profiles are for Claude Code's agents.
fn place(environment: &Environment, scope: Scope) -> Option<SetupSkill> {
    let folder = match scope {
        Scope::User => environment.claude_dir.clone(),
        Scope::Project | Scope::Local => environment.project_claude_dir(),
    };
    (environment.host == Host::Claude).then(|| SetupSkill::in_folder(&folder))
}

/// A project's two settings files share one folder of skills.
fn serves_another_scope(setup: &Setup) -> bool {
    let scope = match setup.scope {
        Scope::User => return false,
        Scope::Project => Scope::Local,
        Scope::Local => Scope::Project,
    };
    let removal = setup.environment.host.adapter().uninstall(&Setup { scope, ..*setup });
    removal.is_ok_and(|edit| edit.changes_anything())
}

fn left_alone(skill: &SetupSkill, why: &str) -> anyhow::Result<()> {
    let path = shown(&skill.path);
    Ok(warn(format_args!("left {path} as it is: {why}"))?)
}
