//! The two places where the hook can tell of itself: stderr, when asked, and a file for `doctor`.

use std::fmt;
use std::io::{self, Write};

use crate::base::inert;
use crate::host::{Environment, Host, is_true};
use crate::session::LastError;

/// Writes to stderr if `SKILLCUE_LOG` is set. Otherwise nothing is even formatted.
pub fn log(message: fmt::Arguments) {
    if is_switched_on("SKILLCUE_LOG") {
        let message = message.to_string();
        for line in message.strip_prefix("skillcue: ").unwrap_or(&message).lines() {
            // A log that cannot be written must not cost the answer.
            let _ = writeln!(io::stderr(), "skillcue: {}", inert::escaped(line));
        }
    }
}

pub fn keep_for_doctor(failure: &dyn fmt::Display) {
    if let Ok(environment) = Environment::new(Host::default(), ".".into()) {
        // With nowhere to write, `doctor` finds that out by itself.
        let _ = LastError::record(&environment, failure);
    }
}

pub fn is_switched_on(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| is_true(&value))
}
