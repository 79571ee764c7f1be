//! skillcue as a plugin of Claude Code. Its files are in `hooks/`.

use std::path::{Path, PathBuf};

use super::survey;
use crate::base::files::can_run;
use crate::base::json::{self, Syntax};
use crate::base::process::own_path;

use crate::host::hook_table::handlers;
use crate::host::{Environment, EventKind, Use};

/// Whether the host started this process through the plugin's link.
///
/// The variable alone would not do: a host that another plugin's hook starts passes it on.
pub fn is_this_process() -> bool {
    std::env::var_os("CLAUDE_PLUGIN_DATA").is_some_and(|data| {
        let program = std::env::args_os().next().unwrap_or_default();
        Path::new(&program).parent() == Some(Path::new(&data))
    })
}

/// The events for which a settings file runs a skillcue that exists.
pub fn events_in_settings(environment: &Environment) -> Vec<String> {
    let own_path = own_path().unwrap_or_default();
    (survey::settings_files(environment).iter())
        .filter_map(|path| json::read(path, Syntax::Plain).ok())
        .flat_map(|file| handlers(&file, &own_path.to_string_lossy()))
        .filter(|handler| can_run(&handler.program, &environment.project))
        .map(|handler| handler.event)
        .collect()
}

pub fn event_name(kind: &EventKind) -> &'static str {
    match kind {
        EventKind::SessionStart(_) => "SessionStart",
        EventKind::Listing(_) => "Listing",
        EventKind::Status => "Status",
        EventKind::Change => "ConfigChange",
        EventKind::Prompt(_) => "UserPromptSubmit",
        EventKind::SubagentStart { .. } => "SubagentStart",
        EventKind::ToolCall(_) => "PreToolUse",
        EventKind::Use(Use::Typed(_)) => "UserPromptExpansion",
        EventKind::Use(_) => "PostToolUse",
    }
}

/// What the launcher links to the executable, for the plugin `name@marketplace`.
pub(super) fn link(environment: &Environment, id: &str) -> PathBuf {
    let is_kept = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let folder = id.replace(|c| !is_kept(c), "-");
    survey::plugins_folder(environment).join("data").join(folder).join("skillcue")
}
