//! Finding skills in the layout of the Agent Skills standard, which all but Claude Code follow.

use std::path::{Path, PathBuf};

use super::path_variable;
use super::scanner::Scanner;
use crate::base::files::{Found, Search, Stamp, is_tool_folder};
use crate::catalog::{ElementFile, Kind, Naming, SKILL_FILE, Source, StandardNaming};

/// How one host searches a folder of skills.
pub struct SkillTree {
    /// How many folders below the root a skill may lie.
    pub depth: usize,
    pub enters_hidden_folders: bool,
    /// Whether a skill's own folders are searched for more skills.
    pub enters_skills: bool,
    /// The name of a skill in the given folder.
    pub naming: fn(folder: &str) -> StandardNaming,
}

impl SkillTree {
    /// Adds the skills under `root`. They win a clash with any that were added before.
    pub fn add(&self, scanner: &mut Scanner, root: &Path, source: &Source) {
        let precedence = scanner.survey.files.last().map_or(u32::MAX, |last| last.precedence) - 1;
        let is_skill = |name: &str| name.eq_ignore_ascii_case(SKILL_FILE);
        let enters = &|folder: &Path, depth| depth <= self.depth && self.enters(folder);
        let mut search = Search { enters, ..Search::new(&is_skill) };
        for Found { path, stamp } in scanner.walker.files(root, &mut search) {
            // Where the file system ignores letter case, the host finds the file under that name.
            if !path.ends_with(SKILL_FILE) && Stamp::of(&path.with_file_name(SKILL_FILE)) != stamp {
                scanner.walker.skip(&path, "the host loads only the name SKILL.md");
                continue;
            }
            let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
            let naming = Naming::Standard((self.naming)(&folder.to_string_lossy()));
            let (kind, source) = (Kind::Skill, source.clone());
            let file =
                ElementFile { path, stamp, kind, source, naming, precedence, is_outside: false };
            scanner.survey.files.push(file);
        }
    }

    fn enters(&self, folder: &Path) -> bool {
        let is_hidden = folder.file_name().is_some_and(|it| it.to_string_lossy().starts_with('.'));
        !is_tool_folder(folder)
            && (self.enters_hidden_folders || !is_hidden)
            && (self.enters_skills || !folder.with_file_name(SKILL_FILE).exists())
    }
}

/// The folder that an administrator fills, which `SKILLCUE_MANAGED_DIR` moves.
pub fn managed_dir(usual: &str) -> PathBuf {
    path_variable("SKILLCUE_MANAGED_DIR").unwrap_or_else(|| usual.into())
}
