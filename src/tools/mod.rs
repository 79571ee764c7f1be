//! The work behind the commands that do more than rank a prompt. No tool imports another.

pub mod eval;

pub(crate) mod compile;
pub(crate) mod history;
pub(crate) mod lint;
pub(crate) mod profile;
