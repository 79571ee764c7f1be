//! A project's own nouns.
//!
//! In a product about sessions and checkpoints, every second prompt has those words, and they say
//! nothing about which skill it needs. The project's own documents show which words these are.

use foldhash::HashMap;

use crate::card::Token;
use crate::model::lexicon::{self, Traits};
use crate::text;

const MAX_NOUNS: usize = 64;
/// A word that comes up less often may be there by chance.
const MIN_MENTIONS: u32 = 4;

/// The keys of the terms that these documents use most, for how rare they are elsewhere.
pub fn nouns<'a>(documents: impl IntoIterator<Item = &'a str>) -> Vec<u32> {
    let mut counts = HashMap::<u32, u32>::default();
    for word in documents.into_iter().flat_map(text::words) {
        text::terms(word.text, |term, _| *counts.entry(lexicon::hash(term)).or_default() += 1);
    }
    let rarity = |hash| lexicon::row(hash).map_or(Traits::UNKNOWN, |row| row.traits).rarity;
    let frequent = counts.into_iter().filter(|&(_, count)| count >= MIN_MENTIONS);
    let mut scored: Vec<_> =
        frequent.map(|(hash, count)| (count as f32 * rarity(hash), Token::key_of(hash))).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    scored.into_iter().take(MAX_NOUNS).map(|(_, key)| key).collect()
}
