//! skillcue's own skills, which the plugin holds and `install` puts among the host's.
//!
//! The last line of each holds a checksum of the rest. That tells an untouched copy, from any release,
//! from one that its user has edited and from someone else's skill of the same name.

use std::fs;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use crate::base::diagnostic::Diagnostic;
use crate::base::files::{self, Boundary, Change, read_text};
use crate::base::name;
use crate::catalog::{Kind, MAX_FILE_BYTES, SKILL_FILE};

/// Each one's name and text.
const SKILLS: [(&str, &str); 2] = [
    ("setup-agent", include_str!("../../../hooks/skills/setup-agent/SKILL.md")),
    ("teach-skillcue", include_str!("../../../hooks/skills/teach-skillcue/SKILL.md")),
];
/// An agent that orchestrators call by name. It is installed only on request.
const RESOLVER: (&str, &str) =
    ("toolbox-resolver", include_str!("../../../presets/shared/toolbox-resolver.md"));
const SEAL_START: &str = "<!-- skillcue updates and removes this file until you edit it: ";

/// The place for one of the skills in a folder of skills.
pub struct OwnSkill {
    pub name: &'static str,
    pub kind: Kind,
    text: &'static str,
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

/// Whether an element of this name is one of them, as `install` or the plugin brings it.
pub fn is_own_skill(full_name: &str) -> bool {
    SKILLS.iter().chain([&RESOLVER]).any(|(name, _)| *name == name::short(full_name))
}

impl OwnSkill {
    /// `config_dir` holds `skills/` and `commands/`.
    pub fn all_in(config_dir: &Path) -> Vec<Self> {
        SKILLS.iter().map(|(name, text)| Self::in_folder(config_dir, name, text)).collect()
    }

    pub fn resolver_in(config_dir: &Path) -> Self {
        let (name, shipped) = RESOLVER;
        let path = config_dir.join(format!("agents/{name}.md"));
        let state = if path.is_symlink() {
            State::Foreign
        } else {
            State::of(&path, shipped, path.exists())
        };
        Self { name, kind: Kind::Agent, text: shipped, path, state }
    }

    fn in_folder(config_dir: &Path, name: &'static str, shipped: &'static str) -> Self {
        let folder = config_dir.join("skills").join(name);
        let path = folder.join(SKILL_FILE);
        let is_taken = fs::read_dir(&folder).map_or(folder.is_symlink() || folder.exists(), |it| {
            it.flatten().any(|it| !files::is_draft(&it.path()))
        }) || config_dir.join(format!("commands/{name}.md")).exists();
        let is_link = folder.is_symlink() || path.is_symlink();
        let state = if is_link { State::Foreign } else { State::of(&path, shipped, is_taken) };
        Self { name, kind: Kind::Skill, text: shipped, path, state }
    }

    pub fn write(&self, boundary: &Boundary) -> Result<(), Diagnostic> {
        files::overwrite(&self.path, boundary, self.text).map(drop)
    }

    /// Takes its folder and `skills/` along, if they hold nothing else.
    pub fn remove(&self, boundary: &Boundary) -> Result<(), Diagnostic> {
        files::edit(&self.path, boundary, |_| Ok::<_, Diagnostic>(Change::Remove))?;
        let levels = if self.kind == Kind::Skill { 2 } else { 1 };
        let _ = self.path.ancestors().skip(1).take(levels).try_for_each(fs::remove_dir);
        Ok(())
    }
}

impl State {
    fn of(path: &Path, shipped: &str, is_taken: bool) -> Self {
        match read_text(path, MAX_FILE_BYTES) {
            Ok(text) if text == shipped => Self::Current,
            Ok(text) if is_sealed(&text) => Self::Outdated,
            Ok(text) if text.contains(SEAL_START) => Self::Edited,
            _ if is_taken => Self::Foreign,
            _ => Self::Absent,
        }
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
    fn the_shipped_skills_are_sealed() {
        for (name, text) in SKILLS.into_iter().chain([RESOLVER]) {
            let above = text.rsplit_once(SEAL_START).map_or(text, |(above, _)| above);
            assert_eq!(
                text.lines().last(),
                sealed(above).lines().last(),
                "update {name}'s last line"
            );
        }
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
            let path = OwnSkill::all_in(folder.path()).remove(0).path;
            files::overwrite(&path, &Boundary::default(), &text).unwrap();
            assert_eq!(OwnSkill::all_in(folder.path()).remove(0).state, state, "{text}");
        }
    }
}
