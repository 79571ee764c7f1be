//! The project's toolbox: which agents and skills build, research and review for its stack.
//!
//! `sources` reads the files (`format` knows their shapes, `shared` follows `extends`), `merge`
//! makes one toolbox of them, and `roles` fills what is left open from what is installed. `speech`
//! words the result for the model, and `report` for the command line.

pub mod format;
mod guards;
mod merge;
mod names;
pub mod report;
mod resolution;
mod roles;
mod routes;
#[cfg(test)]
mod schema;
pub mod shared;
mod sources;
mod speech;
mod warning;

use std::path::PathBuf;

use crate::base::files::Stamp;
use crate::catalog::{Element, Survey};
use crate::host::Environment;
pub use guards::{Bounds, Guard};
pub use names::Installed;
pub use resolution::Resolution;
pub use sources::config::{config_path, config_variable};
pub use speech::{Check, ToolboxLine, ToolboxLines, without_mentions};
pub use warning::{Severity, Warning};

/// What a view keeps of the toolbox.
#[derive(Debug)]
pub struct Loaded {
    /// Every path that was looked at, existing or not.
    pub watched: Vec<(PathBuf, Stamp)>,
    /// The declared and detected stack, as lower-case words.
    pub stack: Vec<String>,
    /// What `SessionStart` tells the model.
    pub briefing: Option<String>,
    /// One line for the user, when the configuration needs mending.
    pub notice: Option<String>,
    pub lines: ToolboxLines,
    pub checks: Vec<Check>,
    pub guards: Vec<Guard>,
    /// The folder that guards take for the project.
    pub root: PathBuf,
}

/// Parses the built-in files that [`load`] will need, for a thread that has nothing else to do.
pub fn prepare() {
    sources::presets::all();
    sources::presets::shared();
    // Any look-up parses the table of technologies.
    crate::tech::Technology::named("");
}

/// Never fails: what cannot be read is left out and named in the notice.
pub fn load(environment: &Environment, survey: &Survey, elements: &[Element]) -> Loaded {
    let mut resolution = Resolution::new(environment, &survey.plugins, &[]);
    let installed = Installed::new(elements, &survey.bundled);
    resolution.check_names(&installed);
    resolution.fill_roles(&installed);
    Loaded {
        stack: resolution.stack_words(),
        briefing: speech::briefing(&resolution, &installed),
        notice: speech::notice(&resolution),
        lines: ToolboxLines::new(&resolution, &installed),
        checks: speech::checks(&resolution.toolbox, &installed),
        guards: resolution.toolbox.guard_rules,
        root: resolution.root,
        watched: resolution.watched,
    }
}
