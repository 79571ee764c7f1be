//! Reading a candidate's card against the query: which terms it has, where, and how close.

use super::card::{Card, Token};
use super::fields::{Field, PART_WEIGHT, PerField};
use super::query::{MAX_TERMS, Query, TermSet};
use super::vector::{BLOCK, bits_where, places};

/// Enough that 32 terms seldom collide.
const SLOTS: usize = 512;
/// Two terms this close are part of one phrase.
const NEAR: usize = 4;
/// Two terms within a stretch of this many are part of one thought.
const WINDOW: usize = 32;

/// Finds a query's terms among tokens.
pub struct Matcher<'a> {
    query: &'a Query<'a>,
    /// A term's place plus one, at the first free slot from its key's.
    slots: [u8; SLOTS],
    weights: [f32; MAX_TERMS],
}

/// What one document has of the query.
#[derive(Default)]
pub struct Evidence {
    /// For each term, its count in each field.
    pub counts: [PerField; MAX_TERMS],
    /// For each term, those that precede it both here and in the prompt: in the name or
    /// description, and in the body.
    pub pairs: [[TermSet; MAX_TERMS]; 2],
    /// Likewise, those that come shortly before it here, in whatever order the prompt has them.
    pub neighbours: [[TermSet; MAX_TERMS]; 2],
    /// The weight of the terms that share the best line, and the best window, of the body.
    pub best_line: f32,
    pub best_window: f32,
}

/// The terms seen in one stretch of text, and the heaviest such stretch so far.
#[derive(Default)]
struct Cluster {
    stretch: usize,
    terms: TermSet,
    weight: f32,
    best: f32,
}

impl<'a> Matcher<'a> {
    pub fn new(query: &'a Query) -> Self {
        let mut matcher = Self { query, slots: [0; SLOTS], weights: [0.0; MAX_TERMS] };
        for (at, term) in query.terms.iter().enumerate() {
            let mut slot = term.key as usize % SLOTS;
            while matcher.slots[slot] != 0 {
                slot = (slot + 1) % SLOTS;
            }
            matcher.slots[slot] = at as u8 + 1;
            matcher.weights[at] = term.weight();
        }
        matcher
    }

    /// The token's place among the query's terms.
    #[inline(always)]
    pub fn term_of(&self, token: Token) -> Option<usize> {
        let mut slot = token.key() as usize % SLOTS;
        loop {
            let term = usize::from(self.slots[slot].checked_sub(1)?);
            if self.query.terms[term].key == token.key() {
                return Some(term % MAX_TERMS);
            }
            slot = (slot + 1) % SLOTS;
        }
    }

    #[inline(always)]
    pub fn gather(&self, card: &Card) -> Evidence {
        let mut evidence = Evidence::default();
        let (mut in_line, mut in_window) = (Cluster::default(), Cluster::default());
        // The last two matches: where each was, in whole words, and its term.
        let mut recent = [(0, 0); 2];
        let (mut words, mut lines) = (NEAR, 0);
        for block in card.tokens.chunks(BLOCK) {
            let wholes = bits_where(block, |token| !Token::read(token).is_part());
            let line_starts = bits_where(block, |token| Token::read(token).starts_line());
            for at in places(self.likely_terms(block)) {
                let token = Token::read(block[at]);
                let Some(term) = self.term_of(token) else { continue };
                let so_far = |bits: u64| (bits << (BLOCK - 1 - at)).count_ones() as usize;
                let (word, line) = (words + so_far(wholes), lines + so_far(line_starts));
                evidence.counts[term][token.field()] +=
                    if token.is_part() { PART_WEIGHT } else { 1.0 };
                if token.field() == Field::Disclaimer as usize {
                    continue;
                }
                let in_body = token.field() > Field::Description as usize;
                for (earlier, set) in recent {
                    let distance = word.wrapping_sub(earlier);
                    evidence.pairs[usize::from(in_body)][term] |=
                        if distance == 1 { set } else { 0 };
                    evidence.neighbours[usize::from(in_body)][term] |=
                        if (1..=NEAR).contains(&distance) { set } else { 0 };
                }
                recent = [recent[1], (word, 1 << term)];
                in_line.add(line, term, self.weights[term]);
                in_window.add(word / WINDOW, term, self.weights[term]);
            }
            words += wholes.count_ones() as usize;
            lines += line_starts.count_ones() as usize;
        }
        for (at, term) in self.query.terms.iter().enumerate() {
            evidence.pairs.iter_mut().for_each(|pairs| pairs[at] &= term.follows);
            evidence.neighbours.iter_mut().for_each(|neighbours| neighbours[at] &= !(1 << at));
        }
        Evidence { best_line: in_line.best, best_window: in_window.best, ..evidence }
    }

    /// A bit for each token whose key ends like a term's. Sixteen are compared in one instruction.
    #[inline(always)]
    fn likely_terms(&self, block: &[[u8; 4]]) -> u64 {
        let (mut keys, mut found) = ([0; BLOCK], [0u16; BLOCK]);
        for (key, &token) in keys.iter_mut().zip(block) {
            *key = Token::read(token).key() as u16;
        }
        for term in &self.query.terms {
            for (found, key) in found.iter_mut().zip(&keys) {
                *found |= if *key == term.key as u16 { u16::MAX } else { 0 };
            }
        }
        bits_where(&found, |found| found != 0) & u64::MAX >> (BLOCK - block.len())
    }
}

impl Cluster {
    #[inline(always)]
    fn add(&mut self, stretch: usize, term: usize, weight: f32) {
        let goes_on = stretch == self.stretch;
        let terms = if goes_on { self.terms } else { 0 };
        let is_new = terms & 1 << term == 0;
        self.weight = self.weight * f32::from(goes_on) + weight * f32::from(is_new);
        (self.stretch, self.terms) = (stretch, terms | 1 << term);
        self.best = if self.weight > self.best { self.weight } else { self.best };
    }
}
