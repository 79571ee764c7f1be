//! Which needles occur in a text.

use aho_corasick::AhoCorasick;
use memchr::memmem::Finder;

use super::Boundary;

/// Past this size the sieve fills up, and one pass of an automaton repays building it.
const LONG_TEXT_BYTES: usize = 32 * 1024;
/// 32,768 bits: a page of stack, and still mostly empty after a few kilobytes of prose.
const SIEVE_BITS_LOG2: u32 = 15;

/// A text, prepared for looking up needles.
pub struct Search<'a> {
    text: &'a str,
    sieve: Sieve,
    /// For a long text, whether each needle occurs.
    found: Option<Vec<bool>>,
}

impl<'a> Search<'a> {
    pub fn of<'n>(text: &'a str, needles: impl Iterator<Item = (&'n str, Boundary)>) -> Self {
        let found = (text.len() > LONG_TEXT_BYTES).then(|| in_one_pass(needles, text)).flatten();
        Self { text, sieve: Sieve::of(if found.is_some() { "" } else { text }), found }
    }

    /// Whether the needle with this number occurs where its boundary allows.
    pub fn finds(&self, number: usize, (needle, boundary): (&str, Boundary)) -> bool {
        match &self.found {
            Some(found) => found[number],
            None => self.sieve.may_hold(needle) && occurs(needle, boundary, self.text),
        }
    }
}

fn in_one_pass<'n>(
    needles: impl Iterator<Item = (&'n str, Boundary)>,
    text: &str,
) -> Option<Vec<bool>> {
    let (needles, boundaries): (Vec<_>, Vec<_>) = needles.unzip();
    let mut found = vec![false; needles.len()];
    for occurrence in AhoCorasick::new(needles).ok()?.find_overlapping_iter(text) {
        let number = occurrence.pattern().as_usize();
        found[number] = found[number] || boundaries[number].allows(text, occurrence.range());
    }
    Some(found)
}

fn occurs(needle: &str, boundary: Boundary, text: &str) -> bool {
    let finder = Finder::new(needle);
    let mut from = 0;
    while let Some(offset) = text.as_bytes().get(from..).and_then(|rest| finder.find(rest)) {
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
