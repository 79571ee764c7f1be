//! Whether a program can be run.

use std::path::Path;

/// Whether a host could run `program` in `folder`, where a bare name is looked up on `PATH`.
///
/// A path with a variable in it is the host's or a shell's to expand, and is taken on trust.
pub fn can_run(program: &str, folder: &Path) -> bool {
    program.contains('$') || which::which_in(program, std::env::var_os("PATH"), folder).is_ok()
}

pub fn is_on_path(name: &str) -> bool {
    which::which(name).is_ok()
}
