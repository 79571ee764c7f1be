//! Which files in a folder are elements, what the host calls them, and which wins a clash.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::base::files::{Stamp, stat};
use crate::catalog::{ElementFile, Kind, Naming, SKILL_FILE, Source};
use crate::host::scanner::{MarkdownFile, Scanner};

/// The folder in which the host keeps the skills of the user's account.
const SYNCED: &str = "synced";

/// Whose folder is being read.
pub struct Origin {
    pub source: Source,
    /// How many parents above the launch directory a project's folder is.
    levels_up: u16,
}

impl Origin {
    pub const MANAGED: Self = Self { source: Source::Managed, levels_up: 0 };
    pub const USER: Self = Self { source: Source::User, levels_up: 0 };

    pub fn project(levels_up: u16) -> Self {
        Self { source: Source::Project, levels_up }
    }

    pub fn plugin(name: &str) -> Self {
        Self { source: Source::Plugin(name.to_owned()), levels_up: 0 }
    }

    pub fn prefix(&self) -> String {
        match &self.source {
            Source::Plugin(name) => format!("{name}:"),
            _ => String::new(),
        }
    }

    pub fn add(&self, scanner: &mut Scanner, kind: Kind, file: (PathBuf, Stamp), naming: Naming) {
        let (path, stamp) = file;
        let (source, precedence) = (self.source.clone(), self.precedence(kind));
        scanner.survey.files.push(ElementFile {
            path,
            stamp,
            kind,
            source,
            naming,
            precedence,
            is_outside: false,
        });
    }

    fn is_plugin(&self) -> bool {
        matches!(self.source, Source::Plugin(_))
    }

    /// Lower wins. Within a tier, the folder nearer to the launch directory does.
    fn precedence(&self, kind: Kind) -> u32 {
        let tier = match (&self.source, kind) {
            (Source::Managed, _) => 0,
            (Source::User, Kind::Skill) => 1,
            (Source::Project, Kind::Skill) => 2,
            (Source::User, Kind::Command) => 3,
            (Source::Project, _) => 4,
            (Source::User, _) => 5,
            (Source::Plugin(_), Kind::Command) => 6,
            (Source::Plugin(_) | Source::Library(_), _) => 7,
        };
        tier << u16::BITS | u32::from(self.levels_up)
    }

    /// In a plugin, the host replaces all but ASCII letters, digits, `_` and `-`.
    fn skill_name(&self, folder_name: &str) -> String {
        if !self.is_plugin() {
            return folder_name.to_owned();
        }
        let plain = |unit| match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii_alphanumeric() || byte == b'_' => char::from(byte),
            _ => '-',
        };
        self.prefix().chars().chain(folder_name.encode_utf16().map(plain)).collect()
    }
}

/// Adds each `<folder>/<name>/SKILL.md`, and gives every path in the folder.
pub fn skills(scanner: &mut Scanner, folder: &Path, origin: &Origin) -> Vec<PathBuf> {
    let names = scanner.walker.names(folder);
    let add = |name: String| {
        let subfolder = folder.join(&name);
        let path = subfolder.join(SKILL_FILE);
        if name.eq_ignore_ascii_case(SYNCED) && !origin.is_plugin() {
            if scanner.walker.watch(&path).is_some() {
                scanner.walker.skip(&path, "the host reserves this folder's name; rename it");
            }
        } else if let Ok(metadata) = stat(&path) {
            let naming =
                Naming::PathWithAlias { name: origin.skill_name(&name), prefix: origin.prefix() };
            origin.add(scanner, Kind::Skill, (path, Stamp::from(&metadata)), naming);
        } else if name != ".git" && scanner.walker.metadata(&subfolder).is_some_and(|m| m.is_dir())
        {
            explain_missing_skill(scanner, &subfolder);
        }
        subfolder
    };
    names.into_iter().map(add).collect()
}

/// Many folders rightly hold no skill. A broken link or a near miss is worth a word.
fn explain_missing_skill(scanner: &mut Scanner, folder: &Path) {
    for name in scanner.walker.names(folder) {
        if name == SKILL_FILE {
            scanner.walker.metadata(&folder.join(name));
        } else if name.eq_ignore_ascii_case(SKILL_FILE) {
            scanner.walker.skip(&folder.join(name), "the host loads only the name SKILL.md");
        }
    }
}

/// Adds a plugin's folder that is itself a skill, if it is one.
pub fn lone_skill(scanner: &mut Scanner, folder: &Path, origin: &Origin) -> bool {
    let path = folder.join(SKILL_FILE);
    let Some(metadata) = scanner.walker.watch(&path) else { return false };
    let fallback = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let naming = Naming::Frontmatter { prefix: origin.prefix(), fallback };
    origin.add(scanner, Kind::Skill, (path, Stamp::from(&metadata)), naming);
    true
}

/// A `SKILL.md` among commands takes its folder's name, and hides the files beside it.
/// In a plugin it hides those further down too.
pub fn commands(scanner: &mut Scanner, root: &Path, origin: &Origin) {
    let is_skill = |file: &MarkdownFile| file.stem.eq_ignore_ascii_case("skill");
    let files = scanner.markdown(root);
    let skill_folders: HashSet<Vec<String>> =
        files.iter().filter(|file| is_skill(file)).map(|file| file.folders.clone()).collect();
    for file in files {
        let mut parts = file.folders.clone();
        let mut above = (0..parts.len()).map(|depth| &parts[..depth]);
        if origin.is_plugin() && above.any(|folder| skill_folders.contains(folder)) {
            continue;
        }
        if !is_skill(&file) {
            if skill_folders.contains(&parts) {
                continue;
            }
            parts.push(file.stem);
        } else if parts.is_empty() {
            let folder = file.path.parent().and_then(Path::file_name).unwrap_or_default();
            parts.push(folder.to_string_lossy().into_owned());
        }
        let prefix = origin.prefix();
        let name = format!("{prefix}{}", parts.join(":"));
        let naming = if origin.is_plugin() {
            Naming::PathWithAlias { name, prefix }
        } else {
            Naming::Path(name)
        };
        origin.add(scanner, Kind::Command, (file.path, file.stamp), naming);
    }
}

pub fn agents(scanner: &mut Scanner, root: &Path, origin: &Origin) {
    for MarkdownFile { path, stamp, folders, stem } in scanner.markdown(root) {
        let naming = if origin.is_plugin() {
            let prefix = folders.iter().fold(origin.prefix(), |prefix, name| prefix + name + ":");
            Naming::Frontmatter { prefix, fallback: stem }
        } else {
            Naming::FrontmatterOnly
        };
        origin.add(scanner, Kind::Agent, (path, stamp), naming);
    }
}

pub fn output_styles(scanner: &mut Scanner, root: &Path, origin: &Origin) {
    for MarkdownFile { path, stamp, stem, .. } in scanner.markdown(root) {
        let naming = Naming::Frontmatter { prefix: origin.prefix(), fallback: stem };
        origin.add(scanner, Kind::OutputStyle, (path, stamp), naming);
    }
}

pub fn rules(scanner: &mut Scanner, root: &Path, origin: &Origin) {
    for MarkdownFile { path, stamp, mut folders, stem } in scanner.markdown(root) {
        folders.push(stem);
        origin.add(scanner, Kind::Rule, (path, stamp), Naming::Path(folders.join("/")));
    }
}
