//! One installed thing, as a project sees it.

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Element {
    /// Exactly what the host accepts, with any plugin prefix.
    pub name: String,
    pub kind: Kind,
    pub source: Source,
    pub path: PathBuf,
    pub description: String,
    pub access: Access,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Skill,
    Command,
    Agent,
    Rule,
    Mcp,
    Lsp,
    Hook,
    OutputStyle,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Source {
    Managed,
    User,
    Project,
    Plugin(String),
    /// A folder that skillcue indexes and the host does not load.
    Library(PathBuf),
}

/// Who can invoke an element now. Each restriction carries its reason, for `list` and `explain`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    Model,
    /// A library's skill. Nobody can invoke it, but the model can read its file.
    ByPath,
    UserOnly(String),
    Withheld(String),
    /// Rules, servers, hooks and styles, which the host applies by itself.
    Passive,
}

impl Kind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Skill => "skill",
            Self::Command => "command",
            Self::Agent => "agent",
            Self::Rule => "rule",
            Self::Mcp => "mcp",
            Self::Lsp => "lsp",
            Self::Hook => "hook",
            Self::OutputStyle => "output-style",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Managed => f.write_str("managed"),
            Self::User => f.write_str("user"),
            Self::Project => f.write_str("project"),
            Self::Plugin(name) => write!(f, "plugin:{name}"),
            Self::Library(_) => f.write_str("library"),
        }
    }
}
