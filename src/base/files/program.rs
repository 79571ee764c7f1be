//! Whether a program can be run.

use std::path::Path;

/// As a host would run `program` in `folder`: a bare name is looked up on `PATH`.
///
/// A path with a variable in it is the host's or a shell's to expand, and is taken on trust.
pub fn can_run(program: &str, folder: &Path) -> bool {
    if program.contains('$') {
        true
    } else if Path::new(program).components().count() == 1 {
        is_on_path(program)
    } else {
        is_program(&folder.join(program))
    }
}

pub fn is_on_path(name: &str) -> bool {
    let suffix = std::env::consts::EXE_SUFFIX;
    let file = [name.strip_suffix(suffix).unwrap_or(name), suffix].concat();
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| is_program(&folder.join(&file)))
}

fn is_program(path: &Path) -> bool {
    #[cfg(unix)]
    let may_run = rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok();
    #[cfg(not(unix))]
    let may_run = true;
    may_run && path.is_file()
}
