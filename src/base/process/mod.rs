//! The process itself: how it starts and ends, its signals, and its own executable.

mod embedded;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod runtime;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod threads;

pub use embedded::Embedded;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub use runtime::without_runtime;
pub use system::{
    after_a_fault_run, catch_faults, detach, parent_id, raise_fault, read_stdin_within,
    survive_file_size_limit,
};
pub use threads::start_thread_pool;

/// The path of this executable. Linux tells it through `/proc`, which a sandbox may lack, and then
/// it is looked up as whoever started this process did.
pub fn own_path() -> std::io::Result<std::path::PathBuf> {
    std::env::current_exe().or_else(|error| {
        which::which(std::env::args_os().next().unwrap_or_default()).map_err(|_| error)
    })
}

/// Gives the system what has been freed. glibc keeps what a thread has freed for that thread alone.
pub fn release_freed_memory() {
    // SAFETY: `malloc_trim` has no preconditions.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}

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
