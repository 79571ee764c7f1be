//! One module a host: its wire formats, where its files live, and its settings.

pub mod claude;
mod event;

pub use event::{Event, Occasion, Reply};
