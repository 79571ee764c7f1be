//! What to say about a prompt. The hook and the command line both decide here.

mod candidates;

pub use candidates::{Depth, Suggestion, suggest};
