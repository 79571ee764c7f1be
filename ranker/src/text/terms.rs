//! From a word as written to the terms under which it is indexed and looked up.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::stem::with_stem;
use super::vocabulary::{self, Spelling};
use super::words::is_unspaced;

/// Longer words are hashes and encoded data.
const MAX_WORD_BYTES: usize = 40;
/// Numbers such as 404 and 2110 name things. Shorter and longer ones only count them.
const NAMING_DIGITS: std::ops::RangeInclusive<usize> = 3..=5;
/// `vue3` is a version of something; `s3` and `ec2` are names.
const MIN_VERSIONED_LETTERS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The word itself, or one of the words that an abbreviation stands for.
    Whole,
    /// A piece of it, such as `user` in `getUser`: weaker evidence.
    Part,
}

/// Emits the word's terms in order: lower case, without accents, stemmed. A stop word has none.
pub fn terms(word: &str, mut emit: impl FnMut(&str, Role)) {
    if word.is_ascii() {
        spaced_terms(word, &mut emit);
    } else if word.starts_with(is_unspaced) {
        character_pairs(word, &mut emit);
    } else {
        spaced_terms(&without_accents(word), &mut emit);
    }
}

fn spaced_terms(word: &str, emit: &mut dyn FnMut(&str, Role)) {
    let word = match word.split_once('\'') {
        Some((_, "t" | "T")) => return,
        Some((before, _)) => before,
        None => word,
    };
    if word.len() > MAX_WORD_BYTES {
        return;
    }
    let is_lower = word.bytes().all(|byte| byte.is_ascii_lowercase());
    let lower = if is_lower { Cow::from(word) } else { word.to_lowercase().into() };
    match vocabulary::spelling(&lower) {
        Some(Spelling::Stop) => {}
        Some(Spelling::Means { wholes, parts }) => {
            wholes.split(' ').for_each(|whole| stem(whole, Role::Whole, emit));
            parts.split_terminator(' ').for_each(|part| stem(part, Role::Part, emit));
        }
        None if lower.ends_with(".js") => {
            spaced_terms(&word[..word.len() - ".js".len()], emit);
            stem("javascript", Role::Part, emit);
        }
        None if lower.bytes().all(|byte| byte.is_ascii_digit()) => {
            if NAMING_DIGITS.contains(&lower.len()) {
                emit(&lower, Role::Whole);
            }
        }
        None if lower.len() == 1 && !matches!(word, "C" | "R") => {}
        None if is_lower => stem(word, Role::Whole, emit),
        None => {
            stem(&lower, Role::Whole, emit);
            for part in parts(word) {
                spaced_terms(part, &mut |term, _| emit(term, Role::Part));
            }
        }
    }
}

fn stem(lower: &str, role: Role, emit: &mut dyn FnMut(&str, Role)) {
    if lower.bytes().all(|byte| byte.is_ascii_lowercase()) && !vocabulary::keeps_ending(lower) {
        with_stem(lower, |stem| emit(stem, role));
    } else {
        emit(lower, role);
    }
}

/// The humps of `camelCase` and `HTTPServer`, or the letters of `python3`. None for a plain word.
fn parts(word: &str) -> Vec<&str> {
    let letters = word.trim_end_matches(|character: char| character.is_ascii_digit());
    let bytes = letters.as_bytes();
    let starts_hump = |at: usize| {
        let opens_word = bytes[at - 1].is_ascii_uppercase()
            && bytes
                .get(at + 1..at + 3)
                .is_some_and(|next| next.iter().all(u8::is_ascii_lowercase));
        bytes[at].is_ascii_uppercase() && (bytes[at - 1].is_ascii_lowercase() || opens_word)
    };
    let mut parts = Vec::new();
    let mut start = 0;
    for at in (1..bytes.len()).filter(|&at| starts_hump(at)) {
        parts.push(&letters[start..at]);
        start = at;
    }
    if start > 0 || (letters.len() < word.len() && letters.len() >= MIN_VERSIONED_LETTERS) {
        parts.push(&letters[start..]);
    }
    parts.retain(|part| part.len() > 1);
    parts
}

/// Also folds full-width letters and ligatures. Marks that spell a word, as in Hindi, are kept.
fn without_accents(word: &str) -> String {
    word.nfkd()
        .filter(|character| !matches!(character, '\u{300}'..='\u{36F}'))
        .map(|character| if character == '’' { '\'' } else { character })
        .collect()
}

/// Without a dictionary, overlapping pairs stand in for the words of an unspaced script.
fn character_pairs(run: &str, emit: &mut dyn FnMut(&str, Role)) {
    let run: String = run.nfkc().collect();
    let is_hiragana = |character| matches!(character, '\u{3041}'..='\u{309F}');
    let mut characters = run.char_indices();
    let Some((mut start, mut first)) = characters.next() else { return };
    if characters.as_str().is_empty() && !is_hiragana(first) {
        emit(&run, Role::Part);
    }
    for (at, second) in characters {
        // Hiragana mostly spells endings and particles.
        if !(is_hiragana(first) && is_hiragana(second)) {
            let role =
                if is_hiragana(first) || is_hiragana(second) { Role::Part } else { Role::Whole };
            emit(&run[start..at + second.len_utf8()], role);
        }
        (start, first) = (at, second);
    }
}
