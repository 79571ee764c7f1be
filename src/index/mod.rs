//! Reading a project's index: its view, and the corpora that the view names.

mod error;
mod inventory;
mod projects;
mod reader;

pub(crate) mod freshness;
pub(crate) mod handles;
pub(crate) mod mapped;
pub(crate) mod roster;
pub(crate) mod switches;
pub(crate) mod tuning;
pub(crate) mod view;

pub use error::Error;
pub use handles::Handle;
pub use inventory::{Inventory, Item};
pub use projects::{Project, index_age, known_projects};
pub use reader::{Index, Record};
pub use switches::Switches;
pub use view::Briefing;
