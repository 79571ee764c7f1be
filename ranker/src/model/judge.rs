//! The last learnt step, which weighs a candidate's subject and its kind of task together.
//!
//! It is two forests of boosted trees. One gives the chance that a name is right, which includes
//! names that are merely harmless; that is the confidence. The other gives the chance that the person
//! would be glad of it, and decides between candidates. Trees suit this because the evidence is a
//! matter of "either": a skill is right by its subject, or by its task, and seldom by a sum of both.
//! They are fitted to be monotonic, so that better evidence can never lower a chance.
//!
//! `model/train/judge.py` writes the table: the thresholds, the affinities, then the forests.

use crate::features::CueFeatures;
use crate::tasks::{PerTask, Task};

const DEPTH: u32 = 4;
const LEAVES: usize = 1 << DEPTH;
const TREES: usize = 100;
/// A byte for each fork's feature, a float for each fork's bound, and a float for each leaf.
const TREE_BYTES: usize = LEAVES * (1 + 4 + 4);
const THRESHOLD_BYTES: usize = 4 * 4;
const AFFINITY_BYTES: usize = Task::COUNT * Task::COUNT;
const TABLE_BYTES: usize = THRESHOLD_BYTES + 2 * AFFINITY_BYTES + 2 * TREES * TREE_BYTES;

static TABLE: &[u8; TABLE_BYTES] = include_bytes!("../../model/judge.bin");

/// What is asked about a candidate.
#[derive(Clone, Copy)]
pub enum Question {
    Right,
    Useful,
}

/// The bars that a candidate must clear, all set on real conversations.
#[derive(Debug, Clone, Copy)]
pub struct Thresholds {
    /// The confidence from which a name is given, at each level of talkativeness.
    pub quiet: f32,
    pub normal: f32,
    pub eager: f32,
    /// A name that is harmless but of no use only costs attention.
    pub usefulness: f32,
}

/// The training tool tries other tables by writing them into a copy of the executable, so the
/// compiler must not fold any of these numbers into the code.
fn table() -> &'static [u8; TABLE_BYTES] {
    std::hint::black_box(TABLE)
}

fn float(bytes: &[u8], at: usize) -> f32 {
    f32::from_le_bytes(bytes.as_chunks().0[at])
}

pub fn thresholds() -> Thresholds {
    let [quiet, normal, eager, usefulness] = std::array::from_fn(|at| float(table(), at));
    Thresholds { quiet, normal, eager, usefulness }
}

/// For each task, the chance of a yes for a general skill for that task, given what the prompt asks.
/// Tasks spill over: a debugging skill helps with a red build, and brainstorming with a new feature.
pub fn affinities(question: Question, asked: &PerTask) -> PerTask {
    let start = THRESHOLD_BYTES + question as usize * AFFINITY_BYTES;
    let rows = table()[start..start + AFFINITY_BYTES].as_chunks::<{ Task::COUNT }>().0;
    let mut sums = [0.0; Task::COUNT];
    for (row, chance) in rows.iter().zip(asked) {
        for (sum, &byte) in sums.iter_mut().zip(row) {
            *sum += chance * f32::from(byte);
        }
    }
    sums.map(|sum| sum / f32::from(u8::MAX))
}

pub fn log_odds(question: Question, features: &CueFeatures) -> f32 {
    // With a value for every byte, a feature's number needs no check of bounds.
    let mut values = [0.0; 1 << u8::BITS];
    values[..CueFeatures::COUNT].copy_from_slice(&features.values());
    let forests = table()[THRESHOLD_BYTES + 2 * AFFINITY_BYTES..].as_chunks::<TREE_BYTES>().0;
    let mut sum = 0.0;
    for tree in &forests[question as usize * TREES..][..TREES] {
        let (tested, floats) = tree.split_at(LEAVES);
        // Node 1 is the root, and the children of node n are 2n and 2n + 1.
        let mut node = 1;
        for _ in 0..DEPTH {
            node = 2 * node + usize::from(values[usize::from(tested[node])] > float(floats, node));
        }
        sum += float(floats, node);
    }
    sum
}
