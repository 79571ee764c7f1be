//! Two jobs: compile the presets in, and link the executable for a fast start.

#[path = "build/layout.rs"]
mod layout;
#[path = "build/linking.rs"]
mod linking;
#[path = "build/presets.rs"]
mod presets;

use std::path::PathBuf;

fn main() {
    let out_dir = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    presets::compile_in(&out_dir);
    linking::even_out_the_stack();
    linking::link_statically_if_possible(&out_dir);
}
