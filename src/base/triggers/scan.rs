//! Which needles occur in a text.

use memchr::memmem;

use super::Boundary;

/// 32,768 bits: a page of stack, and still mostly empty after a few kilobytes of prose.
const SIEVE_BITS_LOG2: u32 = 15;

/// A text, prepared for looking up needles.
pub struct Search<'a> {
    text: &'a str,
    sieve: Sieve,
}

impl<'a> Search<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, sieve: Sieve::of(text) }
    }

    /// Whether the needle occurs where its boundary allows.
    pub fn finds(&self, needle: &str, boundary: Boundary) -> bool {
        self.sieve.may_hold(needle) && occurs(needle, boundary, self.text)
    }
}

fn occurs(needle: &str, boundary: Boundary, text: &str) -> bool {
    let find = |rest| memmem::find(rest, needle.as_bytes());
    let mut from = 0;
    while let Some(offset) = text.as_bytes().get(from..).and_then(find) {
        let start = from + offset;
        if boundary.allows(text, start..start + needle.len()) {
            return true;
        }
        from = start + 1;
    }
    false
}

/// The text's runs of three bytes, hashed. It rules out most needles without a search.
struct Sieve([u64; (1 << SIEVE_BITS_LOG2) / 64]);

impl Sieve {
    fn of(text: &str) -> Self {
        let mut words = [0; _];
        for bit in trigram_bits(text) {
            words[bit / 64] |= 1 << (bit % 64);
        }
        Self(words)
    }

    fn may_hold(&self, needle: &str) -> bool {
        trigram_bits(needle).all(|bit| self.0[bit / 64] & (1 << (bit % 64)) != 0)
    }
}

fn trigram_bits(text: &str) -> impl Iterator<Item = usize> {
    const GOLDEN_RATIO: u32 = 0x9E37_79B1;
    text.as_bytes().windows(3).map(|run| {
        let packed = u32::from_le_bytes([run[0], run[1], run[2], 0]);
        (packed.wrapping_mul(GOLDEN_RATIO) >> (u32::BITS - SIEVE_BITS_LOG2)) as usize
    })
}
