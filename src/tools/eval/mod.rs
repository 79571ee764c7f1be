//! Scoring the ranker on labelled prompts.

pub mod authored;
pub mod checkout;
pub mod conversations;
pub mod library;
mod measures;
mod miss;
pub mod suite;

pub use measures::{Measure, Tally};
pub use miss::Miss;

/// One labelled prompt.
#[derive(Debug, Clone)]
pub struct Case {
    pub prompt: String,
    pub expectation: Expectation,
    /// The repository or file that it came from.
    pub source: String,
}

#[derive(Debug, Clone)]
pub enum Expectation {
    /// Any of these is right.
    Positive(Vec<String>),
    /// None of these may be named. Another may.
    NearMiss(Vec<String>),
    Silent,
}

impl Expectation {
    /// The skills that the label speaks of.
    pub fn names(&self) -> &[String] {
        match self {
            Self::Positive(names) | Self::NearMiss(names) => names,
            Self::Silent => &[],
        }
    }
}

/// One of the ranker's candidates for a case.
#[derive(Debug, Clone, serde::Serialize)]
pub struct Answer {
    pub name: String,
    pub confidence: f32,
    pub shown: bool,
}

impl Case {
    /// How badly the answers miss, from 0 to 2, or nothing if the hook did right.
    ///
    /// A wrong name is worse than silence, and the surer the worse.
    pub fn severity(&self, answers: &[Answer]) -> Option<f32> {
        let mut shown = answers.iter().filter(|answer| answer.shown);
        let wrongly_shown = match &self.expectation {
            Expectation::Positive(right) => {
                if shown.clone().any(|answer| right.contains(&answer.name)) {
                    return None;
                }
                let Some(wrong) = shown.next() else {
                    let best = answers.iter().find(|answer| right.contains(&answer.name));
                    return Some(1.0 - best.map_or(0.0, |answer| answer.confidence));
                };
                wrong
            }
            Expectation::NearMiss(wrong) => shown.find(|answer| wrong.contains(&answer.name))?,
            Expectation::Silent => shown.next()?,
        };
        Some(1.0 + wrongly_shown.confidence)
    }
}
