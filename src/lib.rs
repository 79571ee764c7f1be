//! The inside of the `skillcue` executable; `ARCHITECTURE.md` is the map.
//!
//! Internal: this target serves the project's own benchmarks and fuzzers, and offers no stable API.
#![doc(hidden)]

// A module is public only if another target needs it, so that the compiler shows dead code.
pub mod catalog;
pub mod cli;
pub mod environment;
pub mod eval;
pub mod files;
pub mod hook;
pub mod host;
pub mod process;
pub mod rank;
pub mod store;
pub mod text;

mod compile;
mod diagnostic;
mod facets;
mod inert;
mod library;
mod lint;
mod profile;
mod settings;
mod spelling;
mod stack;
mod toolbox;
mod triggers;
mod tuning;
mod usage;
