//! The rules. A code's name is a promise: scripts filter on it.

use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    UnreadableFile,
    NotLoaded,
    NotUtf8,
    MissingFrontmatter,
    BrokenFrontmatter,
    ValueCut,
    UnquotedValue,
    DuplicateKey,
    MisspeltKey,
    OutdatedKey,
    InvalidValue,
    MissingName,
    InvalidName,
    NameMismatch,
    DuplicateName,
    MissingDescription,
    LongDescription,
    LongCompatibility,
    NeverInvocable,
    AgentWithoutFork,
    ForkWithoutAgent,
    EmptyBody,
    LongBody,
    OversizedBody,
    BrokenLink,
    MissingFile,
    UnknownAgent,
    UnknownSkill,
    Shadowed,
    VagueDescription,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// The host loses or misreads something, or a hard limit is passed.
    Error,
    /// It works, but less well than it could, or only in Claude Code.
    Warning,
}

impl Code {
    pub fn severity(self) -> Severity {
        match self {
            Self::UnreadableFile
            | Self::NotLoaded
            | Self::MissingFrontmatter
            | Self::BrokenFrontmatter
            | Self::ValueCut
            | Self::MisspeltKey
            | Self::InvalidValue
            | Self::MissingName
            | Self::InvalidName
            | Self::DuplicateName
            | Self::MissingDescription
            | Self::LongCompatibility
            | Self::EmptyBody
            | Self::OversizedBody
            | Self::BrokenLink
            | Self::UnknownAgent
            | Self::UnknownSkill => Severity::Error,
            Self::NotUtf8
            | Self::UnquotedValue
            | Self::DuplicateKey
            | Self::OutdatedKey
            | Self::NameMismatch
            | Self::LongDescription
            | Self::NeverInvocable
            | Self::AgentWithoutFork
            | Self::ForkWithoutAgent
            | Self::LongBody
            | Self::MissingFile
            | Self::Shadowed
            | Self::VagueDescription => Severity::Warning,
        }
    }
}

impl std::fmt::Display for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        clap::ValueEnum::to_possible_value(self).map_or(Ok(()), |value| f.pad(value.get_name()))
    }
}
