//! How skillcue is registered with a host, as `doctor` needs to know it.

use std::path::{Path, PathBuf};

use super::Scope;
use crate::base::diagnostic::Diagnostic;

#[derive(Default)]
pub struct Wiring {
    /// The events that should run skillcue.
    pub events: Vec<&'static str>,
    /// The files that run it, the widest scope first.
    pub places: Vec<Registered>,
    pub unreadable: Vec<Diagnostic>,
    /// The settings file that turns every hook off, and the setting.
    pub switched_off: Option<(PathBuf, &'static str)>,
}

impl Wiring {
    /// `files` come the widest scope first, and `read` gives those handlers of one that run skillcue.
    pub(super) fn of_files(
        events: Vec<&'static str>,
        files: impl IntoIterator<Item = (Scope, PathBuf)>,
        read: impl Fn(&Path) -> Result<Vec<Handler>, Diagnostic>,
    ) -> Self {
        let mut wiring = Self { events, ..Self::default() };
        for (scope, path) in files {
            // Launched in the home directory, both scopes can be one file.
            let is_new = wiring.places.iter().all(|it| it.path != path);
            match read(&path) {
                Ok(handlers) if is_new && !handlers.is_empty() => {
                    let scope = Some(scope);
                    wiring.places.push(Registered { path, scope, link: None, handlers });
                }
                Ok(_) => {}
                Err(cause) => wiring.unreadable.push(cause),
            }
        }
        wiring
    }
}

pub struct Registered {
    pub path: PathBuf,
    /// Absent for a file that `install` does not write, such as a plugin's.
    pub scope: Option<Scope>,
    /// For skillcue's own plugin, where its launcher links the executable.
    pub link: Option<PathBuf>,
    pub handlers: Vec<Handler>,
}

pub struct Handler {
    pub event: String,
    pub program: String,
}

/// How to ask for the host's version, and the oldest that will do.
pub struct Requirement {
    pub program: &'static str,
    pub oldest: [u32; 3],
}
