//! Telling whether a view is behind its files, without reading them.

use std::ffi::OsString;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::files::Stamp;
use crate::toolbox;

/// What the view was made from. It holds for as long as these are unchanged.
#[derive(Serialize, Deserialize)]
pub struct Freshness {
    variables: Variables,
    stamps: Vec<(PathBuf, Stamp)>,
}

impl Freshness {
    pub fn new(stamps: impl IntoIterator<Item = (PathBuf, Stamp)>) -> Self {
        // The index stores only UTF-8 paths, and no element is taken from any other.
        let stamps = stamps.into_iter().filter(|(path, _)| path.to_str().is_some()).collect();
        Self { variables: variables(), stamps }
    }

    pub fn holds(&self) -> bool {
        self.variables == variables()
            && self.stamps.iter().all(|(path, stamp)| Stamp::of(path) == *stamp)
    }
}

type Variables = [Option<OsString>; 4];

/// The environment variables that move a file which the index is made from.
fn variables() -> Variables {
    let [home, managed, plugins] =
        ["HOME", "SKILLCUE_MANAGED_DIR", "CLAUDE_CODE_PLUGIN_CACHE_DIR"].map(std::env::var_os);
    [home, managed, plugins, toolbox::config_variable().map(OsString::from)]
}
