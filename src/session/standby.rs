//! The events that the plugin leaves to a project's settings, one a line.

use std::fs;
use std::io;

use crate::base::state;
use crate::host::Environment;

pub struct Standby(String);

impl Standby {
    pub fn for_events(events: &[String]) -> Self {
        Self(events.join("\n"))
    }

    /// The file is nearly always empty, which one system call tells.
    pub fn read(environment: &Environment) -> Option<Self> {
        let path = environment.state.standby(&environment.project);
        match path.metadata().ok()?.len() {
            0 => Some(Self(String::new())),
            _ => fs::read_to_string(path).ok().map(Self),
        }
    }

    /// The file is not emptied first, since other conversations read it.
    pub fn write(&self, environment: &Environment) -> io::Result<()> {
        state::overwrite(&environment.state.standby(&environment.project), self.0.as_bytes())
    }

    pub fn covers(&self, event: &str) -> bool {
        self.0.lines().any(|line| line == event)
    }
}
