//! Writes the table of the files in `presets/`, which `src/toolbox/sources/presets.rs` includes.
//! A test there checks what they say.

use std::fs;
use std::path::Path;

pub fn compile_in(out_dir: &Path) {
    println!("cargo::rerun-if-changed=presets");
    let mut rows = Vec::new();
    for entry in fs::read_dir("presets").expect("presets/ is in the package").flatten() {
        let file = entry.file_name().to_string_lossy().into_owned();
        if let Some(stack) = file.strip_suffix(".yml").filter(|it| !it.starts_with('.')) {
            let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/presets/\", {file:?})");
            rows.push(format!("({stack:?}, include_str!({path})),\n"));
        }
    }
    rows.sort();
    fs::write(out_dir.join("presets.rs"), format!("&[\n{}]\n", rows.concat()))
        .expect("OUT_DIR is writable");
}
