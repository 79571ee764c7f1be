//! What a host and the hook tell each other, free of any host's wire format.

use std::borrow::Cow;

use super::listing::ListingEvent;

#[derive(Debug, PartialEq, Eq)]
pub struct Event<'a> {
    /// Absent where the host names none, and for a subagent, which has a context of its own.
    pub conversation: Option<Cow<'a, str>>,
    pub working_directory: Option<Cow<'a, str>>,
    /// The agent as which the conversation itself runs, if it was started as one.
    pub agent: Option<Cow<'a, str>>,
    pub kind: EventKind<'a>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum EventKind<'a> {
    SessionStart(StartReason),
    /// A file that the host loads has changed.
    Change,
    Prompt(Cow<'a, str>),
    Listing(ListingEvent<'a>),
    /// The mod asks for its status line.
    Status,
    SubagentStart {
        agent: Cow<'a, str>,
        /// The conversation that starts it.
        parent: Option<Cow<'a, str>>,
    },
    ToolCall(ToolCall<'a>),
    Use(Use<'a>),
}

/// A tool that is about to run.
#[derive(Debug, PartialEq, Eq)]
pub struct ToolCall<'a> {
    pub action: Action<'a>,
    /// Where it runs, if not in the event's working directory.
    pub folder: Option<Cow<'a, str>>,
    /// For a subagent's call too, since its edits are the conversation's.
    pub conversation: Option<Cow<'a, str>>,
    pub subagent: Option<Cow<'a, str>>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Action<'a> {
    /// A line of shell.
    Run(Cow<'a, str>),
    Edit {
        files: Vec<String>,
        written: Cow<'a, str>,
    },
}

/// What keeps a tool call from simply going on, with the reason.
#[derive(Debug)]
pub enum Hold {
    /// The user decides.
    Ask(String),
    /// The model is told why.
    Deny(String),
}

/// Something that has just been used, by its name.
#[derive(Debug, PartialEq, Eq)]
pub enum Use<'a> {
    Skill(Cow<'a, str>),
    Agent(Cow<'a, str>),
    /// A slash command that the host knows.
    Typed(Cow<'a, str>),
    /// The path of a file that was read. This is how a library's skill is used.
    Read(Cow<'a, str>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StartReason {
    Launched,
    /// The model still sees what it was told earlier in the conversation.
    Resumed,
    Cleared,
    Compacted,
}

/// The hook's answer.
#[derive(Debug, Default)]
pub struct Reply {
    /// For the model.
    pub context: Option<String>,
    /// For the user alone.
    pub notice: Option<String>,
    pub hold: Option<Hold>,
}
