//! What became of an element, and why: in a few words for the JSON, and in a sentence for people.

use ranker::tasks::Task;

use crate::catalog::Kind;

pub enum Reason {
    Shown,
    /// By one of the user's keywords, patterns or examples, as it describes itself.
    Triggered(String),
    Vetoed(String),
    Withheld(String),
    Passive(Kind),
    Silenced(String),
    NoRequest,
    Injected,
    /// With the vendor's name.
    VendorMissing(String),
    NothingInCommon,
    /// With the name of the leader.
    NoCandidate(String),
    Outranked {
        leader: String,
        place: usize,
        /// Both are general skills for the prompt's task, so the words did not decide.
        is_rival: bool,
    },
    OutrankedByTriggers,
    /// With the name of the host's skill.
    LeftToHost(String),
    UnderThreshold(f32),
    OfLittleUse,
    DoesMore(Task),
    Refused,
    SecondAgent,
}

impl Reason {
    pub fn brief(&self) -> String {
        match self {
            Self::Shown => "shown".into(),
            Self::Triggered(trigger) => format!("shown: the prompt matches {trigger}"),
            Self::Withheld(why) => format!("not invocable: {why}"),
            Self::Passive(_) => format!("not invocable: {}", self.plain()),
            Self::Silenced(why) => format!("disabled: {why}"),
            Self::NothingInCommon => format!("under the threshold: {}", self.plain()),
            Self::UnderThreshold(least) => format!("under the threshold of {least:.2}"),
            Self::NoCandidate(leader) => format!("outranked by {leader}: {}", self.plain()),
            Self::Outranked { leader, place, .. } => {
                format!("outranked by {leader}: it is in place {place}")
            }
            Self::OutrankedByTriggers => "outranked by your own keywords and patterns".into(),
            Self::LeftToHost(own) => format!("outranked by the host's own skill {own}"),
            Self::Vetoed(_)
            | Self::NoRequest
            | Self::Injected
            | Self::VendorMissing(_)
            | Self::OfLittleUse
            | Self::DoesMore(_)
            | Self::Refused
            | Self::SecondAgent => format!("not shown: {}", self.plain()),
        }
    }

    /// A clause that can follow "because".
    pub fn plain(&self) -> String {
        match self {
            Self::Shown => "it fits the prompt".into(),
            Self::Triggered(trigger) => format!("the prompt matches {trigger}"),
            Self::Vetoed(veto) => format!("the prompt has {veto}"),
            Self::Withheld(why) => format!("the host does not offer it: {why}"),
            Self::Passive(kind) => format!("the host applies each {kind} by itself"),
            Self::Silenced(why) => format!("your settings silence it: {why}"),
            Self::NoRequest => "the hook is silent on slash commands and programs' messages".into(),
            Self::Injected => "the prompt makes the host load it".into(),
            Self::VendorMissing(vendor) => {
                format!("it is for {vendor}, and nothing here points to that vendor")
            }
            Self::NothingInCommon => "it has nothing in common with the prompt".into(),
            Self::NoCandidate(_) => {
                "it is too far from the prompt to be a candidate, or a copy of one".into()
            }
            Self::Outranked { leader, is_rival: true, .. } => {
                format!("{leader} is for the same task, and is plainer, closer or more used")
            }
            Self::Outranked { leader, .. } => format!("{leader} fits better"),
            Self::OutrankedByTriggers => "your own keywords and patterns take every place".into(),
            Self::LeftToHost(own) => format!("the host's own skill {own} fits better"),
            Self::UnderThreshold(least) => format!("it would need a confidence of {least:.2}"),
            Self::OfLittleUse => "it would do no harm, but the prompt hardly needs it".into(),
            Self::DoesMore(step) => {
                format!("it goes on to {}, which the prompt does not ask for", step.wording())
            }
            Self::Refused => "the prompt turns it down".into(),
            Self::SecondAgent => "one agent at most is named".into(),
        }
    }
}
