//! Libraries: folders of skills that the host does not load, and that cost nothing until one fits.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::base::files::{Boundary, Found, Search, Walker};
use crate::base::inert;
use crate::base::paths;
use crate::catalog::{ElementFile, Kind, Naming, SKILL_FILE, Source, Survey};
use crate::host::{Environment, Host};
use crate::settings::{Layer, Settings, Written};

/// Where other coding agents keep a project's skills. Claude Code does not load them.
const DEFAULT_FOLDER: &str = ".agents/skills";
/// Three of these still leave the injected text short.
const MAX_PATH_CHARS: usize = 1_000;

#[derive(Debug)]
pub struct Library {
    /// Absolute, and with its links resolved if it exists.
    pub root: PathBuf,
    /// Absent for the default library.
    pub entry: Option<Written>,
    /// Why it is not indexed.
    pub fault: Option<&'static str>,
    /// As the settings spell it, so that a link which comes to lead elsewhere is noticed.
    given: PathBuf,
}

/// The default library, whether or not it exists, and then the configured ones.
pub fn all(environment: &Environment, settings: &Settings) -> Vec<Library> {
    let default = Library::at(environment.project.join(DEFAULT_FOLDER), None, environment);
    let configured = settings.libraries.iter().map(|entry| {
        Library::at(absolute(environment, &entry.text, entry.layer), Some(entry), environment)
    });
    std::iter::once(default).chain(configured).collect()
}

/// Adds the skills of every library, each under a source of its own.
pub fn add_to(survey: &mut Survey, environment: &Environment, settings: &Settings) {
    let project = Boundary::around(&environment.project, &[]);
    let is_skill = |name: &str| name.eq_ignore_ascii_case(SKILL_FILE);
    // Libraries can overlap, so they share one record of the folders visited.
    let mut search = Search { ignores_broken_links: true, ..Search::new(&is_skill) };
    let mut walker = Walker::default();
    let libraries = all(environment, settings);
    release_plugins(survey, environment, &libraries);
    for library in libraries {
        walker.watch(&library.given);
        if let (Some(fault), Some(entry)) = (library.fault, &library.entry) {
            let message = format!("skipped the library {}: {fault}", entry.text);
            walker.diagnostics.push(entry.problem(message));
        } else if library.fault.is_none() {
            search.boundary =
                if library.is_the_projects() { project.clone() } else { Boundary::default() };
            for file in walker.files(&library.root, &mut search) {
                match library.skill(&file) {
                    Some(skill) => survey.files.push(skill),
                    None => walker.skip(&file.path, "the path cannot be shown safely; rename it"),
                }
            }
        }
    }
    survey.watched.extend(walker.watched);
    survey.diagnostics.extend(walker.diagnostics);
}

/// A copy of a disabled plugin's skill is held back, unless the user made that very plugin a library.
fn release_plugins(survey: &mut Survey, environment: &Environment, libraries: &[Library]) {
    let personal: Vec<&Library> = libraries.iter().filter(|it| !it.is_the_projects()).collect();
    if personal.is_empty() {
        return;
    }
    let mut ids: BTreeSet<String> = survey.switched_off.values().cloned().collect();
    ids.retain(|id| {
        let skills = plugin_skills(environment, id).map(|it| paths::real_or_given(&it));
        skills.is_some_and(|skills| {
            personal.iter().any(|it| it.root == skills || Some(&*it.root) == skills.parent())
        })
    });
    survey.switched_off.retain(|_, id| !ids.contains(id));
}

/// The folder of the skills of the installed plugin `name@marketplace`. An entry keeps the id, since
/// the folder changes with each version of the plugin.
pub fn plugin_skills(environment: &Environment, id: &str) -> Option<PathBuf> {
    if !id.contains('@') || id.contains(['/', '\\']) {
        return None;
    }
    let claude = Environment {
        host: Host::Claude,
        host_dir: environment.claude_dir.clone(),
        ..environment.clone()
    };
    claude.host.adapter().plugin_skills(&claude, id)
}

impl Library {
    fn at(given: PathBuf, entry: Option<&Written>, environment: &Environment) -> Self {
        let mut library =
            Self { root: paths::real_or_given(&given), entry: entry.cloned(), fault: None, given };
        if !library.root.is_dir() {
            library.fault = Some("there is no such folder");
        } else if library.is_the_projects() && !library.is_in_project(environment) {
            library.fault = Some("a project's settings cannot add a folder outside the project");
        }
        library
    }

    /// The permission rule for want of which the host asks before it reads each skill.
    pub fn missing_rule(&self, environment: &Environment) -> Option<String> {
        let permissions = environment.host.adapter().read_permissions()?;
        let is_fine = self.fault.is_some()
            || self.is_in_project(environment)
            || permissions.is_allowed(environment, &self.root);
        (!is_fine).then(|| permissions.rule(&self.root))
    }

    /// `None` if the model, which is given the path, could not copy it exactly.
    fn skill(&self, file: &Found) -> Option<ElementFile> {
        let path = file.path.to_str().filter(|path| inert::escaped(path) == *path)?;
        let name = file.path.parent()?.file_name()?.to_str()?.to_owned();
        (path.chars().count() <= MAX_PATH_CHARS).then(|| ElementFile {
            path: file.path.clone(),
            stamp: file.stamp,
            kind: Kind::Skill,
            source: Source::Library(self.root.clone()),
            naming: Naming::PathWithAlias { name, prefix: String::new() },
            precedence: u32::MAX,
            is_outside: false,
        })
    }

    fn is_in_project(&self, environment: &Environment) -> bool {
        self.root.starts_with(paths::real_or_given(&environment.project))
    }

    /// Whoever can commit to the project chose it, so it may not lead the model anywhere else.
    fn is_the_projects(&self) -> bool {
        self.entry.as_ref().is_none_or(|entry| entry.layer == Layer::Project)
    }
}

/// `~` is the home directory. A relative path starts at the project or at the config directory.
fn absolute(environment: &Environment, text: &str, layer: Layer) -> PathBuf {
    if let Some(skills) = plugin_skills(environment, text) {
        return skills;
    }
    let base = match layer {
        Layer::User => &environment.claude_dir,
        Layer::Project => &environment.project,
    };
    match (Path::new(text).strip_prefix("~"), &environment.home) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => base.join(text),
    }
}
