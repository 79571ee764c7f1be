//! What `install` and `uninstall` ask of a host, and what they get back.

use std::path::{Path, PathBuf};

use super::Environment;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{self, Boundary, Change, Text};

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
    /// The folder of Claude Code's skills and agents in this scope.
    pub fn claude_dir(&self) -> PathBuf {
        match self.scope {
            Scope::User => self.environment.claude_dir.clone(),
            Scope::Project | Scope::Local => self.environment.project_claude_dir(),
        }
    }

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
    boundary: Boundary,
    change: Box<Rewrite>,
    changes_anything: bool,
    /// The host's names for the events that run skillcue after the edit.
    pub events: Vec<&'static str>,
    /// What the user still has to do in the host.
    pub next_step: Option<&'static str>,
}

/// Works out the change from a file's path and its text.
type Rewrite = dyn Fn(&Path, &Text) -> Result<Change, Diagnostic>;

impl Edit {
    /// Tries the change on the file as it is now, so that an unusable file is refused early.
    pub(super) fn plan(
        environment: &Environment,
        path: PathBuf,
        change: impl Fn(&Path, &Text) -> Result<Change, Diagnostic> + 'static,
    ) -> Result<Self, Diagnostic> {
        let boundary = environment.boundary();
        let changes_anything = files::would_edit(&path, &boundary, |old| change(&path, old))?;
        let change = Box::new(change);
        Ok(Self { path, boundary, change, changes_anything, events: Vec::new(), next_step: None })
    }

    #[must_use]
    pub(super) fn for_events(self, events: Vec<&'static str>) -> Self {
        Self { events, ..self }
    }

    pub fn changes_anything(&self) -> bool {
        self.changes_anything
    }

    /// Works the change out again, since the host may have saved the file meanwhile.
    pub fn apply(&self) -> anyhow::Result<()> {
        files::edit(&self.path, &self.boundary, |old| (self.change)(&self.path, old))?;
        Ok(())
    }
}
