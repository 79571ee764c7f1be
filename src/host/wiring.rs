//! How skillcue is registered with a host, as `doctor` needs to know it.

use std::path::PathBuf;

use super::Scope;
use crate::base::diagnostic::Diagnostic;

#[derive(Default)]
pub struct Wiring {
    /// The events that should run skillcue.
    pub events: Vec<&'static str>,
    /// The files that run it, the widest scope first.
    pub places: Vec<Registered>,
    pub unreadable: Vec<Diagnostic>,
    /// The settings file that turns every hook off, and the setting.
    pub switched_off: Option<(PathBuf, &'static str)>,
}

pub struct Registered {
    pub path: PathBuf,
    /// Absent for a file that `install` does not write, such as a plugin's.
    pub scope: Option<Scope>,
    /// For skillcue's own plugin, where its launcher links the executable.
    pub link: Option<PathBuf>,
    pub handlers: Vec<Handler>,
}

pub struct Handler {
    pub event: String,
    pub program: String,
}

/// How to ask for the host's version, and the oldest that will do.
pub struct Requirement {
    pub program: &'static str,
    pub oldest: [u32; 3],
}
