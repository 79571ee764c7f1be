//! A clone chooses where its links lead, so one that leaves it is neither read nor written through.

use std::path::Path;

use crate::base::paths::is_inside;
use crate::host::Environment;

/// Whether `path`, or a folder on the way to it, is a link of the repository's that leads to nothing
/// in the repository.
pub fn leads_outside(path: &Path, environment: &Environment) -> bool {
    let repository = environment.repository();
    let leaves = |step: &Path| {
        step.is_symlink()
            && step.parent().is_some_and(|folder| is_inside(folder, repository))
            && !is_inside(step, repository)
    };
    !environment.holds_home(repository)
        && std::path::absolute(path).is_ok_and(|path| path.ancestors().any(leaves))
}
