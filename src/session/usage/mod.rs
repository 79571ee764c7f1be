//! What was suggested and what was used: a local log of names and times, and its summary.

mod identify;
mod log;
mod summary;

use std::collections::BTreeMap;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::catalog::Kind;
use crate::host::Environment;
pub use identify::identify;
pub use log::{Latest, append, clear, read};
pub use summary::{Counts, Suggested, Summary, suggestions};

pub const SECONDS_PER_DAY: u64 = 24 * 60 * 60;

/// One line of the log. This is a stored format: `docs/commands.md` specifies it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    #[serde(rename = "v")]
    version: u32,
    /// Seconds since 1970.
    pub at: u64,
    /// A digest of the host's id. Absent for a subagent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    conversation: Option<u32>,
    pub event: Event,
    pub tool: Tool,
    pub name: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    Suggested,
    /// By the model, through a tool.
    Used,
    /// By the user, as a slash command.
    Typed,
}

/// Skills and commands share their names. Agents have their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Skill,
    Agent,
}

impl Entry {
    pub fn new(conversation: Option<&str>, event: Event, tool: Tool, name: &str) -> Self {
        let conversation = conversation.map(|id| xxh3_64(id.as_bytes()) as u32);
        Self { version: log::VERSION, at: now(), conversation, event, tool, name: name.to_owned() }
    }
}

impl Tool {
    pub fn of(kind: Kind) -> Self {
        if kind == Kind::Agent { Self::Agent } else { Self::Skill }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Skill => "skill",
            Self::Agent => "agent",
        }
    }
}

/// How often each name was used, in any project. A log that cannot be read has no uses.
pub fn uses(environment: &Environment) -> BTreeMap<String, usize> {
    let mut uses = BTreeMap::new();
    for entry in read(environment).into_iter().flatten().filter(|it| it.event != Event::Suggested) {
        *uses.entry(entry.name).or_default() += 1;
    }
    uses
}

/// Seconds since 1970.
pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |age| age.as_secs())
}

/// The time so many days ago, in seconds since 1970.
pub fn days_ago(days: std::num::NonZeroU32) -> u64 {
    now().saturating_sub(u64::from(days.get()) * SECONDS_PER_DAY)
}
