//! The one tokeniser, for documents and prompts alike.
//!
//! [`words`] cuts text into words as they were written, and [`terms`] turns one word into the
//! terms that it stands for. The second step depends on the word alone, so a builder can cache it.

mod gloss;
mod negation;
mod outline;
mod stem;
mod terms;
mod vocabulary;
mod words;

pub use gloss::gloss;
pub use negation::{Polarity, polarities};
pub use outline::{Block, blocks, lines, sentences};
pub use terms::{Role, terms};
pub use words::{Word, is_unspaced, words};

/// Whether the word is one of these, whatever its letter case.
pub(crate) fn is_any(word: &str, these: &[&str]) -> bool {
    these.iter().any(|other| word.eq_ignore_ascii_case(other))
}

/// An invocable name's plugin or folders, which may be empty, and the short name after them.
pub fn split_name(name: &str) -> (&str, &str) {
    name.rsplit_once(':').unwrap_or(("", name))
}
