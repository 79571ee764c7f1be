//! The events that the plugin leaves to a project's settings, one a line.

use std::fs;
use std::io::{self, Write};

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
        let mut file = state::create(&environment.state.standby(&environment.project))?;
        file.write_all(self.0.as_bytes())?;
        file.set_len(self.0.len() as u64)
    }

    pub fn covers(&self, event: &str) -> bool {
        self.0.lines().any(|line| line == event)
    }
}
