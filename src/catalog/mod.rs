//! What is installed, as elements and diagnostics.

mod element;

pub use element::{Access, Element, Kind, Source};
