//! Reading a project's index: its view, and the corpora that the view names.

mod error;
mod inventory;
mod listable;
mod projects;
mod reader;

pub(crate) mod aliases;
pub(crate) mod examples;
pub(crate) mod freshness;
pub(crate) mod gates;
pub(crate) mod loaded;
pub(crate) mod mapped;
pub(crate) mod plugin_settings;
pub mod tool_rules;
pub(crate) mod tuning;
pub(crate) mod vendors;
pub(crate) mod view;

pub use aliases::Alias;
pub use error::Error;
pub use inventory::{Inventory, Item};
pub use listable::Listable;
pub use plugin_settings::PluginSettings;
pub use projects::{Project, index_age, known_projects};
pub use reader::{Currency, Index, Record};
pub use view::Briefing;
