//! What the hook keeps from one event to the next. None of it holds a prompt's text.

mod last_error;
mod marks;
mod memory;
mod standby;
mod start;
pub mod usage;

pub use last_error::LastError;
pub use marks::Marks;
pub use memory::Memory;
pub use standby::Standby;
pub use start::Start;
