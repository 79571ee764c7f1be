//! What a host would load, found without opening any element's Markdown file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::frontmatter::Dialect;
use super::{Element, Kind, Policy, Source};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{Boundary, Excerpt, Stamp};
use crate::base::paths;

pub const SKILL_FILE: &str = "SKILL.md";

#[derive(Debug, Default)]
pub struct Survey {
    /// In a fixed order. Every path is valid UTF-8.
    pub files: Vec<ElementFile>,
    /// The servers and hooks that JSON files declare. They hold no secret.
    pub declared: Vec<Element>,
    /// The host's own skills, as far as they are on.
    pub bundled: Vec<&'static Bundled>,
    /// The enabled plugins.
    pub plugins: Vec<Plugin>,
    /// The name of each skill that a disabled plugin has, and the plugin's id.
    pub switched_off: BTreeMap<String, String>,
    pub policy: Policy,
    /// A file of settings that could not be read just now, so that the policy is not known.
    pub unread_settings: Option<PathBuf>,
    /// Each folder, settings file and manifest, existing or not, whose change could alter the
    /// survey, stamped before it was read. The survey holds while these and `files` are unchanged.
    pub watched: Vec<(PathBuf, Stamp)>,
    /// Files of which only some values count.
    pub excerpts: Vec<Excerpt>,
    /// Among the watched files, those that can turn a plugin off.
    pub settings_files: Vec<PathBuf>,
    /// The element folders that exist. The host follows changes only in those that it started with.
    pub folders: Vec<PathBuf>,
    /// The host follows no change at all while it runs.
    pub is_fixed_at_start: bool,
    pub diagnostics: Vec<Diagnostic>,
}

impl Survey {
    /// Marks the files whose text the project has no right to. A file that is really called
    /// `SKILL.md` is a shared skill, whose description the host itself gives the model.
    pub fn confine_to(&mut self, boundary: &Boundary) {
        for file in self.files.iter_mut().filter(|file| file.source == Source::Project) {
            file.is_outside = boundary.check(&file.path).is_err()
                && !paths::real_or_given(&file.path).ends_with(SKILL_FILE);
        }
    }
}

/// A skill that comes with the host. It is not an element: it competes, and is never listed or named.
#[derive(Debug, Hash)]
pub struct Bundled {
    pub name: &'static str,
    pub description: &'static str,
    pub body: &'static str,
}

/// A Markdown file that defines an element. Equal values parse to equal facts.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ElementFile {
    pub path: PathBuf,
    pub stamp: Stamp,
    pub kind: Kind,
    pub source: Source,
    pub naming: Naming,
    /// Of two files with one name the lower number wins, and then the earlier file.
    pub precedence: u32,
    /// A link of the project's leads out to it, so it may be any private file.
    pub is_outside: bool,
}

/// How the host derives an element's name.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Naming {
    /// The path decides, and the frontmatter's `name` is ignored.
    Path(String),
    /// The path decides. The frontmatter's `name` is an alias, both bare and after `prefix`.
    PathWithAlias { name: String, prefix: String },
    /// The frontmatter's `name`, else `fallback`, after `prefix`.
    Frontmatter { prefix: String, fallback: String },
    /// The frontmatter's `name`. The host skips a file that lacks it or a description.
    FrontmatterOnly,
    /// As in the Agent Skills standard. The host skips a file that lacks a description.
    Standard(StandardNaming),
}

impl Naming {
    pub fn dialect(&self) -> Option<Dialect> {
        match self {
            Self::Standard(naming) => naming.dialect,
            _ => None,
        }
    }
}

/// The frontmatter's `name`, with each host's own twist.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct StandardNaming {
    pub prefix: String,
    /// Without one, the host skips a file that has no `name`.
    pub fallback: Option<String>,
    /// The characters that the host turns into `-`.
    pub dashed: &'static str,
    /// The host skips a file with a longer name.
    pub max_chars: Option<usize>,
    /// The host takes only a name of ASCII letters, digits and, after the first, these characters.
    pub ascii_with: Option<&'static str>,
    /// The host skips a file with a longer description.
    pub max_description_chars: Option<usize>,
    /// How the host reads a header, if not as Claude Code does.
    pub dialect: Option<Dialect>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Plugin {
    /// The prefix of its elements' names.
    pub name: String,
    /// `name@marketplace`, as in the host's settings.
    pub id: String,
    pub root: PathBuf,
}
