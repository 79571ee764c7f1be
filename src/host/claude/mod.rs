//! Claude Code.

pub(super) mod bundled;
pub mod files;
mod history;
mod hooks;
pub mod listing;
pub mod listing_mod;
pub mod own_skills;
mod permissions;
pub mod plugin;
mod survey;
mod uses;
mod wire;
mod wiring;

use std::path::{Path, PathBuf};

use super::history::History;
use super::{
    Adapter, Edit, Event, EventKind, ReadPermissions, Reply, Requirement, Setup, Tools, Wiring,
};
use crate::catalog::Survey;
use crate::host::{Environment, path_variable};
pub use survey::{Offer, offers};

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

    fn variables(&self) -> &'static [&'static str] {
        &[survey::DIRS_VARIABLE, survey::NO_MANAGED_SKILLS, "CLAUDE_CODE_PLUGIN_CACHE_DIR"]
    }

    fn memory_files(&self) -> &'static [&'static str] {
        &["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"]
    }

    fn survey(&self, environment: &Environment) -> Survey {
        survey::survey(environment)
    }

    fn discover_skills(&self, environment: &Environment, file: &Path) -> bool {
        survey::nested::discover(environment, file)
    }

    fn plugins_turned_off(&self, environment: &Environment, ids: &[&str]) -> Vec<String> {
        survey::plugins_turned_off(environment, ids)
    }

    fn parse<'a>(&self, json: &'a str) -> serde_json::Result<Option<Event<'a>>> {
        wire::parse(json)
    }

    fn render(&self, kind: &EventKind, reply: &Reply) -> String {
        wire::render(kind, reply)
    }

    fn tools(&self) -> Tools {
        Tools {
            skill: Some("Skill"),
            agent: "Agent",
            sigil: '/',
            can_ask: true,
            takes_context: true,
        }
    }

    fn wiring(&self, environment: &Environment) -> Wiring {
        wiring::find(environment)
    }

    /// The first release that runs a hook with `args`, and without a shell.
    fn requirement(&self) -> Option<Requirement> {
        Some(Requirement { program: "claude", oldest: [2, 1, 139] })
    }

    fn read_permissions(&self) -> Option<&'static dyn ReadPermissions> {
        Some(&permissions::Permissions)
    }

    fn history(&self) -> Option<&'static dyn History> {
        Some(&history::ClaudeHistory)
    }

    fn plugin_skills(&self, environment: &Environment, id: &str) -> Option<PathBuf> {
        Some(survey::plugin_root(environment, id)?.join("skills"))
    }

    fn disable_plugin_command(&self) -> Option<&'static str> {
        Some("claude plugin disable")
    }

    fn install(&self, setup: &Setup) -> anyhow::Result<Edit> {
        let path = hooks::settings_path(setup.environment, setup.scope);
        Ok(hooks::HOOKS.install(path, setup)?)
    }

    fn uninstall(&self, setup: &Setup) -> anyhow::Result<Edit> {
        let path = hooks::settings_path(setup.environment, setup.scope);
        Ok(hooks::HOOKS.uninstall(path, setup)?)
    }
}
