//! skillcue's entries in Claude Code's settings.

use std::path::PathBuf;

use serde_json::json;

use super::wire::TOOL_CALLS;
use crate::base::json::Syntax;
use crate::host::hook_table::{HookTable, Registration};
use crate::host::{Environment, Scope};

pub const HOOKS: HookTable = HookTable {
    registrations: &REGISTRATIONS,
    syntax: Syntax::Plain,
    // With `args` the host runs no shell, so any path is safe as it is.
    command: |program| json!({ "command": program, "args": ["hook"] }),
    timeout_units_a_second: 1,
};

/// The events that skillcue handles. A test holds `hooks/hooks.json` and `settings.example.json`
/// to this table. A start or a change waits a second for a build; a prompt never does.
const REGISTRATIONS: [Registration; 7] = [
    Registration { event: "SessionStart", matcher: None, timeout_seconds: 60 },
    Registration { event: "UserPromptSubmit", matcher: None, timeout_seconds: 5 },
    Registration { event: "ConfigChange", matcher: None, timeout_seconds: 5 },
    Registration { event: "UserPromptExpansion", matcher: None, timeout_seconds: 5 },
    Registration { event: TOOL_CALLS.event, matcher: Some(TOOL_CALLS.tools), timeout_seconds: 5 },
    Registration { event: "PostToolUse", matcher: Some(super::uses::TOOLS), timeout_seconds: 5 },
    Registration { event: "SubagentStart", matcher: None, timeout_seconds: 5 },
];

pub fn settings_path(environment: &Environment, scope: Scope) -> PathBuf {
    match scope {
        Scope::User => environment.claude_dir.join("settings.json"),
        Scope::Project => environment.project.join(".claude/settings.json"),
        Scope::Local => environment.project.join(".claude/settings.local.json"),
    }
}
