//! skillcue as a plugin of Claude Code. Its files are in `hooks/`.

use std::io;
use std::path::{Path, PathBuf};

use super::survey;
use crate::base::files::{can_run, copy_program};
use crate::base::json::{self, Syntax};
use crate::base::process::own_path;

use crate::host::hook_table::handlers;
use crate::host::{Environment, EventKind, Use, path_variable};

/// Names the plugin's own folder, which outlasts its updates.
const DATA_VARIABLE: &str = "CLAUDE_PLUGIN_DATA";

/// Whether the host started this process for the plugin, through its link or as its launcher.
///
/// A variable alone would not do: a host that another plugin's hook starts passes it on.
pub fn is_this_process() -> bool {
    path_variable(DATA_VARIABLE).is_some_and(|data| was_run_from(&data) || is_launcher())
}

/// Does the launcher script's job on Windows, which runs `launcher/skillcue.exe` in its place.
///
/// The other events get a copy, since making a link takes special rights there.
pub fn stand_in_for_launcher() -> io::Result<()> {
    if let Some(data) = path_variable(DATA_VARIABLE).filter(|_| is_launcher()) {
        copy_program(&std::env::current_exe()?, &link_in(&data))?;
    }
    Ok(())
}

fn is_launcher() -> bool {
    let root = std::env::var_os("CLAUDE_PLUGIN_ROOT");
    root.is_some_and(|root| was_run_from(&Path::new(&root).join("launcher")))
}

fn was_run_from(folder: &Path) -> bool {
    Path::new(&std::env::args_os().next().unwrap_or_default()).parent() == Some(folder)
}

fn link_in(data: &Path) -> PathBuf {
    data.join(format!("skillcue{}", std::env::consts::EXE_SUFFIX))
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
    link_in(&survey::plugins_folder(environment).join("data").join(folder))
}
