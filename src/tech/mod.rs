//! Technologies: those that a project uses, and those that an element is about. All that is known
//! of them is in one table, `technologies.toml`.

pub mod facets;
mod family;
pub mod stack;
mod task;
mod technology;
pub mod vendor;

pub use family::Family;
pub use task::general_task;
pub use technology::{Technology, mentions, serves};
