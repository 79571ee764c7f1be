//! A linear classifier over a text's hashed n-grams and its vector.
//!
//! The n-grams catch turns of phrase ("still not", "what if"). The vector carries what was learnt
//! about one word over to its synonyms, which matters because labelled text is scarce.
//!
//! A table has a packed vector for each output, a float bias for each, one float scale, and then a
//! row of signed bytes for each bucket. `model/train/classifier.py` writes it.

use crate::model::{lexicon, logistic};
use crate::vector::{Packed, accelerated};

/// The width of a row: one byte for each task, and some to spare.
pub const OUTPUTS: usize = 32;
/// ASCII n-grams go to the first half of the rows and all others to the second, so that an English
/// prompt touches only one half, and other languages do not crowd it.
const HALF_BUCKETS: usize = 1 << 14;
/// At 0.5 all texts would weigh the same, and the one telling word of a long turn would drown.
const LENGTH_DAMPING: f32 = 0.25;
const HEAD_BYTES: usize = OUTPUTS * (Packed::BYTES + 4) + 4;
const TABLE_BYTES: usize = HEAD_BYTES + 2 * HALF_BUCKETS * OUTPUTS;
/// Purposes are read from English text alone, so their table has only the first half.
const PURPOSE_BYTES: usize = HEAD_BYTES + HALF_BUCKETS * OUTPUTS;

static INTENTS: [u8; TABLE_BYTES] = *include_bytes!("../../model/intents.bin");
/// It ends with a hash of all before.
static PURPOSES: [u8; PURPOSE_BYTES + 8] = *include_bytes!("../../model/purposes.bin");

/// Purposes are stored in the index, so a corpus is good only for the table that made it.
pub const TABLES_HASH: u64 = u64::from_le_bytes(*PURPOSES.last_chunk().expect("it is longer"));

/// The buckets of a text's n-grams, each with its weight.
#[derive(Debug, Default)]
pub struct Grams(pub Vec<(u16, f32)>);

/// All that a classifier sees of a text.
pub struct Traces {
    pub grams: Grams,
    pub vector: [u8; Packed::BYTES],
}

pub struct Classifier(&'static [u8]);

impl Traces {
    /// The vector's numbers, for the training tool.
    pub fn floats(&self) -> impl Iterator<Item = f32> {
        Packed::read(&self.vector).floats().into_iter()
    }
}

impl Grams {
    pub fn add(&mut self, hash: u32, is_ascii: bool, weight: f32) {
        // FNV's low bits are its weakest, so the bucket comes from the high bits of a product.
        let bucket = hash.wrapping_mul(0x9E37_79B1) >> (u32::BITS - HALF_BUCKETS.ilog2());
        self.0.push((bucket as u16 + if is_ascii { 0 } else { HALF_BUCKETS as u16 }, weight));
    }

    /// Adds a fact about the text, such as its length, as if it were a word.
    pub fn add_fact(&mut self, name: &str, value: u32, weight: f32) {
        self.add(pair(lexicon::hash(name), value), true, weight);
    }

    /// The share of them that have letters which English lacks.
    pub fn foreign_share(&self) -> f32 {
        let foreign = self.0.iter().filter(|&&(bucket, _)| usize::from(bucket) >= HALF_BUCKETS);
        foreign.count() as f32 / self.0.len().max(1) as f32
    }

    /// Keeps each bucket once, and scales the weights down as the text grows.
    pub fn normalised(mut self) -> Self {
        self.0.sort_unstable_by_key(|&(bucket, weight)| (bucket, !weight.to_bits()));
        self.0.dedup_by_key(|&mut (bucket, _)| bucket);
        let squares: f32 = self.0.iter().map(|(_, weight)| weight * weight).sum();
        let scale = squares.powf(-LENGTH_DAMPING);
        self.0.iter_mut().for_each(|(_, weight)| *weight *= scale);
        self
    }
}

/// A word's hash, whatever its letter case.
pub fn hash_word(word: &str) -> u32 {
    if word.is_ascii() {
        lexicon::hash_bytes(word.bytes().map(|byte| byte.to_ascii_lowercase()))
    } else {
        lexicon::hash(&word.to_lowercase().replace('’', "'"))
    }
}

/// The hash of two things in order.
pub fn pair(first: u32, second: u32) -> u32 {
    first.rotate_left(7).wrapping_mul(0x85EB_CA6B) ^ second
}

impl Classifier {
    // The training tool tries other tables by writing them into a copy of the executable, so the
    // compiler must not fold any of their numbers into the code.
    pub fn of_intents() -> Self {
        Self(std::hint::black_box(&INTENTS))
    }

    pub fn of_purposes() -> Self {
        Self(std::hint::black_box(&PURPOSES[..PURPOSE_BYTES]))
    }

    /// The chance of each of the first `N` outputs.
    pub fn chances<const N: usize>(&self, traces: &Traces) -> [f32; N] {
        accelerated(
            #[inline(always)]
            || self.evaluate(&traces.grams, Packed::read(&traces.vector)),
        )
    }

    #[inline(always)]
    fn evaluate<const N: usize>(&self, grams: &Grams, vector: Packed) -> [f32; N] {
        let (directions, rest) = self.0.split_at(OUTPUTS * Packed::BYTES);
        let (floats, rows) = rest.split_at(4 * OUTPUTS + 4);
        let float = |at: usize| f32::from_le_bytes(floats.as_chunks().0[at]);
        let rows = rows.as_chunks::<OUTPUTS>().0;

        let mut votes = [0.0; OUTPUTS];
        for &(bucket, weight) in &grams.0 {
            let Some(row) = rows.get(usize::from(bucket)) else { continue };
            for (vote, &byte) in votes.iter_mut().zip(row) {
                *vote += weight * f32::from(byte as i8);
            }
        }
        let mut chances = [0.0; N];
        for (at, chance) in chances.iter_mut().enumerate() {
            let by_meaning = Packed::read(&directions.as_chunks().0[at]).dot(vector);
            *chance = logistic(float(at) + float(OUTPUTS) * votes[at] + by_meaning);
        }
        chances
    }
}
