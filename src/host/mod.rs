//! One module a host: its wire formats, where its files live, and its settings.

pub mod claude;
mod event;
mod json_document;

pub use event::{Event, Occasion, Reply};
pub use json_document::JsonDocument;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Host {
    /// Claude Code
    #[default]
    Claude,
}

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
