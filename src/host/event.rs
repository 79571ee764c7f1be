//! What a host and the hook tell each other, free of any host's wire format.

use std::borrow::Cow;

#[derive(Debug, PartialEq, Eq)]
pub struct Event<'a> {
    /// Absent where the host names none, and for a subagent, which has a context of its own.
    pub conversation: Option<Cow<'a, str>>,
    pub working_directory: Option<Cow<'a, str>>,
    pub occasion: Occasion<'a>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Occasion<'a> {
    SessionStart {
        /// Whether the model still sees what it was told earlier in the conversation.
        keeps_history: bool,
    },
    Prompt(Cow<'a, str>),
}

/// The hook's answer.
#[derive(Debug)]
pub struct Reply {
    /// For the model.
    pub context: Option<String>,
    /// For the user alone.
    pub notice: Option<String>,
}
