//! The one tokeniser, for documents and prompts alike.
//!
//! [`words`] cuts text into words as they were written, and [`terms`] turns one word into the
//! terms that it stands for. The second step depends on the word alone, so a builder can cache it.

mod gloss;
mod outline;
mod stem;
mod terms;
mod vocabulary;
mod words;

pub use gloss::gloss;
pub use outline::{Block, blocks, sentences};
pub use terms::{Role, terms};
pub use words::{Word, is_unspaced, words};
