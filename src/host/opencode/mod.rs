//! opencode, which has no command hooks. A generated plugin runs the hook in their place.

mod config;
mod plugin;
mod survey;

use std::path::{Path, PathBuf};

use super::hook_json::{Dialect, SkillUse};
use super::tool_calls::ToolCalls;
use super::{Adapter, Edit, Event, EventKind, Reply, Setup, Tools, Wiring};
use crate::catalog::Survey;
use crate::host::{Environment, path_variable};

const SKILL_USE: SkillUse = SkillUse { event: "PostToolUse", tool: "skill" };
/// What `plugin.js` sends. Plugins that earlier releases wrote stay in use, so it can only grow.
const WIRE: Dialect = Dialect {
    prompt: "UserPromptSubmit",
    skill_use: Some(SKILL_USE),
    tool_calls: Some(ToolCalls { event: "PreToolUse", tools: "bash|edit|write|apply_patch" }),
};

pub struct Opencode;

impl Adapter for Opencode {
    fn id(&self) -> &'static str {
        "opencode"
    }

    fn product(&self) -> &'static str {
        "opencode"
    }

    fn config_dir(&self, home: Option<&Path>) -> Option<PathBuf> {
        let config = path_variable("XDG_CONFIG_HOME").or_else(|| Some(home?.join(".config")));
        Some(config?.join("opencode"))
    }

    fn variables(&self) -> &'static [&'static str] {
        &[
            "OPENCODE_CONFIG",
            "OPENCODE_CONFIG_CONTENT",
            "OPENCODE_CONFIG_DIR",
            "OPENCODE_DISABLE_CLAUDE_CODE",
            "OPENCODE_DISABLE_CLAUDE_CODE_SKILLS",
            "OPENCODE_DISABLE_EXTERNAL_SKILLS",
            "OPENCODE_DISABLE_PROJECT_CONFIG",
            "OPENCODE_PERMISSION",
        ]
    }

    fn survey(&self, environment: &Environment) -> Survey {
        survey::survey(environment)
    }

    fn parse<'a>(&self, json: &'a str) -> serde_json::Result<Option<Event<'a>>> {
        WIRE.parse(json)
    }

    fn render(&self, kind: &EventKind, reply: &Reply) -> String {
        WIRE.render(kind, reply)
    }

    fn tools(&self) -> Tools {
        Tools {
            skill: Some(SKILL_USE.tool),
            agent: "task",
            sigil: '/',
            can_ask: false,
            takes_context: false,
        }
    }

    fn install(&self, setup: &Setup) -> anyhow::Result<Edit> {
        Ok(plugin::install(plugin::path(setup.environment, setup.shared_scope()?), setup)?)
    }

    fn uninstall(&self, setup: &Setup) -> anyhow::Result<Edit> {
        Ok(plugin::uninstall(plugin::path(setup.environment, setup.shared_scope()?), setup)?)
    }

    fn wiring(&self, environment: &Environment) -> Wiring {
        plugin::wiring(environment)
    }
}
