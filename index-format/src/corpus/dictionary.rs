//! From a term's text to its postings: sorted entries in short blocks, and a fence before each block.
//!
//! The fences are small and lie near the start of the file, so finding a term takes a binary search
//! in memory and one read of one block. The `fst` crate makes a smaller dictionary, but a term's
//! path wanders through all of it: at 1,000 skills that cost a prompt six page faults more.

use std::cmp::Ordering;

use super::Term;
use crate::Error;
use crate::bytes::{Section, stored};

/// A block ends with the entry that takes it past this: about thirty terms.
const BLOCK_BYTES: usize = 512;
/// Holds the block of a term, or the few whose fences are alike. More are read in place.
const LOOKUP_BYTES: usize = 4 * BLOCK_BYTES;
const PREFIX_BYTES: usize = 8;

/// The start of a block's first term, and the block's offset among the entries.
type Fence = [u8; PREFIX_BYTES + 4];

#[derive(Clone, Copy)]
pub struct Dictionary<'a> {
    fences: &'a [Fence],
    entries: Section<'a>,
}

#[derive(Default)]
pub struct DictionaryWriter {
    pub fences: Vec<u8>,
    pub entries: Vec<u8>,
    /// The length of the entries from which the next one starts a block.
    block_end: usize,
}

impl<'a> Dictionary<'a> {
    pub fn new(fences: Section<'a>, entries: Section<'a>) -> Self {
        Self { fences: fences.bytes().as_chunks().0, entries }
    }

    pub fn get(&self, text: &[u8]) -> Option<Term> {
        let blocks = self.blocks_between(prefix(text), prefix(text)).ok()?;
        let mut buffer = [0; LOOKUP_BYTES];
        // Most entries differ in length, which spares comparing their texts.
        let found = entries(blocks.fetch_into(&mut buffer)).find(|&(other, _)| other == text);
        found.map(|(_, term)| term)
    }

    /// The terms that have the same first byte and are one edit away, in order.
    pub fn near(&self, text: &[u8]) -> impl Iterator<Item = (&'a [u8], Term)> {
        let lowest = prefix(text.get(..1).unwrap_or_default());
        let blocks = self.blocks_between(lowest, lowest | u64::MAX >> u8::BITS);
        let all = entries(blocks.map(|it| it.bytes()).unwrap_or_default());
        all.filter(move |&(other, _)| is_one_edit_away(text, other))
    }

    pub fn all(&self) -> impl Iterator<Item = (&'a [u8], Term)> {
        entries(self.entries.bytes())
    }

    /// The blocks that can hold a term whose prefix is in this range.
    fn blocks_between(&self, lowest: u64, highest: u64) -> Result<Section<'a>, Error> {
        let of_fence = |fence: &Fence| prefix(&fence[..PREFIX_BYTES]);
        let above = self.fences.partition_point(|fence| of_fence(fence) < lowest);
        let within = self.fences[above..].iter().take_while(|it| of_fence(it) <= highest).count();
        let offset = |block: usize| match self.fences.get(block) {
            Some(&[.., a, b, c, d]) => u32::from_le_bytes([a, b, c, d]) as usize,
            None => self.entries.bytes().len(),
        };
        self.entries.slice(offset(above.saturating_sub(1))..offset(above + within))
    }
}

impl DictionaryWriter {
    /// Terms must come in order. One that is longer than 255 bytes is left out: no prompt has it.
    pub fn insert(&mut self, text: &[u8], term: Term) {
        let Ok(length) = u8::try_from(text.len()) else { return };
        if self.entries.len() >= self.block_end {
            self.fences.extend(prefix(text).to_be_bytes());
            self.fences.extend(stored(self.entries.len()));
            self.block_end = self.entries.len() + BLOCK_BYTES;
        }
        self.entries.push(length);
        self.entries.extend(text);
        self.entries.extend(term.to_bytes());
    }
}

/// A text's first bytes, as a number that orders as they do.
pub fn prefix(text: &[u8]) -> u64 {
    let mut bytes = [0; PREFIX_BYTES];
    bytes.iter_mut().zip(text).for_each(|(to, &from)| *to = from);
    u64::from_be_bytes(bytes)
}

/// Ends at an entry that is cut short.
fn entries(mut rest: &[u8]) -> impl Iterator<Item = (&[u8], Term)> {
    std::iter::from_fn(move || {
        let (&length, after) = rest.split_first()?;
        let (text, after) = after.split_at_checked(length.into())?;
        let (&term, after) = after.split_first_chunk()?;
        rest = after;
        Some((text, Term::from_bytes(term)))
    })
}

/// Whether `meant` is `typed` with a byte dropped, two swapped, or an ASCII letter added or put in
/// place of a byte. The first byte must be the same.
fn is_one_edit_away(typed: &[u8], meant: &[u8]) -> bool {
    if typed.len().abs_diff(meant.len()) > 1 {
        return false;
    }
    let same = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
    let (typed, meant) = (&typed[same..], &meant[same..]);
    let is_edit = match (typed.len().cmp(&meant.len()), meant) {
        (Ordering::Greater, _) => typed[1..] == *meant,
        (Ordering::Less, [added, rest @ ..]) => added.is_ascii_lowercase() && typed == rest,
        (Ordering::Equal, [new, rest @ ..]) => {
            let is_swap = matches!(typed, [a, b, end @ ..]
                if b == new && rest.split_first() == Some((a, end)));
            is_swap || new.is_ascii_lowercase() && typed[1..] == *rest
        }
        (_, []) => false,
    };
    same > 0 && is_edit
}
