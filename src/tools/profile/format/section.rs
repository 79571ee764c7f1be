//! The lists of a profile.

use std::fmt;
use std::ops::RangeInclusive;

use crate::catalog::Kind;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Primary,
    Secondary,
    Specialized,
    Agents,
    Commands,
    Rules,
    Mcp,
    Hooks,
    Lsp,
    OutputStyles,
    /// What some generators write for `Agents`.
    Subagents,
}

impl Section {
    pub const TIERS: [Self; 3] = [Self::Primary, Self::Secondary, Self::Specialized];
    pub const ALL: [Self; 11] = [
        Self::Primary,
        Self::Secondary,
        Self::Specialized,
        Self::Agents,
        Self::Commands,
        Self::Rules,
        Self::Mcp,
        Self::Hooks,
        Self::Lsp,
        Self::OutputStyles,
        Self::Subagents,
    ];

    /// Where an element goes unless someone says otherwise. A skill there costs no tokens.
    pub fn usual_for(kind: Kind) -> Self {
        let mut others = Self::ALL.into_iter().filter(|section| !section.is_tier());
        others.find(|section| section.kind() == kind).unwrap_or(Self::Secondary)
    }

    pub fn is_tier(self) -> bool {
        self.kind() == Kind::Skill
    }

    pub fn kind(self) -> Kind {
        self.row().0
    }

    pub fn table(self) -> &'static str {
        self.row().1
    }

    pub fn key(self) -> &'static str {
        self.row().2
    }

    /// How many names it may hold.
    pub fn limits(self) -> RangeInclusive<usize> {
        match self {
            Self::Primary => 1..=7,
            Self::Secondary => 0..=12,
            Self::Specialized => 0..=8,
            _ => 0..=usize::MAX,
        }
    }

    fn row(self) -> (Kind, &'static str, &'static str) {
        match self {
            Self::Primary => (Kind::Skill, "skills", "primary"),
            Self::Secondary => (Kind::Skill, "skills", "secondary"),
            Self::Specialized => (Kind::Skill, "skills", "specialized"),
            Self::Agents => (Kind::Agent, "agents", "recommended"),
            Self::Commands => (Kind::Command, "commands", "recommended"),
            Self::Rules => (Kind::Rule, "rules", "recommended"),
            Self::Mcp => (Kind::Mcp, "mcp", "recommended"),
            Self::Hooks => (Kind::Hook, "hooks", "recommended"),
            Self::Lsp => (Kind::Lsp, "lsp", "recommended"),
            Self::OutputStyles => (Kind::OutputStyle, "output_styles", "recommended"),
            Self::Subagents => (Kind::Agent, "subagents", "recommended"),
        }
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.table(), self.key())
    }
}
