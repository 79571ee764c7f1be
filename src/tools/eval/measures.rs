//! The measures, each a share of some prompts or names.

use std::collections::BTreeMap;

use super::{Answer, Expectation};

/// The standard score of a 95% interval.
const Z: f64 = 1.96;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    Top1,
    Top3,
    Found,
    Precision,
    Quiet,
    NearMiss,
    AllInTop3,
    Right,
    Foreseen,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Rate {
    pub hits: usize,
    pub total: usize,
}

#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub prompts: usize,
    rates: BTreeMap<Measure, Rate>,
}

impl Measure {
    pub const OF_CONVERSATIONS: [Self; 3] = [Self::Found, Self::Right, Self::Foreseen];
    pub const OF_PROMPTS: [Self; 7] = [
        Self::Top1,
        Self::Top3,
        Self::Found,
        Self::Precision,
        Self::Quiet,
        Self::NearMiss,
        Self::AllInTop3,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Top1 => "top1",
            Self::Top3 => "top3",
            Self::Found => "found",
            Self::Precision => "precision",
            Self::Quiet => "quiet",
            Self::NearMiss => "near_miss",
            Self::AllInTop3 => "all_in_top3",
            Self::Right => "right",
            Self::Foreseen => "foreseen",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Top1 => "a right skill ranks first",
            Self::Top3 => "a right skill is among the first three",
            Self::Found => "the hook names a right skill",
            Self::Precision => "a name shown for a positive prompt is right",
            Self::Quiet => "the hook says nothing where no skill is needed",
            Self::NearMiss => "the hook names no skill that is ruled out",
            Self::AllInTop3 => "of two or three right skills, all are among the first three",
            Self::Right => "a name is relevant or acceptable",
            Self::Foreseen => "a skill that the model loads was named",
        }
    }
}

impl Tally {
    /// Counts one prompt. The answers come best first.
    pub fn add(&mut self, expectation: &Expectation, answers: &[Answer]) {
        self.prompts += 1;
        let shown = || answers.iter().filter(|answer| answer.shown);
        match expectation {
            Expectation::Positive(right) => {
                let is_right = |answer: &Answer| right.contains(&answer.name);
                let right_in_top3 =
                    answers.iter().take(3).filter(|answer| is_right(answer)).count();
                self.count(Measure::Top1, answers.first().is_some_and(is_right));
                self.count(Measure::Top3, right_in_top3 > 0);
                self.count(Measure::Found, shown().any(is_right));
                shown().for_each(|answer| self.count(Measure::Precision, is_right(answer)));
                if (2..=3).contains(&right.len()) {
                    self.count(Measure::AllInTop3, right_in_top3 == right.len());
                }
            }
            Expectation::NearMiss(wrong) => {
                self.count(Measure::NearMiss, !shown().any(|answer| wrong.contains(&answer.name)));
            }
            Expectation::Silent => self.count(Measure::Quiet, shown().next().is_none()),
        }
    }

    /// Absent if no prompt bears on the measure.
    pub fn rate(&self, measure: Measure) -> Option<Rate> {
        self.rates.get(&measure).copied()
    }

    /// Wrong names in 100 turns of conversations.
    pub fn noise(&self) -> Option<f64> {
        let wrong = self.rate(Measure::Right).map_or(0, |rate| rate.total - rate.hits);
        (self.prompts > 0).then(|| 100.0 * wrong as f64 / self.prompts as f64)
    }

    pub(super) fn count(&mut self, measure: Measure, hit: bool) {
        let rate = self.rates.entry(measure).or_default();
        rate.hits += usize::from(hit);
        rate.total += 1;
    }
}

impl Rate {
    pub fn value(self) -> f64 {
        self.hits as f64 / self.total as f64
    }

    /// Wilson's 95% interval, which stays sensible near 0 and 1 and on few prompts.
    pub fn interval(self) -> [f64; 2] {
        let (share, total) = (self.value(), self.total as f64);
        let centre = share + Z * Z / (2.0 * total);
        let spread = Z * (share * (1.0 - share) / total + Z * Z / (4.0 * total * total)).sqrt();
        [centre - spread, centre + spread].map(|end| (end / (1.0 + Z * Z / total)).clamp(0.0, 1.0))
    }
}
