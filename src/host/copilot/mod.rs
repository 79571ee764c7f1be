//! GitHub Copilot CLI.

mod hooks;
mod survey;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;

use super::hook_json::{Dialect, Input, fields, text};
use super::{
    Adapter, Edit, Environment, Event, EventKind, Reply, Setup, Tools, Use, Wiring, path_variable,
};
use crate::catalog::Survey;

/// Hooks that are registered under these names get events in Claude Code's format. Its own format
/// does not name the event.
const WIRE: Dialect = Dialect { prompt: "UserPromptSubmit", skill_use: None, tool_calls: None };
const TOOL_EVENT: &str = "PostToolUse";
const SKILL_TOOL: &str = "skill";

pub struct Copilot;

#[derive(Default, Deserialize)]
struct SkillCall<'a> {
    #[serde(borrow)]
    skill: Option<&'a RawValue>,
}

impl Adapter for Copilot {
    fn id(&self) -> &'static str {
        "copilot"
    }

    fn product(&self) -> &'static str {
        "Copilot CLI"
    }

    fn config_dir(&self, home: Option<&Path>) -> Option<PathBuf> {
        path_variable("COPILOT_HOME").or_else(|| Some(home?.join(".copilot")))
    }

    fn variables(&self) -> &'static [&'static str] {
        &[survey::FOLDERS_VARIABLE]
    }

    fn memory_files(&self) -> &'static [&'static str] {
        &["copilot-instructions.md", ".github/copilot-instructions.md", "AGENTS.md"]
    }

    fn survey(&self, environment: &Environment) -> Survey {
        survey::survey(environment)
    }

    fn parse<'a>(&self, json: &'a str) -> serde_json::Result<Option<Event<'a>>> {
        let input: Input = serde_json::from_str(json)?;
        // A subagent's task arrives as a prompt, and the subagent may have no skill tool.
        let own = WIRE.kind(&input).filter(|_| input.agent_id.is_none());
        Ok(own.or_else(|| skill_use(&input)).map(|kind| input.event(kind)))
    }

    /// The host ignores context that is nested as Claude Code's is, and has no message for the user.
    fn render(&self, _kind: &EventKind, reply: &Reply) -> String {
        match &reply.context {
            Some(context) => format!("{}\n", json!({ "additionalContext": context })),
            None => String::new(),
        }
    }

    fn tools(&self) -> Tools {
        Tools {
            skill: Some(SKILL_TOOL),
            agent: "task",
            sigil: '/',
            can_ask: false,
            takes_context: false,
        }
    }

    fn install(&self, setup: &Setup) -> anyhow::Result<Edit> {
        let path = hooks::path(setup.environment, setup.shared_scope()?);
        Ok(hooks::install(path, setup)?)
    }

    fn uninstall(&self, setup: &Setup) -> anyhow::Result<Edit> {
        Ok(hooks::uninstall(hooks::path(setup.environment, setup.shared_scope()?), setup)?)
    }

    fn wiring(&self, environment: &Environment) -> Wiring {
        hooks::wiring(environment)
    }
}

/// The host sends the event only for a call that has worked.
fn skill_use<'a>(input: &Input<'a>) -> Option<EventKind<'a>> {
    if text(input.hook_event_name)? != TOOL_EVENT || text(input.tool_name)? != SKILL_TOOL {
        return None;
    }
    Some(EventKind::Use(Use::Skill(text(fields::<SkillCall>(input.tool_input).skill)?)))
}
