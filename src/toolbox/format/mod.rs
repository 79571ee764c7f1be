//! The files that people write: presets, `toolbox.yml` and `.agents.yml`.
//!
//! `build.rs` compiles this module too, to check the presets, so it uses nothing of the crate but
//! `files::yaml`.

mod decode;
mod node;
mod placed;
mod types;

pub use decode::decode;
pub use node::{Node, closest, same_key};
pub use placed::{Fault, Place, Placed};
pub use types::*;
