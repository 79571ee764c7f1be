//! How an event ends: with a reply, in silence, or with a failure.

use std::{fmt, io};

use crate::host::listing::ModReply;
use crate::host::{NoHome, Reply};
use crate::index;

pub enum Outcome {
    Reply(Reply),
    ToMod(ModReply),
    Silent(Silence),
}

/// Why there is nothing to say, though all went well. `SKILLCUE_LOG=1` shows it.
#[derive(Clone, Copy)]
pub enum Silence {
    Disabled,
    OtherEvent,
    NoAnswerNeeded,
    LeftToSettings,
    NotARequest,
    NothingFits,
    AlreadyNamed,
    NoToolbox,
    NoRule,
    NoProfile,
    NoSkillTool,
    UnknownListing,
    ListingKept,
    NoStatus,
}

/// The host hears nothing of a failure either, so it is kept for `doctor`.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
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
    #[error("cannot find the project: {0}")]
    NoProject(io::Error),
    #[error(transparent)]
    NoHome(#[from] NoHome),
    #[error(transparent)]
    Index(#[from] index::Error),
    #[error("cannot use the agent's profile: {0}")]
    Profile(String),
    #[error("cannot write to stdout: {0}")]
    Output(io::Error),
}

impl Failure {
    /// An index that is not built yet is on its way, and no fault to report.
    pub fn is_for_doctor(&self) -> bool {
        !matches!(self, Self::Index(error) if error.is_unbuilt())
    }
}

impl fmt::Display for Silence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Disabled => "SKILLCUE_DISABLE is set",
            Self::OtherEvent => "skillcue does not handle this event",
            Self::NoAnswerNeeded => "the event needs no answer",
            Self::LeftToSettings => "the settings run skillcue too, so the plugin stands by",
            Self::NotARequest => "the prompt is empty, a slash command or a message from a program",
            Self::NothingFits => "nothing fits",
            Self::AlreadyNamed => "what fits has been named already in this conversation",
            Self::NoToolbox => "the project has no toolbox",
            Self::NoRule => "no rule has anything new to say about the tool call",
            Self::NoProfile => "the agent has no profile",
            Self::UnknownListing => "the listing has a form that skillcue does not know",
            Self::ListingKept => "the host's own listing stays",
            Self::NoStatus => "there is no cue to show",
            Self::NoSkillTool => "the agent does not have the Skill tool",
        })
    }
}
