//! Finding configured phrases and regexes in a prompt, ignoring case.
//!
//! A [`Matcher`] is filled at reindex and stored. It is plain data, so the prompt path builds
//! nothing: it looks for fixed text, and tries a [`Pattern`] only once all of its fixed text is seen.

mod automaton;
mod boundary;
mod literals;
mod pattern;
mod scan;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::{mem, slice};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

pub use boundary::Boundary;
pub use pattern::{Haystack, MAX_COMPILED_A_PROMPT, Pattern, PatternError};
use scan::Search;

/// Leaves room for folding, which can triple a text, within a needle's 16 bits.
const MAX_PHRASE_BYTES: usize = 16 * 1024;
/// Of a longer prompt triggers see this much at each end, where people write around a paste.
const WINDOW_BYTES: usize = 32 * 1024;

/// Rules are numbered by the caller. A rule matches when any of its conditions holds.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Matcher {
    /// Every needle, folded, end to end: one allocation to decode.
    text: String,
    needles: Vec<Needle>,
    conditions: Vec<Condition>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hit {
    pub rule: usize,
    /// How many of the rule's conditions hold.
    pub conditions: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Needle {
    length: u16,
    boundary: Boundary,
    /// Whether it can stand in for the needle before it, and so is in that one's group.
    is_alternative: bool,
}

/// Owns the next `needles` needles. One of each group must occur, and then the pattern must match.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Condition {
    rule: u32,
    needles: u32,
    pattern: Option<Box<Pattern>>,
}

impl Matcher {
    /// The rules that `prompt` matches, in the order of their numbers.
    pub fn matches(&self, prompt: &str) -> Vec<Hit> {
        if self.is_empty() {
            return Vec::new();
        }
        let folded = fold(&window(prompt));
        let (search, haystack) = (Search::of(&folded), Haystack::new(prompt));
        let mut needles = self.needles();
        let mut rules = Vec::new();
        for condition in &self.conditions {
            let (mut earlier_groups_occur, mut group_occurs) = (true, true);
            for (text, needle) in needles.by_ref().take(condition.needles as usize) {
                if !needle.is_alternative {
                    earlier_groups_occur &= mem::take(&mut group_occurs);
                }
                group_occurs =
                    group_occurs || (earlier_groups_occur && search.finds(text, needle.boundary));
            }
            let pattern = condition.pattern.as_ref();
            if group_occurs && pattern.is_none_or(|pattern| pattern.is_match(&haystack)) {
                rules.push(condition.rule as usize);
            }
        }
        rules.sort_unstable();
        let runs = rules.chunk_by(|a, b| a == b);
        runs.map(|run| Hit { rule: run[0], conditions: run.len() }).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.conditions.is_empty()
    }

    /// The phrase is not trimmed, and an empty one never matches.
    pub fn add_phrase(&mut self, rule: usize, phrase: &str, boundary: Boundary) {
        self.add_all(rule, &[phrase], boundary);
    }

    /// One condition, which holds when every phrase occurs, in any order.
    pub fn add_all(&mut self, rule: usize, phrases: &[impl AsRef<str>], boundary: Boundary) {
        let is_usable = |phrase: &str| (1..=MAX_PHRASE_BYTES).contains(&phrase.len());
        if !phrases.is_empty() && phrases.iter().all(|phrase| is_usable(phrase.as_ref())) {
            self.push(rule, phrases.iter().map(slice::from_ref), boundary, None);
        }
    }

    /// Refuses a regex that is invalid, too large, or without any fixed text to look for first.
    pub fn add_regex(&mut self, rule: usize, regex: &str) -> Result<(), PatternError> {
        let pattern = Pattern::new(regex)?;
        let groups = pattern.fixed_text().ok_or(PatternError::NoFixedText)?;
        self.push(rule, groups.iter().map(Vec::as_slice), Boundary::Anywhere, Some(pattern.into()));
        Ok(())
    }

    /// Adds only the regex's fixed text. The caller keeps the pattern, and tries it on a hit, so
    /// that patterns which a prompt cannot match are not even decoded.
    pub fn add_prefilter(&mut self, rule: usize, regex: &str) -> Result<Pattern, PatternError> {
        let pattern = Pattern::new(regex)?;
        if pattern.is_slow() && pattern.fixed_text().is_none() {
            return Err(PatternError::NoFixedText);
        }
        self.add_fixed_text_of(rule, &pattern);
        Ok(pattern)
    }

    /// A pattern that has none makes the rule match every text.
    pub fn add_fixed_text_of(&mut self, rule: usize, pattern: &Pattern) {
        let groups = pattern.fixed_text().unwrap_or_default();
        self.push(rule, groups.iter().map(Vec::as_slice), Boundary::Anywhere, None);
    }

    fn push<'a>(
        &mut self,
        rule: usize,
        groups: impl Iterator<Item = &'a [impl AsRef<str> + 'a]>,
        boundary: Boundary,
        pattern: Option<Box<Pattern>>,
    ) {
        let before = self.needles.len();
        for (place, needle) in groups.flat_map(|group| group.iter().enumerate()) {
            let folded = fold(needle.as_ref());
            let (length, is_alternative) = (folded.len() as u16, place > 0);
            self.needles.push(Needle { length, boundary, is_alternative });
            self.text.push_str(&folded);
        }
        let needles = (self.needles.len() - before) as u32;
        self.conditions.push(Condition { rule: rule as u32, needles, pattern });
    }

    fn needles(&self) -> impl Iterator<Item = (&str, &Needle)> {
        self.needles.iter().scan(self.text.as_str(), |unread, needle| {
            let own;
            (own, *unread) = unread.split_at_checked(needle.length.into())?;
            Some((own, needle))
        })
    }
}

fn window(text: &str) -> Cow<'_, str> {
    if text.len() <= 2 * WINDOW_BYTES {
        return text.into();
    }
    let head = &text[..text.floor_char_boundary(WINDOW_BYTES)];
    let tail = &text[text.floor_char_boundary(text.len() - WINDOW_BYTES)..];
    [head, tail].join("\n").into()
}

/// One spelling for all letter cases and for composed and decomposed accents.
fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let lower = if unicode_normalization::is_nfc(text) {
        text.to_lowercase()
    } else {
        text.nfc().collect::<String>().to_lowercase()
    };
    // Whether a sigma is final depends on what follows, which a needle does not know.
    if lower.contains('ς') { lower.replace('ς', "σ") } else { lower }
}
