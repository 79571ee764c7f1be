//! The mod, as `install` puts it among the host's skills.
//!
//! Claude Code loads a folder there as a plugin if it has a manifest, so the mod needs no setting.
//! skillcue's own plugin has the same code, in `hooks/register.js`.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::files::{PLUGIN_FOLDER, PLUGIN_MANIFEST};
use super::own_skills::State;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{self, Boundary, Change, MAX_JSON_BYTES, read_text};
use crate::host::{Scope, Setup};

/// The first release of Claude Code that runs mods.
pub const OLDEST_HOST: &str = "2.1.287";
const TEMPLATE: &str = include_str!("../../../hooks/register.js");
/// How every release's mod starts.
const SIGNATURE: &str = "// Written by skillcue.";
const CODE: &str = "hooks/register.js";

pub struct ListingMod {
    pub folder: PathBuf,
    boundary: Boundary,
    /// Each file's path in the folder, and its text.
    files: Vec<(&'static str, String)>,
}

impl ListingMod {
    /// The mod that goes with these hooks, whether it is there or not.
    pub fn for_setup(setup @ &Setup { environment, scope, program }: &Setup) -> Self {
        let name = if scope == Scope::Local { "skillcue-local" } else { "skillcue-mod" };
        let line = |program: &str| format!("const PROGRAM = {};", Value::from(program));
        let manifest = json!({
            "name": name,
            "version": env!("CARGO_PKG_VERSION"),
            "description": "Has skillcue choose the descriptions in the listings of skills and agents",
            "author": { "name": "The skillcue contributors" },
        });
        // The code comes first, since it marks the folder as ours.
        let mut files = vec![
            (CODE, TEMPLATE.replacen(&line(""), &line(program), 1)),
            (
                "hooks/hooks.json",
                format!("{:#}\n", json!({ "modules": ["./register.js"], "hooks": {} })),
            ),
            (PLUGIN_MANIFEST, format!("{manifest:#}\n")),
        ];
        if scope == Scope::Local {
            // It holds a path on this machine.
            files.push((".gitignore", "*\n".into()));
        }
        Self {
            folder: setup.claude_dir().join("skills").join(name),
            boundary: environment.boundary(),
            files,
        }
    }

    /// It is also outdated if it runs another executable, or lacks a file.
    pub fn state(&self) -> State {
        let read = |file: &str| read_text(&self.folder.join(file), MAX_JSON_BYTES).ok();
        let is_empty = match fs::read_dir(&self.folder) {
            Ok(mut entries) => entries.next().is_none(),
            Err(_) => !self.folder.is_symlink() && !self.folder.exists(),
        };
        if is_empty {
            State::Absent
        } else if !read(CODE).is_some_and(|code| code.starts_with(SIGNATURE)) {
            State::Foreign
        } else if self.files.iter().all(|(file, text)| read(file).as_ref() == Some(text)) {
            State::Current
        } else {
            State::Outdated
        }
    }

    pub fn write(&self) -> Result<(), Diagnostic> {
        for (file, text) in &self.files {
            files::overwrite(&self.folder.join(file), &self.boundary, text)?;
        }
        Ok(())
    }

    /// Takes the folders along, up to `skills/`, if they hold nothing else.
    pub fn remove(&self) -> Result<(), Diagnostic> {
        for (file, _) in self.files.iter().rev() {
            files::edit::<Diagnostic>(&self.folder.join(file), &self.boundary, |_| {
                Ok(Change::Remove)
            })?;
        }
        // The host writes its type declarations beside each mod that it loads.
        let _ = fs::remove_dir_all(self.folder.join(PLUGIN_FOLDER).join("types"));
        for folder in [PLUGIN_FOLDER, "hooks"] {
            let _ = fs::remove_dir(self.folder.join(folder));
        }
        let _ = self.folder.ancestors().take(2).try_for_each(fs::remove_dir);
        Ok(())
    }
}
