//! A listing: the text in which a host tells the model which skills, or which agents, there are.

use std::borrow::Cow;

use serde::Serialize;

use crate::catalog::Kind;

/// The host is about to send a listing, and its mod asks what to send instead.
#[derive(Debug, PartialEq, Eq)]
pub struct ListingEvent<'a> {
    pub of: Listed,
    pub text: Cow<'a, str>,
    /// The latest prompt, or a subagent's task. It may be empty.
    pub prompt: Cow<'a, str>,
    pub is_for_subagent: bool,
}

/// What a listing lists. Commands are among the skills.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Listed {
    Skills,
    Agents,
}

/// The answer to the mod. Without `text`, it keeps the host's own.
#[derive(Debug, Default, Serialize)]
pub struct ModReply {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// To stand after the host's own text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<String>,
}

/// A listing, taken apart. The parts borrow from `text`.
#[derive(Debug)]
pub struct Listing<'a> {
    pub of: Listed,
    pub text: &'a str,
    /// All before the first entry.
    pub head: &'a str,
    pub entries: Vec<Entry<'a>>,
    /// All after the last entry.
    pub tail: &'a str,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Entry<'a> {
    /// The whole entry, which may have several lines.
    pub text: &'a str,
    pub name: &'a str,
    /// `None` for a bare name.
    pub description: Option<&'a str>,
    /// What follows the description and must not be cut, such as an agent's tools.
    pub suffix: &'a str,
}

impl Listed {
    /// The listing in which an element of this kind stands.
    pub fn of(kind: Kind) -> Self {
        if kind == Kind::Agent { Self::Agents } else { Self::Skills }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Skills => "skills",
            Self::Agents => "agents",
        }
    }
}

impl ModReply {
    pub fn render(&self) -> String {
        serde_json::to_string(self).expect("any string is valid JSON") + "\n"
    }
}
