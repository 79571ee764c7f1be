//! The learnt parts: a lexicon, a reranker, a gate and a judge. `model/README.md` says how they are
//! made.

pub mod judge;
pub mod lexicon;
#[rustfmt::skip]
#[allow(clippy::approx_constant)]
#[path = "../../model/weights.rs"]
mod weights;

use super::features::{DocumentFeatures, GateFeatures, MatchFeatures, RoleFeatures};
use super::query::Query;
use super::vector::Packed;
pub use weights::{LEXICON_HASH, SHIPPED};

/// Words and word pairs are hashed into this many.
pub const MANNER_BUCKETS: usize = 8192;
/// A packed vector, a scale, and a signed byte for each bucket.
pub const CHATTER_BYTES: usize = Packed::BYTES + 4 + MANNER_BUCKETS;
/// One linear unit, and the rest hidden.
const GATE_UNITS: usize = 16;

/// All that was fitted on labelled prompts. The training tool tries others than the shipped one.
pub struct Model {
    /// What each way of matching a term is worth, for each part of its role.
    pub term: [[f32; MatchFeatures::COUNT]; RoleFeatures::COUNT],
    pub document: [f32; DocumentFeatures::COUNT],
    pub chatter: &'static [u8; CHATTER_BYTES],
    pub chatter_bias: f32,
    pub gate: [[f32; GATE_UNITS]; GateFeatures::COUNT],
    pub gate_bias: [f32; GATE_UNITS],
    pub gate_output: [f32; GATE_UNITS - 1],
}

impl Model {
    /// What each way of matching a term adds to a score, for a term in this role.
    #[inline(always)]
    pub fn worth_of_matches(&self, role: &RoleFeatures, scale: f32) -> [f32; MatchFeatures::COUNT] {
        let mut worth = [0.0; MatchFeatures::COUNT];
        for (value, row) in role.values().iter().zip(&self.term) {
            worth.iter_mut().zip(row).for_each(|(worth, weight)| *worth += scale * value * weight);
        }
        worth
    }

    /// Log-odds that the prompt carries on a conversation and sets no task.
    pub fn chatter(&self, query: &Query) -> f32 {
        let (direction, rest) = self.chatter.split_first_chunk().expect("its type gives its size");
        let (scale, buckets) = rest.split_first_chunk().expect("its type gives its size");
        let votes = query
            .manner
            .iter()
            .map(|&hash| f32::from(buckets[hash as usize % MANNER_BUCKETS] as i8));
        let by_words = f32::from_le_bytes(*scale) * votes.sum::<f32>()
            / (query.manner.len().max(1) as f32).sqrt();
        self.chatter_bias + by_words + Packed::read(direction).dot(query.probe.vector())
    }

    /// Log-odds that the candidate is right, by its subject alone.
    #[inline(always)]
    pub fn gate(&self, features: &GateFeatures) -> f32 {
        let mut units = self.gate_bias;
        for (value, row) in features.values().iter().zip(&self.gate) {
            units.iter_mut().zip(row).for_each(|(unit, weight)| *unit += value * weight);
        }
        let [linear, hidden @ ..] = units;
        linear + dot(&hidden.map(|unit| unit.max(0.0)), &self.gate_output)
    }
}

/// From log-odds to a chance.
pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// In four lanes, so that it vectorises.
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 4];
    for at in 0..N {
        lanes[at % 4] += a[at] * b[at];
    }
    lanes.iter().sum()
}

/// The log-odds of a chance: the inverse of [`logistic`], but finite at 0 and 1.
pub fn logit(chance: f32) -> f32 {
    ((chance + f32::EPSILON) / (1.0 - chance + f32::EPSILON)).ln()
}
