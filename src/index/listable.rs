//! The skills and agents that a host's listing can name.

use ranker::Eligibility;
use serde::{Deserialize, Serialize};

use crate::host::listing::Listed;

/// An element that the model can invoke once the host has listed it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Listable {
    pub name: String,
    pub is_agent: bool,
    /// Its number across the view's segments.
    pub document: usize,
    /// Whether the host is expected to list it from the start. One with `paths` comes later.
    pub is_expected: bool,
    /// Whether skillcue's settings keep it from being suggested.
    pub is_silenced: bool,
    /// Whether the host's settings ask for its name alone.
    pub is_name_only: bool,
    /// The share of turns in this project that need it, as far as can be told with no prompt or use.
    pub demand: f32,
}

impl Listable {
    /// Whether it is out of the ranking only because the host was thought not to have it.
    pub fn is_held_back(&self, eligibilities: &[u8]) -> bool {
        !self.is_silenced && eligibilities.get(self.document) == Some(&(Eligibility::Out as u8))
    }

    pub fn listed_among(&self) -> Listed {
        if self.is_agent { Listed::Agents } else { Listed::Skills }
    }
}
