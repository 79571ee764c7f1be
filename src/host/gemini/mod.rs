//! Gemini CLI.

mod survey;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::command_line::{ALWAYS_SUCCEEDS, quoted};
use super::hook_json::{Dialect, SkillUse, decision};
use super::hook_table::{HookTable, Registration};
use super::scanner::Scanner;
use super::tool_calls::ToolCalls;
use super::{Adapter, Edit, Event, EventKind, Reply, Scope, Setup, Tools, Wiring};
use crate::base::json::Syntax;
use crate::catalog::Survey;
use crate::host::{Environment, path_variable};

const SKILL_USE: SkillUse = SkillUse { event: "AfterTool", tool: "activate_skill" };
const WIRE: Dialect =
    Dialect { prompt: "BeforeAgent", skill_use: Some(SKILL_USE), tool_calls: Some(TOOL_CALLS) };
const TOOL_CALLS: ToolCalls =
    ToolCalls { event: "BeforeTool", tools: "run_shell_command|write_file|replace" };

const HOOKS: HookTable = HookTable {
    registrations: &[
        Registration { event: "SessionStart", matcher: None, timeout_seconds: 60 },
        Registration { event: WIRE.prompt, matcher: None, timeout_seconds: 5 },
        Registration {
            event: TOOL_CALLS.event,
            matcher: Some(TOOL_CALLS.tools),
            timeout_seconds: 5,
        },
        Registration { event: SKILL_USE.event, matcher: Some(SKILL_USE.tool), timeout_seconds: 5 },
    ],
    syntax: Syntax::WithComments,
    command,
    timeout_units_a_second: 1_000,
};

pub struct Gemini;

impl Adapter for Gemini {
    fn id(&self) -> &'static str {
        "gemini"
    }

    fn product(&self) -> &'static str {
        "Gemini CLI"
    }

    fn config_dir(&self, home: Option<&Path>) -> Option<PathBuf> {
        Some(path_variable("GEMINI_CLI_HOME").as_deref().or(home)?.join(".gemini"))
    }

    fn variables(&self) -> &'static [&'static str] {
        &["GEMINI_CLI_SYSTEM_SETTINGS_PATH", "GEMINI_CLI_SYSTEM_DEFAULTS_PATH"]
    }

    fn memory_files(&self) -> &'static [&'static str] {
        &["GEMINI.md"]
    }

    fn survey(&self, environment: &Environment) -> Survey {
        survey::survey(environment)
    }

    fn parse<'a>(&self, json: &'a str) -> serde_json::Result<Option<Event<'a>>> {
        WIRE.parse(json)
    }

    fn render(&self, kind: &EventKind, reply: &Reply) -> String {
        let Some((decision, reason)) = reply.hold.as_ref().map(decision) else {
            return WIRE.render(kind, reply);
        };
        // The model reads the reason, and the user the message.
        format!("{}\n", json!({ "decision": decision, "reason": reason, "systemMessage": reason }))
    }

    /// The host takes `ask` from a hook, but without a terminal it then hangs.
    fn tools(&self) -> Tools {
        Tools {
            skill: Some(SKILL_USE.tool),
            agent: "invoke_agent",
            sigil: '/',
            can_ask: false,
            takes_context: false,
        }
    }

    fn install(&self, setup: &Setup) -> anyhow::Result<Edit> {
        let path = settings_path(setup.environment, setup.shared_scope()?);
        Ok(HOOKS.install(path, setup)?)
    }

    fn uninstall(&self, setup: &Setup) -> anyhow::Result<Edit> {
        let path = settings_path(setup.environment, setup.shared_scope()?);
        Ok(HOOKS.uninstall(path, setup)?)
    }

    fn wiring(&self, environment: &Environment) -> Wiring {
        let switch = |path: PathBuf| {
            let settings = Scanner::default().json_with_comments(&path);
            let is_on = settings["hooksConfig"]["enabled"].as_bool()?;
            Some((!is_on).then_some((path, "hooksConfig.enabled = false")))
        };
        let mut strongest_first = survey::settings_files(environment).into_iter().rev();
        Wiring {
            switched_off: strongest_first.find_map(switch).flatten(),
            ..HOOKS.wiring(Scope::SHARED.map(|scope| (scope, settings_path(environment, scope))))
        }
    }

    fn tool_call_event(&self) -> &'static str {
        TOOL_CALLS.event
    }

    fn prompt_event(&self) -> &'static str {
        WIRE.prompt
    }
}

/// The host blocks the prompt on any exit code over 1, such as a shell's for a missing executable.
fn command(program: &str) -> Value {
    let line = format!("{} hook --host gemini{ALWAYS_SUCCEEDS}", quoted(program));
    json!({ "name": "skillcue", "command": line })
}

fn settings_path(environment: &Environment, scope: Scope) -> PathBuf {
    match scope {
        Scope::User => environment.host_dir.join("settings.json"),
        _ => environment.project.join(".gemini/settings.json"),
    }
}
