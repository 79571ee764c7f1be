//! The glossary as the build script compiled it: an automaton from foreign words to meanings.

use fst::raw::{Fst, Output};

use super::keys::{self, FUNCTION_WORD, LENGTH_SHIFT, Language, OFFSET_SHIFT, STEM};

const AUTOMATON_BYTES: usize = include_bytes!(concat!(env!("OUT_DIR"), "/glossary.fst")).len();
static AUTOMATON: [u8; AUTOMATON_BYTES] =
    *include_bytes!(concat!(env!("OUT_DIR"), "/glossary.fst"));
static MEANINGS: &str = include_str!(concat!(env!("OUT_DIR"), "/meanings.txt"));
static SIMPLIFIED: &[(char, char)] = &include!(concat!(env!("OUT_DIR"), "/simplified.rs"));

#[derive(Clone, Copy)]
pub struct Entry {
    /// English words, or none. After a `<`, they belong before the word that came last.
    pub meaning: &'static str,
    pub is_function_word: bool,
    /// The key is not a word of the glossary, but the stem of one.
    pub is_stem: bool,
}

impl Entry {
    fn unpack(value: u64) -> Self {
        let length = usize::from((value >> LENGTH_SHIFT) as u8);
        Self {
            meaning: &MEANINGS[(value >> OFFSET_SHIFT) as usize..][..length],
            is_function_word: value & FUNCTION_WORD != 0,
            is_stem: value & STEM != 0,
        }
    }
}

pub struct Table(Fst<&'static [u8]>);

impl Table {
    /// Reads only the automaton's header.
    pub fn open() -> Self {
        Self(Fst::new(&AUTOMATON[..]).expect("the build script wrote an automaton"))
    }

    pub fn get(&self, language: Language, key: &str) -> Option<Entry> {
        let (mut node, mut output) = (self.0.root(), Output::zero());
        for byte in std::iter::once(language as u8).chain(key.bytes()) {
            let step = node.transition(node.find_input(byte)?);
            (node, output) = (self.0.node(step.addr), output.cat(step.out));
        }
        node.is_final().then(|| Entry::unpack(output.cat(node.final_output()).value()))
    }

    /// The entries that the text opens with, shortest first, each with its length in characters.
    /// Spaces are skipped, since Korean writers differ on where they go.
    pub fn prefixes(&self, language: Language, text: &[char]) -> Vec<(usize, Entry)> {
        let mut found = Vec::new();
        let root = self.0.root();
        let Some(first) = root.find_input(language as u8).map(|at| root.transition(at)) else {
            return found;
        };
        let (mut node, mut output) = (self.0.node(first.addr), first.out);
        for (at, character) in text.iter().enumerate().filter(|(_, it)| **it != ' ') {
            for byte in character.encode_utf8(&mut [0; 4]).bytes() {
                let Some(input) = node.find_input(byte) else { return found };
                let step = node.transition(input);
                (node, output) = (self.0.node(step.addr), output.cat(step.out));
            }
            if node.is_final() {
                found.push((at + 1, Entry::unpack(output.cat(node.final_output()).value())));
            }
        }
        found
    }
}

pub fn simplified(character: char) -> char {
    keys::simplified(character, SIMPLIFIED)
}
