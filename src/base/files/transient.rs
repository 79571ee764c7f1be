//! Noticing I/O errors that may be gone a moment later, such as `EIO` or too many open files.
//!
//! An index is kept for as long as its files' stamps hold, and such an error changes no stamp. So
//! whatever was built after one must not be kept. Files are read in many places and on many threads,
//! which is why the process keeps one flag instead of each result carrying its own.

use std::io::{self, ErrorKind};
use std::sync::atomic::{AtomicBool, Ordering};

static SEEN: AtomicBool = AtomicBool::new(false);

pub fn saw_transient_error() -> bool {
    SEEN.load(Ordering::Relaxed)
}

/// Raises the flag, unless the error is one that lasts until the file changes.
pub(super) fn note(error: &io::Error) {
    use ErrorKind::{InvalidFilename, IsADirectory, NotADirectory, NotFound, PermissionDenied};
    let lasts = matches!(
        error.kind(),
        NotFound | NotADirectory | IsADirectory | PermissionDenied | InvalidFilename
    );
    // A circle of links and a socket have no kind of their own.
    #[cfg(unix)]
    let lasts = lasts || matches!(error.raw_os_error(), Some(libc::ELOOP | libc::ENXIO));
    if error.raw_os_error().is_some() && !lasts {
        SEEN.store(true, Ordering::Relaxed);
    }
}
