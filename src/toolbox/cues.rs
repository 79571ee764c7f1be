//! The lines that a prompt can trigger, made ready at reindex.

use serde::{Deserialize, Serialize};

use crate::triggers::Matcher;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Cues {
    matcher: Matcher,
    hooks: Vec<Cue>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    /// Names the cue in conversation memory. No element has such a name.
    pub key: String,
    pub line: String,
}

impl Cues {
    /// What to say for this prompt, before conversation memory.
    pub fn fire(&self, prompt: &str) -> Vec<&Cue> {
        self.matcher.matches(prompt).iter().filter_map(|hit| self.hooks.get(hit.rule)).collect()
    }
}
