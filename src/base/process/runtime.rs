//! What Rust's runtime does around `main`, less the costly part.
//!
//! To tell a stack overflow from other faults, the runtime has glibc parse `/proc/self/maps` on
//! every start. glibc hands `std` the arguments by itself, so here the runtime can be left out.

use std::fs::{File, OpenOptions};
use std::os::fd::IntoRawFd;
use std::process;

pub fn without_runtime(main: fn() -> u8) -> ! {
    occupy_standard_streams();
    // SAFETY: ignoring a signal runs no code. A write to a closed pipe then fails like any other.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    // `exit` flushes stdout.
    process::exit(main().into())
}

/// If one were left closed, the next file to be opened would take its place, and the output.
fn occupy_standard_streams() {
    let mut streams = [0, 1, 2].map(|fd| libc::pollfd { fd, events: 0, revents: 0 });
    // SAFETY: the pointer and the count are those of one array.
    unsafe { libc::poll(streams.as_mut_ptr(), streams.len() as libc::nfds_t, 0) };
    for _closed in streams.iter().filter(|stream| stream.revents & libc::POLLNVAL != 0) {
        // It gets the lowest free number, and stays open.
        let _ = OpenOptions::new().read(true).write(true).open("/dev/null").map(File::into_raw_fd);
    }
}
