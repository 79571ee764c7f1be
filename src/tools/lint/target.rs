//! Which files to check, and what each of them is.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::Value;

use crate::base::files::{Search, Walker, is_tool_folder, read_text};
use crate::base::{json, paths};
use crate::catalog::{Kind, MAX_FILE_BYTES, SKILL_FILE, Source, Survey};

use crate::host::claude_files::{PLUGIN_FOLDER, PLUGIN_MANIFEST, PROJECT_FOLDER};

/// What they hold is someone else's, or a copy.
const SKIPPED_FOLDERS: [&str; 2] = ["site-packages", "worktrees"];
/// Build tools leave this file in their output, whatever they call the folder.
const CACHE_MARKER: &str = "CACHEDIR.TAG";

#[derive(Debug)]
pub struct Target {
    /// As the user would type it.
    pub path: PathBuf,
    pub kind: Kind,
    /// Links are not resolved: the host names a skill after the link.
    absolute: PathBuf,
    /// Part of an installed plugin, which the user can switch off but not mend.
    pub is_third_party: bool,
}

/// Each file once, however many paths lead to it.
#[derive(Default)]
pub struct Targets {
    pub all: Vec<Target>,
    /// The folders of the plugins that were met on the way.
    pub plugins: Vec<PathBuf>,
    seen: HashSet<PathBuf>,
}

impl Targets {
    /// Adds a file, or each skill, command and agent in a folder at any depth, and counts them.
    pub fn add_path(&mut self, given: &Path) -> io::Result<usize> {
        let is_folder = fs::metadata(given)?.is_dir();
        let root = absolute(given)?;
        if !is_folder {
            let kind = kind_of(&root, root.parent().unwrap_or(&root)).unwrap_or(Kind::Skill);
            self.add(Target {
                path: given.to_owned(),
                kind,
                absolute: root,
                is_third_party: false,
            });
            return Ok(1);
        }
        fs::read_dir(given)?;
        let mut found = 0;
        let is_wanted = |name: &str| {
            name.ends_with(".md") || name.ends_with(".json") || is_skill_file(name.as_ref())
        };
        let mut search = Search { enters: &|it, _| !is_skipped(it), ..Search::new(&is_wanted) };
        let mut walker = Walker::default();
        let files = walker.files(&root, &mut search).into_iter().map(|file| file.path);
        // A `SKILL.md` that links to nothing is skipped by the walk, and worth a finding.
        for absolute in files.chain(walker.diagnostics.into_iter().map(|it| it.path)) {
            if let (Some(kind), Ok(below)) =
                (kind_of(&absolute, &root), absolute.strip_prefix(&root))
            {
                let path = given.join(below);
                let path = path.strip_prefix(".").unwrap_or(&path).to_owned();
                self.add(Target { path, kind, absolute, is_third_party: false });
                found += 1;
            } else if let Some(plugin) =
                plugin_of(&absolute).and_then(|it| it.strip_prefix(&root).ok())
            {
                found += self.add_plugin(&root.join(plugin), &given.join(plugin));
            }
        }
        Ok(found)
    }

    /// Adds what the host loads from the wanted sources.
    pub fn add_installed(&mut self, survey: &Survey, is_wanted: impl Fn(&Source) -> bool) {
        for file in &survey.files {
            let is_checked = matches!(file.kind, Kind::Skill | Kind::Command | Kind::Agent);
            if is_wanted(&file.source) && is_checked && !is_readme(&file.path) {
                let (path, absolute) = (file.path.clone(), file.path.clone());
                let is_third_party = matches!(file.source, Source::Plugin(_));
                self.add(Target { path, kind: file.kind, absolute, is_third_party });
            }
        }
    }

    /// Adds the agents and commands that a plugin's manifest lists, wherever they lie, and counts them.
    fn add_plugin(&mut self, root: &Path, given: &Path) -> usize {
        let given = given.strip_prefix(".").unwrap_or(given);
        self.plugins.push(given.to_owned());
        let mut found = 0;
        for kind in [Kind::Agent, Kind::Command] {
            for listed in listed_in_manifest(root, kind).unwrap_or_default() {
                let mut files = vec![listed.clone()];
                if listed.is_dir() {
                    let in_folder = Walker::default()
                        .files(&listed, &mut Search::new(&|name| name.ends_with(".md")));
                    files = in_folder
                        .into_iter()
                        .map(|file| file.path)
                        .filter(|it| !is_readme(it))
                        .collect();
                }
                for absolute in files {
                    let path = given.join(absolute.strip_prefix(root).unwrap_or(&absolute));
                    self.add(Target { path, kind, absolute, is_third_party: false });
                    found += 1;
                }
            }
        }
        found
    }

    fn add(&mut self, target: Target) {
        let real = paths::real_or_given(&target.absolute);
        if self.seen.insert(real) {
            self.all.push(target);
        }
    }
}

impl Target {
    pub(super) fn folder(&self) -> &Path {
        self.absolute.parent().unwrap_or(&self.absolute)
    }

    /// The folder's name, for a skill that the host names after it.
    pub(super) fn folder_name(&self) -> Option<&str> {
        let is_named_so = self.kind == Kind::Skill
            && is_skill_file(&self.absolute)
            && !self.folder().join(PLUGIN_FOLDER).exists();
        self.folder().file_name()?.to_str().filter(|_| is_named_so)
    }

    /// The folder that comes along with a skill, as the user would type it.
    pub(super) fn own_folder(&self) -> Option<&Path> {
        self.path
            .parent()
            .filter(|_| is_skill_file(&self.absolute) && !is_skills_folder(self.folder()))
    }

    pub(super) fn is_in_plugin(&self) -> bool {
        self.is_third_party
            || self
                .absolute
                .ancestors()
                .take_while(|it| !it.ends_with(PROJECT_FOLDER))
                .any(|it| it.join(PLUGIN_MANIFEST).exists())
    }

    pub(super) fn stem(&self) -> Option<&str> {
        self.absolute.file_stem()?.to_str()
    }

    /// The plugin or `.claude` folder that this came with: the parent of `skills/` or `agents/`.
    pub(super) fn bundle(&self) -> &Path {
        let is_collection =
            |folder: &&Path| ["skills", "agents", "commands"].iter().any(|it| folder.ends_with(it));
        let collection = self.folder().ancestors().find(is_collection);
        collection.unwrap_or(self.folder()).parent().unwrap_or(self.folder())
    }

    /// Why the host does not find a file where it is, and the remedy.
    pub(super) fn misplacement(&self) -> Option<(&'static str, String)> {
        if self.kind != Kind::Skill {
            let listed =
                listed_in_manifest(self.bundle(), self.kind).filter(|_| !self.is_third_party)?;
            let remedy = format!("add it to `{}s` in {PLUGIN_MANIFEST}", self.kind);
            let message = "the plugin's manifest has a list that leaves this file out";
            return (!listed.iter().any(|it| self.absolute.starts_with(it)))
                .then_some((message, remedy));
        }
        if is_skills_folder(self.folder()) {
            let name = self.stem().filter(|_| !is_skill_file(&self.absolute)).unwrap_or("NAME");
            let remedy = format!("move it to {name}/{SKILL_FILE}");
            return Some(("Claude Code loads a skill only from a folder of its own", remedy));
        }
        if is_skill_file(&self.absolute) && !self.absolute.ends_with(SKILL_FILE) {
            let remedy = format!("rename it to {SKILL_FILE}");
            return Some(("Claude Code loads only the name SKILL.md, in that letter case", remedy));
        }
        // A plugin there has folders of its own, and a skill may carry others as its material.
        let mut above = self.folder().ancestors().skip(1);
        let top = above.find(|folder| folder.parent().is_some_and(is_skills_folder))?;
        (!top.join(PLUGIN_FOLDER).exists() && !top.join(SKILL_FILE).exists()).then(|| {
            let remedy = "move its folder up, or index the collection with `skillcue library add`";
            ("Claude Code looks only one folder deep in .claude/skills", remedy.to_owned())
        })
    }
}

/// The plugin that a manifest or a file of hooks belongs to.
fn plugin_of(file: &Path) -> Option<&Path> {
    file.parent()?
        .parent()
        .filter(|_| file.ends_with(PLUGIN_MANIFEST) || file.ends_with("hooks/hooks.json"))
}

/// A manifest's list of agents or commands takes the place of the usual folder. Paths that lead out
/// of the plugin are left out, as the host refuses them.
fn listed_in_manifest(plugin: &Path, kind: Kind) -> Option<Vec<PathBuf>> {
    let file = plugin.join(PLUGIN_MANIFEST);
    let manifest =
        json::parse(&file, &read_text(&file, MAX_FILE_BYTES).ok()?, json::Syntax::Plain).ok()?;
    let paths = match &manifest[format!("{kind}s")] {
        Value::Array(paths) => paths.as_slice(),
        path @ Value::String(_) => std::slice::from_ref(path),
        _ => return None,
    };
    let inside = paths
        .iter()
        .filter_map(Value::as_str)
        .filter(|path| !path.contains("..") && !Path::new(path).has_root());
    Some(inside.map(|path| plugin.join(path).components().collect()).collect())
}

/// `..` has no name, and a skill's folder needs one.
fn absolute(path: &Path) -> io::Result<PathBuf> {
    let climbs = path.components().any(|part| part == std::path::Component::ParentDir);
    if climbs { paths::real(path) } else { std::path::absolute(path) }
}

fn is_skipped(folder: &Path) -> bool {
    let is_foreign = is_tool_folder(folder)
        || SKIPPED_FOLDERS.iter().any(|name| folder.ends_with(name))
        || folder.join(CACHE_MARKER).exists();
    is_foreign && !folder.join(SKILL_FILE).exists()
}

/// A folder called `agents` or `commands` counts if the user named it, or if it lies where a host
/// would look. Elsewhere it is as likely to hold documentation.
fn kind_of(path: &Path, root: &Path) -> Option<Kind> {
    if is_skill_file(path) {
        return Some(Kind::Skill);
    }
    if path.extension()? != "md" || is_readme(path) {
        return None;
    }
    if is_skills_folder(path.parent()?) {
        return starts_with_fence(path).then_some(Kind::Skill);
    }
    path.ancestors().skip(1).find_map(|folder| {
        let kind = match folder.file_name()?.to_str()? {
            "agents" => Kind::Agent,
            "commands" => Kind::Command,
            _ => return None,
        };
        (folder == root || is_bundle(folder.parent()?)).then_some(kind)
    })
}

fn is_bundle(folder: &Path) -> bool {
    folder.ends_with(PROJECT_FOLDER)
        || folder.join(PLUGIN_FOLDER).exists()
        || (folder.join("skills").is_dir() && !folder.join(SKILL_FILE).exists())
}

fn is_skills_folder(folder: &Path) -> bool {
    folder.ends_with(Path::new(PROJECT_FOLDER).join("skills"))
}

fn is_skill_file(path: &Path) -> bool {
    has_name(path, SKILL_FILE)
}

fn is_readme(path: &Path) -> bool {
    has_name(path, "README.md")
}

fn has_name(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|actual: &OsStr| actual.eq_ignore_ascii_case(name))
}

/// Tells a stray skill from notes that someone keeps beside their skills.
fn starts_with_fence(path: &Path) -> bool {
    let text = read_text(path, MAX_FILE_BYTES);
    text.is_ok_and(|text| text.starts_with("---"))
}
