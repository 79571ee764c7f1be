//! The process itself: how it starts and ends, its signals, and its own executable.

mod embedded;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod runtime;
mod signals;

pub use embedded::Embedded;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub use runtime::without_runtime;
pub use signals::{after_a_fault_run, catch_faults, survive_file_size_limit};

/// Exits with code 0 and flushes nothing. The usual way would fault in code only to tidy up.
pub fn exit_at_once() -> ! {
    // SAFETY: `_exit` has no preconditions.
    #[cfg(unix)]
    unsafe {
        libc::_exit(0)
    }
    #[cfg(not(unix))]
    std::process::exit(0)
}
