//! What the hook keeps from one event to the next. None of it holds a prompt's text.

mod last_error;
mod last_listing;
mod marks;
mod memory;
mod seen;
mod standby;
mod start;
pub mod usage;

pub use last_error::LastError;
pub use last_listing::LastListing;
pub use marks::Marks;
pub use memory::Memory;
pub use seen::{Seen, Shown};
pub use standby::Standby;
pub use start::Start;
