//! Whether a line is foreign. Every English prompt passes through here, so it allocates nothing
//! and reads only the small table of markers.

use super::keys::{ENGLISH_MARKER, MARKER_CLASS, MARKER_SLOTS, STRONG_MARKER, marker_hash};
use super::script::Script;

static MARKERS: [u32; MARKER_SLOTS] = include!(concat!(env!("OUT_DIR"), "/markers.rs"));

/// A point of evidence speaks for this many words, so that one odd word in a long line is not enough.
const WORDS_PER_POINT: u32 = 5;

#[derive(Default, Clone, Copy)]
pub struct Evidence {
    /// Points for a foreign language in Latin letters: two for a sure word, one for a likely one.
    pub foreign: u32,
    /// English function words.
    pub english: u32,
    words: u32,
    /// Some letters are Cyrillic, Chinese, Japanese or Korean.
    pub has_other_script: bool,
}

impl Evidence {
    pub fn of(line: &str) -> Self {
        let mut evidence = Self::default();
        // Spanish for "do not use" is spelt with two English words.
        if line.starts_with("no uses ") || line.starts_with("No uses ") {
            evidence.foreign = STRONG_MARKER;
        }
        for token in line.split_ascii_whitespace() {
            evidence.words += 1;
            if token.is_ascii() {
                evidence.count_word(token.as_bytes());
            } else {
                evidence.count_letters(token);
            }
        }
        evidence
    }

    pub fn is_foreign_latin(self) -> bool {
        self.foreign >= STRONG_MARKER + self.english && self.foreign * WORDS_PER_POINT >= self.words
    }

    /// Only a word that stands alone counts: not `el.focus()`, and not an acronym such as `MIT`.
    fn count_word(&mut self, mut word: &[u8]) {
        while let [rest @ .., b'.' | b',' | b'!' | b'?' | b':'] = word {
            word = rest;
        }
        if word.len() < 2 || !word[1..].iter().all(u8::is_ascii_lowercase) {
            return;
        }
        match marker_class(word) {
            ENGLISH_MARKER => self.english += 1,
            points => self.foreign += points,
        }
    }

    /// An accent alone is weak evidence, since English has "café" and people's names.
    fn count_letters(&mut self, token: &str) {
        let mut has_accent = false;
        for character in token.chars().filter(|it| !it.is_ascii()) {
            match Script::of(character) {
                Script::Latin => has_accent = true,
                Script::Other if matches!(character, '¿' | '¡') => self.foreign += STRONG_MARKER,
                Script::Other => {}
                _ => self.has_other_script = true,
            }
        }
        if has_accent {
            let word = token.trim_matches(|it: char| !it.is_alphabetic());
            let is_name = word.starts_with(char::is_uppercase);
            self.foreign += marker_class(word.as_bytes()).max(u32::from(!is_name));
        }
    }
}

/// Zero for a word that is no marker.
fn marker_class(word: &[u8]) -> u32 {
    let (mut slot, hash) = marker_hash(word);
    while MARKERS[slot] != 0 && MARKERS[slot] & !MARKER_CLASS != hash {
        slot = (slot + 1) % MARKER_SLOTS;
    }
    MARKERS[slot] & MARKER_CLASS
}
