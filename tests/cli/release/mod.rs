//! What release 0.1 promised in `docs/install.md`.
//!
//! The files in `tests/fixtures/release-0.1` were read, written or printed by that release's
//! executable. They are a record, so a failure here is mended in the code and not in them.

mod commands;
mod files;
mod hooks;
mod index;

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::Sandbox;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-0.1").join(name)
}

fn fixture_text(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

/// A home and a project that have one of each file that a user of the release could have kept.
fn sample() -> Sandbox {
    let sandbox = Sandbox::new();
    copy(&fixture("sample"), &sandbox, Path::new(""));
    sandbox
}

/// A name that begins with `dot.` becomes hidden. So no host takes the fixtures for real settings.
fn copy(folder: &Path, sandbox: &Sandbox, destination: &Path) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let destination =
            destination.join(entry.file_name().to_str().unwrap().replace("dot.", "."));
        if entry.path().is_dir() {
            copy(&entry.path(), sandbox, &destination);
        } else {
            sandbox.write(destination, fs::read(entry.path()).unwrap());
        }
    }
}
