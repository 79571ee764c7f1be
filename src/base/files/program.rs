//! Finding and copying programs.

use std::path::Path;
use std::{fs, io};

/// Whether a host could run `program` in `folder`, where a bare name is looked up on `PATH`.
///
/// A path with a variable in it is the host's or a shell's to expand, and is taken on trust.
pub fn can_run(program: &str, folder: &Path) -> bool {
    program.contains('$') || which::which_in(program, std::env::var_os("PATH"), folder).is_ok()
}

pub fn is_on_path(name: &str) -> bool {
    which::which(name).is_ok()
}

/// Makes `to` a copy of `from` while processes may be running it. Gives false if it was one already.
pub fn copy_program(from: &Path, to: &Path) -> io::Result<bool> {
    let size = |path: &Path| path.metadata().map(|metadata| metadata.len()).ok();
    if size(from) == size(to) && fs::read(from)? == fs::read(to)? {
        return Ok(false);
    }
    let folder = to.parent().ok_or_else(|| io::Error::other("not a file name"))?;
    fs::create_dir_all(folder)?;
    let draft = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
    fs::copy(from, &draft)?;
    // Windows lets a running program be renamed, but neither replaced nor removed.
    let old = to.with_extension("old");
    if cfg!(windows) {
        let _ = fs::rename(to, &old);
    }
    draft.persist(to)?;
    let _ = fs::remove_file(old);
    Ok(true)
}
