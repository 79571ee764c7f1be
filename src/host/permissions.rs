//! Letting a host read a library without asking the user each time.

use std::path::{Path, PathBuf};

use super::Environment;
use crate::base::diagnostic::Diagnostic;

/// Each `folder` is an absolute path.
pub trait ReadPermissions {
    /// The rule, as the host's settings spell it.
    fn rule(&self, folder: &Path) -> String;

    /// By this rule or a wider one.
    fn is_allowed(&self, environment: &Environment, folder: &Path) -> bool;

    /// Adds the rule to the user's settings, and gives their path.
    fn allow(&self, environment: &Environment, folder: &Path) -> Result<PathBuf, Diagnostic>;

    /// Gives the path of the user's settings, if the rule was in them.
    fn withdraw(
        &self,
        environment: &Environment,
        folder: &Path,
    ) -> Result<Option<PathBuf>, Diagnostic>;
}
