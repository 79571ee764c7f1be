//! Claude Code.

mod survey;

pub use survey::survey;
