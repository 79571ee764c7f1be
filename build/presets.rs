//! Checks every file in `presets/` and writes the table that `src/toolbox/presets.rs` includes.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use crate::format::{Fault, Node, Place, Preset, decode};

const FOLDER: &str = "presets";
/// Holds what every stack shares, and so names no stack.
const ROUTES: &str = "presets/shared/routes.yml";

/// Gives the problems, each of which fails the build.
pub fn compile_in(out_dir: &Path) -> Vec<String> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut problems: Vec<Fault> = check(ROUTES).err().into_iter().collect();
    let mut taken = HashSet::new();
    let mut table = String::from("&[\n");
    for file in preset_files() {
        let row = check(&file).and_then(|preset| row(&file, preset, &mut taken));
        row.map_or_else(|fault| problems.push(fault), |row| table.push_str(&row));
    }
    table.push_str("]\n");
    fs::write(out_dir.join("presets.rs"), table).expect("OUT_DIR is writable");
    problems.iter().map(Fault::to_string).collect()
}

fn preset_files() -> Vec<String> {
    let entries = fs::read_dir(FOLDER).expect("presets/ is in the package").flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let mut files: Vec<String> = names
        .filter(|name| {
            !name.starts_with('.') && (name.ends_with(".yml") || name.ends_with(".yaml"))
        })
        .map(|name| format!("{FOLDER}/{name}"))
        .collect();
    files.sort();
    files
}

fn row(file: &str, preset: Preset, taken: &mut HashSet<String>) -> Result<String, Fault> {
    let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let names: Vec<String> = std::iter::once(stem).chain(preset.aliases).collect();
    for name in &names {
        if *name != name.to_lowercase() {
            return Err(Place::file(file).fault(format!("the name {name} is not in lower case")));
        }
        if !taken.insert(name.clone()) {
            return Err(Place::file(file).fault(format!("another preset has the name {name}")));
        }
    }
    let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {file:?}))");
    Ok(format!("    BuiltIn {{ names: &{names:?}, file: {file:?}, text: {text} }},\n"))
}

/// Stricter than a user's file is read: here every doubt is an error.
fn check(file: &str) -> Result<Preset, Fault> {
    let text = fs::read_to_string(file).map_err(|error| Place::file(file).fault(error))?;
    let decoded = decode::<Preset>(&Node::parse(&text, file)?)?;
    if let Some(key) = decoded.ignored.into_iter().next() {
        return Err(key.fault);
    }
    let mut ids = HashSet::new();
    for hook in &decoded.value.build_task.research_hooks {
        let triggers = &hook.triggers;
        if !ids.insert(&hook.id) {
            return Err(hook.place.fault(format!("the id {} is used twice", hook.id)));
        }
        if !triggers.regex.is_empty() {
            return Err(hook.place.fault("a preset's triggers are phrases: a regex slows prompts"));
        }
        if triggers.any_substring.iter().chain(&triggers.all_substring).any(String::is_empty) {
            return Err(hook.place.fault("an empty trigger never matches"));
        }
    }
    Ok(decoded.value)
}
