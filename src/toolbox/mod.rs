//! The project's toolbox: presets, plugins' manifests and `.agents.yml`, merged.

mod cues;

use std::path::PathBuf;

use crate::catalog::Element;
use crate::environment::Environment;
use crate::files::Stamp;
pub use cues::{Cue, Cues};

/// What a view keeps of the toolbox.
#[derive(Debug, Default)]
pub struct Loaded {
    /// Every path that was looked at, existing or not.
    pub watched: Vec<(PathBuf, Stamp)>,
    /// The declared and detected stack, as lower-case words.
    pub stack: Vec<String>,
    /// What `SessionStart` tells the model.
    pub briefing: Option<String>,
    /// One line for the user, when the configuration needs mending.
    pub notice: Option<String>,
    pub cues: Cues,
}

/// Never fails: what cannot be read is left out and named in the notice.
pub fn load(
    _environment: &Environment,
    _plugin_roots: &[PathBuf],
    _elements: &[Element],
) -> Loaded {
    Loaded::default()
}

/// The one input besides files. A view built under another value is stale.
pub fn config_variable() -> Option<PathBuf> {
    std::env::var_os("AGENTS_CONFIG").filter(|value| !value.is_empty()).map(PathBuf::from)
}
