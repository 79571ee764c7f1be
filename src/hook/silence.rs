//! Why the hook says nothing. Only `SKILLCUE_LOG=1` shows it, on stderr.

use std::fmt;
use std::io::{self, Write};

use crate::base::inert;
use crate::host::{Environment, Host, NoHome};
use crate::index;
use crate::session::LastError;

#[derive(Debug, thiserror::Error)]
pub enum Silence {
    #[error("SKILLCUE_DISABLE is set")]
    Disabled,
    #[error("unknown argument {0}")]
    UnknownFlag(String),
    #[error("unknown host {0}")]
    UnknownHost(String),
    #[error("cannot read stdin: {0}")]
    Input(io::Error),
    #[error("stdin holds no whole JSON object")]
    NoObject,
    #[error("stdin is over the limit of {0} bytes")]
    InputTooLarge(usize),
    #[error("stdin is not valid JSON: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("skillcue does not alias this event")]
    OtherEvent,
    #[error("the event needs no answer")]
    NoAnswerNeeded,
    #[error("the settings run skillcue too, so the plugin stands by")]
    LeftToSettings,
    #[error("cannot find the project: {0}")]
    NoProject(io::Error),
    #[error(transparent)]
    NoHome(#[from] NoHome),
    #[error(transparent)]
    Store(#[from] index::Error),
    #[error("the prompt is empty, a slash command or a notice from the host")]
    NotARequest,
    #[error("nothing fits")]
    NothingFits,
    #[error("what fits has been named already in this conversation")]
    AlreadyNamed,
    #[error("the project has no toolbox")]
    NoToolbox,
    #[error("the agent has no profile")]
    NoProfile,
    #[error("the agent does not have the Skill tool")]
    NoSkillTool,
    #[error("cannot use the agent's profile: {0}")]
    Profile(String),
    #[error("cannot write to stdout: {0}")]
    Output(io::Error),
}

impl Silence {
    /// Whether something went wrong, as opposed to there being nothing to say.
    pub fn is_failure(&self) -> bool {
        match self {
            Self::Store(error) => !error.is_unbuilt(),
            Self::UnknownFlag(_) | Self::UnknownHost(_) | Self::NoProject(_) => true,
            Self::Input(_) | Self::NoObject | Self::InputTooLarge(_) | Self::Malformed(_) => true,
            Self::Output(_) | Self::Profile(_) => true,
            _ => false,
        }
    }
}

pub fn keep_for_doctor(failure: &dyn fmt::Display) {
    if let Ok(environment) = Environment::new(Host::default(), ".".into()) {
        // With nowhere to write, `doctor` finds that out by itself.
        let _ = LastError::record(&environment, failure);
    }
}

/// Formats nothing unless the log is on.
pub fn log(message: fmt::Arguments) {
    if is_switched_on("SKILLCUE_LOG") {
        let message = message.to_string();
        for line in message.strip_prefix("skillcue: ").unwrap_or(&message).lines() {
            // A log that cannot be written must not cost the answer.
            let _ = writeln!(io::stderr(), "skillcue: {}", inert::escaped(line));
        }
    }
}

pub fn is_switched_on(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| {
        !["", "0", "false", "no", "off"].iter().any(|off| value.eq_ignore_ascii_case(off))
    })
}
