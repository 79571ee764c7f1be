//! The part of `install` and `uninstall` that concerns skillcue's own skills.

use super::install::Target;
use super::terminal::{say, shown, warn};
use crate::catalog::Kind;
use crate::host::own_skills::{OwnSkill, State};
use crate::host::{Environment, Host, Scope, Setup};

/// A resolver that is there already is kept up to date without being asked for again.
pub fn install(
    environment: &Environment,
    target: &Target,
    with_resolver: bool,
) -> anyhow::Result<()> {
    let is_wanted =
        |it: &&OwnSkill| it.kind == Kind::Skill || with_resolver || it.state == State::Outdated;
    places(environment, target.scope)
        .iter()
        .filter(is_wanted)
        .try_for_each(|it| write(it, environment, target))
}

pub fn uninstall(setup: &Setup, target: &Target) -> anyhow::Result<()> {
    places(setup.environment, target.scope)
        .iter()
        .try_for_each(|skill| remove(skill, setup, target))
}

fn write(skill: &OwnSkill, environment: &Environment, target: &Target) -> anyhow::Result<()> {
    let verb = match (skill.state, target.dry_run) {
        (State::Edited, _) => return left_alone(skill, "it has been edited"),
        (State::Foreign, _) => return left_alone(skill, "something else has that name"),
        (State::Current, _) => return Ok(()),
        (State::Absent | State::Outdated, true) => "would write",
        // The hooks are in place by now, and work without the skill.
        (State::Absent | State::Outdated, false) => match skill.write(&environment.boundary()) {
            Ok(()) => "wrote",
            Err(error) => return left_alone(skill, &error.message),
        },
    };
    Ok(say(format_args!("{verb} the {} {} to {}", skill.name, skill.kind, shown(&skill.path)))?)
}

fn remove(skill: &OwnSkill, setup: &Setup, target: &Target) -> anyhow::Result<()> {
    let verb = match (skill.state, target.dry_run) {
        (State::Absent | State::Foreign, _) => return Ok(()),
        _ if serves_another_scope(setup) => return Ok(()),
        (State::Edited, _) => return left_alone(skill, "it has been edited"),
        (State::Current | State::Outdated, true) => "would remove",
        (State::Current | State::Outdated, false) => {
            skill.remove(&setup.environment.boundary()).map(|()| "removed")?
        }
    };
    Ok(say(format_args!("{verb} the {} {} from {}", skill.name, skill.kind, shown(&skill.path)))?)
}

/// They are written for Claude Code, so another host gets none.
fn places(environment: &Environment, scope: Scope) -> Vec<OwnSkill> {
    let folder = match scope {
        Scope::User => environment.claude_dir.clone(),
        Scope::Project | Scope::Local => environment.project_claude_dir(),
    };
    let all = OwnSkill::all_in(&folder).into_iter().chain([OwnSkill::resolver_in(&folder)]);
    all.filter(|_| environment.host == Host::Claude).collect()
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

fn left_alone(skill: &OwnSkill, why: &str) -> anyhow::Result<()> {
    let path = shown(&skill.path);
    Ok(warn(format_args!("left {path} as it is: {why}"))?)
}
