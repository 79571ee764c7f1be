//! Reading the files in which people configure things, whether YAML, TOML or JSON.
//!
//! A file is parsed into a tree of [`Node`]s, each of which knows its place. [`decode`] then turns
//! a node into any serde type, and a field of type [`Placed`] keeps the line that it came from. So
//! every format forgives the same slips, and reports the same faults in the same words.

mod decode;
mod node;
mod placed;
mod syntax;
pub mod toml_list;

pub use decode::{IgnoredKey, decode, decode_at};
pub use node::{Node, Scalar, Shape};
pub use placed::{Placed, PlacedText};
pub use syntax::Syntax;
