//! What `install` and `uninstall` ask of a host, and what they get back.

use std::path::PathBuf;

use super::JsonDocument;
use crate::environment::Environment;

/// Which of a host's settings files holds the hooks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Scope {
    /// All your projects
    #[default]
    User,
    /// This project, for everyone who works on it
    Project,
    /// This project, for you alone
    Local,
}

pub struct Setup<'a> {
    pub environment: &'a Environment,
    pub scope: Scope,
    /// The executable that the host is to run.
    pub program: &'a str,
}

/// A change to one file, not yet written.
pub struct Edit {
    pub path: PathBuf,
    pub(super) settings: JsonDocument,
    /// The host's names for the events that run skillcue after the edit.
    pub events: Vec<&'static str>,
    pub warnings: Vec<&'static str>,
}

impl Edit {
    pub fn changes_anything(&self) -> bool {
        self.settings.is_changed()
    }

    pub fn apply(&self) -> anyhow::Result<()> {
        Ok(self.settings.save(&self.path)?)
    }
}
