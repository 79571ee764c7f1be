//! Finding configured phrases and regexes in a prompt, ignoring case.
//!
//! A [`Matcher`] is filled at reindex and stored. It is plain data, so the prompt path builds no
//! automaton for an ordinary prompt, and compiles a regex only once its fixed text has been seen.

mod boundary;
mod literals;
mod pattern;
mod scan;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

pub use boundary::Boundary;
pub use pattern::PatternError;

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
    length: u32,
    boundary: Boundary,
}

/// Owns the next `needles` needles. Phrases must all occur; of a regex's literals, one must.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Condition {
    rule: u32,
    needles: u32,
    regex: Option<String>,
}

impl Matcher {
    /// The rules that `prompt` matches, in the order of their numbers.
    pub fn matches(&self, prompt: &str) -> Vec<Hit> {
        if self.is_empty() {
            return Vec::new();
        }
        let found = scan::occurring(&self.needles(), &fold(prompt));
        let mut unread = found.as_slice();
        let mut rules = Vec::new();
        for condition in &self.conditions {
            let Some(own) = unread.split_off(..condition.needles as usize) else { break };
            let holds = match &condition.regex {
                Some(regex) => own.contains(&true) && pattern::is_match(regex, prompt),
                None => !own.contains(&false),
            };
            if holds {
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
        if !phrases.is_empty() && phrases.iter().all(|phrase| !phrase.as_ref().is_empty()) {
            self.push(rule, phrases, boundary, None);
        }
    }

    /// Refuses a regex that is invalid, too large, or without any fixed text to look for first.
    pub fn add_regex(&mut self, rule: usize, regex: &str) -> Result<(), PatternError> {
        let literals = pattern::check(regex)?;
        self.push(rule, &literals, Boundary::Anywhere, Some(regex.to_owned()));
        Ok(())
    }

    fn push(
        &mut self,
        rule: usize,
        needles: &[impl AsRef<str>],
        boundary: Boundary,
        regex: Option<String>,
    ) {
        for needle in needles {
            let folded = fold(needle.as_ref());
            self.needles.push(Needle { length: folded.len() as u32, boundary });
            self.text.push_str(&folded);
        }
        self.conditions.push(Condition { rule: rule as u32, needles: needles.len() as u32, regex });
    }

    fn needles(&self) -> Vec<(&str, Boundary)> {
        let mut unread = self.text.as_str();
        let mut needles = Vec::with_capacity(self.needles.len());
        for needle in &self.needles {
            let Some((own, rest)) = unread.split_at_checked(needle.length as usize) else { break };
            needles.push((own, needle.boundary));
            unread = rest;
        }
        needles
    }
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
