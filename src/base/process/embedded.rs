//! Reading a table that is compiled into the executable from the executable's file.
//!
//! In memory, each scattered row would cost a page fault.

use std::fs::File;

use skillcue_index::FarReader;

use crate::base::files::read_exact_at;

/// How much of a table is compared with the file, to be sure that it has been found there.
const PROBE_BYTES: usize = 64;

pub struct Embedded {
    executable: File,
    /// Where the table starts in the file.
    start: usize,
}

impl Embedded {
    /// `None` where the table cannot be found in the file, and so must be read in place.
    pub fn open(table: &'static [u8]) -> Option<Self> {
        let (executable, loaded_at) = executable()?;
        let found = Self { executable, start: table.as_ptr().addr().checked_sub(loaded_at)? };
        let mut probe = [0; PROBE_BYTES];
        (found.read_at(0, &mut probe) && table.starts_with(&probe)).then_some(found)
    }
}

impl FarReader for Embedded {
    fn read_at(&self, offset: usize, buffer: &mut [u8]) -> bool {
        read_exact_at(&self.executable, self.start + offset, buffer)
    }
}

/// The file, and the address of its first byte. Linkers keep read-only data as far from that byte
/// in memory as it is in the file.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn executable() -> Option<(File, usize)> {
    use std::ffi::{CStr, OsStr, c_char};
    use std::os::unix::ffi::OsStrExt;

    unsafe extern "C" {
        /// The linker defines it.
        static __ehdr_start: u8;
    }
    // The path that was run opens in a third of the time that `/proc/self/exe` takes.
    // SAFETY: `getauxval` has no preconditions.
    let path = unsafe { libc::getauxval(libc::AT_EXECFN) } as *const c_char;
    // SAFETY: unless it is null, it is a string that the kernel left for the life of the process.
    let path = (!path.is_null()).then(|| unsafe { CStr::from_ptr(path) })?;
    let file = File::open(OsStr::from_bytes(path.to_bytes())).ok()?;
    Some((file, (&raw const __ehdr_start).addr()))
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn executable() -> Option<(File, usize)> {
    None
}

#[cfg(all(test, target_os = "linux", target_env = "gnu"))]
mod tests {
    use super::*;
    use ranker::model::lexicon::LEXICON;

    #[test]
    fn the_file_gives_the_same_bytes_as_memory() {
        let (mut end, at) = ([0; 1000], LEXICON.len() - 1000);
        assert!(Embedded::open(&LEXICON).unwrap().read_at(at, &mut end));
        assert_eq!(end, LEXICON[at..]);
    }

    #[test]
    fn bytes_that_are_not_in_the_file_are_not_found() {
        assert!(Embedded::open(vec![7; PROBE_BYTES].leak()).is_none());
    }
}
