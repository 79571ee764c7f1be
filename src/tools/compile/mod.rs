//! The project's rules, toolbox and best skills as one prompt, for a host that has no hooks.
//!
//! `gather` reads the material and `choose` picks the skills. Each [`Part`] has forms of several
//! lengths, which `compress` and `truncate` make, and `pack` fits them into the budget.

mod choose;
mod commands;
mod compress;
mod gather;
mod markers;
mod output;
mod pack;
mod part;
#[cfg(test)]
mod properties;
mod tokens;
mod truncate;

pub use choose::Criteria;
pub use compress::Level;
pub use gather::{Gathered, Request, gather};
pub use markers::MarkedFile;
pub use output::{Format, Output};
pub use pack::{Extent, Packed, pack};
pub use part::{Part, PartKind};
