//! Claude Code.

pub mod hooks;
mod survey;
pub mod wire;

pub use survey::survey;
