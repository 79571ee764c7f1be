//! Agent profiles: from an agent's definition to an `.agent.toml` that takes effect.
//!
//! This module finds, scores and checks. A model or a person decides.
//!
//! ```text
//! agent, requirements -> brief -> candidates -> coherence -> draft -> format
//! format -> validate;  format -> skills_line (the host preloads);  placement -> the hook
//! ```

mod agent;
mod brief;
mod candidates;
pub mod coherence;
mod coverage;
pub mod draft;
mod format;
pub mod placement;
pub mod preload;

mod skills_line;
pub mod source;
mod validate;

pub use agent::{Agent, profile_name};
pub use brief::Brief;
pub use candidates::{Candidate, Search, tiers};
pub use coverage::uncovered;
pub use format::{Editor, Profile, Section, json_schema};
pub use skills_line::with_skills;
pub use validate::{Surroundings, check_format, validate};
