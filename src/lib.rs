//! The inside of the `skillcue` executable; `ARCHITECTURE.md` is the map.
//!
//! Internal: this target serves the project's own benchmarks and fuzzers, and offers no stable API.
#![doc(hidden)]

// A module is public only if another target needs it, so that the compiler shows dead code.
pub mod base;
pub mod catalog;
pub mod cli;
pub mod hook;
pub mod host;
pub mod index;
pub mod tools;

mod indexer;
mod session;
mod settings;
mod suggest;
pub mod tech;
mod toolbox;

/// What the checks in `tests/parsers/` need from the private modules.
pub mod for_checks {
    pub use crate::indexer::preview;
    pub use crate::suggest::listing::{Curated, Interests};
    pub use crate::suggest::{Depth, suggest};
}
