//! Claude Code.

mod hooks;
mod permissions;
mod survey;
mod uses;
mod wire;
mod wiring;

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::{
    Adapter, Edit, Event, JsonDocument, Occasion, ReadPermissions, Reply, Requirement, Setup,
    Tools, Wiring,
};
use crate::catalog::Survey;
use crate::environment::{Environment, path_variable};

pub struct Claude;

impl Adapter for Claude {
    fn id(&self) -> &'static str {
        "claude"
    }

    fn product(&self) -> &'static str {
        "Claude Code"
    }

    fn config_dir(&self, home: Option<&Path>) -> Option<PathBuf> {
        path_variable("CLAUDE_CONFIG_DIR").or_else(|| Some(home?.join(".claude")))
    }

    fn launch_dir(&self) -> Option<PathBuf> {
        path_variable("CLAUDE_PROJECT_DIR")
    }

    fn survey(&self, environment: &Environment) -> Survey {
        survey::survey(environment)
    }

    fn plugins_turned_off(&self, environment: &Environment, ids: &[&str]) -> Vec<String> {
        survey::plugins_turned_off(environment, ids)
    }

    fn parse<'a>(&self, json: &'a str) -> serde_json::Result<Option<Event<'a>>> {
        wire::parse(json)
    }

    fn render(&self, occasion: &Occasion, reply: &Reply) -> String {
        wire::render(occasion, reply)
    }

    fn tools(&self) -> Tools {
        Tools { skill: Some("Skill"), agent: "Agent", sigil: '/' }
    }

    fn wiring(&self, environment: &Environment) -> Option<Wiring> {
        Some(wiring::find(environment))
    }

    /// The first release that runs a hook with `args`, and without a shell.
    fn requirement(&self) -> Option<Requirement> {
        Some(Requirement { program: "claude", oldest: [2, 1, 139] })
    }

    fn read_permissions(&self) -> Option<&'static dyn ReadPermissions> {
        Some(&permissions::Permissions)
    }

    fn install(&self, setup: &Setup) -> anyhow::Result<Edit> {
        let path = hooks::settings_path(setup.environment, setup.scope);
        let mut settings = JsonDocument::open(&path)?;
        hooks::register(&mut settings, setup.program)
            .with_context(|| path.display().to_string())?;
        let events = hooks::REGISTRATIONS.iter().map(|it| it.event).collect();
        let is_off = settings.value()["disableAllHooks"] == true;
        let warning = is_off.then_some("these settings have disableAllHooks, so no hook runs");
        Ok(Edit { path, settings, events, warnings: Vec::from_iter(warning) })
    }

    fn uninstall(&self, setup: &Setup) -> anyhow::Result<Edit> {
        let path = hooks::settings_path(setup.environment, setup.scope);
        let mut settings = JsonDocument::open(&path)?;
        hooks::unregister(&mut settings, setup.program);
        Ok(Edit { path, settings, events: Vec::new(), warnings: Vec::new() })
    }
}
