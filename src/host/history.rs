//! Past conversations, free of any host's file format.

use std::collections::BTreeMap;
use std::io::{self, BufRead};
use std::path::PathBuf;

use super::{Environment, Use};

/// A host's own record of what was said and used. skillcue only ever reads it.
pub trait History {
    /// The folder that holds the transcripts.
    fn folder(&self, environment: &Environment) -> PathBuf;

    /// One file for each conversation, in any project. Subagents' are left out.
    fn transcripts(&self, environment: &Environment) -> Vec<PathBuf>;

    /// Streams a transcript's steps in order, and passes over every line that it does not know.
    fn read(&self, transcript: &mut dyn BufRead, visit: &mut dyn FnMut(Step)) -> io::Result<()>;

    /// What the host has counted since it was first run.
    fn recorded_uses(&self, environment: &Environment) -> RecordedUses;
}

/// One thing that happened in a conversation.
pub struct Step<'a> {
    /// The same in a fork of the conversation, which copies its past.
    pub id: Option<&'a str>,
    /// Seconds since 1970.
    pub at: Option<u64>,
    pub working_directory: Option<&'a str>,
    pub action: Action<'a>,
}

pub enum Action<'a> {
    /// As the hook would have been sent it.
    Prompt(&'a str),
    Use(Use<'a>),
    Compaction,
}

#[derive(Debug, Default)]
pub struct RecordedUses {
    /// Skills and commands, by name.
    pub skills: BTreeMap<String, RecordedUse>,
    /// Plugins, by id.
    pub plugins: BTreeMap<String, RecordedUse>,
}

#[derive(Debug, Clone, Copy)]
pub struct RecordedUse {
    pub count: usize,
    /// Seconds since 1970.
    pub latest: u64,
}
