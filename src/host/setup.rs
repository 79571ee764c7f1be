//! What `install` and `uninstall` ask of a host, and what they get back.

use std::path::PathBuf;

use super::Environment;
use crate::base::diagnostic::Diagnostic;
use crate::base::files;

/// Which of a host's settings files holds the hooks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    User,
    Project,
    Local,
}

impl Scope {
    /// Those that every host has.
    pub const SHARED: [Self; 2] = [Self::User, Self::Project];
}

pub struct Setup<'a> {
    pub environment: &'a Environment,
    pub scope: Scope,
    /// The executable that the host is to run.
    pub program: &'a str,
}

impl Setup<'_> {
    /// The scope, for a host that keeps no private settings in a project.
    pub(super) fn shared_scope(&self) -> anyhow::Result<Scope> {
        let product = self.environment.host.adapter().product();
        anyhow::ensure!(
            Scope::SHARED.contains(&self.scope),
            "{product} has no local settings; use --scope user or --scope project"
        );
        Ok(self.scope)
    }
}

/// A change to one file, not yet made.
pub struct Edit {
    pub path: PathBuf,
    pub(super) change: Change,
    /// The host's names for the events that run skillcue after the edit.
    pub events: Vec<&'static str>,
    /// What the user still has to do in the host.
    pub next_step: Option<&'static str>,
}

pub(super) enum Change {
    None,
    Write(Vec<u8>),
    Remove,
}

impl Edit {
    pub(super) fn new(path: PathBuf, change: Change) -> Self {
        Self { path, change, events: Vec::new(), next_step: None }
    }

    pub fn changes_anything(&self) -> bool {
        !matches!(self.change, Change::None)
    }

    pub fn apply(&self) -> anyhow::Result<()> {
        match &self.change {
            Change::None => {}
            Change::Write(bytes) => files::replace_user_file(&self.path, bytes)?,
            Change::Remove => std::fs::remove_file(&self.path)
                .map_err(|error| Diagnostic::new(&self.path, format!("cannot remove: {error}")))?,
        }
        Ok(())
    }
}
