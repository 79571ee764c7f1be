//! Two jobs: compile the presets in, and link the executable for a fast start.

#[path = "build/layout.rs"]
mod layout;
#[path = "build/linking.rs"]
mod linking;
#[path = "build/presets.rs"]
mod presets;

// The product's own reader, so that a preset that builds is one that it can read.
#[path = "src/toolbox/format/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only the presets' part is used here")]
mod format;
#[path = "src/base"]
mod base {
    pub mod files {
        #[allow(dead_code, reason = "only the parser is used here")]
        pub mod yaml;
    }
}

use std::path::PathBuf;

fn main() {
    let out_dir = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    for problem in presets::compile_in(&out_dir) {
        println!("cargo::error={}", problem.replace('\n', " "));
    }
    linking::link_statically_if_possible(&out_dir);
}
