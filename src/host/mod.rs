//! One module a host, each behind [`Adapter`]. Nothing outside this folder knows their formats.

mod claude;
mod codex;
mod command_line;
mod copilot;
mod envelope;
mod environment;
mod event;
mod gemini;
pub mod history;
mod hook_json;
mod hook_table;
pub mod instructions;
mod json_document;
pub mod listing;
mod opencode;
mod permissions;
mod scanner;
mod setup;
mod skill_tree;
mod tool_calls;
mod wiring;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::catalog::Survey;
pub use claude::bundled::{AGENTS as CLAUDE_AGENTS, BUNDLED as CLAUDE_BUNDLED};
pub use claude::{
    Offer, files as claude_files, listing as claude_listing, listing_mod as claude_mod, offers,
    own_skills, plugin as claude_plugin,
};
pub use envelope::{is_request, without_envelopes};
pub use environment::{Environment, HOME_VARIABLE, NoHome, is_true, path_variable};
pub use event::{Action, Event, EventKind, Hold, Reply, StartReason, ToolCall, Use};
pub use permissions::ReadPermissions;
pub use setup::{Edit, Scope, Setup};
pub use wiring::{Handler, Registered, Requirement, Wiring};

/// A coding agent that can run the hook.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Host {
    #[default]
    Claude,
    Codex,
    Gemini,
    Opencode,
    Copilot,
}

/// All that differs from one host to the next.
pub trait Adapter {
    /// The value of `--host`.
    fn id(&self) -> &'static str;

    /// The name that its users know it by.
    fn product(&self) -> &'static str;

    /// The folder of the user's own configuration.
    fn config_dir(&self, home: Option<&Path>) -> Option<PathBuf>;

    /// Where the host was launched, if it tells its hooks apart from the event.
    fn launch_dir(&self) -> Option<PathBuf> {
        None
    }

    /// The environment variables that bear on a survey, beyond those behind `config_dir`.
    fn variables(&self) -> &'static [&'static str] {
        &[]
    }

    /// Its files of standing instructions in a project. The first is also the user's.
    fn memory_files(&self) -> &'static [&'static str] {
        &["AGENTS.md"]
    }

    /// Walks folders and reads settings, but opens no element's Markdown file.
    fn survey(&self, environment: &Environment) -> Survey;

    /// Notes any skills that the host has found by reading this file, and tells whether the next
    /// survey will have more for it.
    fn discover_skills(&self, _environment: &Environment, _file: &Path) -> bool {
        false
    }

    /// Those of these plugins, once surveyed, that the settings no longer turn on.
    fn plugins_turned_off(&self, _environment: &Environment, _ids: &[&str]) -> Vec<String> {
        Vec::new()
    }

    /// `None` is an event that skillcue has no answer to.
    fn parse<'a>(&self, json: &'a str) -> serde_json::Result<Option<Event<'a>>>;

    /// The reply as one line of JSON.
    fn render(&self, kind: &EventKind, reply: &Reply) -> String;

    fn tools(&self) -> Tools;

    /// The names in a prompt for which the host gives the model the whole skill, if it has one.
    fn injected_names<'a>(&self, _prompt: &'a str) -> Vec<&'a str> {
        Vec::new()
    }

    /// Whether the model sees any skill's description before it opens the skill.
    fn lists_descriptions(&self) -> bool {
        true
    }

    /// `None` where skillcue knows no rule for reading outside the project.
    fn read_permissions(&self) -> Option<&'static dyn ReadPermissions> {
        None
    }

    /// `None` where skillcue cannot read the host's own record of past conversations.
    fn history(&self) -> Option<&'static dyn history::History> {
        None
    }

    /// The folder of an installed plugin's skills, whether the plugin is on or off.
    fn plugin_skills(&self, _environment: &Environment, _id: &str) -> Option<PathBuf> {
        None
    }

    /// The command that turns a plugin off, less the plugin's id.
    fn disable_plugin_command(&self) -> Option<&'static str> {
        None
    }

    /// The edit that makes the host run skillcue. Nothing is written yet.
    fn install(&self, setup: &Setup) -> anyhow::Result<Edit>;

    /// The edit that takes out skillcue and nothing else. Nothing is written yet.
    fn uninstall(&self, setup: &Setup) -> anyhow::Result<Edit>;

    /// Where skillcue is registered now.
    fn wiring(&self, environment: &Environment) -> Wiring;

    fn requirement(&self) -> Option<Requirement> {
        None
    }

    /// The name of the event before a tool call.
    fn tool_call_event(&self) -> &'static str {
        "PreToolUse"
    }

    /// The name of the event that carries a prompt.
    fn prompt_event(&self) -> &'static str {
        "UserPromptSubmit"
    }
}

/// How the model follows a suggestion, by the names that it knows its tools under.
#[derive(Debug, Clone, Copy)]
pub struct Tools {
    /// `None` where the model loads a skill by reading its file.
    pub skill: Option<&'static str>,
    pub agent: &'static str,
    /// What the user types before a skill's name to start it.
    pub sigil: char,
    /// Whether a hook can have the user asked before a tool call.
    pub can_ask: bool,
    /// Whether a hook can tell the model something and let the call go on.
    pub takes_context: bool,
}

impl Host {
    pub const ALL: [Self; 5] =
        [Self::Claude, Self::Codex, Self::Gemini, Self::Opencode, Self::Copilot];

    pub fn adapter(self) -> &'static dyn Adapter {
        match self {
            Self::Claude => &claude::Claude,
            Self::Codex => &codex::Codex,
            Self::Gemini => &gemini::Gemini,
            Self::Opencode => &opencode::Opencode,
            Self::Copilot => &copilot::Copilot,
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|host| host.adapter().id() == id)
    }

    /// What a command line needs at its end to act on this host.
    pub fn flag(self) -> String {
        if self == Self::default() {
            String::new()
        } else {
            format!(" --host {}", self.adapter().id())
        }
    }

    /// A command as a message tells the user to type it.
    pub fn command(self, words: &str) -> String {
        format!("skillcue {words}{}", self.flag())
    }
}
