//! What is installed, as elements and diagnostics.
//!
//! There are three steps, so that a reindex reads only what changed:
//! a host makes a [`Survey`], [`parse`] reads each of its files into [`Facts`],
//! and [`resolve`] decides what the project sees.

mod copies;
mod element;
mod facts;
pub mod frontmatter;
mod policy;
mod resolve;
mod survey;

pub use element::{Access, Element, Kind, Source};
pub use facts::{Facts, MAX_FILE_BYTES, Parsed, SkillKind, parse, parse_text};
pub use policy::{Denial, NamePattern, Override, Policy};
pub use resolve::WAITS_FOR_FILE;
pub use resolve::resolve;
pub use survey::{Bundled, ElementFile, Naming, Plugin, SKILL_FILE, StandardNaming, Survey};
