//! The inside of the `skillcue` executable; `ARCHITECTURE.md` is the map.
//!
//! Internal: this target serves the project's own benchmarks and fuzzers, and offers no stable API.
#![doc(hidden)]

pub mod catalog;
pub mod cli;
pub mod compile;
pub mod diagnostic;
pub mod environment;
pub mod eval;
pub mod facets;
pub mod files;
pub mod hook;
pub mod host;
pub mod inert;
pub mod library;
pub mod lint;
pub mod process;
pub mod profile;
pub mod rank;
pub mod settings;
pub mod spelling;
pub mod stack;
pub mod store;
pub mod text;
pub mod toolbox;
pub mod triggers;
pub mod tuning;
pub mod usage;
