//! Claude Code.

mod survey;
pub mod wire;

pub use survey::survey;
