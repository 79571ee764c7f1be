//! The path by which the hooks run skillcue, which has to last.
//!
//! The file that is running now often does not. Homebrew and Nix keep it in a folder for each version,
//! behind a link that stays, so the hooks get the link. npm keeps it in a cache or in a folder that
//! the next version of Node replaces, behind a command that starts Node, and an unpacked archive is
//! thrown away. There the hooks get a copy, which follows upgrades and goes with the last hook.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::terminal::{remark, shown, warn};
use crate::base::{files, paths, process};
use crate::host::{Environment, Scope};

/// What project settings run. Teammates share them, and each has skillcue somewhere else.
pub const BARE_COMMAND: &str = "skillcue";

pub struct Executable {
    /// As the settings name it. The host expands no `~` and may have another `PATH`, so outside a
    /// project's shared settings this is a full path.
    pub command: String,
    /// The running file and the place for its copy, if the command is that copy.
    copy: Option<(PathBuf, PathBuf)>,
}

impl Executable {
    pub fn for_scope(environment: &Environment, scope: Scope) -> anyhow::Result<Self> {
        if scope == Scope::Project {
            return Ok(Self { command: BARE_COMMAND.to_owned(), copy: None });
        }
        let running = process::own_path().context("cannot find this executable's path")?;
        let (path, copy) = match lasting_path(&running) {
            Some(path) => (path, None),
            None => (copy_path(environment), Some((running, copy_path(environment)))),
        };
        anyhow::ensure!(path.to_str().is_some(), "the path {} is not valid UTF-8", shown(&path));
        Ok(Self { command: paths::with_slashes(&path), copy })
    }

    /// Makes the command exist, and tells whether that took a new copy.
    pub fn provide(&self) -> anyhow::Result<bool> {
        let Some((running, copy)) = &self.copy else { return Ok(false) };
        files::copy_program(running, copy)
            .with_context(|| format!("cannot copy this executable to {}", shown(copy)))
    }
}

/// Renews the hooks' copy after an upgrade. No package manager knows of that copy.
pub fn follow_upgrade(environment: &Environment) {
    if !copy_path(environment).exists() {
        return;
    }
    // The command itself matters more than these messages.
    let _ = match Executable::for_scope(environment, Scope::User).and_then(|it| it.provide()) {
        Ok(false) => Ok(()),
        Ok(true) => remark(format_args!("the hooks now run version {}", env!("CARGO_PKG_VERSION"))),
        Err(error) => warn(format_args!("{error:#}")),
    };
}

/// Not in the state directory, which may be deleted at any time.
pub fn copy_path(environment: &Environment) -> PathBuf {
    environment.claude_dir.join("skillcue-bin").join(format!("{BARE_COMMAND}{EXE_SUFFIX}"))
}

pub fn remove_copy(copy: &Path) -> std::io::Result<()> {
    copy.parent().map_or(Ok(()), fs::remove_dir_all)
}

/// Whether the `skillcue` on `PATH` is npm's script, and not the executable.
pub fn is_behind_node() -> bool {
    let is_script = |path: PathBuf| path.extension().is_some_and(|it| it == "js" || it == "cmd");
    which::which(BARE_COMMAND).is_ok_and(|path| is_script(paths::real_or_given(&path)))
}

/// A path to the running file that an upgrade will keep: on `PATH`, as it was typed, or its own.
fn lasting_path(running: &Path) -> Option<PathBuf> {
    let on_path = which::which_all_global(BARE_COMMAND).into_iter().flatten();
    let typed = std::env::args_os().next().and_then(|typed| std::path::absolute(typed).ok());
    let real = paths::real_or_given(running);
    let leads_here = |path: &PathBuf| path.is_absolute() && paths::real_or_given(path) == real;
    let mut candidates = on_path.chain(typed).chain([running.to_owned()]).filter(leads_here);
    candidates.find(|path| !is_passing(path))
}

/// Whether the path lies in an npm package, or in a folder that is named after this version.
fn is_passing(path: &Path) -> bool {
    let mut parts = path.iter().map(|part| part.to_string_lossy());
    parts.any(|part| part == "node_modules" || part.contains(env!("CARGO_PKG_VERSION")))
}
