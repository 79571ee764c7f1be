//! Numbering terms, with a cache that tokenises each distinct word once.

use std::ops::Range;
use std::sync::Mutex;

use foldhash::HashMap;

use crate::card::Token;
use crate::languages::Languages;
use crate::model::lexicon::{self, Traits};
use crate::text::{self, Role};
use crate::vector::Packed;

/// The numbers that all threads share.
#[derive(Default)]
pub struct Vocabulary(HashMap<Box<str>, u32>);

/// One thread's view of the terms that it has met.
pub struct TermTable<'a> {
    shared: &'a Mutex<Vocabulary>,
    /// Most words fit in an integer, which is compared and hashed without following a pointer.
    short_words: HashMap<u128, KnownWord>,
    long_words: HashMap<Box<str>, KnownWord>,
    occurrences: Vec<Occurrence>,
    /// By number. Those that only other threads have met are blank.
    terms: Vec<KnownTerm>,
}

/// The terms that a word stands for.
#[derive(Clone)]
pub struct KnownWord {
    /// Most have one, and this copy of it spares a cache miss.
    first: Occurrence,
    all: Range<u32>,
}

#[derive(Clone, Copy, Default)]
pub struct Occurrence {
    pub term: u32,
    pub token: Token,
}

#[derive(Clone, Copy, Default)]
pub struct KnownTerm {
    pub token: Token,
    pub rarity: f32,
    pub languages: Languages,
    pub vector: Option<Packed<'static>>,
}

impl Vocabulary {
    pub fn into_terms(self) -> Vec<Box<str>> {
        let mut terms = vec![Box::default(); self.0.len()];
        for (text, number) in self.0 {
            terms[number as usize] = text;
        }
        terms
    }
}

impl<'a> TermTable<'a> {
    pub fn new(shared: &'a Mutex<Vocabulary>) -> Self {
        let (short_words, long_words) = Default::default();
        Self { shared, short_words, long_words, occurrences: Vec::new(), terms: Vec::new() }
    }

    /// Most of a look-up is waiting for memory. In a loop that does nothing else, the processor
    /// waits for several at once.
    pub fn look_up(&mut self, words: &[&str]) -> Vec<KnownWord> {
        let keys: Vec<_> = words.iter().map(|word| short_key(word.as_bytes())).collect();
        let look_up = |(&word, key): (&&str, Option<u128>)| {
            let known = match key {
                Some(key) => self.short_words.get(&key),
                None => self.long_words.get(word),
            };
            known.cloned().unwrap_or_else(|| self.learn(word, key))
        };
        words.iter().zip(keys).map(look_up).collect()
    }

    #[inline(always)]
    pub fn occurrences<'b>(&'b self, word: &'b KnownWord) -> &'b [Occurrence] {
        match word.all.len() {
            count @ ..=1 => &std::slice::from_ref(&word.first)[..count],
            _ => &self.occurrences[word.all.start as usize..word.all.end as usize],
        }
    }

    pub fn term(&self, number: u32) -> &KnownTerm {
        &self.terms[number as usize]
    }

    pub fn number(&self, term: &str) -> u32 {
        let mut shared = self.shared.lock().unwrap_or_else(|poison| poison.into_inner());
        let next = shared.0.len() as u32;
        shared.0.get(term).copied().unwrap_or_else(|| *shared.0.entry(term.into()).or_insert(next))
    }

    #[cold]
    fn learn(&mut self, word: &str, key: Option<u128>) -> KnownWord {
        let start = self.occurrences.len() as u32;
        text::terms(word, |text, role| {
            let (term, hash) = (self.number(text), lexicon::hash(text));
            let row = lexicon::row(hash);
            let rarity = row.map_or(Traits::UNKNOWN, |row| row.traits).rarity;
            if self.terms.len() <= term as usize {
                self.terms.resize(term as usize + 1, KnownTerm::default());
            }
            let (token, languages) = (Token::new(hash, rarity, false), Languages::of(text));
            self.terms[term as usize] =
                KnownTerm { token, rarity, languages, vector: row.map(|row| row.vector) };
            self.occurrences
                .push(Occurrence { term, token: Token::new(hash, rarity, role == Role::Part) });
        });
        let first = self.occurrences.get(start as usize).copied().unwrap_or_default();
        let known = KnownWord { first, all: start..self.occurrences.len() as u32 };
        match key {
            Some(key) => self.short_words.insert(key, known.clone()),
            None => self.long_words.insert(word.into(), known.clone()),
        };
        known
    }
}

/// A word of up to 15 bytes with its length, from two overlapping loads.
#[inline(always)]
fn short_key(word: &[u8]) -> Option<u128> {
    let length = word.len();
    let (head, tail) = match length {
        0 | 16.. => return None,
        8.. => {
            (u64::from_le_bytes(*word.first_chunk()?), u64::from_le_bytes(*word.last_chunk()?) >> 8)
        }
        4.. => (
            u32::from_le_bytes(*word.first_chunk()?).into(),
            u32::from_le_bytes(*word.last_chunk()?).into(),
        ),
        _ => (u64::from(word[0]) | u64::from(word[length / 2]) << 8, word[length - 1].into()),
    };
    Some(u128::from(head) | u128::from(tail) << 64 | (length as u128) << 120)
}
