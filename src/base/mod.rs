//! What every layer needs, and what knows nothing of skills or hosts.

pub mod files;
pub mod name;
pub mod process;
pub mod state;

pub(crate) mod config;
pub(crate) mod diagnostic;
pub(crate) mod glob;
pub(crate) mod inert;
pub(crate) mod json;
pub(crate) mod markdown;
pub(crate) mod paths;
pub(crate) mod shell;
pub(crate) mod spelling;
pub(crate) mod triggers;
pub(crate) mod wildcard;
pub(crate) mod words;
