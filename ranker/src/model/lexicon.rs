//! What is known about a term apart from any library: how it is used, and its vector.
//!
//! The file is a directory of 16-bit row numbers, one for each value of a hash's top bits and one
//! to close, then the rows in order of hash: hash, traits, packed vector.

use skillcue_index::{FarReader, Section};

use crate::vector::Packed;

const LEXICON_BYTES: usize = include_bytes!("../../model/lexicon.bin").len();
/// Each large table is a static of its own, which the linker can keep apart from small constants.
pub static LEXICON: [u8; LEXICON_BYTES] = *include_bytes!("../../model/lexicon.bin");

const DIRECTORY_BITS: u32 = 13;
const DIRECTORY_BYTES: usize = ((1 << DIRECTORY_BITS) + 1) * 2;
const TRAITS_AT: usize = 4;
const VECTOR_AT: usize = TRAITS_AT + 4;
const ROW_BYTES: usize = VECTOR_AT + Packed::BYTES;
/// A trait is stored as a byte that counts these steps.
const TRAIT_STEP: f32 = 1.0 / 24.0;

/// Measured on a large collection of public skills. Each is a natural logarithm.
#[derive(Debug, Clone, Copy)]
pub struct Traits {
    /// Skills in all, to those that hold the term.
    pub rarity: f32,
    /// Skills that hold the term, to those whose description does. Low for names of subjects.
    pub incidentality: f32,
    /// The term's rank among everyday English words, or [`Traits::JARGON`].
    pub word_rank: f32,
    /// The length of its vector, which is how much it sways a text's meaning. Not a logarithm.
    pub magnitude: f32,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub traits: Traits,
    pub vector: Packed<'a>,
}

impl Traits {
    pub const JARGON: f32 = 10.5;
    /// What the counts' smoothing gives a term that no skill holds.
    pub const UNKNOWN: Self =
        Self { rarity: 8.17, incidentality: 3.0, word_rank: Self::JARGON, magnitude: 0.0 };
    /// Among the 3,000 commonest English words.
    const EVERYDAY: f32 = 8.0;
    /// More than one public skill in 150 holds a word this common, so it is a subject, not a name.
    const COINED_RARITY: f32 = 5.0;

    pub fn is_everyday(self) -> bool {
        self.word_rank < Self::EVERYDAY
    }

    /// Whether it is neither English nor common in skills, as the name of a product is.
    pub fn is_coined(self) -> bool {
        self.word_rank >= Self::JARGON && self.rarity >= Self::COINED_RARITY
    }
}

/// FNV-1a, which the tool that writes the lexicon computes too.
pub fn hash(term: &str) -> u32 {
    hash_bytes(term.bytes())
}

pub fn hash_bytes(bytes: impl Iterator<Item = u8>) -> u32 {
    bytes.fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// Reads in place.
pub fn row(hash: u32) -> Option<Row<'static>> {
    find(hash, &LEXICON[bucket(hash)])
}

/// Reads a prompt's few, scattered rows.
pub struct Reader<'a> {
    table: Section<'a>,
    buffer: Vec<u8>,
}

impl<'a> Reader<'a> {
    /// `far` takes offsets into [`LEXICON`].
    pub fn new(far: Option<&'a dyn FarReader>) -> Self {
        Self { table: Section::whole_file(&LEXICON, far), buffer: Vec::new() }
    }

    pub fn row(&mut self, term: &str) -> Option<Row<'_>> {
        let hash = hash(term);
        find(hash, self.table.slice(bucket(hash)).ok()?.fetch(&mut self.buffer))
    }
}

fn bucket(hash: u32) -> std::ops::Range<usize> {
    let directory = LEXICON.as_chunks().0;
    let offset = |entry: usize| {
        DIRECTORY_BYTES + usize::from(u16::from_le_bytes(directory[entry])) * ROW_BYTES
    };
    let entry = (hash >> (u32::BITS - DIRECTORY_BITS)) as usize;
    offset(entry)..offset(entry + 1)
}

fn find(hash: u32, bucket: &[u8]) -> Option<Row<'_>> {
    let row = bucket
        .as_chunks::<ROW_BYTES>()
        .0
        .iter()
        .find(|row| row.starts_with(&hash.to_le_bytes()))?;
    let [rarity, incidentality, word_rank, magnitude] =
        std::array::from_fn(|at| f32::from(row[TRAITS_AT + at]) * TRAIT_STEP);
    Some(Row {
        traits: Traits { rarity, incidentality, word_rank, magnitude },
        vector: Packed::read(row.last_chunk()?),
    })
}
