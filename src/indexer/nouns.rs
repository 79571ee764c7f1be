//! Finds the documents from which the ranker learns a project's own nouns.

use std::path::PathBuf;

use crate::base::files::Stamp;
use crate::host::{Environment, instructions};

/// A longer file is generated, or a whole manual, and is passed over.
const MAX_BYTES: u64 = 256 << 10;

/// The nouns, and the files that they depend on. One that cannot be read only gives none.
pub fn find(environment: &Environment) -> (Vec<u32>, Vec<(PathBuf, Stamp)>) {
    let mut paths = instructions::shared(environment);
    paths.push(environment.project.join("README.md"));
    let watched = paths.iter().map(|path| (path.clone(), Stamp::of(path))).collect();
    let boundary = environment.boundary();
    let texts: Vec<_> = paths.iter().filter_map(|it| boundary.read(it, MAX_BYTES).ok()?).collect();
    (ranker::project::nouns(texts.iter().map(String::as_str)), watched)
}
