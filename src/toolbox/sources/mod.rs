//! Finding and reading the toolbox's files.

pub mod config;
pub mod manifests;
pub mod presets;
mod reader;

pub use reader::Reader;
