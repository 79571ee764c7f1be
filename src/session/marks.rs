//! What has happened among a conversation's tool calls, such as which checks have run.
//!
//! The file is a row of 8-byte hashes. Tools run side by side, so it is only ever appended to or
//! removed, and no writer can undo another. It is pruned with the conversations' memories.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::PathBuf;

use xxhash_rust::xxh3::xxh3_64;

use crate::base::state;
use crate::host::Environment;

pub struct Marks(PathBuf);

impl Marks {
    /// The checks that have run since the last edit, by the conversation or any of its subagents.
    pub fn of_checks(environment: &Environment, conversation: &str) -> Self {
        Self(environment.state.conversation(&format!("checks {conversation}")))
    }

    /// The skills that have been named for a file or a command. Each subagent has its own.
    pub fn of_claims(environment: &Environment, conversation: &str, subagent: &str) -> Self {
        Self(environment.state.conversation(&format!("claims {conversation} {subagent}")))
    }

    pub fn has(&self, mark: &str) -> bool {
        fs::read(&self.0).is_ok_and(|bytes| bytes.as_chunks().0.contains(&hash(mark)))
    }

    /// Whether the mark is new and is now on the disk. What is done only then is done once at most,
    /// even on a full disk.
    pub fn add(&self, mark: &str) -> bool {
        let append = |_| OpenOptions::new().append(true).open(&self.0)?.write_all(&hash(mark));
        !self.has(mark) && state::create(&self.0).and_then(append).is_ok() && self.has(mark)
    }

    pub fn clear(&self) {
        // Mostly there is no file, and one that stays costs no more than a reminder.
        let _ = fs::remove_file(&self.0);
    }
}

fn hash(mark: &str) -> [u8; 8] {
    xxh3_64(mark.as_bytes()).to_le_bytes()
}
