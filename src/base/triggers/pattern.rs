//! Users' regexes, which cost a prompt a bounded amount of work.
//!
//! Compiling a regex takes longer than all the rest of a prompt, so it is done at reindex, into a
//! table. Unicode is what makes tables large: `\w` alone has hundreds of states. So a regex that is
//! written in ASCII is compiled for ASCII, and runs on a copy of the prompt in which every other
//! character has an ASCII stand-in of its class. A regex that fits no table even so, such as one
//! with `.{0,80}`, is compiled when its fixed text turns up, and only so many are for one prompt.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use regex::bytes::{Regex, RegexBuilder};
use serde::{Deserialize, Serialize};

use super::automaton::Automaton;
use super::{literals, window};

/// How many patterns without a table one prompt may compile.
pub const MAX_COMPILED_A_PROMPT: usize = 16;
/// Keeps compiling to a few milliseconds, and still admits `\w{20}` in all of Unicode.
const MAX_COMPILED_BYTES: usize = 2 << 20;
/// What can name a character outside ASCII in a regex that holds none.
const UNICODE_SIGNS: [&str; 6] = [r"\p", r"\P", r"\x", r"\u", r"\U", "(?u"];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    #[error("invalid regex: {0}")]
    Invalid(String),
    #[error("the regex is too large; lower its repetition counts")]
    TooLarge,
    #[error("the regex needs some fixed text, or it would be compiled for every prompt")]
    NoFixedText,
}

/// A regex that was compiled at reindex, as far as it can be. It ignores case.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pattern {
    regex: String,
    is_ascii: bool,
    automaton: Option<Automaton>,
}

/// A text that patterns are tried on.
pub struct Haystack<'a> {
    text: Cow<'a, str>,
    ascii: OnceCell<Vec<u8>>,
    compiled: Cell<usize>,
}

impl Pattern {
    pub fn new(regex: &str) -> Result<Self, PatternError> {
        regex_syntax::parse(regex).map_err(|error| {
            PatternError::Invalid(match error {
                regex_syntax::Error::Parse(error) => error.kind().to_string(),
                regex_syntax::Error::Translate(error) => error.kind().to_string(),
                other => other.to_string(),
            })
        })?;
        let is_ascii = regex.is_ascii() && !UNICODE_SIGNS.iter().any(|sign| regex.contains(sign));
        let automaton = Automaton::build(regex, is_ascii);
        let pattern = Self { regex: regex.to_owned(), is_ascii, automaton };
        if pattern.is_slow() && pattern.compile().is_none() {
            return Err(PatternError::TooLarge);
        }
        Ok(pattern)
    }

    /// Groups of texts, if there are any, such that every match has one text of each.
    pub(super) fn fixed_text(&self) -> Option<Vec<Vec<String>>> {
        literals::groups(&regex_syntax::parse(&self.regex).ok()?)
    }

    /// Whether it has no table, and so counts towards [`MAX_COMPILED_A_PROMPT`].
    pub fn is_slow(&self) -> bool {
        self.automaton.is_none()
    }

    pub fn as_str(&self) -> &str {
        &self.regex
    }

    pub fn is_match(&self, haystack: &Haystack) -> bool {
        let bytes = if self.is_ascii { haystack.ascii() } else { haystack.text.as_bytes() };
        if let Some(automaton) = &self.automaton {
            return automaton.is_match(bytes);
        }
        haystack.compiled.update(|count| count + 1);
        haystack.compiled.get() <= MAX_COMPILED_A_PROMPT
            && self.compile().is_some_and(|regex| regex.is_match(bytes))
    }

    fn compile(&self) -> Option<Regex> {
        let mut builder = RegexBuilder::new(&self.regex);
        builder.case_insensitive(true).unicode(!self.is_ascii).size_limit(MAX_COMPILED_BYTES);
        builder.build().ok()
    }
}

impl<'a> Haystack<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: window(text), ascii: OnceCell::new(), compiled: Cell::new(0) }
    }

    fn ascii(&self) -> &[u8] {
        if self.text.is_ascii() {
            return self.text.as_bytes();
        }
        self.ascii.get_or_init(|| self.text.chars().map(stand_in).collect())
    }
}

/// `\w`, `\s`, `\b` and `.` take the stand-in as they would the character itself.
fn stand_in(character: char) -> u8 {
    match character {
        '\0'..='\x7F' => character as u8,
        _ if character.is_alphanumeric() => b'_',
        _ if character.is_whitespace() => b'\x0C',
        _ => b'\x1A',
    }
}
