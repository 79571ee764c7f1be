//! A corpus as one project sees it.

use skillcue_index::{Corpus, DocId};

#[derive(Clone, Copy)]
pub struct Segment<'a> {
    pub corpus: &'a Corpus<'a>,
    /// One [`Eligibility`] a document, as its byte.
    pub eligibility: &'a [u8],
}

/// The part that a document plays in ranking.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Eligibility {
    /// Shadowed, withheld, muted, or of a kind that is never suggested.
    Out = 0,
    /// A skill or command that the model can invoke.
    Skill = 1,
    /// A skill or command that only the user can run. It must be a strong match.
    UserOnly = 2,
    /// Costly to follow: one at most is shown, and it must be a strong match.
    Agent = 3,
    /// One of the host's own skills. It is never shown, and silences those that it clearly beats.
    Bundled = 4,
    /// A skill that the host does not load. It loses a tie with an installed one.
    Library = 5,
}

impl Eligibility {
    pub fn competes(self) -> bool {
        self != Self::Out
    }

    /// Of two copies of a skill, the one that is easier to use stands for both.
    pub fn preference(self) -> u8 {
        match self {
            Self::Skill => 4,
            Self::Agent => 3,
            Self::UserOnly => 2,
            Self::Library => 1,
            Self::Bundled | Self::Out => 0,
        }
    }
}

impl Segment<'_> {
    pub fn eligibility_of(&self, doc: DocId) -> Eligibility {
        match self.eligibility.get(doc as usize) {
            Some(1) => Eligibility::Skill,
            Some(2) => Eligibility::UserOnly,
            Some(3) => Eligibility::Agent,
            Some(4) => Eligibility::Bundled,
            Some(5) => Eligibility::Library,
            _ => Eligibility::Out,
        }
    }
}

/// A document in one of the segments.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DocAddress {
    pub segment: usize,
    pub doc: DocId,
}
