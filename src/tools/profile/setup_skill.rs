//! The bundled `setup-agent` skill, which `install` puts among the host's skills.
//!
//! Its last line holds a checksum of the rest. That tells an untouched copy, from any release, from
//! one that its user has edited and from someone else's skill of the same name.

use std::fs;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use crate::base::diagnostic::Diagnostic;
use crate::base::files::{self, Boundary, Change, read_text};
use crate::catalog::{MAX_FILE_BYTES, SKILL_FILE};
use crate::host::claude_plugin;

pub const NAME: &str = claude_plugin::SETUP_SKILL;
const TEXT: &str = include_str!("../../../hooks/skills/setup-agent/SKILL.md");
const SEAL_START: &str = "<!-- skillcue updates and removes this file until you edit it: ";

/// The place for the skill in one folder of skills.
pub struct SetupSkill {
    pub path: PathBuf,
    pub state: State,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    Absent,
    Current,
    /// As another release wrote it.
    Outdated,
    Edited,
    /// Not skillcue's.
    Foreign,
}

impl SetupSkill {
    /// `config_dir` holds `skills/` and `commands/`.
    pub fn in_folder(config_dir: &Path) -> Self {
        let folder = config_dir.join("skills").join(NAME);
        let path = folder.join(SKILL_FILE);
        let is_taken = fs::read_dir(&folder).map_or(folder.is_symlink() || folder.exists(), |it| {
            it.flatten().any(|it| !files::is_draft(&it.path()))
        }) || config_dir.join(format!("commands/{NAME}.md")).exists();
        let state = match read_text(&path, MAX_FILE_BYTES) {
            _ if folder.is_symlink() || path.is_symlink() => State::Foreign,
            Ok(text) if text == TEXT => State::Current,
            Ok(text) if is_sealed(&text) => State::Outdated,
            Ok(text) if text.contains(SEAL_START) => State::Edited,
            _ if is_taken => State::Foreign,
            _ => State::Absent,
        };
        Self { path, state }
    }

    pub fn write(&self, boundary: &Boundary) -> Result<(), Diagnostic> {
        files::overwrite(&self.path, boundary, TEXT).map(drop)
    }

    /// Takes its folder and `skills/` along, if they hold nothing else.
    pub fn remove(&self, boundary: &Boundary) -> Result<(), Diagnostic> {
        files::edit(&self.path, boundary, |_| Ok::<_, Diagnostic>(Change::Remove))?;
        let _ = self.path.ancestors().skip(1).take(2).try_for_each(fs::remove_dir);
        Ok(())
    }
}

fn is_sealed(text: &str) -> bool {
    text.rsplit_once(SEAL_START).is_some_and(|(above, _)| text == sealed(above))
}

fn sealed(above: &str) -> String {
    format!("{above}{SEAL_START}{:016x} -->\n", xxh3_64(above.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_skill_is_sealed() {
        let above = TEXT.rsplit_once(SEAL_START).map_or(TEXT, |(above, _)| above);
        assert_eq!(TEXT.lines().last(), sealed(above).lines().last(), "update the last line");
    }

    #[test]
    fn a_copy_from_another_release_is_told_from_an_edited_one() {
        let folder = tempfile::tempdir().unwrap();
        let older = sealed("Older words\n");
        let cases = [
            (older.replace('\n', "\r\n"), State::Outdated),
            (older.replace("Older", "My"), State::Edited),
            (older + "A note\n", State::Edited),
        ];
        for (text, state) in cases {
            let path = SetupSkill::in_folder(folder.path()).path;
            files::overwrite(&path, &Boundary::default(), &text).unwrap();
            assert_eq!(SetupSkill::in_folder(folder.path()).state, state, "{text}");
        }
    }
}
