//! From a command's result to the exit code: 0 fine, 1 problems or failure, 2 unreadable input.

use std::fmt::Display;
use std::io;

use super::terminal::remark;
use crate::base::inert;
use crate::host::Host;
use crate::index;

/// How a command that ran to its end came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Fine,
    Problems,
}

impl Outcome {
    /// A reader that stops early, such as `head`, must not turn a failed check into a pass.
    pub fn after(self, printing: io::Result<()>) -> anyhow::Result<Self> {
        match printing {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(self),
        }
    }
}

/// Marks an error, as its value or its context, as a fault in what the user passed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

impl BadInput {
    /// For a fault that may quote a file.
    pub fn quoting(fault: impl Display) -> Self {
        Self(inert::escaped(&format!("{fault:#}")))
    }
}

pub fn exit_code(result: anyhow::Result<Outcome>, host: Host) -> u8 {
    match result {
        Ok(Outcome::Fine) => 0,
        Ok(Outcome::Problems) => 1,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            let remedy = match error.downcast_ref() {
                Some(index::Error::Unusable(_)) => {
                    format!("; {} repairs it", host.command("reindex"))
                }
                _ => String::new(),
            };
            // With stderr gone too, the exit code is all that is left to say.
            let _ = remark(format_args!("skillcue: {error:#}{remedy}"));
            if error.is::<BadInput>() { 2 } else { 1 }
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
