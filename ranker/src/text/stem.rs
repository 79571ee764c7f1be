//! The English stemmer of Snowball (Porter2), for words of the letters a to z.
//!
//! The `rust-stemmers` crate gives the same stems, which a test checks, but it would take a tenth
//! of the time that a prompt is ranked in.

use smallvec::SmallVec;

/// Endings with what replaces them. Of two that fit, the longer comes first.
type Endings = &'static [(&'static str, &'static str)];

#[rustfmt::skip]
const IRREGULAR: Endings = &[
    ("skis", "ski"), ("skies", "sky"), ("dying", "die"), ("lying", "lie"), ("tying", "tie"),
    ("idly", "idl"), ("gently", "gentl"), ("ugly", "ugli"), ("early", "earli"), ("only", "onli"),
    ("singly", "singl"), ("sky", "sky"), ("news", "news"), ("howe", "howe"), ("atlas", "atlas"),
    ("cosmos", "cosmos"), ("bias", "bias"), ("andes", "andes"),
];
const NOT_INFLECTED: [&str; 8] =
    ["inning", "outing", "canning", "herring", "earring", "proceed", "exceed", "succeed"];
/// These count as one syllable, so that "general" and "generous" stay apart.
const WHOLE_PREFIXES: [&str; 3] = ["gener", "commun", "arsen"];

const VERBAL: Endings =
    &[("eedly", "ee"), ("ingly", ""), ("edly", ""), ("eed", "ee"), ("ing", ""), ("ed", "")];
#[rustfmt::skip]
const OUTER: Endings = &[
    ("ational", "ate"), ("fulness", "ful"), ("iveness", "ive"), ("ization", "ize"), ("ousness", "ous"),
    ("biliti", "ble"), ("lessli", "less"), ("tional", "tion"), ("alism", "al"), ("aliti", "al"),
    ("ation", "ate"), ("entli", "ent"), ("fulli", "ful"), ("iviti", "ive"), ("ousli", "ous"),
    ("abli", "able"), ("alli", "al"), ("anci", "ance"), ("ator", "ate"), ("enci", "ence"),
    ("izer", "ize"), ("bli", "ble"), ("ogi", "og"), ("li", ""),
];
#[rustfmt::skip]
const MIDDLE: Endings = &[
    ("ational", "ate"), ("tional", "tion"), ("alize", "al"), ("ative", ""), ("icate", "ic"),
    ("iciti", "ic"), ("ical", "ic"), ("ness", ""), ("ful", ""),
];
#[rustfmt::skip]
const INNER: Endings = &[
    ("ement", ""), ("able", ""), ("ance", ""), ("ence", ""), ("ible", ""), ("ment", ""), ("ant", ""),
    ("ate", ""), ("ent", ""), ("ion", ""), ("ism", ""), ("iti", ""), ("ive", ""), ("ize", ""),
    ("ous", ""), ("al", ""), ("er", ""), ("ic", ""),
];

/// A `y` that is a consonant is held as `Y`.
struct Word {
    letters: SmallVec<[u8; 64]>,
    /// Where its first and second syllables end: R1 and R2 in Snowball's terms.
    regions: [usize; 2],
}

pub fn with_stem(word: &str, emit: impl FnOnce(&str)) {
    if word.len() < 3 {
        return emit(word);
    }
    if let Some((_, stem)) = IRREGULAR.iter().find(|(irregular, _)| *irregular == word) {
        return emit(stem);
    }
    let mut stem = Word::new(word);
    stem.drop_plural();
    if !NOT_INFLECTED.iter().any(|whole| *whole.as_bytes() == *stem.letters) {
        stem.drop_verbal_ending();
        stem.drop_derivations();
        stem.drop_silent_letter();
    }
    stem.letters.make_ascii_lowercase();
    emit(str::from_utf8(&stem.letters).unwrap_or(word));
}

impl Word {
    fn new(word: &str) -> Self {
        let mut letters = SmallVec::from_slice(word.as_bytes());
        for at in 0..letters.len() {
            if letters[at] == b'y' && (at == 0 || is_vowel(letters[at - 1])) {
                letters[at] = b'Y';
            }
        }
        let syllable_end = |start: usize| {
            let closes = |pair: &[u8]| is_vowel(pair[0]) && !is_vowel(pair[1]);
            letters[start..].windows(2).position(closes).map_or(word.len(), |at| start + at + 2)
        };
        let prefix = WHOLE_PREFIXES.iter().find(|prefix| word.starts_with(**prefix));
        let first = prefix.map_or_else(|| syllable_end(0), |prefix| prefix.len());
        Self { regions: [first, syllable_end(first)], letters }
    }

    fn drop_plural(&mut self) {
        let length = self.letters.len();
        let kept = match &self.letters[..] {
            [.., b's', b's', b'e', b's'] | [_, _, .., b'i', b'e', b'd' | b's'] => length - 2,
            [.., b'i', b'e', b'd' | b's'] => length - 1,
            [.., b'u' | b's', b's'] => length,
            [before @ .., _, b's'] if has_vowel(before) => length - 1,
            _ => length,
        };
        self.letters.truncate(kept);
    }

    fn drop_verbal_ending(&mut self) {
        match self.ending(VERBAL) {
            Some((at, _, "ee")) if at >= self.regions[0] => self.replace(at, "ee"),
            Some((at, _, "")) if has_vowel(&self.letters[..at]) => match self.letters[..at] {
                [.., b'a', b't'] | [.., b'b', b'l'] | [.., b'i', b'z'] => self.replace(at, "e"),
                [.., a, b] if a == b && b"bdfgmnprt".contains(&a) => self.replace(at - 1, ""),
                _ if at == self.regions[0] && self.is_short_before(at) => self.replace(at, "e"),
                _ => self.replace(at, ""),
            },
            _ => {}
        }
        if let [_, .., before, last @ (b'y' | b'Y')] = &mut self.letters[..]
            && !is_vowel(*before)
        {
            *last = b'i';
        }
    }

    fn drop_derivations(&mut self) {
        let [first, second] = self.regions;
        for (endings, earliest) in [(OUTER, first), (MIDDLE, first), (INNER, second)] {
            let Some((at, old, new)) = self.ending(endings).filter(|it| it.0 >= earliest) else {
                continue;
            };
            let follows = |letters: &[u8]| letters.contains(&self.letters[at - 1]);
            let applies = match old {
                "ogi" => follows(b"l"),
                "li" => follows(b"cdeghkmnrt"),
                "ion" => follows(b"st"),
                "ative" => at >= second,
                _ => true,
            };
            if applies {
                self.replace(at, new);
            }
        }
    }

    fn drop_silent_letter(&mut self) {
        let (at, [first, second]) = (self.letters.len() - 1, self.regions);
        let is_silent = match self.letters[..] {
            [.., b'e'] => at >= second || at >= first && !self.is_short_before(at),
            [.., b'l', b'l'] => at >= second,
            _ => false,
        };
        self.letters.truncate(at + usize::from(!is_silent));
    }

    /// Where the longest ending that fits starts, the ending, and its replacement.
    #[inline(always)]
    fn ending(&self, endings: Endings) -> Option<(usize, &'static str, &'static str)> {
        let letters = &self.letters[..];
        // Most endings differ in their last two letters, which compare without a call.
        let last = letters.last_chunk::<2>()?;
        let fits = |old: &[u8]| old.last_chunk() == Some(last) && letters.ends_with(old);
        let (old, new) = endings.iter().find(|(old, _)| fits(old.as_bytes()))?;
        Some((letters.len() - old.len(), old, new))
    }

    fn replace(&mut self, from: usize, ending: &str) {
        self.letters.truncate(from);
        self.letters.extend_from_slice(ending.as_bytes());
    }

    /// Whether a short syllable ends there, as in "hop" and "at".
    fn is_short_before(&self, end: usize) -> bool {
        match self.letters[..end] {
            [a, b] => is_vowel(a) && !is_vowel(b),
            [.., a, b, c] => !is_vowel(a) && is_vowel(b) && !is_vowel(c) && !b"wxY".contains(&c),
            _ => false,
        }
    }
}

fn is_vowel(letter: u8) -> bool {
    matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u' | b'y')
}

fn has_vowel(letters: &[u8]) -> bool {
    letters.iter().copied().any(is_vowel)
}

#[cfg(test)]
mod tests {
    use rust_stemmers::{Algorithm, Stemmer};

    use super::*;

    #[test]
    fn stems_are_those_of_snowball() {
        let snowball = Stemmer::create(Algorithm::English);
        let roots = "_ a b y at by ay hop fix say tall fizz agre biol adopt enabl control relat yy";
        let roots = roots.split(' ').map(|root| root.trim_matches('_'));
        let listed = |table: Endings| table.iter().map(|(old, _)| *old);
        let roots = roots.chain(WHOLE_PREFIXES).chain(NOT_INFLECTED).chain(listed(IRREGULAR));
        let last = ["", "s", "es", "ies", "ied", "sses", "us", "y", "ly", "e", "l", "ed", "ing"];
        for root in roots {
            for ending in [VERBAL, OUTER, MIDDLE, INNER].into_iter().flat_map(listed).chain(last) {
                for word in last.map(|last| format!("{root}{ending}{last}")) {
                    with_stem(&word, |stem| assert_eq!(stem, snowball.stem(&word), "{word}"));
                }
            }
        }
    }
}
