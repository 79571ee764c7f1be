//! Where things are. The hook and the CLI both find their state through this one place.

use std::path::PathBuf;

#[derive(Debug, Clone)]
pub struct Environment {
    pub home: Option<PathBuf>,
    /// `$CLAUDE_CONFIG_DIR`, else `~/.claude`.
    pub claude_dir: PathBuf,
    /// `$SKILLCUE_HOME`, else `skillcue/` in the Claude config directory.
    pub state_dir: PathBuf,
    /// The absolute directory in which the host was launched.
    pub project: PathBuf,
}

#[derive(Debug, thiserror::Error)]
#[error("there is no home directory; set HOME or CLAUDE_CONFIG_DIR")]
pub struct NoHome;

impl Environment {
    pub fn for_project(project: PathBuf) -> Result<Self, NoHome> {
        let home = path_variable(if cfg!(windows) { "USERPROFILE" } else { "HOME" });
        let claude_dir = path_variable("CLAUDE_CONFIG_DIR")
            .or_else(|| Some(home.as_ref()?.join(".claude")))
            .ok_or(NoHome)?;
        let state_dir =
            path_variable("SKILLCUE_HOME").unwrap_or_else(|| claude_dir.join("skillcue"));
        Ok(Self { home, claude_dir, state_dir, project })
    }
}

/// The variable as an absolute path. An empty one counts as unset.
pub fn path_variable(name: &str) -> Option<PathBuf> {
    std::path::absolute(std::env::var_os(name)?).ok()
}
