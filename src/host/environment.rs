//! Where things are. The hook and the CLI both find their state through this one place.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Host, Wiring};
use crate::base::files::Boundary;
use crate::base::paths;
use crate::base::state::StateDir;
use crate::catalog::Survey;

/// On Windows the hosts ignore `HOME`, which Git Bash sets and PowerShell does not.
pub const HOME_VARIABLE: &str = if cfg!(windows) { "USERPROFILE" } else { "HOME" };

#[derive(Debug, Clone)]
pub struct Environment {
    pub host: Host,
    /// The folder of the user's own configuration of that host.
    pub host_dir: PathBuf,
    pub home: Option<PathBuf>,
    /// `$CLAUDE_CONFIG_DIR`, else `~/.claude`, whatever the host.
    pub claude_dir: PathBuf,
    /// `$SKILLCUE_HOME`, else `skillcue/` in the Claude config directory.
    pub state: StateDir,
    /// The absolute directory in which the host was launched.
    pub project: PathBuf,
}

#[derive(Debug, thiserror::Error)]
#[error("there is no home directory; set HOME or CLAUDE_CONFIG_DIR")]
pub struct NoHome;

impl Environment {
    pub fn new(host: Host, project: PathBuf) -> Result<Self, NoHome> {
        let home = path_variable(HOME_VARIABLE);
        let config_dir = |host: Host| host.adapter().config_dir(home.as_deref()).ok_or(NoHome);
        let host_dir = config_dir(host)?;
        let claude_dir =
            if host == Host::Claude { host_dir.clone() } else { config_dir(Host::Claude)? };
        let state_dir =
            path_variable("SKILLCUE_HOME").unwrap_or_else(|| claude_dir.join("skillcue"));
        Ok(Self { host, host_dir, home, claude_dir, state: StateDir::new(state_dir), project })
    }

    /// What the host would load here.
    pub fn survey(&self) -> Survey {
        self.host.adapter().survey(self)
    }

    /// Where skillcue is registered with the host.
    pub fn wiring(&self) -> Wiring {
        self.host.adapter().wiring(self)
    }

    /// The project's counterpart of `claude_dir`.
    pub fn project_claude_dir(&self) -> PathBuf {
        self.project.join(super::claude_files::PROJECT_FOLDER)
    }

    /// A machine on which nothing is set up, inside an empty folder.
    pub fn empty(folder: &Path) -> Self {
        let config = folder.join("config");
        let state = StateDir::new(folder.join("state"));
        Self {
            host: Host::Claude,
            host_dir: config.clone(),
            home: None,
            claude_dir: config,
            state,
            project: folder.to_owned(),
        }
    }

    /// Names this project under this host in the state directory. Going by components ignores a trailing slash.
    pub fn key(&self) -> String {
        let parts = self.host_dir.components().chain(self.project.components());
        let hash = parts.fold(self.host as u64, |hash, part| {
            xxh3_64_with_seed(part.as_os_str().as_encoded_bytes(), hash)
        });
        format!("{hash:016x}")
    }

    /// The file whose time says when the hook last ran for this project under this host.
    pub fn run_marker(&self) -> PathBuf {
        self.state.runs().join(format!("{}-{}", self.host.adapter().id(), self.key()))
    }

    /// What a clone brings along: the git repository around the project, else the project.
    pub fn repository(&self) -> &Path {
        // A home directory under git holds secrets, and is nobody's clone.
        let root = paths::git_root(&self.project);
        root.filter(|root| !self.holds_home(root)).unwrap_or(&self.project)
    }

    /// What the project's links may lead to. In the home directory every link is the user's own.
    pub fn boundary(&self) -> Boundary {
        let repository = self.repository();
        if self.holds_home(repository) {
            return Boundary::default();
        }
        Boundary::around(repository, &[&self.host_dir, &self.claude_dir])
    }

    pub fn holds_home(&self, folder: &Path) -> bool {
        self.home.as_ref().is_some_and(|home| paths::is_inside(home, folder))
    }
}

/// The variable as an absolute path. An empty one counts as unset.
pub fn path_variable(name: &str) -> Option<PathBuf> {
    std::path::absolute(std::env::var_os(name)?).ok()
}

/// Whether a variable's value turns something on.
pub fn is_true(value: &OsStr) -> bool {
    !["", "0", "false", "no", "off"].iter().any(|off| value.eq_ignore_ascii_case(off))
}
