//! Codex CLI.

mod survey;

use std::path::{Path, PathBuf};

use serde_json::json;

use super::hook_json::Dialect;
use super::hook_table::{HookTable, Registration};
use super::scanner::Scanner;
use super::tool_calls::ToolCalls;
use super::{Adapter, Edit, Event, EventKind, Reply, Scope, Setup, Tools, Wiring, command_line};
use crate::base::json::Syntax;
use crate::catalog::Survey;
use crate::host::{Environment, path_variable};

/// No event tells that a skill was used: the model reads its file through the shell.
const WIRE: Dialect =
    Dialect { prompt: "UserPromptSubmit", skill_use: None, tool_calls: Some(TOOL_CALLS) };
const TOOL_CALLS: ToolCalls = ToolCalls { event: "PreToolUse", tools: "Bash|apply_patch" };

/// Bounds the work on a pasted script.
const MAX_INJECTED: usize = 32;

const HOOKS: HookTable = HookTable {
    registrations: &[
        Registration { event: "SessionStart", matcher: None, timeout_seconds: 60 },
        Registration { event: WIRE.prompt, matcher: None, timeout_seconds: 5 },
        Registration {
            event: TOOL_CALLS.event,
            matcher: Some(TOOL_CALLS.tools),
            timeout_seconds: 5,
        },
    ],
    syntax: Syntax::Plain,
    command: |program| json!({ "command": command_line::quoted(program) + " hook --host codex" }),
    timeout_units_a_second: 1,
};

pub struct Codex;

impl Adapter for Codex {
    fn id(&self) -> &'static str {
        "codex"
    }

    fn product(&self) -> &'static str {
        "Codex"
    }

    fn config_dir(&self, home: Option<&Path>) -> Option<PathBuf> {
        path_variable("CODEX_HOME").or_else(|| Some(home?.join(".codex")))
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
        Tools { skill: None, agent: "spawn_agent", sigil: '$', can_ask: false, takes_context: true }
    }

    /// `$name` counts anywhere in the prompt, also as the text of a link to the skill's file.
    fn injected_names<'a>(&self, prompt: &'a str) -> Vec<&'a str> {
        let ends_name = |c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '_' | ':');
        let names = prompt.split('$').skip(1).filter_map(|rest| rest.split(ends_name).next());
        // A shell's variables and sums of money are not worth a look at the index.
        names.filter(|name| name.contains(char::is_lowercase)).take(MAX_INJECTED).collect()
    }

    fn lists_descriptions(&self) -> bool {
        false
    }

    fn install(&self, setup: &Setup) -> anyhow::Result<Edit> {
        let path = hooks_path(setup.environment, setup.shared_scope()?);
        let mut edit = HOOKS.install(path, setup)?;
        edit.next_step =
            Some("Codex runs new or changed hooks once you trust them: type /hooks in it");
        Ok(edit)
    }

    fn uninstall(&self, setup: &Setup) -> anyhow::Result<Edit> {
        Ok(HOOKS.uninstall(hooks_path(setup.environment, setup.shared_scope()?), setup)?)
    }

    fn wiring(&self, environment: &Environment) -> Wiring {
        let files = Scope::SHARED.map(|scope| (scope, hooks_path(environment, scope)));
        let switch = |(_, hooks): &(Scope, PathBuf)| {
            let path = hooks.with_file_name("config.toml");
            let features = &Scanner::default().toml(&path)["features"];
            let is_on = features["hooks"].as_bool().or(features["codex_hooks"].as_bool())?;
            Some((!is_on).then_some((path, "features.hooks = false")))
        };
        let switched_off = files.iter().rev().find_map(switch).flatten();
        Wiring { switched_off, ..HOOKS.wiring(files) }
    }
}

fn hooks_path(environment: &Environment, scope: Scope) -> PathBuf {
    match scope {
        Scope::User => environment.host_dir.join("hooks.json"),
        _ => environment.project.join(".codex/hooks.json"),
    }
}
