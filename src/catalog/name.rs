//! Which names may be shown. A name has to be quoted exactly, so it cannot be cleaned up.

use crate::base::inert;

/// A file name's limit on most file systems. Real names stay under 100.
const MAX_NAME_CHARS: usize = 255;

/// Whether the name can stand between backticks on one line, and reads as what it is.
pub fn is_safe_name(name: &str) -> bool {
    !name.is_empty() && !name.contains(['`', '<', '>']) && inert::line(name, MAX_NAME_CHARS) == name
}
