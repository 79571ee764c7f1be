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
///
/// A library's skills can bring a thousand needles, and every tool call decodes them. So they are
/// kept as bytes, which are decoded by one copy.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Matcher {
    /// Every needle, folded, end to end.
    text: String,
    /// Each is a [`Needle`].
    #[serde(with = "serde_bytes")]
    needles: Vec<u8>,
    /// Each is a [`Condition`].
    #[serde(with = "serde_bytes")]
    conditions: Vec<u8>,
    /// The conditions that have a pattern, by their places. It must match too.
    patterns: Vec<(usize, Pattern)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hit {
    pub rule: usize,
    /// How many of the rule's conditions hold.
    pub conditions: usize,
}

struct Needle {
    length: u16,
    boundary: Boundary,
    /// Whether it can stand in for the needle before it, and so is in that one's group.
    is_alternative: bool,
}

/// Owns the next `needles` needles. One of each group must occur.
struct Condition {
    rule: u32,
    needles: u32,
}

impl Needle {
    fn to_bytes(&self) -> [u8; 4] {
        let [low, high] = self.length.to_le_bytes();
        [low, high, self.boundary as u8, self.is_alternative.into()]
    }

    fn from_bytes([low, high, boundary, is_alternative]: [u8; 4]) -> Option<Self> {
        Some(Self {
            length: u16::from_le_bytes([low, high]),
            boundary: *Boundary::ALL.get(usize::from(boundary))?,
            is_alternative: is_alternative != 0,
        })
    }
}

impl Condition {
    fn to_bytes(&self) -> [u8; 8] {
        (u64::from(self.rule) << u32::BITS | u64::from(self.needles)).to_le_bytes()
    }

    fn from_bytes(bytes: [u8; 8]) -> Self {
        let both = u64::from_le_bytes(bytes);
        Self { rule: (both >> u32::BITS) as u32, needles: both as u32 }
    }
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
        for (place, condition) in self.conditions().enumerate() {
            let (mut earlier_groups_occur, mut group_occurs) = (true, true);
            for (text, needle) in needles.by_ref().take(condition.needles as usize) {
                if !needle.is_alternative {
                    earlier_groups_occur &= mem::take(&mut group_occurs);
                }
                group_occurs =
                    group_occurs || (earlier_groups_occur && search.finds(text, needle.boundary));
            }
            if group_occurs && self.pattern(place).is_none_or(|it| it.is_match(&haystack)) {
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
        self.push(rule, groups.iter().map(Vec::as_slice), Boundary::Anywhere, Some(pattern));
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
        pattern: Option<Pattern>,
    ) {
        let mut condition = Condition { rule: rule as u32, needles: 0 };
        for (place, needle) in groups.flat_map(|group| group.iter().enumerate()) {
            let folded = fold(needle.as_ref());
            let (length, is_alternative) = (folded.len() as u16, place > 0);
            self.needles.extend(Needle { length, boundary, is_alternative }.to_bytes());
            self.text.push_str(&folded);
            condition.needles += 1;
        }
        let place = self.conditions().len();
        self.patterns.extend(pattern.map(|pattern| (place, pattern)));
        self.conditions.extend(condition.to_bytes());
    }

    fn conditions(&self) -> impl ExactSizeIterator<Item = Condition> {
        self.conditions.as_chunks().0.iter().copied().map(Condition::from_bytes)
    }

    fn pattern(&self, condition: usize) -> Option<&Pattern> {
        let at = self.patterns.binary_search_by_key(&condition, |(place, _)| *place).ok()?;
        Some(&self.patterns[at].1)
    }

    fn needles(&self) -> impl Iterator<Item = (&str, Needle)> {
        self.needles.as_chunks().0.iter().scan(self.text.as_str(), |unread, &bytes| {
            let needle = Needle::from_bytes(bytes)?;
            let (own, rest) = unread.split_at_checked(needle.length.into())?;
            *unread = rest;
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
