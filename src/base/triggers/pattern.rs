//! Users' regexes: checked at reindex, and run within limits.

use regex::bytes::RegexBuilder;
use serde::{Deserialize, Serialize};

use super::automaton::Automaton;
use super::literals;

/// Keeps compiling to a few milliseconds, and still admits `\w{20}` in all of Unicode.
const MAX_COMPILED_BYTES: usize = 2 << 20;
/// Of a longer prompt a regex sees this much at each end, where people write around a paste.
const WINDOW_BYTES: usize = 64 * 1024;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    #[error("invalid regex: {0}")]
    Invalid(String),
    #[error("the regex is too large; lower its repetition counts")]
    TooLarge,
    #[error("the regex needs some fixed text, or it would be compiled for every prompt")]
    NoFixedText,
}

/// A regex that was compiled at reindex, as far as it can be.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pattern {
    regex: String,
    automaton: Option<Automaton>,
}

impl Pattern {
    pub(super) fn new(regex: &str) -> Self {
        Self { regex: regex.to_owned(), automaton: Automaton::build(regex) }
    }

    pub(super) fn has_automaton(&self) -> bool {
        self.automaton.is_some()
    }

    pub fn as_str(&self) -> &str {
        &self.regex
    }

    pub fn is_match(&self, prompt: &str) -> bool {
        let automaton = self.automaton.as_ref().filter(|_| prompt.len() <= 2 * WINDOW_BYTES);
        let verdict = automaton.and_then(|automaton| automaton.is_match(prompt));
        verdict.unwrap_or_else(|| is_match(&self.regex, prompt))
    }
}

/// Gives groups of texts, if there are any, such that every match contains one text of each.
pub fn check(regex: &str) -> Result<Option<Vec<Vec<String>>>, PatternError> {
    let syntax = regex_syntax::parse(regex).map_err(|error| {
        PatternError::Invalid(match error {
            regex_syntax::Error::Parse(error) => error.kind().to_string(),
            regex_syntax::Error::Translate(error) => error.kind().to_string(),
            other => other.to_string(),
        })
    })?;
    builder(regex).build().map_err(|_| PatternError::TooLarge)?;
    Ok(literals::groups(&syntax))
}

pub fn is_match(regex: &str, prompt: &str) -> bool {
    // Unicode classes are most of the cost of compiling, and change nothing for ASCII.
    let ascii = (regex.is_ascii() && prompt.is_ascii())
        .then(|| builder(regex).unicode(false).build().ok())
        .flatten();
    let Some(compiled) = ascii.or_else(|| builder(regex).build().ok()) else { return false };
    let bytes = prompt.as_bytes();
    if bytes.len() <= 2 * WINDOW_BYTES {
        return compiled.is_match(bytes);
    }
    // A match that touches the cut may owe its `$` or `\b` to the cut.
    compiled.shortest_match(&bytes[..WINDOW_BYTES]).is_some_and(|end| end < WINDOW_BYTES)
        || compiled.is_match_at(bytes, bytes.len() - WINDOW_BYTES)
}

fn builder(regex: &str) -> RegexBuilder {
    let mut builder = RegexBuilder::new(regex);
    builder.case_insensitive(true).size_limit(MAX_COMPILED_BYTES);
    builder
}
