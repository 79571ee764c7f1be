//! The latest listing of skills that the mod asked about, kept for `doctor` and `skillcue listing`.

use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::files::read_text;
use crate::base::state;
use crate::host::Environment;

const MAX_BYTES: u64 = 1 << 10;

#[derive(Serialize, Deserialize)]
pub struct LastListing {
    pub host_chars: usize,
    /// What the model got.
    pub chars: usize,
    /// Whether the text had a form that skillcue knows.
    pub is_understood: bool,
}

impl LastListing {
    pub fn record(&self, environment: &Environment) -> io::Result<()> {
        state::overwrite(&environment.state.last_listing(), &serde_json::to_vec(self)?)
    }

    /// With the time since.
    pub fn read(environment: &Environment) -> Option<(Self, Duration)> {
        let path = environment.state.last_listing();
        let listing = serde_json::from_str(&read_text(&path, MAX_BYTES).ok()?).ok()?;
        Some((listing, state::age(&path)?))
    }
}
