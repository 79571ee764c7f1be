//! Where Claude Code looks: the managed, user and project folders of one launch.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::elements::Origin;
use crate::base::files::KeyPath;
use crate::base::paths;
use crate::host::scanner::Scanner;
use crate::host::skill_tree::managed_dir;
use crate::host::{Environment, path_variable};

const TRUST_KEY: &str = "hasTrustDialogAccepted";
const MANAGED_FOLDER: &str = if cfg!(target_os = "macos") {
    "/Library/Application Support/ClaudeCode"
} else if cfg!(windows) {
    r"C:\Program Files\ClaudeCode"
} else {
    "/etc/claude-code"
};

pub struct Layout {
    pub managed: PathBuf,
    /// The config directory.
    pub user: PathBuf,
    pub plugins: PathBuf,
    /// `.claude.json`, in which the host keeps MCP servers and which projects are trusted.
    pub state_file: PathBuf,
    pub launch: PathBuf,
    git_root: Option<PathBuf>,
    /// Set if the git root is a linked worktree.
    main_checkout: Option<PathBuf>,
    /// The launch directory and its parents, up to the git root and short of the home directory.
    project_levels: Vec<PathBuf>,
}

impl Layout {
    pub fn find(scanner: &mut Scanner, environment: &Environment) -> Self {
        let Environment { home, claude_dir, project: launch, .. } = environment;
        let git_root = scanner.git_root(launch);
        let real_home = home.as_ref().and_then(|home| paths::real(home).ok());
        let is_home = |folder| [home, &real_home].iter().any(|h| h.as_deref() == Some(folder));
        let project_levels = paths::up_to(launch, git_root)
            .into_iter()
            .take_while(|folder| !is_home(*folder))
            .map(Path::to_owned)
            .collect();
        let is_default = |home: &&PathBuf| {
            *claude_dir == home.join(".claude") && path_variable("CLAUDE_CONFIG_DIR").is_none()
        };
        Self {
            managed: managed_folder(),
            user: claude_dir.clone(),
            plugins: plugins_folder(environment),
            state_file: home.as_ref().filter(is_default).unwrap_or(claude_dir).join(".claude.json"),
            launch: launch.clone(),
            main_checkout: git_root.and_then(|root| main_checkout(scanner, root)),
            git_root: git_root.map(Path::to_owned),
            project_levels,
        }
    }

    /// Each place where a folder such as `skills` may be: managed, user, then nearest first.
    pub fn folders(&self, scanner: &mut Scanner, name: &str) -> Vec<(PathBuf, Origin)> {
        let within = |folder: &Path| folder.join(".claude").join(name);
        let mut levels: Vec<&PathBuf> = self.project_levels.iter().collect();
        if let (Some(main), Some(worktree)) = (&self.main_checkout, &self.git_root)
            && scanner.walker.watch(&within(worktree)).is_none()
        {
            levels.push(main);
        }
        let mut folders =
            vec![(within(&self.managed), Origin::MANAGED), (self.user.join(name), Origin::USER)];
        folders.extend((0..).zip(levels).map(|(up, level)| (within(level), Origin::project(up))));
        let existing = folders.iter().map(|(folder, _)| folder).filter(|folder| folder.is_dir());
        scanner.survey.folders.extend(existing.cloned());
        folders
    }

    /// The folder by which the host knows the project. Worktrees share their main checkout's.
    pub fn identity(&self) -> &Path {
        self.main_checkout.as_ref().or(self.git_root.as_ref()).unwrap_or(&self.launch)
    }

    pub fn is_project(&self, folder: &Path) -> bool {
        folder == self.launch
            || folder == self.identity()
            || Some(folder) == self.git_root.as_deref()
    }

    /// The project's key in the state file.
    pub fn state_key(&self) -> String {
        state_key(self.identity())
    }

    /// All that is read from the state file, which the host rewrites at every start.
    pub fn state_keys(&self) -> Vec<KeyPath> {
        let of_project = |folder, key: &str| vec!["projects".into(), state_key(folder), key.into()];
        let trust = self.trust_givers().map(|folder| of_project(folder, TRUST_KEY));
        trust
            .chain([vec!["mcpServers".into()], of_project(self.identity(), "mcpServers")])
            .collect()
    }

    pub fn is_trusted(&self, state: &Value) -> bool {
        self.trust_givers().any(|folder| state["projects"][state_key(folder)][TRUST_KEY] == true)
    }

    fn trust_givers(&self) -> impl Iterator<Item = &Path> {
        self.launch.ancestors().chain([self.identity()])
    }
}

pub fn managed_folder() -> PathBuf {
    managed_dir(MANAGED_FOLDER)
}

pub fn plugins_folder(environment: &Environment) -> PathBuf {
    let default = || environment.claude_dir.join("plugins");
    path_variable("CLAUDE_CODE_PLUGIN_CACHE_DIR").unwrap_or_else(default)
}

fn state_key(folder: &Path) -> String {
    paths::with_slashes(folder)
}

/// A worktree's `.git` file names a folder whose `commondir` leads to the main `.git`. A bare
/// repository has no checkout, so its own folder stands for one.
fn main_checkout(scanner: &mut Scanner, git_root: &Path) -> Option<PathBuf> {
    let marker = Some(git_root.join(".git")).filter(|marker| marker.is_file())?;
    let git_dir = git_root.join(scanner.text(&marker)?.strip_prefix("gitdir:")?.trim());
    let common = git_dir.join(scanner.text(&git_dir.join("commondir"))?.trim());
    let common = paths::real(common).ok()?;
    Some(if common.ends_with(".git") { common.parent()?.to_owned() } else { common })
}
