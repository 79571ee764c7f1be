//! What was wrong or doubtful while the toolbox was put together.

use std::fmt;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warning {
    pub severity: Severity,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Worth knowing, such as a collision.
    Note,
    /// A plugin's mistake. It fails `toolbox check`.
    Flaw,
    /// The project does not get what it asked for. The user also hears of it at start-up.
    Problem,
    /// The project's configuration cannot be used as written. `skillcue toolbox` stops, too.
    Invalid,
}

impl Severity {
    pub fn warning(self, text: impl fmt::Display) -> Warning {
        Warning { severity: self, text: text.to_string() }
    }
}
