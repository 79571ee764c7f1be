//! Technologies: those that a project uses, and those that an element is about.

pub mod facets;
pub mod stack;
