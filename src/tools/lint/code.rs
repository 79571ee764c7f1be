//! The rules. A code's name is a promise: scripts filter on it.

use serde::Serialize;

/// Declares [`Code`] from rows of `Variant => "name": Severity`.
macro_rules! codes {
    ($($variant:ident => $name:literal: $severity:ident,)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        pub enum Code {
            $(#[serde(rename = $name)] $variant,)+
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            pub fn severity(self) -> Severity {
                match self {
                    $(Self::$variant => Severity::$severity,)+
                }
            }
        }
    };
}

codes! {
    UnreadableFile => "unreadable-file": Error,
    NotLoaded => "not-loaded": Error,
    NotUtf8 => "not-utf8": Warning,
    MissingFrontmatter => "missing-frontmatter": Error,
    BrokenFrontmatter => "broken-frontmatter": Error,
    ValueCut => "value-cut": Error,
    UnquotedValue => "unquoted-value": Warning,
    DuplicateKey => "duplicate-key": Warning,
    MisspeltKey => "misspelt-key": Error,
    OutdatedKey => "outdated-key": Warning,
    InvalidValue => "invalid-value": Error,
    MissingName => "missing-name": Nonconforming,
    InvalidName => "invalid-name": Error,
    NameMismatch => "name-mismatch": Nonconforming,
    DuplicateName => "duplicate-name": Error,
    MissingDescription => "missing-description": Error,
    LongDescription => "long-description": Nonconforming,
    LongCompatibility => "long-compatibility": Nonconforming,
    NeverInvocable => "never-invocable": Warning,
    AgentWithoutFork => "agent-without-fork": Warning,
    ForkWithoutAgent => "fork-without-agent": Warning,
    EmptyBody => "empty-body": Warning,
    LongBody => "long-body": Warning,
    OversizedBody => "oversized-body": Warning,
    BrokenLink => "broken-link": Error,
    MissingFile => "missing-file": Warning,
    UnknownAgent => "unknown-agent": Error,
    UnknownSkill => "unknown-skill": Error,
    Shadowed => "shadowed": Warning,
    SameTask => "same-task": Warning,
    VagueDescription => "vague-description": Warning,
    ShortDescription => "short-description": Warning,
    PipedDownload => "piped-download": Error,
    ReadsCredentials => "reads-credentials": Error,
    EmbeddedSecret => "embedded-secret": Error,
    HiddenCharacters => "hidden-characters": Error,
    BroadTools => "broad-tools": Warning,
    RunsOnLoad => "runs-on-load": Warning,
    NotAudited => "not-audited": Warning,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The host loses or misreads something. In an audit: it could do harm.
    Error,
    /// Claude Code loads it, but the specification forbids it.
    Nonconforming,
    /// It works, but less well than it could.
    Warning,
}

impl Severity {
    /// A strict check holds a file to the specification too.
    pub fn is_error(self, is_strict: bool) -> bool {
        self == Self::Error || is_strict && self == Self::Nonconforming
    }
}

impl std::fmt::Display for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.as_str())
    }
}
